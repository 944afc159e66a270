//! The exact solvers that serve any game.

mod forcing;
mod graph;
mod mtd;
mod wdl;

pub use mtd::{Finite, Tiers, solve_finite};
pub use wdl::verdicts;
