//! One search for every game.
//!
//! Read `root` (iterative deepening), then `alphabeta` (the tree), then `order` and `table`.
//! What a game wants differently, it says through [`Searchable`].

mod alphabeta;
mod control;
mod memory;
mod order;
mod perft;
mod proof_table;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod verdict;

pub use control::{Budget, Cancel, Control, Meter, Stopped};
pub use perft::perft;
pub use proof_table::{Proof, ProofTable};
pub use root::{Line, Request, think};
pub use table::Table;
pub use value::{Goal, UNIT, Value};
pub use verdict::{Verdict, verdicts};

use anyhow::Result;

use crate::game::{Move, MoveSet, Rules};

/// The deepest that a search can be asked to go, in plies.
pub const MAX_DEPTH: u8 = 100;

pub trait Searchable: Rules {
    const GOAL: Goal;

    /// A guess at the final margin for the mover, in a game that goes on.
    fn evaluate(&self) -> Value;

    /// How promising a move looks with `depth` plies to go, on the scale of a value.
    fn promise(&self, mv: Move, depth: u8) -> Value;

    /// The moves that must be played out at the horizon before the evaluation can be trusted.
    fn captures(&self) -> MoveSet {
        MoveSet::NONE
    }

    /// The worst and best result that the mover can still get: -1, 0 or 1.
    fn possible_results(&self) -> (i8, i8) {
        (-1, 1)
    }

    /// How many more moves the mover can expect to make, for sharing out a clock.
    fn moves_to_go(&self) -> u32;

    /// For a game with a solver of its own: how far off the end is.
    fn horizon(&self) -> Option<Horizon> {
        None
    }

    /// A move's value with perfect play, fail-soft, and its line. Needed only with a `horizon`.
    fn solve(&self, _mv: Move, _task: &Solving) -> Result<(Value, Vec<Move>), Stopped> {
        Err(Stopped)
    }
}

pub struct Horizon {
    /// The most moves that can still be made, passes aside.
    pub plies: u8,
    /// The iteration from which solving is a better use of time than searching.
    pub solving_depth: u8,
}

/// A question for a game's own solver.
pub struct Solving<'a> {
    pub alpha: Value,
    pub beta: Value,
    /// Where the value probably lies.
    pub guess: Value,
    pub threads: usize,
    pub tables: &'a Tables,
    pub control: &'a Control,
}

/// All that searches remember.
pub struct Tables {
    pub values: Table,
    pub proofs: ProofTable,
}

impl Tables {
    /// Reserves the memory; the system hands it over as it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let half = mebibytes.saturating_mul(1 << 19);
        Ok(Self { values: Table::new(half)?, proofs: ProofTable::new(half)? })
    }

    /// Takes the memory now, so that no timed search has to wait for it.
    pub fn claim_memory(&mut self) {
        self.values.clear();
        self.proofs.clear();
    }

    /// Lets what is known so far give way to what the next search finds.
    pub fn age(&mut self) {
        if self.values.generations.advance().is_none() {
            self.values.clear();
        }
        if self.proofs.generations.advance().is_none() {
            self.proofs.clear();
        }
    }

    /// As good as clearing, and takes no time.
    pub fn forget(&mut self) {
        self.age();
        self.values.generations.forget_earlier();
        self.proofs.generations.forget_earlier();
    }
}
