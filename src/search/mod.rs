//! One search for every game.
//!
//! Read `root` (iterative deepening), then `alphabeta` (the tree), then `order`, `table` and
//! `selective`. What a game wants differently, it says through [`Searchable`].

mod alphabeta;
mod control;
mod evaluations;
mod line;
mod memory;
mod order;
mod perft;
mod proof_table;
mod ranking;
mod root;
mod selective;
mod table;
mod tablebase;
mod tables;
#[cfg(test)]
mod tests;
mod twins;
mod value;
mod verdict;

pub use alphabeta::Searcher;
pub use control::{Budget, Cancel, Control, Meter, Stopped};
pub use line::Line;
pub use order::History;
pub use perft::perft;
pub use proof_table::{Proof, ProofTable};
pub use root::{Request, think};
pub use selective::Probe;
pub use tablebase::Tablebase;
pub use tables::Tables;
pub use value::{Goal, UNIT, Value};
pub use verdict::{Verdict, verdicts};

use crate::game::{Move, MoveSet, Rules, hash};

/// The deepest that a search can be asked to go, in plies.
pub const MAX_DEPTH: u8 = 100;

pub trait Searchable: Rules {
    const GOAL: Goal;

    /// A guess at the final margin for the mover, in a game that goes on.
    fn evaluate(&self) -> Value;

    /// How promising a move looks at a glance, with `depth` plies to go, on the scale of a value.
    fn promise(&self, mv: Move, depth: u8) -> Value;

    /// The moves that must be played out at the horizon before the evaluation can be trusted.
    fn captures(&self) -> MoveSet {
        MoveSet::NONE
    }

    /// The shallow search that may stand in for one of `depth` plies, if the game allows that.
    fn probe(&self, _depth: u8) -> Option<Probe> {
        None
    }

    /// By how many plies to shorten the first look at a move that comes after `tried` others.
    fn reduction(&self, _mv: Move, _depth: u8, _tried: u8) -> u8 {
        0
    }

    /// The tablebase that comes with the program, if the game has one.
    fn built_in_tablebase() -> &'static [u8] {
        &[]
    }

    /// The least and the greatest final margin with best play, if `tablebase` has this position.
    /// They hold only while no earlier position can be repeated.
    fn margin_bounds(&self, _tablebase: &[u8]) -> Option<(i32, i32)> {
        None
    }

    /// The final margin, if `tablebase` settles it; where only the result counts, the winner's least.
    fn proven_margin(&self, _tablebase: &[u8]) -> Option<i32> {
        None
    }

    /// The worst and best result that the mover can still get: -1, 0 or 1.
    fn possible_results(&self) -> (i8, i8) {
        (-1, 1)
    }

    /// The opening book that comes with the program, if the game has one.
    fn book() -> &'static [u8] {
        &[]
    }

    /// What a book knows the position by. Mirror images share it.
    fn book_key(&self) -> u64 {
        self.images().map(hash).fold(u64::MAX, u64::min)
    }

    /// How many more moves the mover can expect to make, for sharing out a clock.
    fn moves_to_go(&self) -> u32;

    /// For a game with a solver of its own: how far off the end is.
    fn horizon(&self) -> Option<Horizon> {
        None
    }

    /// A move's value with perfect play. Needed only with a `horizon`.
    fn solve(&self, _mv: Move, _task: &Solving) -> Result<Continued, Stopped> {
        Err(Stopped)
    }
}

/// A move's value, fail-soft, and the best play after it if that value is inside the window.
pub type Continued = (Value, Option<Vec<Move>>);

pub struct Horizon {
    /// The most moves that can still be made, passes aside.
    pub plies: u8,
    /// The depth after which solving is a better use of time than searching on.
    pub solving_depth: u8,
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
pub struct Solving<'a> {
    pub alpha: Value,
    pub beta: Value,
    /// Where the value probably lies.
    pub guess: Value,
    pub confidence: Confidence,
    pub threads: usize,
    pub tables: &'a Tables,
    pub control: &'a Control,
}
