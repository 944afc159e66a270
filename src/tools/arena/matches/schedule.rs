//! Which games a match has. A game's `id` alone says who plays it, and from which opening.
//!
//! Games `2n` and `2n + 1` are a pair: one opening, with sides swapped. The pairs go round the
//! pairings before the next opening, so a longer match only adds to a shorter one. The games of
//! engines that join later come after all that were scheduled by then, so no game changes its `id`.

use std::collections::HashSet;
use std::ops::Range;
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

/// Who was to play whom, and how often, at some time in a match's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    pub engines: usize,
    /// The engine that plays each of the others; without one, all play all.
    pub gauntlet: Option<usize>,
    /// For each pairing, those of earlier phases too.
    pub games: u64,
}

impl Phase {
    pub fn pairings(self) -> impl Iterator<Item = [usize; 2]> {
        let all = (0..self.engines).flat_map(move |one| (one + 1..self.engines).map(move |another| [one, another]));
        all.filter(move |pairing| self.gauntlet.is_none_or(|engine| pairing.contains(&engine)))
    }
}

/// A stretch of pairs of games, which go round these pairings with one opening after another.
struct Block {
    pairs: Range<u64>,
    pairings: Vec<[usize; 2]>,
    first_opening: u64,
}

pub struct Schedule {
    blocks: Vec<Block>,
    games_each: u64,
}

impl Schedule {
    pub const MOST_GAMES_EACH: u64 = 10_000_000;

    pub fn openings_for(games_each: u64) -> usize {
        games_each.div_ceil(2) as usize
    }

    /// No phase may have fewer games than the one before it.
    pub fn new(phases: &[Phase]) -> Self {
        let mut schedule = Self { blocks: Vec::new(), games_each: 0 };
        let (mut pairings, mut known) = (Vec::new(), HashSet::new());
        for phase in phases {
            let joining: Vec<[usize; 2]> = phase.pairings().filter(|&pairing| known.insert(pairing)).collect();
            let [played, wanted] = [schedule.games_each, phase.games].map(|games| games.div_ceil(2));
            pairings.extend(&joining);
            schedule.add(joining, 0..played);
            schedule.add(pairings.clone(), played..wanted);
            schedule.games_each = phase.games;
        }
        schedule
    }

    fn add(&mut self, pairings: Vec<[usize; 2]>, openings: Range<u64>) {
        let pairs = self.pairs()..self.pairs() + pairings.len() as u64 * (openings.end - openings.start);
        self.blocks.push(Block { pairs, pairings, first_opening: openings.start });
    }

    fn pairs(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.pairs.end)
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> + Send {
        (0..2 * self.pairs()).filter(|&id| self.fixture(id).is_some())
    }

    /// `None` for a game beyond this schedule.
    pub fn fixture(&self, id: u64) -> Option<Fixture> {
        let block = self.blocks.iter().find(|block| block.pairs.contains(&(id / 2)))?;
        let (pair, pairings) = (id / 2 - block.pairs.start, block.pairings.len() as u64);
        let (opening, [one, another]) =
            (block.first_opening + pair / pairings, block.pairings[(pair % pairings) as usize]);
        let engines = if id.is_multiple_of(2) { [one, another] } else { [another, one] };
        (2 * opening + id % 2 < self.games_each).then_some(Fixture { engines, opening: opening as usize })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_phase_keeps_every_id_and_has_every_game_once() {
        let phases = [(2, None, 3), (4, Some(0), 3), (4, None, 7), (5, Some(4), 10)];
        let phases = phases.map(|(engines, gauntlet, games)| Phase { engines, gauntlet, games });
        let game = |schedule: &Schedule, id| schedule.fixture(id).map(|fixture| (fixture.engines, fixture.opening));
        let last = Schedule::new(&phases);
        for (count, games) in (1..).zip([3, 9, 42, 100]) {
            let schedule = Schedule::new(&phases[..count]);
            assert!(schedule.ids().all(|id| game(&schedule, id) == game(&last, id)));
            let distinct: HashSet<_> = schedule.ids().map(|id| game(&schedule, id)).collect();
            assert_eq!([schedule.ids().count(), distinct.len()], [games; 2]);
        }
    }
}
