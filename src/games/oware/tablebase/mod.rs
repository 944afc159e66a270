//! The endgame tablebase. `docs/tablebase.md` says what it proves.
//!
//! A table holds what the seeds in play are worth. Captures made so far are left out, since they only add up.

mod build;
mod check;
mod index;
#[cfg(test)]
mod tests;
mod value;

use std::marker::PhantomData;

use anyhow::Result;

use super::house::{Cycle, House};
use super::{Position, SEEDS};
use crate::games::pits::Row;
use crate::rules::{Ending, Margin, Rules, Side};
use crate::search::tablebase::{HEADER_BYTES, LayerBytes, LayerProgress, LayerStats, TablebaseGenerator};
use crate::support::data::built_in;
use index::positions_below;
use value::{Gain, Shares, Worth};

/// The table for one set of rules.
#[derive(Clone, Copy)]
struct Table<W, const OWNERS_KEEP: bool> {
    house: House,
    worth: PhantomData<W>,
}

pub(super) fn recipe<const OWNERS_KEEP: bool>(house: House) -> Box<dyn TablebaseGenerator> {
    match house.cycle {
        Cycle::Owners => Box::new(Table::<Shares, OWNERS_KEEP> { house, worth: PhantomData }),
        Cycle::Nobody => Box::new(Table::<Gain, OWNERS_KEEP> { house, worth: PhantomData }),
    }
}

impl<W: Worth, const OWNERS_KEEP: bool> Table<W, OWNERS_KEEP> {
    /// A position's worth, given a way to get that of the positions after it.
    #[inline]
    fn worth_from(self, own: Row, other: Row, after: impl Fn(Row, Row) -> W) -> W {
        let position = Position::<OWNERS_KEEP, true> { own, other, mover: Side::First, house: self.house };
        let of_move = |mv| {
            let next = position.play(mv);
            W::of_move(next.other.captured(), after(next.own, next.other))
        };
        let best = position.moves().map(of_move).reduce(W::or);
        best.unwrap_or_else(|| W::at_end(position.final_position(Ending::NoMoves).score()))
    }
}

impl<W: Worth, const OWNERS_KEEP: bool> TablebaseGenerator for Table<W, OWNERS_KEEP> {
    fn most_seeds(&self) -> u8 {
        SEEDS
    }

    fn positions_below(&self, seeds: u8) -> u64 {
        positions_below(seeds)
    }

    fn bytes_below(&self, seeds: u8) -> u64 {
        bytes_below::<W>(seeds)
    }

    fn working_bytes(&self, seeds: u8) -> u64 {
        build::working_bytes(seeds)
    }

    fn solve_layer(&self, seeds: u8, below: &[u8], threads: usize, progress: LayerProgress) -> Result<LayerBytes> {
        build::solve_layer(*self, seeds, below, threads, progress)
    }

    fn check_layer(&self, seeds: u8, values: &[u8], threads: usize) -> Result<LayerStats> {
        check::check_layer(*self, seeds, values, threads)
    }
}

/// The bytes of all positions with fewer than so many seeds.
fn bytes_below<W: Worth>(seeds: u8) -> u64 {
    2 * positions_below(seeds) - positions_below(seeds.min(W::TWO_BYTE_SEEDS))
}

pub(super) fn built_in(owners_keep: bool) -> &'static [u8] {
    let file = if owners_keep { built_in!("abapa.tablebase") } else { built_in!("oware.tablebase") };
    &file[HEADER_BYTES..]
}

/// The least and the greatest margin that the seeds in play will add for the mover.
#[inline]
pub(super) fn margins(values: &[u8], own: Row, other: Row, cycle: Cycle) -> Option<(Margin, Margin)> {
    let seeds = own.seeds() + other.seeds();
    // Most positions are beyond the table, which one comparison tells under either rule.
    if (values.len() as u64) < positions_below(seeds + 1) {
        return None;
    }
    match cycle {
        Cycle::Owners => Some(look_up::<Shares>(values, own, other)?.margins(seeds)),
        Cycle::Nobody => Some(look_up::<Gain>(values, own, other)?.margins(seeds)),
    }
}

/// `None` if the table does not reach that far.
#[inline]
fn look_up<W: Worth>(values: &[u8], own: Row, other: Row) -> Option<W> {
    let seeds = own.seeds() + other.seeds();
    if (values.len() as u64) < bytes_below::<W>(seeds + 1) {
        return None;
    }
    let (layer, place) = (bytes_below::<W>(seeds), index::place(own, other));
    let worth = W::of(if seeds < W::TWO_BYTE_SEEDS {
        values[(layer + place) as usize].into()
    } else {
        u16::from_le_bytes(*values[(layer + 2 * place) as usize..].first_chunk()?)
    });
    worth.is_possible(seeds).then_some(worth)
}
