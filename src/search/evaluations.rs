//! The latest evaluations. Ordering, pruning and deepening all come back to the same positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Searchable, Value};
use crate::support::random::mix;

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 14;

/// A slot is the top 48 bits of a key, and then the value.
pub struct Evaluations {
    slots: Box<[AtomicU64]>,
    /// Part of every key, so that changing it empties the cache.
    salt: u64,
}

impl Evaluations {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), salt: 1 }
    }

    pub fn forget(&mut self) {
        self.salt = mix(self.salt);
    }

    #[inline]
    pub fn of(&self, position: &impl Searchable) -> Value {
        let key = position.key() ^ self.salt;
        let slot = &self.slots[key as usize % SLOTS];
        let known = slot.load(Relaxed);
        if known >> 16 == key >> 16 {
            return Value::from(known as i16);
        }
        let value = position.evaluate();
        slot.store(key >> 16 << 16 | u64::from(value as u16), Relaxed);
        value
    }
}
