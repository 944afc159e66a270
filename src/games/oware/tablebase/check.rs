//! Verifies a finished table: each value must follow from the values of the position's successors, and each move
//! must keep its value. The check does not depend on the builder's tables of moves or on its dirty bits.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::Generator;
use super::encoding::{Bounds, read_bounds};
use super::index::{layer_size, position_at_index};
use crate::games::pits::Row;
use crate::rules::Rules;
use crate::search::tablebase::{Format, LayerStats, Layers};
use crate::support::threads::run_all;

/// Checks every position of a layer, and counts what the layer proves.
pub(super) fn check_layer<const OWNERS_KEEP: bool>(
    generator: Generator<OWNERS_KEEP>,
    seeds: u8,
    table: Layers,
    threads: usize,
) -> Result<LayerStats> {
    let size = layer_size(seeds);
    let thread_stats = Mutex::new(Vec::new());
    run_all(threads, |thread| {
        let mut stats = LayerStats::default();
        let start = size * thread as u64 / threads as u64;
        let end = size * (thread as u64 + 1) / threads as u64;
        for index in start..end {
            let (own, other) = position_at_index(seeds, index);
            let bounds = check_position(generator, own, other, table)
                .with_context(|| format!("pits {:?} against {:?}", own.pits(), other.pits()))?;
            stats = stats.plus(LayerStats::for_position(seeds, bounds));
        }
        thread_stats.lock().unwrap_or_else(std::sync::PoisonError::into_inner).push(stats);
        Ok(())
    })?;
    Ok(thread_stats.into_inner().unwrap_or_default().into_iter().fold(LayerStats::default(), LayerStats::plus))
}

fn check_position<const OWNERS_KEEP: bool>(
    generator: Generator<OWNERS_KEEP>,
    own: Row,
    other: Row,
    table: Layers,
) -> Result<Bounds> {
    let read = |own, other| read_bounds(table, generator.house.cycle, own, other);
    let stored = read(own, other).context("its value is missing or impossible")?;
    // An impossible value in a successor is reported when that successor is checked.
    let expected =
        generator.bounds_from_successors(own, other, |own, other| read(own, other).unwrap_or(Bounds::exactly(0)));
    ensure!(stored == expected, "it holds {stored:?}, not {expected:?}");
    let needs_move = table.format != Format::Plain && !generator.position(own, other).moves().is_empty();
    ensure!(!needs_move || generator.strategy_pit(table, own, other).is_some(), "its move does not keep its value");
    Ok(stored)
}

impl LayerStats {
    /// The statistics of one position. Each way to divide the captured seeds without a majority is one "game", in
    /// which the mover needs exactly `needed` of the seeds in play to draw. The game is undecided if the bounds
    /// differ and that draw lies between them.
    fn for_position(seeds: u8, Bounds { lower, upper }: Bounds) -> Self {
        let beyond_half = seeds.saturating_sub(crate::games::oware::HALF);
        let needed_range = beyond_half..=seeds - beyond_half;
        let is_undecided = |needed: &u8| (lower..=upper).contains(&(2 * needed.cast_signed() - seeds.cast_signed()));
        let (games, is_exact) = (needed_range.len() as u64, lower == upper);
        let undecided = if is_exact { 0 } else { needed_range.filter(is_undecided).count() };
        Self { positions: 1, exact: is_exact.into(), games, decided: games - undecided as u64 }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            positions: self.positions + other.positions,
            exact: self.exact + other.exact,
            games: self.games + other.games,
            decided: self.decided + other.decided,
        }
    }
}
