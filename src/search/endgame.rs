//! Handing the end of a game over to a solver of its own.

use super::{SearchControl, SearchTables, Stopped, ThreadPool, Value};
use crate::rules::{Move, Rules};

/// A game without a solver leaves this empty.
pub trait Solvable: Rules {
    /// How far off the end is.
    fn endgame(&self) -> Option<Endgame> {
        None
    }

    /// A move's value with perfect play.
    fn solve(&self, _mv: Move, _task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        Err(Stopped)
    }
}

/// A move's value, fail-soft, and the best play after it if that value is inside the window.
pub type ValueAndPv = (Value, Option<Vec<Move>>);

pub struct Endgame {
    /// The most moves that can still be made, passes aside; or a like measure, such as seeds in play.
    pub plies_left: u8,
    /// The depth after which solving is a better use of time than searching on.
    pub presearch_depth: u8,
    /// The selective passes to make before the exact one, each surer and slower than the last.
    pub passes: &'static [Confidence],
}

/// How many standard deviations a solver's ProbCut demands, in tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Confidence(pub u8);

impl Confidence {
    pub const EXACT: Self = Self(u8::MAX);
}

/// A question for a game's own solver.
pub struct SolveTask<'a> {
    pub alpha: Value,
    pub beta: Value,
    /// Where the value probably lies.
    pub guess: Value,
    pub confidence: Confidence,
    pub pool: &'a ThreadPool,
    pub tables: &'a SearchTables,
    pub control: &'a SearchControl,
}
