//! The transposition table, which holds a search's `entry` and a solver's `proof` alike.
//!
//! Threads share it without locks. A slot holds `key ^ data` and `data`, so a slot torn by two
//! writers matches no key. A record with several keys takes a slot for each.

mod buckets;
mod search_entry;
mod solver_entry;

pub use search_entry::{Bound, SearchEntry};
pub use solver_entry::SolverEntry;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use buckets::Buckets;

/// Searches are numbered, so that records can be aged or forgotten without touching them.
/// Generation 0 is zeroed memory.
const GENERATION_BITS: u32 = 22;

/// A record gives way to a later search's, unless it took this much more effort.
const EFFORT_PER_GENERATION: u32 = 4;

type Slot = [AtomicU64; 2];

#[derive(Clone, Copy)]
pub(super) struct Record {
    /// The lowest 34 bits are kept.
    pub facts: u64,
    /// Cheap records are overwritten first.
    pub effort: u8,
}

impl Record {
    fn pack(self, generation: u32) -> u64 {
        (self.facts << u8::BITS | u64::from(self.effort)) << GENERATION_BITS | u64::from(generation)
    }

    fn unpack(data: u64) -> Self {
        Self { facts: data >> (GENERATION_BITS + u8::BITS), effort: (data >> GENERATION_BITS) as u8 }
    }
}

fn generation(data: u64) -> u32 {
    data as u32 % (1 << GENERATION_BITS)
}

pub struct TranspositionTable {
    buckets: Buckets,
    generation: u32,
    oldest_kept: u32,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> Result<Self> {
        Ok(Self { buckets: Buckets::new(bytes)?, generation: 1, oldest_kept: 1 })
    }

    pub fn bytes(&self) -> usize {
        self.buckets.bytes()
    }

    pub fn zero_memory(&mut self) {
        self.buckets.clear();
        (self.generation, self.oldest_kept) = (1, 1);
    }

    /// Lets what is known so far give way to what the next search finds.
    pub fn new_search(&mut self) {
        self.generation += 1;
        if self.generation >> GENERATION_BITS != 0 {
            self.zero_memory();
        }
    }

    /// As good as clearing, and takes no time.
    pub fn clear(&mut self) {
        self.new_search();
        self.oldest_kept = self.generation;
    }

    #[inline(always)]
    pub(super) fn prefetch<const N: usize>(&self, keys: [u64; N]) {
        self.buckets.prefetch(keys[0]);
    }

    /// The places in which a record may be.
    #[inline(always)]
    fn places<const N: usize>(&self, keys: [u64; N]) -> &[[Slot; N]] {
        self.buckets.of(keys[0]).as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn get<const N: usize>(&self, keys: [u64; N]) -> Option<Record> {
        self.places(keys).iter().find_map(|place| {
            let data = place[0][1].load(Relaxed);
            (holds(place, keys, data) && generation(data) >= self.oldest_kept).then(|| Record::unpack(data))
        })
    }

    /// Overwrites the position's own record, or else the place that is cheapest to lose.
    #[inline(always)]
    pub(super) fn put<const N: usize>(&self, keys: [u64; N], record: Record) {
        let worth = |place: &&[Slot; N]| {
            let data = place[0][1].load(Relaxed);
            match generation(data) {
                born if born < self.oldest_kept => 1,
                _ if holds(place, keys, data) => 0,
                born => 2 + born * EFFORT_PER_GENERATION + u32::from(Record::unpack(data).effort),
            }
        };
        let packed = record.pack(self.generation);
        for ([check, data], key) in self.places(keys).iter().min_by_key(worth).into_iter().flatten().zip(keys) {
            check.store(key ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }
}

#[inline(always)]
fn holds<const N: usize>(place: &[Slot; N], keys: [u64; N], data: u64) -> bool {
    place.iter().zip(keys).all(|([check, _], key)| check.load(Relaxed) ^ data == key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn kept_of_many<const N: usize>(table: &mut TranspositionTable) -> usize {
        let mut random = Random::new(1, 0);
        let all: Vec<[u64; N]> = (0..2000).map(|_| [(); N].map(|()| random.bits())).collect();
        table.clear();
        all.iter().for_each(|&keys| table.put(keys, Record { facts: 0, effort: 1 }));
        all.iter().filter(|&&keys| table.get(keys).is_some()).count()
    }

    #[test]
    fn either_kind_of_record_can_fill_all_the_memory() {
        let mut table = TranspositionTable::new(64 * size_of::<Slot>()).unwrap();
        assert_eq!([kept_of_many::<1>(&mut table), kept_of_many::<2>(&mut table)], [64, 32]);
    }

    #[test]
    fn nothing_old_comes_back_when_the_generations_start_again() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.put([7], Record { facts: 0, effort: 1 });
        (0..1 << GENERATION_BITS).for_each(|_| table.clear());
        assert!(table.generation < 3 && table.get([7]).is_none());
    }
}
