//! The transposition table (TT). Different move orders lead to the same position, and each iteration revisits the
//! positions of the one before. So a stored result often saves a search, or at least says which move to try first.
//!
//! One block of memory holds two kinds of entry: the search's [`SearchEntry`] and the solvers' [`SolverEntry`].
//!
//! Threads share the table by lockless hashing. A slot holds `key ^ data` and `data`. If two threads write a slot at
//! once, its halves do not fit together, and it matches no key. An entry with two keys takes two slots.

mod buckets;
mod search_entry;
mod solver_entry;

pub use search_entry::SearchEntry;
pub use solver_entry::SolverEntry;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use buckets::Buckets;

/// Each search is a new generation, so entries can be aged or dropped without touching them. Generation 0 marks
/// memory that has never been written.
const GENERATION_BITS: u32 = 22;

/// For replacement, each generation of age counts as this much less depth.
const DEPTH_PER_GENERATION: u32 = 4;

/// With this much memory for each node of a search, an entry is hardly ever replaced.
const BYTES_PER_NODE: u64 = 256;

/// `[key ^ data, data]`.
type Slot = [AtomicU64; 2];

/// An entry of either kind, as the table sees it.
#[derive(Clone, Copy)]
struct RawEntry {
    /// Only the lowest 34 bits are stored.
    payload: u64,
    /// Shallow entries are cheap to find again, so they are replaced first.
    depth: u8,
}

impl RawEntry {
    fn pack(self, generation: u32) -> u64 {
        (self.payload << u8::BITS | u64::from(self.depth)) << GENERATION_BITS | u64::from(generation)
    }

    fn unpack(data: u64) -> Self {
        Self { payload: data >> (GENERATION_BITS + u8::BITS), depth: (data >> GENERATION_BITS) as u8 }
    }
}

fn generation_of(data: u64) -> u32 {
    data as u32 % (1 << GENERATION_BITS)
}

pub struct TranspositionTable {
    buckets: Buckets,
    generation: u32,
    /// Entries of earlier generations count as empty.
    oldest_valid: u32,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self> {
        Ok(Self { buckets: Buckets::new(bytes)?, generation: 1, oldest_valid: 1 })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes()
    }

    pub fn zero_memory(&mut self) {
        self.buckets.clear();
        self.generation = 1;
        self.oldest_valid = 1;
    }

    /// Ages all entries. They can still be found, but new entries replace them more readily.
    pub fn new_search(&mut self) {
        self.generation += 1;
        if self.generation >> GENERATION_BITS != 0 {
            self.zero_memory();
        }
    }

    /// Drops all entries in constant time. Until the next call, the table is only as large as a search of `nodes`
    /// needs. Many short searches then stay in the processor's cache, and the system never has to provide the rest.
    pub fn clear_for(&mut self, nodes: u64) {
        self.new_search();
        self.oldest_valid = self.generation;
        self.buckets.use_at_most(usize::try_from(nodes.saturating_mul(BYTES_PER_NODE)).unwrap_or(usize::MAX));
    }

    /// The places in a bucket where an entry with `N` keys may be.
    #[inline(always)]
    fn places<const N: usize>(&self, keys: [u64; N]) -> &[[Slot; N]] {
        let slots: &[Slot] = self.buckets.of(keys[0]).as_chunks().0;
        slots.as_chunks().0
    }

    #[inline(always)]
    fn probe_raw<const N: usize>(&self, keys: [u64; N]) -> Option<RawEntry> {
        self.places(keys).iter().find_map(|place| {
            let data = place[0][1].load(Relaxed);
            let is_hit = matches_keys(place, keys, data) && generation_of(data) >= self.oldest_valid;
            is_hit.then(|| RawEntry::unpack(data))
        })
    }

    /// The replacement scheme is depth-preferred with aging. The position's own entry is replaced if it is there, or
    /// else an empty place is taken, or else the entry that is the shallowest after allowing for its age.
    #[inline(always)]
    fn store_raw<const N: usize>(&self, keys: [u64; N], entry: RawEntry) {
        let cost_of_replacing = |place: &&[Slot; N]| {
            let data = place[0][1].load(Relaxed);
            let generation = generation_of(data);
            if generation < self.oldest_valid {
                1
            } else if matches_keys(place, keys, data) {
                0
            } else {
                2 + generation * DEPTH_PER_GENERATION + u32::from(RawEntry::unpack(data).depth)
            }
        };
        let Some(place) = self.places(keys).iter().min_by_key(cost_of_replacing) else { return };
        let packed = entry.pack(self.generation);
        for ([check, data], key) in place.iter().zip(keys) {
            check.store(key ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }
}

#[inline(always)]
fn matches_keys<const N: usize>(place: &[Slot; N], keys: [u64; N], data: u64) -> bool {
    place.iter().zip(keys).all(|([check, _], key)| check.load(Relaxed) ^ data == key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn kept_of_many<const N: usize>(table: &mut TranspositionTable) -> usize {
        let mut random = Random::new(1, 0);
        let all: Vec<[u64; N]> = (0..2000).map(|_| [(); N].map(|()| random.bits())).collect();
        table.clear_for(u64::MAX);
        all.iter().for_each(|&keys| table.store_raw(keys, RawEntry { payload: 0, depth: 1 }));
        all.iter().filter(|&&keys| table.probe_raw(keys).is_some()).count()
    }

    #[test]
    fn either_kind_of_entry_can_fill_all_the_memory() {
        let mut table = TranspositionTable::new(64 * size_of::<Slot>()).unwrap();
        assert_eq!([kept_of_many::<1>(&mut table), kept_of_many::<2>(&mut table)], [64, 32]);
    }

    #[test]
    fn nothing_old_comes_back_when_the_generations_start_again() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.store_raw([7], RawEntry { payload: 0, depth: 1 });
        (0..1 << GENERATION_BITS).for_each(|_| table.clear_for(u64::MAX));
        assert!(table.generation < 3 && table.probe_raw([7]).is_none());
    }
}
