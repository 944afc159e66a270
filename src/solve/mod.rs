//! The exact solvers that serve any game. Othello up to 8×8 has a faster one of its own, in `games/othello/solver/`.
//!
//! - `mtd` finds the final margin in a game that cannot repeat a position, such as Kalah.
//! - `wdl` proves a win, draw or loss in a game that can, such as Oware.
//! - `forcing` does the same on a `graph` of positions, where an exact tablebase is at hand.
//! - `claim` says when a tablebase's bound holds despite the game's history, and `cycles` solves what the bounds leave
//!   open. Together they give `verdicts` on the root's moves, which `guided_search` makes the search respect.

mod claim;
mod cycles;
mod forcing;
mod graph;
mod guided_search;
mod mtd;
mod verdicts;
mod wdl;

pub use guided_search::{GuidedSearch, Purpose};
pub use mtd::{MtdParams, MtdSolvable, solve_mtd};
pub use verdicts::{Verdict, best_range, solve_cycles};
pub use wdl::solve_wdl;
