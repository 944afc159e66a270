//! Seeded random numbers (SplitMix64).
//!
//! The generator is written here, not taken from a crate, because a seed must give the same games in every release.

use std::hash::{BuildHasher, RandomState};

use super::platform::Instant;

/// The increment of SplitMix64: 2^64 divided by the golden ratio.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64's finaliser. It is a bijection in which every input bit affects every output bit, so it also serves as
/// a hash function.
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
    /// A generator for `seed`. Each `stream` gives an independent sequence, for example one for each game of a match.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(mix(mix(seed).wrapping_add(stream)))
    }

    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// A number in `0..bound`: the high half of a 128-bit product, which needs no division.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// One of `items`, each with the same probability.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        if items.is_empty() {
            return None;
        }
        Some(items.swap_remove(self.below(items.len())))
    }

    /// One of `items`, with a probability in proportion to its `weight`.
    pub fn pick_weighted<T>(&mut self, items: Vec<T>, weight: impl Fn(&T) -> usize) -> Option<T> {
        let threshold = self.below(items.iter().map(&weight).sum());
        let mut cumulative_weight = 0;
        for item in items {
            cumulative_weight += weight(&item);
            if cumulative_weight > threshold {
                return Some(item);
            }
        }
        None
    }

    /// The Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
