//! Oware's endgame tablebase. `docs/books.md` says what it proves.
//!
//! A table holds the value of the seeds still in play. Earlier captures only add to that value, so they are not
//! part of a position here. Positions with equally many seeds form a *layer*, and the layers are stored from the
//! fewest seeds up.
//!
//! `index` numbers the positions of a layer, and `value` defines what is stored for each. `retrograde` computes a
//! layer, and `check` verifies it.

mod check;
mod index;
mod retrograde;
#[cfg(test)]
mod tests;
mod value;

use std::marker::PhantomData;

use anyhow::Result;

use super::house::{CycleRule, HouseRules};
use super::{Position, SEEDS};
use crate::games::pits::Row;
use crate::rules::{Ending, Margin, Rules, Side};
use crate::search::tablebase::{HEADER_BYTES, LayerBytes, LayerProgress, LayerStats, TablebaseGenerator};
use crate::support::data::built_in;
use index::{index_in_layer, positions_below};
use value::{Gain, Shares, TableValue};

/// Builds and checks the table for one set of rules.
#[derive(Clone, Copy)]
struct Generator<V, const OWNERS_KEEP: bool> {
    house: HouseRules,
    value: PhantomData<V>,
}

pub(super) fn generator<const OWNERS_KEEP: bool>(house: HouseRules) -> Box<dyn TablebaseGenerator> {
    match house.cycle {
        CycleRule::Owners => Box::new(Generator::<Shares, OWNERS_KEEP> { house, value: PhantomData }),
        CycleRule::Nobody => Box::new(Generator::<Gain, OWNERS_KEEP> { house, value: PhantomData }),
    }
}

impl<V: TableValue, const OWNERS_KEEP: bool> Generator<V, OWNERS_KEEP> {
    /// One ply of minimax: a position's value, given a function for the values of its successors.
    #[inline]
    fn value_from_successors(self, own: Row, other: Row, successor_value: impl Fn(Row, Row) -> V) -> V {
        let position = Position::<OWNERS_KEEP, true> { own, other, mover: Side::First, house: self.house };
        let move_value = |mv| {
            let next = position.play(mv);
            V::after_move(next.other.captured(), successor_value(next.own, next.other))
        };
        let best = position.moves().map(move_value).reduce(V::best_of);
        best.unwrap_or_else(|| V::terminal(position.final_position(Ending::NoMoves).score()))
    }
}

impl<V: TableValue, const OWNERS_KEEP: bool> TablebaseGenerator for Generator<V, OWNERS_KEEP> {
    fn most_seeds(&self) -> u8 {
        SEEDS
    }

    fn positions_below(&self, seeds: u8) -> u64 {
        positions_below(seeds)
    }

    fn bytes_below(&self, seeds: u8) -> u64 {
        bytes_below::<V>(seeds)
    }

    fn working_bytes(&self, seeds: u8) -> u64 {
        retrograde::working_bytes(seeds)
    }

    fn solve_layer(&self, seeds: u8, below: &[u8], threads: usize, progress: LayerProgress) -> Result<LayerBytes> {
        retrograde::solve_layer(*self, seeds, below, threads, progress)
    }

    fn check_layer(&self, seeds: u8, values: &[u8], threads: usize) -> Result<LayerStats> {
        check::check_layer(*self, seeds, values, threads)
    }
}

/// The size in bytes of all layers with fewer than `seeds` seeds.
fn bytes_below<V: TableValue>(seeds: u8) -> u64 {
    let one_byte_positions = positions_below(seeds.min(V::TWO_BYTE_SEEDS));
    2 * positions_below(seeds) - one_byte_positions
}

pub(super) fn built_in(owners_keep: bool) -> &'static [u8] {
    let file = if owners_keep { built_in!("abapa.tablebase") } else { built_in!("oware.tablebase") };
    &file[HEADER_BYTES..]
}

/// The lower and upper bound on what the seeds in play will add to the mover's margin.
#[inline]
pub(super) fn margin_bounds(values: &[u8], own: Row, other: Row, cycle: CycleRule) -> Option<(Margin, Margin)> {
    let seeds = own.seeds() + other.seeds();
    // Most positions have too many seeds for the table. This one comparison rejects them under either cycle rule.
    if (values.len() as u64) < positions_below(seeds + 1) {
        return None;
    }
    match cycle {
        CycleRule::Owners => Some(probe::<Shares>(values, own, other)?.margin_bounds(seeds)),
        CycleRule::Nobody => Some(probe::<Gain>(values, own, other)?.margin_bounds(seeds)),
    }
}

/// Returns `None` if the table lacks the layer, or if the stored value is impossible.
#[inline]
fn probe<V: TableValue>(values: &[u8], own: Row, other: Row) -> Option<V> {
    let seeds = own.seeds() + other.seeds();
    if (values.len() as u64) < bytes_below::<V>(seeds + 1) {
        return None;
    }
    let layer_start = bytes_below::<V>(seeds);
    let index = index_in_layer(own, other);
    let code = if seeds < V::TWO_BYTE_SEEDS {
        values[(layer_start + index) as usize].into()
    } else {
        u16::from_le_bytes(*values[(layer_start + 2 * index) as usize..].first_chunk()?)
    };
    let value = V::decode(code);
    value.is_possible(seeds).then_some(value)
}
