//! The review of a game: the value of each move, compared with the best move.
//!
//! Only the moves that were not played are searched. A played move has the value of the position after it, so the
//! values are worked out backwards from the end. Every change in the value is then the loss of some move, and a mistake
//! that a search notices only later is still charged to the move that made it.

mod annotate;

mod judgement;
pub mod print;
pub mod profile;
mod searches;
pub mod summary;
mod totals;

pub use totals::PlayerTotals;

use anyhow::{Context, Result, ensure};

use super::{openings, reasons};
use crate::engine::people::win_chance;
use crate::engine::{Engine, Variant};
use crate::record::Record;
use crate::rules::Side;
use crate::search::SearchControl;
use crate::support::text::pluralise;
use judgement::Judgement;
use searches::ReviewSearch;

/// A callback that gets the number of moves that are done, and the total.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize);

/// Which moves are reviewed, and which of them are solved exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scope {
    /// The number of opening plies to skip. With `None`, the record's given moves are skipped.
    pub from: Option<usize>,
    /// Positions with at most this many empty squares are solved.
    pub exact_empties: u8,
}

impl Default for Scope {
    fn default() -> Self {
        Self { from: None, exact_empties: 22 }
    }
}

pub struct Review {
    pub record: Record,
    /// The number of opening moves that are not judged.
    pub given: usize,
    /// One for each move, passes and given moves included.
    pub moves: Vec<Judgement>,
}

impl Review {
    /// Reviews a game on all of the engine's threads. The engine's own game does not change.
    pub fn of(
        record: Record,
        scope: Scope,
        engine: &mut Engine,
        control: &SearchControl,
        progress: Progress,
    ) -> Result<Self> {
        let (history, given) = (record.game().history(), scope.from.unwrap_or(record.details.given));
        ensure!(!history.is_empty(), "this is a position, with no moves to review");
        let length = pluralise(history.len(), "move");
        ensure!(given < history.len(), "the game has {length}, so there is none to review after the first {given}");

        let mut found = searches::run(&record, given, scope.exact_empties, engine, control, progress)?;
        let mut moves: Vec<Judgement> = Vec::new();
        for played_move in history.iter().rev() {
            let ReviewSearch { phase, played, other } = found.pop().unwrap_or(searches::GIVEN);
            let played = played.or_else(|| Some(moves.last()?.line_of_previous_move(played_move.side, played_move.mv)));
            moves.push(Judgement::new(played_move.side, phase, played.context("a move was not reviewed")?, other));
        }
        moves.reverse();
        for ((mut game, mv), judged) in record.game().steps().zip(&mut moves) {
            if judged.mark(game.variant()).is_some() {
                judged.reasons = reasons::why_bad(&game, &judged.played.moves, &judged.best.moves);
            }
            game.push(mv);
            let value = judged.played.value;
            let moves_again = game.mover() == judged.side;
            judged.win_chance = if moves_again { win_chance(&game, value) } else { 1.0 - win_chance(&game, -value) };
        }
        Ok(Self { record, given, moves })
    }

    pub fn variant(&self) -> &'static Variant {
        self.record.variant()
    }

    pub fn opening(&self) -> Option<&'static str> {
        openings::name_of(self.record.game())
    }

    /// The opening's name as it was before move `number`.
    fn opening_before(&self, number: usize) -> Option<&'static str> {
        openings::name_of(&self.record.game().steps().nth(number - 1)?.0)
    }

    /// The moves that one side chose, each with its number.
    fn chosen_by(&self, side: Side) -> impl Iterator<Item = (usize, &Judgement)> {
        self.numbered().filter(move |(_, judged)| judged.side == side && judged.was_chosen())
    }

    /// The moves, each with its number from 1.
    fn numbered(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        (1..).zip(&self.moves)
    }
}
