//! The exact solvers that serve any game. Othello up to 8×8 has a faster one of its own, in `games/othello/solver/`.
//!
//! - `mtd` finds the final margin in a game that cannot repeat a position, such as Kalah.
//! - `wdl` proves a win, draw or loss in a game that can, such as Oware.
//! - `forcing` does the same on a `graph` of positions, where an exact tablebase is at hand.

mod forcing;
mod graph;
mod mtd;
mod wdl;

pub use mtd::{MtdParams, MtdSolvable, solve_mtd};
pub use wdl::solve_wdl;
