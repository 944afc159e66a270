//! Finds games that two players have already played against each other, move for move.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use crate::record::jsonl::GameRecord;
use crate::support::text::pluralise;

/// A running match warns once it has this many duplicates, if they are at least this share of its games.
const MANY: u64 = 5;
const MANY_AS_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct Duplicates {
    /// For each game's hash, how often it was begun by the player with the lower index, and how often by the other.
    times_played: HashMap<u64, [u32; 2]>,
    hasher: RandomState,
    /// Games that had been played with the same player on each side.
    repeated: u64,
    /// Games that had been played only with the sides swapped.
    swapped: u64,
}

impl Duplicates {
    /// Counts a game between the players with these indices. Returns how often they had played it on the same sides.
    pub fn add(&mut self, [first, second]: [usize; 2], record: &GameRecord) -> u64 {
        // A result that was entered without its moves cannot be compared.
        if record.moves.is_empty() {
            return 0;
        }
        let pairing = [first.min(second), first.max(second)];
        let hash = self.hasher.hash_one((pairing, &record.start, &record.moves, &record.winner));
        let times_played = self.times_played.entry(hash).or_default();
        let starter = usize::from(first > second);
        let copies = times_played[starter];
        if copies > 0 {
            self.repeated += 1;
        } else if times_played[1 - starter] > 0 {
            self.swapped += 1;
        }
        times_played[starter] += 1;
        copies.into()
    }

    pub fn count(&self) -> u64 {
        self.repeated + self.swapped
    }

    pub fn are_many(&self, games: u64) -> bool {
        self.count() >= MANY && self.count() as f64 >= MANY_AS_SHARE * games as f64
    }

    /// For each kind of duplicate that has occurred, what it means and what to do.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let repeated = "repeated an earlier game exactly. Copies are no new evidence, so the intervals discount them. \
                        For games that differ, use more openings, as with --openings balanced:8.";
        let swapped = "repeated an earlier game with the sides swapped. The intervals allow for that, but the engines \
                       chose alike, so check that they differ as you meant. To collect distinct games, keep one of \
                       each pair.";
        let kinds = [(self.repeated, repeated), (self.swapped, swapped)].into_iter().filter(|&(count, _)| count > 0);
        kinds.map(|(count, text)| format!("Duplicates: {} {text}", pluralise(count as usize, "game")))
    }
}
