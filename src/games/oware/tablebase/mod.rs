//! Oware's endgame tablebase. `docs/books.md` says what it proves.
//!
//! A table holds the value of the seeds still in play. Earlier captures only add to that value, so they are not
//! part of a position here. Positions with equally many seeds form a *layer*, and the layers are stored from the
//! fewest seeds up.
//!
//! `index` numbers the positions of a layer, and `encoding` defines what is stored for each. `retrograde` computes a
//! layer over the moves in `quiet_moves`, and `check` verifies it.

mod check;
mod encoding;
mod index;
mod quiet_moves;
mod retrograde;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use anyhow::Result;
use arrayvec::ArrayVec;

use super::house::{CycleRule, HouseRules};
use super::{Position, SEEDS};
use crate::games::pits::{PITS, Row};
use crate::rules::{Ending, Margin, Rules, Side};
use crate::search::tablebase::{
    Format, HEADER_BYTES, LayerBytes, LayerProgress, LayerStats, Layers, TablebaseGenerator, TablebaseView,
};
use crate::support::data::built_in;
use encoding::{Bounds, read_bounds, read_move};
use index::positions_below;

/// Builds and checks the table for one set of rules.
#[derive(Clone, Copy)]
pub(super) struct Generator<const OWNERS_KEEP: bool> {
    pub house: HouseRules,
}

impl<const OWNERS_KEEP: bool> Generator<OWNERS_KEEP> {
    /// A position in which nothing has been captured, and which is played to the last seed.
    #[inline]
    fn position(self, own: Row, other: Row) -> Position<OWNERS_KEEP, true> {
        let [own, other] = [own, other].map(|row| Row::new(row.pits(), 0));
        Position { own, other, mover: Side::First, house: self.house }
    }

    /// One ply of minimax: a position's bounds, given a function for those of its successors.
    #[inline]
    fn bounds_from_successors(self, own: Row, other: Row, successor: impl Fn(Row, Row) -> Bounds) -> Bounds {
        let position = self.position(own, other);
        let after_move = |mv| {
            let next = position.play(mv);
            let (captured, reply) = (next.other.captured().cast_signed(), successor(next.own, next.other));
            Bounds { lower: captured - reply.upper, upper: captured - reply.lower }
        };
        let best_of = |a: Bounds, b: Bounds| Bounds { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) };
        let best = position.moves().map(after_move).reduce(best_of);
        best.unwrap_or_else(|| Bounds::exactly(position.final_position(Ending::NoMoves).margin() as i8))
    }

    /// The pit that the table's strategy sows, counted from the mover's first.
    pub fn strategy_pit(self, table: Layers, own: Row, other: Row) -> Option<u8> {
        let (cycle, position) = (self.house.cycle, self.position(own, other));
        let (lower, place) = (read_bounds(table, cycle, own, other)?.lower, read_move(table, cycle, own, other)?);
        let mut candidates = ArrayVec::<_, { PITS as usize }>::new();
        for mv in position.moves() {
            let next = position.play(mv);
            let captured = next.other.captured().cast_signed();
            if captured - read_bounds(table, cycle, next.own, next.other)?.upper == lower {
                candidates.push((Reverse(captured), mv.0));
            }
        }
        // The largest capture comes first, and among equals the first pit.
        candidates.sort_unstable();
        candidates.get(usize::from(place)).map(|&(_, pit)| pit)
    }
}

impl<const OWNERS_KEEP: bool> TablebaseGenerator for Generator<OWNERS_KEEP> {
    fn most_seeds(&self) -> u8 {
        SEEDS
    }

    fn positions_below(&self, seeds: u8) -> u64 {
        positions_below(seeds)
    }

    fn bytes_below(&self, format: Format, seeds: u8) -> u64 {
        encoding::bytes_below(format, self.house.cycle, seeds)
    }

    fn working_bytes(&self, seeds: u8) -> u64 {
        retrograde::working_bytes(seeds)
    }

    fn solve_layer(&self, seeds: u8, below: Layers, threads: usize, progress: LayerProgress) -> Result<LayerBytes> {
        retrograde::solve_layer(*self, seeds, below, threads, progress)
    }

    fn check_layer(&self, seeds: u8, table: Layers, threads: usize) -> Result<LayerStats> {
        check::check_layer(*self, seeds, table, threads)
    }
}

pub(super) fn built_in(owners_keep: bool) -> &'static [u8] {
    let file = if owners_keep { built_in!("abapa.tablebase") } else { built_in!("oware.tablebase") };
    &file[HEADER_BYTES..]
}

/// The lower and upper bound on what the seeds in play will add to the mover's margin.
#[inline]
pub(super) fn margin_bounds(view: &TablebaseView, own: Row, other: Row, cycle: CycleRule) -> Option<(Margin, Margin)> {
    // Most positions have too many seeds for either table. This one comparison rejects them, whatever the format.
    let most_bytes = view.built_in.bytes.len().max(view.supplied.bytes.len());
    if (most_bytes as u64) < positions_below(own.seeds() + other.seeds() + 1) {
        return None;
    }
    let read = |table| read_bounds(table, cycle, own, other);
    let Bounds { lower, upper } = read(view.built_in).or_else(|| read(view.supplied))?;
    Some((lower.into(), upper.into()))
}
