//! A second look at a finished table, which shares neither the builder's order nor its marks.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::build::layer_size;
use super::index::rows_at;
use super::{Table, Worth, look_up};
use crate::games::pits::Row;
use crate::rules::Margin;
use crate::search::tablebase::LayerStats;
use crate::support::threads::run_all;

/// Fails at a position whose worth does not follow from that of the positions after it.
pub(super) fn check_layer<W: Worth, const OWNERS_KEEP: bool>(
    table: Table<W, OWNERS_KEEP>,
    seeds: u8,
    values: &[u8],
    threads: usize,
) -> Result<LayerStats> {
    let (size, total) = (layer_size(seeds), Mutex::new(Vec::new()));
    run_all(threads, |thread| {
        let mut census = LayerStats::default();
        for place in size * thread as u64 / threads as u64..size * (thread as u64 + 1) / threads as u64 {
            let (own, other) = rows_at(seeds, place);
            let worth = checked(table, own, other, values)
                .with_context(|| format!("pits {:?} against {:?}", own.pits(), other.pits()))?;
            census = census.plus(LayerStats::of(seeds, worth.margins(seeds)));
        }
        total.lock().unwrap_or_else(std::sync::PoisonError::into_inner).push(census);
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_default().into_iter().fold(LayerStats::default(), LayerStats::plus))
}

fn checked<W: Worth, const OWNERS_KEEP: bool>(
    table: Table<W, OWNERS_KEEP>,
    own: Row,
    other: Row,
    values: &[u8],
) -> Result<W> {
    let stored: W = look_up(values, own, other).context("its value is missing or impossible")?;
    // An impossible value further on is refused in its own turn.
    let due = table.worth_from(own, other, |own, other| look_up(values, own, other).unwrap_or(W::of(0)));
    ensure!(stored == due, "it holds {stored:?}, not {due:?}");
    Ok(stored)
}

impl LayerStats {
    /// The mover draws with exactly `need` of the seeds, for some `need` from none to all.
    fn of(seeds: u8, (least, greatest): (Margin, Margin)) -> Self {
        let beyond_half = seeds.saturating_sub(crate::games::oware::HALF);
        let needs = beyond_half..=seeds - beyond_half;
        let is_open = |need: &u8| (least..=greatest).contains(&(2 * Margin::from(*need) - Margin::from(seeds)));
        let (games, is_exact) = (needs.len() as u64, least == greatest);
        let undecided = if is_exact { 0 } else { needs.filter(is_open).count() };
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
