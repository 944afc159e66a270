//! Oware, under two rules for the seeds that are left when a player cannot move.

mod evaluation;
mod notation;
mod parameters;
mod rows;
mod tablebase;

pub use notation::REGIONAL_NAMES;

use super::Playable;
use crate::game::{Ending, Margin, Move, MoveSet, Rules, Side};
use crate::search::tablebase::Recipe;
use crate::search::{Goal, Probe, Searchable, Solvable, Tabulated, UNIT, Value};
use crate::support::data::built_in;
use parameters::PARAMETERS;
use rows::{PITS, Row};

const SEEDS: u8 = 48;
const HALF: u8 = SEEDS / 2;

/// A position. With `OWNERS_KEEP`, stranded seeds stay with their owner, as in tournaments;
/// without it they go to the opponent of the player who cannot move.
///
/// Training plays on for `EVERY_SEED` after a majority, so that values count seeds to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const OWNERS_KEEP: bool, const EVERY_SEED: bool = false> {
    own: Row,
    other: Row,
    mover: Side,
}

pub type Oware = Position<false>;
pub type Abapa = Position<true>;

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Position<OWNERS_KEEP, EVERY_SEED> {
    /// A move is a pit of the whole board: South's are 0 to 5, and North's 6 to 11.
    fn first_pit(&self) -> u8 {
        PITS * self.mover as u8
    }

    fn has_majority(&self) -> bool {
        !EVERY_SEED && (self.own.captured() > HALF || self.other.captured() > HALF)
    }

    fn seeds_in_play(&self) -> u8 {
        self.own.seeds() + self.other.seeds()
    }

    /// How many more seeds the mover has captured.
    fn lead(&self) -> Margin {
        Margin::from(self.own.captured()) - Margin::from(self.other.captured())
    }
}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Rules for Position<OWNERS_KEEP, EVERY_SEED> {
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

    fn possible_margins(&self) -> (Margin, Margin) {
        let lead_with = |row: Row| 2 * Margin::from(row.captured()) - Margin::from(SEEDS);
        (lead_with(self.own), -lead_with(self.other))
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

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Searchable for Position<OWNERS_KEEP, EVERY_SEED> {
    const GOAL: Goal = if EVERY_SEED { Goal::Margin } else { Goal::Win };

    #[inline]
    fn evaluate(&self) -> Value {
        evaluation::evaluate(self)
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

    #[inline]
    fn probe(&self, depth: u8) -> Option<Probe> {
        let margin = |shallow: u8| PARAMETERS.least_margin + PARAMETERS.margin_per_ply * Value::from(depth - shallow);
        let shallow = if depth >= PARAMETERS.probing_depth { depth / 2 - 1 } else { 0 };
        Some(Probe { evident: margin(0), depth: shallow, margin: margin(shallow) * PARAMETERS.searched_percent / 100 })
    }

    /// Quiet moves are shortened more, the later they come and the deeper the search is.
    #[inline]
    fn reduction(&self, mv: Move, depth: u8, tried: u8) -> u8 {
        let is_kept_whole = depth < PARAMETERS.reducing_depth || self.promise(mv, depth) > 0;
        if is_kept_whole { 0 } else { depth.ilog2() as u8 * (tried + 1) / PARAMETERS.reduction_divisor }
    }
}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Solvable for Position<OWNERS_KEEP, EVERY_SEED> {}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Tabulated for Position<OWNERS_KEEP, EVERY_SEED> {
    const RECIPE: Option<Recipe> = Some(tablebase::recipe::<OWNERS_KEEP>());

    fn built_in_tablebase() -> &'static [u8] {
        tablebase::built_in(OWNERS_KEEP)
    }

    #[inline]
    fn margin_bounds(&self, tablebase: &[u8]) -> Option<(Margin, Margin)> {
        let shares = tablebase::look_up(tablebase, self.own, self.other)?;
        let seeds = Margin::from(self.seeds_in_play());
        Some((self.lead() + 2 * Margin::from(shares.own) - seeds, self.lead() + seeds - 2 * Margin::from(shares.other)))
    }

    /// The table counts every seed, but the game stops at a majority. The winner then has at least
    /// 25, and the loser no more than the table allows.
    #[inline]
    fn proven_margin(&self, tablebase: &[u8]) -> Option<Margin> {
        match self.margin_bounds(tablebase)? {
            (least, _) if !EVERY_SEED && least > 0 => Some(least / 2 + 1),
            (_, greatest) if !EVERY_SEED && greatest < 0 => Some(greatest / 2 - 1),
            (least, greatest) => (least == greatest).then_some(least),
        }
    }
}

impl<const OWNERS_KEEP: bool> Playable for Position<OWNERS_KEEP> {
    fn book() -> &'static [u8] {
        if OWNERS_KEEP { built_in!("abapa.book") } else { built_in!("oware.book") }
    }

    fn moves_to_go(&self) -> u32 {
        PARAMETERS.least_moves_to_go + u32::from(self.seeds_in_play()) / 2
    }
}
