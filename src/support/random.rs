//! Seeded random numbers (SplitMix64).
//!
//! The generator is our own because a seed must give the same games in every release.

use std::hash::{BuildHasher, RandomState};

use super::platform::Instant;

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Scrambles a number, one to one.
pub const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A seed that differs from call to call and from run to run. In WebAssembly only the clock differs between runs.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

pub struct Random(u64);

impl Random {
    /// One of the many independent sequences that `seed` stands for.
    pub fn new(seed: u64, sequence: u64) -> Self {
        Self(mix(mix(seed).wrapping_add(sequence)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Each item's chance is in proportion to its `weight`.
    pub fn pick_weighted<T>(&mut self, items: Vec<T>, weight: impl Fn(&T) -> usize) -> Option<T> {
        let (ticket, mut sum) = (self.below(items.iter().map(&weight).sum()), 0);
        items.into_iter().find(|item| {
            sum += weight(item);
            sum > ticket
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
