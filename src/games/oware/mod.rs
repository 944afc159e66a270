//! Oware, under two rules for the seeds that are left when a player cannot move, and its house rules.

mod evaluation;
mod house;
mod notation;
mod parameters;
mod sowing;
mod tablebase;

pub use notation::REGIONAL_NAMES;

use super::Playable;
use super::pits::{PITS, Row};
use crate::rules::{Ending, Margin, Move, MoveSet, Rules, Side};
use crate::search::tablebase::TablebaseGenerator;
use crate::search::{Goal, HasTablebase, PruningParams, Searchable, Solvable, UNIT, Value};
use crate::support::data::built_in;
use house::{Cycle, House, Slam};
use parameters::PARAMETERS;
use sowing::sow;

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
    house: House,
}

pub type Oware = Position<false>;
pub type Abapa = Position<true>;

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Position<OWNERS_KEEP, EVERY_SEED> {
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

    /// Those of the mover's `pits` that make no grand slam, unless all do.
    #[cold]
    fn avoiding_grand_slams(own: Row, other: Row, pits: u64) -> u64 {
        let sparing = MoveSet::from_bits(pits).filter(|pit| !sow(own, other, pit.0).is_grand_slam());
        sparing.map(|pit| 1 << pit.0).reduce(|pits, pit| pits | pit).unwrap_or(pits)
    }
}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Rules for Position<OWNERS_KEEP, EVERY_SEED> {
    fn start() -> Self {
        let row = Row::new([4; 6], 0);
        Self { own: row, other: row, mover: Side::First, house: House::USUAL }
    }

    #[inline]
    fn mover(&self) -> Side {
        self.mover
    }

    #[inline]
    fn moves(&self) -> MoveSet {
        if self.has_majority() {
            return MoveSet::EMPTY;
        }
        let mut pits = if self.other.is_empty() { self.own.overflowing_pits() } else { self.own.filled_pits() };
        if self.house.slam == Slam::Avoid {
            pits = Self::avoiding_grand_slams(self.own, self.other, pits);
        }
        MoveSet::from_bits(pits << self.first_pit())
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        let (own, other) = sow(self.own, self.other, mv.0 - self.first_pit()).capture(self.house.slam);
        Self { own: other, other: own, mover: self.mover.opponent(), house: self.house }
    }

    fn score(&self) -> [u8; 2] {
        self.mover.orient([self.own.captured(), self.other.captured()])
    }

    #[inline]
    fn exact_key(&self) -> [u64; 2] {
        // The mover is part of it because a repetition needs the same one.
        [self.own.0 | (self.mover as u64) << 56, self.other.0]
    }

    #[inline]
    fn irreversible_state(&self) -> Option<u8> {
        Some(self.own.captured() + self.other.captured())
    }

    fn margin_range(&self) -> (Margin, Margin) {
        let lead_with = |row: Row| 2 * Margin::from(row.captured()) - Margin::from(SEEDS);
        (lead_with(self.own), -lead_with(self.other))
    }

    fn ending(&self) -> Ending {
        if self.has_majority() { Ending::Majority } else { Ending::NoMoves }
    }

    fn final_position(&self, ending: Ending) -> Self {
        let (own, other) = (self.own.seeds(), self.other.seeds());
        let (to_mover, to_opponent) = match ending {
            Ending::Majority => return *self,
            Ending::Repetition if self.house.cycle == Cycle::Nobody => return *self,
            Ending::NoMoves if self.house.slam == Slam::Forfeit && own == 0 => (other, 0),
            Ending::NoMoves if !OWNERS_KEEP => (0, own + other),
            Ending::NoMoves | Ending::Repetition => (own, other),
        };
        Self { own: self.own.cleared(to_mover), other: self.other.cleared(to_opponent), ..*self }
    }
}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Searchable for Position<OWNERS_KEEP, EVERY_SEED> {
    const GOAL: Goal = if EVERY_SEED { Goal::Margin } else { Goal::Win };

    #[inline]
    fn evaluate(&self) -> Value {
        evaluation::evaluate(self)
    }

    #[inline]
    fn move_score(&self, mv: Move, _depth: u8) -> Value {
        Value::from(self.play(mv).other.captured() - self.own.captured()) * UNIT
    }

    #[inline]
    fn captures(&self) -> MoveSet {
        let captures = self.moves().filter(|&mv| self.move_score(mv, 0) > 0);
        MoveSet::from_bits(captures.fold(0, |pits, mv| pits | 1 << mv.0))
    }

    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        let margin = |shallow: u8| PARAMETERS.least_margin + PARAMETERS.margin_per_ply * Value::from(depth - shallow);
        let shallow = if depth >= PARAMETERS.probing_depth { depth / 2 - 1 } else { 0 };
        Some(PruningParams {
            futility_margin: margin(0),
            probcut_depth: shallow,
            probcut_margin: margin(shallow) * PARAMETERS.searched_percent / 100,
        })
    }

    /// Quiet moves are shortened more, the later they come and the deeper the search is.
    #[inline]
    fn reduction(&self, mv: Move, depth: u8, tried: u8) -> u8 {
        let is_kept_whole = depth < PARAMETERS.reducing_depth || self.move_score(mv, depth) > 0;
        if is_kept_whole { 0 } else { depth.ilog2() as u8 * (tried + 1) / PARAMETERS.reduction_divisor }
    }
}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Solvable for Position<OWNERS_KEEP, EVERY_SEED> {}

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> HasTablebase for Position<OWNERS_KEEP, EVERY_SEED> {
    fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        Some(tablebase::recipe::<OWNERS_KEEP>(self.house))
    }

    fn built_in_tablebase(&self) -> &'static [u8] {
        if self.house == House::USUAL { tablebase::built_in(OWNERS_KEEP) } else { &[] }
    }

    fn has_exact_tablebase(&self) -> bool {
        self.house.cycle == Cycle::Nobody
    }

    #[inline]
    fn margin_bounds(&self, tablebase: &[u8]) -> Option<(Margin, Margin)> {
        let (least, greatest) = tablebase::margins(tablebase, self.own, self.other, self.house.cycle)?;
        Some((self.lead() + least, self.lead() + greatest))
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
