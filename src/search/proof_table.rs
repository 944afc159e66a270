//! The solvers' table. It holds whole positions, since a hash key could make a proof false.
//!
//! A bucket is a version number and two slots. The version is odd while a thread writes, and a
//! reader who sees it change takes the bucket for empty, so nobody ever waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use anyhow::Result;

use super::memory::{Bucket, Buckets, Generations};
use crate::game::{Move, hash};

/// The position's two words, then its packed proof.
type Slot = [AtomicU64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub lower: i8,
    pub upper: i8,
    pub best: Move,
    /// How costly it was to find; cheap proofs are overwritten first.
    pub effort: u8,
    /// For the solver's own use.
    pub tag: u8,
}

impl Proof {
    fn pack(self, generation: u32) -> u64 {
        let fields = [self.lower as u8, self.upper as u8, self.best.0, self.tag, self.effort, 0, 0, 0];
        u64::from_le_bytes(fields) | u64::from(generation) << 40
    }

    fn unpack(data: u64) -> Self {
        let [lower, upper, best, tag, effort, ..] = data.to_le_bytes();
        Self { lower: lower as i8, upper: upper as i8, best: Move(best), effort, tag }
    }
}

pub struct ProofTable {
    buckets: Buckets,
    pub(super) generations: Generations,
}

impl ProofTable {
    pub fn new(bytes: usize) -> Result<Self> {
        Ok(Self { buckets: Buckets::new(bytes)?, generations: Generations::FIRST })
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
    }

    #[inline(always)]
    pub fn prefetch(&self, identity: [u64; 2]) {
        self.buckets.prefetch(hash(identity));
    }

    #[inline(always)]
    pub fn get(&self, identity: [u64; 2]) -> Option<Proof> {
        let (version, slots) = parts(self.buckets.of(hash(identity)));
        let before = version.load(Acquire);
        let data = slots.iter().find(|slot| holds(slot, identity))?[2].load(Relaxed);
        fence(Acquire);
        let is_intact = before % 2 == 0 && version.load(Relaxed) == before;
        (is_intact && self.is_kept(data)).then(|| Proof::unpack(data))
    }

    /// Overwrites the position's own slot, or else the older or cheaper of the two.
    #[inline(always)]
    pub fn put(&self, identity: [u64; 2], proof: Proof) {
        let (version, slots) = parts(self.buckets.of(hash(identity)));
        let before = version.load(Relaxed) & !1;
        if version.compare_exchange(before, before + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let worth = |slot: &Slot| match slot[2].load(Relaxed) {
            data if !self.is_kept(data) => 1,
            _ if holds(slot, identity) => 0,
            generation_and_effort => generation_and_effort >> 32,
        };
        let slot = &slots[usize::from(worth(&slots[1]) < worth(&slots[0]))];
        slot[0].store(identity[0], Relaxed);
        slot[1].store(identity[1], Relaxed);
        slot[2].store(proof.pack(self.generations.current()), Relaxed);
        version.store(before + 2, Release);
    }

    fn is_kept(&self, data: u64) -> bool {
        self.generations.keeps((data >> 40) as u32)
    }
}

#[inline(always)]
fn parts(bucket: &Bucket) -> (&AtomicU64, &[Slot]) {
    (&bucket[0], bucket[1..].as_chunks().0)
}

#[inline(always)]
fn holds(slot: &Slot, identity: [u64; 2]) -> bool {
    slot[0].load(Relaxed) == identity[0] && slot[1].load(Relaxed) == identity[1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_mixed_slot() {
        let table = ProofTable::new(1).unwrap();
        let proof = |n: u8| Proof { lower: -(n as i8), upper: n as i8, best: Move(n), effort: 1, tag: n };
        let identity = |n: u8| [u64::from(n % 2), u64::from(n / 2)];
        std::thread::scope(|scope| {
            for offset in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000_u32 {
                        let n = ((round + offset) % 5) as u8;
                        table.put(identity(n), proof(n));
                        assert!(table.get(identity(4 - n)).is_none_or(|found| found == proof(4 - n)));
                    }
                });
            }
        });
        table.put(identity(3), proof(3));
        assert_eq!(table.get(identity(3)), Some(proof(3)));
    }
}
