//! The review of a game: what each move was worth, against the best one.
//!
//! Only the moves that were not played are searched. A played move is worth what the position
//! after it is, so the values are worked out from the end backwards. Then every swing of the
//! value is some move's loss, and what a search saw too late still counts against the cause.

mod annotate;
mod findings;
mod judgement;
pub mod print;
mod totals;

pub use totals::Players;

use anyhow::{Context, Result, ensure};

use super::openings;
use crate::engine::{Engine, Variant};
use crate::record::Record;
use crate::search::SearchControl;
use crate::support::text::counted;
use judgement::Judgement;

/// Is told how many of how many moves are done.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// Which moves are reviewed, and which of them exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    /// So many plies were given to the players. `None` leaves that to the record.
    pub from: Option<usize>,
    pub exact_empties: u8,
}

impl Default for Scope {
    fn default() -> Self {
        Self { from: None, exact_empties: 22 }
    }
}

pub struct Review {
    pub record: Record,
    /// So many of the first moves are nobody's fault.
    pub given: usize,
    /// One for each move, passes and given moves included.
    pub moves: Vec<Judgement>,
}

impl Review {
    /// Shares the moves out among the engines, whose games and clocks stay as they are.
    ///
    /// The first engine works on the calling thread, and tells of the `progress`.
    pub fn of(
        record: Record,
        scope: Scope,
        engines: &mut [Engine],
        control: &SearchControl,
        progress: Progress,
    ) -> Result<Self> {
        let (turns, given) = (record.game().history(), scope.from.unwrap_or(record.details.given));
        ensure!(!turns.is_empty(), "this is a position, with no moves to review");
        let length = counted(turns.len(), "move");
        ensure!(given < turns.len(), "the game has {length}, so there is none to review after the first {given}");

        let mut found = findings::of(&record, given, scope.exact_empties, engines, control, progress)?;
        let mut moves: Vec<Judgement> = Vec::new();
        for turn in turns.iter().rev() {
            let findings::Finding { phase, played, other } = found.pop().unwrap_or(findings::GIVEN);
            let played = played.or_else(|| Some(moves.last()?.seen_before(turn.side, turn.mv)));
            moves.push(Judgement::new(turn.side, phase, played.context("a move was not reviewed")?, other));
        }
        moves.reverse();
        Ok(Self { record, given, moves })
    }

    pub fn variant(&self) -> &'static Variant {
        self.record.variant()
    }

    pub fn opening(&self) -> Option<&'static str> {
        openings::name_of(self.record.game())
    }

    /// The moves, each with its number from 1.
    fn numbered(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        (1..).zip(&self.moves)
    }
}
