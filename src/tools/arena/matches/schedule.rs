//! The schedule of a match. A game's `id` alone determines its engines and its opening.
//!
//! Games `2n` and `2n + 1` form a game pair: the same opening, with sides swapped. Every pairing plays one opening
//! before any plays the next, so a longer match only adds games to a shorter one. When engines join later, their games
//! come after all games that were scheduled by then, so no game ever changes its `id`.

use std::collections::HashSet;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::support::text::quote;

/// Part `index` of `count` parts of the schedule, counted from 1. A game pair is never split between shards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn holds(self, id: u64) -> bool {
        Self::index_for(id, self.count) == self.index
    }

    /// This shard's share of items that do not come in pairs: every `count`th, beginning with number `index`.
    pub fn share_of<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.index as usize - 1).step_by(self.count as usize)
    }

    /// Which of `count` shards plays the game `id`.
    pub fn index_for(id: u64, count: u64) -> u64 {
        let pair = id / 2;
        pair % count + 1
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

pub struct ScheduledGame {
    /// The indices of the first player and the second.
    pub engines: [usize; 2],
    pub opening: usize,
}

/// The shape of a match at one time. A new phase begins when a resumed match gains pairings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    /// The number of engines.
    pub engines: usize,
    /// The engine that plays each of the others. `None` for a round robin.
    pub gauntlet: Option<usize>,
    /// The number of games for each pairing, including the pairings of earlier phases.
    pub games: u64,
}

impl Phase {
    pub fn pairings(self) -> impl Iterator<Item = [usize; 2]> {
        let all = (0..self.engines).flat_map(move |a| (a + 1..self.engines).map(move |b| [a, b]));
        all.filter(move |pairing| self.gauntlet.is_none_or(|engine| pairing.contains(&engine)))
    }
}

/// A run of game pairs that cycles through `pairings`, with the next opening on each cycle.
struct ScheduleBlock {
    pairs: Range<u64>,
    pairings: Vec<[usize; 2]>,
    first_opening: u64,
}

pub struct Schedule {
    blocks: Vec<ScheduleBlock>,
    games_per_pairing: u64,
}

impl Schedule {
    pub const MAX_GAMES_PER_PAIRING: u64 = 10_000_000;

    pub fn openings_for(games_per_pairing: u64) -> usize {
        games_per_pairing.div_ceil(2) as usize
    }

    /// No phase may have fewer games than the phase before it.
    pub fn new(phases: &[Phase]) -> Self {
        let mut schedule = Self { blocks: Vec::new(), games_per_pairing: 0 };
        let mut all_pairings = Vec::new();
        let mut seen = HashSet::new();
        for phase in phases {
            let new_pairings: Vec<[usize; 2]> = phase.pairings().filter(|&pairing| seen.insert(pairing)).collect();
            all_pairings.extend(&new_pairings);
            let openings_before = schedule.games_per_pairing.div_ceil(2);
            let openings_now = phase.games.div_ceil(2);
            // The new pairings catch up first, and then all pairings play the new openings.
            schedule.add_block(new_pairings, 0..openings_before);
            schedule.add_block(all_pairings.clone(), openings_before..openings_now);
            schedule.games_per_pairing = phase.games;
        }
        schedule
    }

    fn add_block(&mut self, pairings: Vec<[usize; 2]>, openings: Range<u64>) {
        let pairs = self.pair_count()..self.pair_count() + pairings.len() as u64 * (openings.end - openings.start);
        self.blocks.push(ScheduleBlock { pairs, pairings, first_opening: openings.start });
    }

    fn pair_count(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.pairs.end)
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> + Send {
        (0..2 * self.pair_count()).filter(|&id| self.game(id).is_some())
    }

    /// `None` if the schedule has no game with this `id`.
    pub fn game(&self, id: u64) -> Option<ScheduledGame> {
        let (pair, game_in_pair) = (id / 2, id % 2);
        let block = self.blocks.iter().find(|block| block.pairs.contains(&pair))?;
        let offset = pair - block.pairs.start;
        let pairing_count = block.pairings.len() as u64;
        let opening = block.first_opening + offset / pairing_count;
        let [a, b] = block.pairings[(offset % pairing_count) as usize];
        let engines = if game_in_pair == 0 { [a, b] } else { [b, a] };
        // With an odd number of games, the last opening is played only once.
        let is_scheduled = 2 * opening + game_in_pair < self.games_per_pairing;
        is_scheduled.then_some(ScheduledGame { engines, opening: opening as usize })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_phase_keeps_every_id_and_has_every_game_once() {
        let phases = [(2, None, 3), (4, Some(0), 3), (4, None, 7), (5, Some(4), 10)];
        let phases = phases.map(|(engines, gauntlet, games)| Phase { engines, gauntlet, games });
        let game = |schedule: &Schedule, id| schedule.game(id).map(|game| (game.engines, game.opening));
        let last = Schedule::new(&phases);
        for (count, games) in (1..).zip([3, 9, 42, 100]) {
            let schedule = Schedule::new(&phases[..count]);
            assert!(schedule.ids().all(|id| game(&schedule, id) == game(&last, id)));
            let distinct: HashSet<_> = schedule.ids().map(|id| game(&schedule, id)).collect();
            assert_eq!([schedule.ids().count(), distinct.len()], [games; 2]);
        }
    }
}
