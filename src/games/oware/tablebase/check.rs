//! A second look at a finished table, which shares neither the builder's order nor its marks.

use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use super::build::layer_size;
use super::index::rows_at;
use super::{Shares, look_up};
use crate::game::{Ending, Rules, Side};
use crate::games::oware::Position;
use crate::search::tablebase::Census;
use crate::support::threads::run_all;

/// Fails at a position whose shares do not follow from those of the positions after it.
pub fn check_layer<const OWNERS_KEEP: bool>(seeds: u8, table: &[u8], threads: usize) -> Result<Census> {
    let (size, total) = (layer_size(seeds), Mutex::new(Vec::new()));
    run_all(threads, |thread| {
        let mut census = Census::default();
        for place in size * thread as u64 / threads as u64..size * (thread as u64 + 1) / threads as u64 {
            let (own, other) = rows_at(seeds, place);
            let shares = checked(Position::<OWNERS_KEEP, true> { own, other, mover: Side::First }, table)
                .with_context(|| format!("pits {:?} against {:?}", own.pits(), other.pits()))?;
            census = census.plus(Census::of(seeds, shares));
        }
        total.lock().unwrap_or_else(std::sync::PoisonError::into_inner).push(census);
        Ok(())
    })?;
    Ok(total.into_inner().unwrap_or_default().into_iter().fold(Census::default(), Census::plus))
}

fn checked<const OWNERS_KEEP: bool>(position: Position<OWNERS_KEEP, true>, table: &[u8]) -> Result<Shares> {
    let stored = |position: Position<OWNERS_KEEP, true>| {
        look_up(table, position.own, position.other).context("a value is missing or impossible")
    };
    let (mut own, mut other) = (None, None);
    for next in position.moves().map(|mv| position.play(mv)) {
        let reply = stored(next)?;
        own = own.max(Some(next.other.captured() + reply.other));
        other = Some(reply.own.min(other.unwrap_or(u8::MAX)));
    }
    let [own, other] = own.zip(other).map_or_else(|| position.settle(Ending::NoMoves).score(), Into::into);
    let shares = stored(position)?;
    ensure!(shares == Shares { own, other }, "it holds {} and {}, not {own} and {other}", shares.own, shares.other);
    Ok(shares)
}

impl Census {
    /// The mover draws with exactly `need` of the seeds, for some `need` from none to all.
    fn of(seeds: u8, Shares { own, other }: Shares) -> Self {
        let (open, beyond_half) = (seeds - own - other, seeds.saturating_sub(crate::games::oware::HALF));
        let needs = beyond_half..=seeds - beyond_half;
        let undecided = if open == 0 { 0 } else { (own..=own + open).filter(|need| needs.contains(need)).count() };
        let games = needs.len() as u64;
        Self { positions: 1, exact: u64::from(open == 0), games, decided: games - undecided as u64 }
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
