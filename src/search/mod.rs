//! One search for every game.
//!
//! Read `root` (iterative deepening), then `alphabeta` (the tree), then `order`, `table` and
//! `selective`. What a game wants differently, it says through [`Searchable`]; a solver of
//! its own, or the general one in `finite`, comes in through `solving`, and an endgame table through `tablebase`.

mod alphabeta;
mod control;
mod crew;
mod entry;
mod evaluations;
mod finite;
mod forcing;
mod graph;
mod line;
mod memory;
mod order;
mod perft;
mod proof;
mod ranking;
mod root;
mod selective;
mod solving;
mod table;
pub mod tablebase;
mod tables;
#[cfg(test)]
mod tests;
mod twins;
mod value;
mod verdict;

pub use alphabeta::Searcher;
pub use control::{Budget, Cancel, Control, Meter, Stopped};
pub use crew::Crew;
pub use finite::{Finite, Tiers, solve_finite};
pub use line::{Bound, Line};
pub use order::History;
pub use perft::perft;
pub use proof::Proof;
pub use root::{Request, think};
pub use selective::Probe;
pub use solving::{Confidence, Continued, Horizon, Solvable, Solving};
pub use table::Table;
pub use tablebase::{Tablebase, Tabulated};
pub use tables::Tables;
pub use value::{Goal, UNIT, Value};
pub use verdict::{Verdict, verdicts};

use crate::game::{Move, MoveSet, Rules};

/// The deepest that a search can be asked to go, in plies.
pub const MAX_DEPTH: u8 = 100;

/// What the search must know of a game beyond its rules: how good things look, and what to skip.
pub trait Searchable: Rules + Solvable + Tabulated {
    const GOAL: Goal;

    /// No value is beyond this, and no evaluation reaches it. So a search that finds it has a proof.
    const UTMOST: Value = value::INFINITY;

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
}
