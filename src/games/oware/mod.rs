//! Oware. The variants `oware` and `abapa` differ in who gets the remaining seeds when a player cannot move.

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
use crate::search::tablebase::{TablebaseGenerator, TablebaseView};
use crate::search::{Goal, HasTablebase, PruningParams, Searchable, Solvable, UNIT, Value};
use crate::support::data::built_in;
use house::{CycleRule, GrandSlamRule, HouseRules};
use parameters::PARAMETERS;
use sowing::{may_capture, sow};
use tablebase::Generator;

const SEEDS: u8 = 48;
const HALF: u8 = SEEDS / 2;

/// An Oware position.
///
/// `OWNERS_KEEP` says what happens when a player cannot move. If it is true, each side takes the seeds in its own
/// row, as in tournaments. If it is false, the opponent takes them all.
///
/// `PLAY_TO_END` is for training. The game then goes on after one side has a majority, so that a value counts every
/// seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<const OWNERS_KEEP: bool, const PLAY_TO_END: bool = false> {
    own: Row,
    other: Row,
    mover: Side,
    house: HouseRules,
}

pub type Oware = Position<false>;
pub type Abapa = Position<true>;

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> Position<OWNERS_KEEP, PLAY_TO_END> {
    fn first_pit(&self) -> u8 {
        PITS * self.mover as u8
    }

    fn has_majority(&self) -> bool {
        !PLAY_TO_END && (self.own.captured() > HALF || self.other.captured() > HALF)
    }

    fn seeds_in_play(&self) -> u8 {
        self.own.seeds() + self.other.seeds()
    }

    /// The mover's captures minus the opponent's.
    fn lead(&self) -> Margin {
        Margin::from(self.own.captured()) - Margin::from(self.other.captured())
    }

    /// Removes the grand slams from the moves in `pits`, unless every move is one.
    #[cold]
    fn avoiding_grand_slams(own: Row, other: Row, pits: u64) -> u64 {
        let allowed = MoveSet::from_bits(pits).filter(|pit| !sow(own, other, pit.0).is_grand_slam());
        allowed.map(|pit| 1 << pit.0).reduce(|pits, pit| pits | pit).unwrap_or(pits)
    }
}

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> Rules for Position<OWNERS_KEEP, PLAY_TO_END> {
    /// Seeds only move forward. Before they are all back, every pit has been sown into, and so has also been played.
    const SHORTEST_CYCLE: usize = 2 * PITS as usize;

    fn start() -> Self {
        let row = Row::new([4; 6], 0);
        Self { own: row, other: row, mover: Side::First, house: HouseRules::DEFAULT }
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
        // An opponent without seeds must be fed.
        let mut pits = if self.other.is_empty() { self.own.feeding_pits() } else { self.own.nonempty_pits() };
        if self.house.slam == GrandSlamRule::Avoid {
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
        // The key includes the mover, because a position repeats only with the same side to move.
        [self.own.0 | ((self.mover as u64) << 56), self.other.0]
    }

    /// Captures cannot be undone, so only positions with equally many captured seeds can repeat each other.
    #[inline]
    fn irreversible_state(&self) -> Option<u8> {
        Some(self.own.captured() + self.other.captured())
    }

    fn margin_range(&self) -> (Margin, Margin) {
        let margin_if_no_more_captures = |row: Row| 2 * Margin::from(row.captured()) - Margin::from(SEEDS);
        (margin_if_no_more_captures(self.own), -margin_if_no_more_captures(self.other))
    }

    fn ending(&self) -> Ending {
        if self.has_majority() { Ending::Majority } else { Ending::NoMoves }
    }

    fn final_position(&self, ending: Ending) -> Self {
        let (own, other) = (self.own.seeds(), self.other.seeds());
        let (to_mover, to_opponent) = match ending {
            Ending::Majority => return *self,
            Ending::Repetition if self.house.cycle == CycleRule::Nobody => return *self,
            Ending::NoMoves if self.house.slam == GrandSlamRule::Forfeit && own == 0 => (other, 0),
            Ending::NoMoves if !OWNERS_KEEP => (0, own + other),
            Ending::NoMoves | Ending::Repetition => (own, other),
        };
        Self { own: self.own.cleared(to_mover), other: self.other.cleared(to_opponent), ..*self }
    }
}

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> Searchable for Position<OWNERS_KEEP, PLAY_TO_END> {
    const GOAL: Goal = if PLAY_TO_END { Goal::Margin } else { Goal::Win };

    #[inline]
    fn evaluate(&self) -> Value {
        evaluation::evaluate(self)
    }

    /// Captures come first, and the largest first among them.
    #[inline]
    fn move_score(&self, mv: Move, _depth: u8) -> Value {
        if !may_capture(self.own, self.other, mv.0 - self.first_pit()) {
            return 0;
        }
        Value::from(self.play(mv).other.captured() - self.own.captured()) * UNIT
    }

    #[inline]
    fn captures(&self) -> MoveSet {
        // Most positions have no capture, and this finds that out with a single branch.
        if !(0..PITS).fold(false, |found, pit| found | may_capture(self.own, self.other, pit)) {
            return MoveSet::EMPTY;
        }
        let captures = self.moves().filter(|&mv| self.move_score(mv, 0) > 0);
        MoveSet::from_bits(captures.fold(0, |pits, mv| pits | (1 << mv.0)))
    }

    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        Some(PARAMETERS.pruning.at_depth(depth))
    }

    /// Late move reductions: a quiet move is reduced more the later it comes and the deeper the search is.
    #[inline]
    fn reduction(&self, mv: Move, depth: u8, tried: u8) -> u8 {
        if depth < PARAMETERS.lmr_min_depth || self.move_score(mv, depth) > 0 {
            return 0;
        }
        depth.ilog2() as u8 * (tried + 1) / PARAMETERS.lmr_divisor
    }
}

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> Solvable for Position<OWNERS_KEEP, PLAY_TO_END> {}

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> HasTablebase for Position<OWNERS_KEEP, PLAY_TO_END> {
    fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        Some(Box::new(Generator::<OWNERS_KEEP> { house: self.house }))
    }

    fn built_in_tablebase(&self) -> &'static [u8] {
        if self.house == HouseRules::DEFAULT { tablebase::built_in(OWNERS_KEEP) } else { &[] }
    }

    fn has_exact_tablebase(&self) -> bool {
        self.house.cycle == CycleRule::Nobody
    }

    #[inline]
    fn margin_bounds(&self, tablebase: &TablebaseView) -> Option<(Margin, Margin)> {
        let (lower, upper) = tablebase::margin_bounds(tablebase, self.own, self.other, self.house.cycle)?;
        Some((self.lead() + lower, self.lead() + upper))
    }

    /// The table counts every seed, but a real game stops at a majority. So this is the margin that is certain when
    /// the game stops: the winner has at least 25 seeds, and the loser has no more than the table allows.
    #[inline]
    fn proven_margin(&self, tablebase: &TablebaseView) -> Option<Margin> {
        match self.margin_bounds(tablebase)? {
            (lower, _) if !PLAY_TO_END && lower > 0 => Some(lower / 2 + 1),
            (_, upper) if !PLAY_TO_END && upper < 0 => Some(upper / 2 - 1),
            (lower, upper) => (lower == upper).then_some(lower),
        }
    }

    fn strategy_move(&self, tablebase: &TablebaseView) -> Option<Move> {
        let pit_in = |table| Generator::<OWNERS_KEEP> { house: self.house }.strategy_pit(table, self.own, self.other);
        Some(Move(self.first_pit() + pit_in(tablebase.built_in).or_else(|| pit_in(tablebase.supplied))?))
    }
}

impl<const OWNERS_KEEP: bool> Playable for Position<OWNERS_KEEP> {
    fn book() -> &'static [u8] {
        if OWNERS_KEEP { built_in!("abapa.book") } else { built_in!("oware.book") }
    }

    /// Most games are decided long before they end, so the time goes to the early moves. But a game that has gone on
    /// for long may well go on as long again, and must not run out of time.
    fn moves_to_go(&self, plies_played: u32) -> u32 {
        let until_decided = PARAMETERS.min_moves_to_go + u32::from(self.seeds_in_play()) / 3;
        until_decided.max(plies_played / 5)
    }

    /// A beginner likes to capture, and the more the better.
    fn appeal(&self, mv: Move) -> f32 {
        2.2 * (self.move_score(mv, 0) as f32 / UNIT as f32).sqrt()
    }
}
