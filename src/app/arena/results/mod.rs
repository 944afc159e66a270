//! What finished games add up to.

pub mod merge;
pub mod sprt;
mod statistics;
pub mod summary;
pub mod tally;
