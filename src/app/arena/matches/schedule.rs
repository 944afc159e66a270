//! Which games a match has. A game's `id` alone says who plays it, and from which opening.
//!
//! Games `2n` and `2n + 1` are a pair: one opening, with sides swapped. The pairs go round the
//! pairings before the next opening, so a longer match only adds to a shorter one.

use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::support::text::quote;

/// Part `index` (from 1) of `count`. A pair is never split between parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn holds(self, id: u64) -> bool {
        id / 2 % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .with_context(|| format!("{} is not I/N with I from 1 to N", quote(text)))
    }
}

pub struct Fixture {
    /// The engines by number, the first player first.
    pub engines: [usize; 2],
    pub opening: usize,
}

pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_each: u64,
}

impl Schedule {
    pub const MOST_GAMES_EACH: u64 = 10_000_000;

    /// All against all; there must be two engines at least.
    pub fn new(engines: usize, games_each: u64) -> Self {
        let pairings = (0..engines).flat_map(|one| (one + 1..engines).map(move |another| [one, another])).collect();
        Self { pairings, games_each }
    }

    pub fn openings_needed(&self) -> usize {
        self.games_each.div_ceil(2) as usize
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> + Send {
        (0..2 * (self.pairings.len() * self.openings_needed()) as u64).filter(|&id| self.fixture(id).is_some())
    }

    /// `None` for a game beyond this schedule.
    pub fn fixture(&self, id: u64) -> Option<Fixture> {
        let (opening, pairing) = (id / 2 / self.pairings.len() as u64, id / 2 % self.pairings.len() as u64);
        let [one, another] = self.pairings[pairing as usize];
        let engines = if id.is_multiple_of(2) { [one, another] } else { [another, one] };
        (2 * opening + id % 2 < self.games_each).then_some(Fixture { engines, opening: opening as usize })
    }
}
