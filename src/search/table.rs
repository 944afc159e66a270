//! The transposition table: what searches have found out about positions, by hash key.
//!
//! Threads share it without locks. A slot holds `key ^ data` and `data`, so a slot torn by two
//! writers matches no key.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::Value;
use super::memory::{Buckets, Generations};
use crate::game::Move;

/// How the true value relates to the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the move is of use.
    Nothing,
    AtLeast,
    AtMost,
    Exactly,
}

impl Bound {
    /// What a fail-soft search of the window `alpha..beta` has shown by returning `value`.
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::AtLeast,
            _ if value <= alpha => Self::AtMost,
            _ => Self::Exactly,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: Value,
    pub bound: Bound,
    pub best: Move,
    pub depth: u8,
    /// Whether an evaluation or a pruning went into the value.
    pub guessed: bool,
}

impl Entry {
    /// Whether the value lies beyond the window, so that a search could add nothing.
    pub fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Nothing => false,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Exactly => true,
        }
    }

    /// From the top: value (24 bits), guessed (1), bound (2), move (7), depth (8), generation.
    fn pack(self, generation: u32) -> u64 {
        (self.value as u64) << 40
            | u64::from(self.guessed) << 39
            | (self.bound as u64) << 37
            | u64::from(self.best.0) << 30
            | u64::from(self.depth) << Generations::BITS
            | u64::from(generation)
    }

    fn unpack(data: u64) -> Self {
        const BOUNDS: [Bound; 4] = [Bound::Nothing, Bound::AtLeast, Bound::AtMost, Bound::Exactly];
        Self {
            value: (data as i64 >> 40) as Value,
            guessed: data >> 39 & 1 == 1,
            bound: BOUNDS[(data >> 37 & 3) as usize],
            best: Move((data >> 30 & 127) as u8),
            depth: (data >> Generations::BITS) as u8,
        }
    }
}

fn generation(data: u64) -> u32 {
    data as u32 & ((1 << Generations::BITS) - 1)
}

pub struct Table {
    buckets: Buckets,
    pub(super) generations: Generations,
}

impl Table {
    pub fn new(bytes: usize) -> Result<Self> {
        Ok(Self { buckets: Buckets::new(bytes)?, generations: Generations::FIRST })
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
    }

    fn slots(&self, key: u64) -> &[[AtomicU64; 2]] {
        self.buckets.of(key).as_chunks().0
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        self.slots(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            (check.load(Relaxed) ^ data == key && self.generations.keeps(generation(data))).then(|| Entry::unpack(data))
        })
    }

    /// Overwrites the position's own slot, or else the one that is cheapest to lose.
    #[inline]
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |[check, data]: &&[AtomicU64; 2]| {
            let data = data.load(Relaxed);
            match generation(data) {
                born if !self.generations.keeps(born) => 1,
                _ if check.load(Relaxed) ^ data == key => 0,
                born => 2 + born * 4 + u32::from(Entry::unpack(data).depth),
            }
        };
        if let Some([check, data]) = self.slots(key).iter().min_by_key(worth) {
            let packed = entry.pack(self.generations.current());
            check.store(key ^ packed, Relaxed);
            data.store(packed, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Tables;
    use super::super::value::INFINITY;
    use super::*;

    #[test]
    fn entries_come_back_until_they_are_forgotten() {
        let mut tables = Tables::new(1).unwrap();
        for value in [-INFINITY, -1, 0, INFINITY] {
            let entry = Entry { value, bound: Bound::AtMost, best: Move::PASS, depth: 255, guessed: true };
            tables.values.put(7, entry);
            tables.age();
            assert_eq!((tables.values.get(7), tables.values.get(8)), (Some(entry), None));
            tables.forget();
            assert_eq!(tables.values.get(7), None);
        }
    }
}
