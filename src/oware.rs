//! Oware, under two rules for the seeds that are left when a player cannot move.

mod evaluation;
mod notation;
mod rows;

pub use notation::REGIONAL_NAMES;

use crate::game::{Ending, Move, MoveSet, Rules, Side};
use crate::search::{Goal, Searchable, UNIT, Value};
use rows::{PITS, Row};

const SEEDS: u8 = 48;
const HALF: u8 = SEEDS / 2;

/// A position. With `OWNERS_KEEP`, stranded seeds stay with their owner, as in tournaments;
/// without it they go to the opponent of the player who cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const OWNERS_KEEP: bool> {
    own: Row,
    other: Row,
    mover: Side,
}

pub type Oware = Position<false>;
pub type Abapa = Position<true>;

impl<const OWNERS_KEEP: bool> Position<OWNERS_KEEP> {
    /// A move is a pit of the whole board: South's are 0 to 5, and North's 6 to 11.
    fn first_pit(&self) -> u8 {
        PITS * self.mover as u8
    }

    fn has_majority(&self) -> bool {
        self.own.captured() > HALF || self.other.captured() > HALF
    }
}

impl<const OWNERS_KEEP: bool> Rules for Position<OWNERS_KEEP> {
    fn start() -> Self {
        let row = Row::new([4; 6], 0);
        Self { own: row, other: row, mover: Side::First }
    }

    #[inline]
    fn mover(&self) -> Side {
        self.mover
    }

    #[inline]
    fn moves(&self) -> MoveSet {
        if self.has_majority() {
            return MoveSet::NONE;
        }
        let pits = if self.other.is_empty() { self.own.feeding_pits() } else { self.own.filled_pits() };
        MoveSet::of(pits << self.first_pit())
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        let (own, other) = rows::sow_and_capture(self.own, self.other, mv.0 - self.first_pit());
        Self { own: other, other: own, mover: self.mover.opponent() }
    }

    fn score(&self) -> [u8; 2] {
        self.mover.orient([self.own.captured(), self.other.captured()])
    }

    #[inline]
    fn identity(&self) -> [u64; 2] {
        // The mover is part of it because a repetition needs the same one.
        [self.own.bits() | (self.mover as u64) << 56, self.other.bits()]
    }

    #[inline]
    fn era(&self) -> Option<u8> {
        Some(self.own.captured() + self.other.captured())
    }

    fn ending(&self) -> Ending {
        if self.has_majority() { Ending::Majority } else { Ending::NoMoves }
    }

    fn settle(&self, ending: Ending) -> Self {
        let (own, other) = (self.own.seeds(), self.other.seeds());
        let (to_mover, to_opponent) = match ending {
            Ending::Majority => return *self,
            Ending::NoMoves if !OWNERS_KEEP => (0, own + other),
            Ending::NoMoves | Ending::Repetition => (own, other),
        };
        let own = Row::new([0; 6], self.own.captured() + to_mover);
        Self { own, other: Row::new([0; 6], self.other.captured() + to_opponent), ..*self }
    }
}

impl<const OWNERS_KEEP: bool> Searchable for Position<OWNERS_KEEP> {
    const GOAL: Goal = Goal::Win;

    #[inline]
    fn evaluate(&self) -> Value {
        evaluation::evaluate(self.own, self.other)
    }

    #[inline]
    fn promise(&self, mv: Move, _depth: u8) -> Value {
        Value::from(self.play(mv).other.captured() - self.own.captured()) * UNIT
    }

    #[inline]
    fn captures(&self) -> MoveSet {
        let captures = self.moves().filter(|&mv| self.promise(mv, 0) > 0);
        MoveSet::of(captures.fold(0, |pits, mv| pits | 1 << mv.0))
    }

    fn possible_results(&self) -> (i8, i8) {
        (if self.own.captured() == HALF { 0 } else { -1 }, if self.other.captured() == HALF { 0 } else { 1 })
    }

    fn moves_to_go(&self) -> u32 {
        // A game can go on for long with few seeds, so this never gets small.
        24 + u32::from(self.own.seeds() + self.other.seeds()) / 2
    }
}
