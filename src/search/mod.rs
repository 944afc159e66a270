//! One search for every game.
//!
//! Read `root` (iterative deepening), then `alphabeta` (the tree), then `order`, `table` and
//! `selective`. What a game wants differently, it says through [`Searchable`]; a solver of
//! its own, or the general one in `finite`, comes in through `solving`, and an endgame table through `tablebase`.

mod alphabeta;
mod endgame;
mod eval_cache;
mod iterative_deepening;
mod limits;
mod move_ordering;
mod perft;
mod pruning;
mod pv_line;
mod root_moves;
mod symmetry;
pub mod tablebase;
mod tables;
#[cfg(test)]
mod tests;
mod thread_pool;
mod transposition;
mod value;

pub use alphabeta::Searcher;
pub use endgame::{Confidence, Endgame, Solvable, SolveTask, ValueAndPv};
pub use iterative_deepening::{SearchRequest, iterative_deepening};
pub use limits::{AbortFlag, NodeCounter, SearchControl, Stopped, TimeBudget};
pub use move_ordering::{HistoryTable, MovePicker};
pub use perft::perft;
pub use pruning::PruningParams;
pub use pv_line::{Bound, PvLine};
pub use tablebase::{HasTablebase, Tablebase};
pub use tables::SearchTables;
pub use thread_pool::ThreadPool;
pub use transposition::{SolverEntry, TranspositionTable};
pub use value::{Goal, UNIT, Value, Wdl};

use crate::rules::{Move, MoveSet, Rules};

/// The deepest that a search can be asked to go, in plies.
pub const MAX_DEPTH: u8 = 100;

/// What the search must know of a game beyond its rules: how good things look, and what to skip.
pub trait Searchable: Rules + Solvable + HasTablebase {
    const GOAL: Goal;

    /// No value is beyond this, and no evaluation reaches it. So a search that finds it has a proof.
    const MAX_VALUE: Value = value::INFINITY;

    /// A guess at the final margin for the mover, in a game that goes on.
    fn evaluate(&self) -> Value;

    /// How promising a move looks at a glance, with `depth` plies to go, on the scale of a value.
    fn move_score(&self, mv: Move, depth: u8) -> Value;

    /// The moves that must be played out at the horizon before the evaluation can be trusted.
    fn captures(&self) -> MoveSet {
        MoveSet::EMPTY
    }

    /// The shallow search that may stand in for one of `depth` plies, if the game allows that.
    fn pruning_params(&self, _depth: u8) -> Option<PruningParams> {
        None
    }

    /// By how many plies to shorten the first look at a move that comes after `tried` others.
    fn reduction(&self, _mv: Move, _depth: u8, _tried: u8) -> u8 {
        0
    }
}
