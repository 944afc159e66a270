//! What finished games add up to.

mod cholesky;
pub mod merge;
pub mod page;
pub mod ratings;
pub mod sprt;
mod statistics;
pub mod summary;
pub mod tally;
