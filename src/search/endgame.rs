//! How the search hands the end of a game over to an exact solver.

use super::{SearchControl, SearchTables, Stopped, ThreadPool, Value};
use crate::rules::{Move, Rules};

/// A game without an endgame solver keeps the default methods.
pub trait Solvable: Rules {
    /// How far away the end of the game is, and how to approach it.
    fn endgame(&self) -> Option<Endgame> {
        None
    }

    /// The value of a move with perfect play.
    fn solve(&self, _mv: Move, _task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        Err(Stopped)
    }
}

/// A move's fail-soft value, and the principal variation after the move if the value is inside the window.
pub type ValueAndPv = (Value, Option<Vec<Move>>);

pub struct Endgame {
    /// The most moves that can still be made, not counting passes. Kalah gives its seeds in play instead.
    pub plies_left: u8,
    /// The depth to search to before solving. Going deeper would use the time less well than the solver does.
    pub presearch_depth: u8,
    /// The selective passes to make before the exact one. Each is slower and more reliable than the one before.
    pub passes: &'static [Confidence],
}

/// The margin of ProbCut in a solver's pass, in tenths of a standard deviation. Other programs call it selectivity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Confidence(pub u8);

impl Confidence {
    /// A pass without ProbCut, whose result is a proof.
    pub const EXACT: Self = Self(u8::MAX);
}

/// The window in which to solve a move, and what the solver may use.
pub struct SolveTask<'a> {
    pub alpha: Value,
    pub beta: Value,
    /// The move's value in the previous iteration.
    pub guess: Value,
    pub confidence: Confidence,
    pub pool: &'a ThreadPool,
    pub tables: &'a SearchTables,
    pub control: &'a SearchControl,
}
