//! The exact solvers that serve any game.

mod forcing;
mod graph;
mod mtd;
mod wdl;

pub use mtd::{MtdSolvable, MtdThresholds, solve_mtd};
pub use wdl::solve_wdl;
