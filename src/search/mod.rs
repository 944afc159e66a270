//! One alpha-beta search for every game.
//!
//! Start with `iterative_deepening`, which runs the iterations, and `alphabeta`, which searches the tree. Then read
//! `move_ordering`, `transposition` and `pruning`. A game takes part through the trait [`Searchable`].

mod alphabeta;
mod busy_moves;
mod endgame;
mod eval_cache;
mod iterative_deepening;
mod limits;
mod move_ordering;
mod perft;
mod pruning;
mod pv_line;
mod root_moves;
mod smoothing;
mod split_point;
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
pub use eval_cache::EvalCache;
pub use iterative_deepening::{OnIteration, SearchRequest, iterative_deepening};
pub use limits::{AbortFlag, NodeCounter, SearchControl, Stopped, TimeBudget};
pub use move_ordering::{HistoryTable, MovePicker};
pub use perft::perft;
pub use pv_line::PvLine;
pub use split_point::{ScoredMove, SplitPoint};
pub use tablebase::{HasTablebase, Tablebase};
pub use tables::SearchTables;
pub use thread_pool::{MAX_THREADS, ThreadPool};
pub use transposition::{SolverEntry, TranspositionTable};
pub use value::{Bound, Goal, UNIT, Value, Wdl, WdlRange, is_decided, to_score};

use crate::rules::{Move, MoveSet, Rules};

/// The deepest that a search can be asked to go, in plies.
pub const MAX_DEPTH: u8 = 100;

/// What the search needs from a game besides its rules: an evaluation, and hints for ordering and pruning.
pub trait Searchable: Rules + Solvable + HasTablebase {
    const GOAL: Goal;

    /// The value of the widest possible win. No evaluation reaches it, so a search that returns it has a proof.
    const MAX_VALUE: Value = value::INFINITY;

    /// The static evaluation: an estimate of the final margin for the mover, in a game that is not over.
    fn evaluate(&self) -> Value;

    /// A cheap score for move ordering, on the scale of a value. Moves with higher scores are searched first.
    fn move_score(&self, mv: Move, depth: u8) -> Value;

    /// The moves that the quiescence search plays out before it trusts the evaluation.
    fn captures(&self) -> MoveSet {
        MoveSet::EMPTY
    }

    /// The margins for futility pruning and ProbCut with `depth` plies left, or `None` to do without them.
    fn pruning_params(&self, _depth: u8) -> Option<PruningParams> {
        None
    }

    /// The late move reduction, in plies, for a move that is searched after `moves_searched` others.
    fn reduction(&self, _mv: Move, _depth: u8, _moves_searched: u8) -> u8 {
        0
    }
}

/// How far beyond a null window a cheap estimate must be to stand in for a deep search.
#[derive(Clone, Copy)]
pub struct PruningParams {
    /// The margin for the static evaluation.
    pub futility_margin: Value,
    /// The depth of ProbCut's shallow search, or 0 for none.
    pub probcut_depth: u8,
    /// The margin for the value of the shallow search.
    pub probcut_margin: Value,
}
