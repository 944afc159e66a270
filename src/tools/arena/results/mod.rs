//! The statistics of finished games. A `tally` counts them, and `summary` and `page` present the figures.

mod cholesky;
mod duplicates;
mod elo;
pub mod page;
pub mod ratings;
pub mod sprt;
pub mod summary;
pub mod tally;
