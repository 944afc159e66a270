//! The latest evaluations. Ordering, pruning and deepening all come back to the same positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Searchable, Value};
use crate::support::random::mix;

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 14;

/// A slot is the top 48 bits of a key, and then the value.
pub struct EvalCache {
    slots: Box<[AtomicU64]>,
    /// Part of every key, so that changing it empties the cache.
    salt: u64,
}

impl EvalCache {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), salt: 1 }
    }

    pub fn clear(&mut self) {
        self.salt = mix(self.salt);
    }

    #[inline]
    pub fn evaluate(&self, position: &impl Searchable) -> Value {
        let key = position.key() ^ self.salt;
        self.under(key).unwrap_or_else(|| {
            let value = position.evaluate();
            self.slots[key as usize % SLOTS].store(key >> 16 << 16 | u64::from(value as u16), Relaxed);
            value
        })
    }

    /// The evaluation, if it is to be had for nothing.
    #[inline]
    pub fn probe(&self, position: &impl Searchable) -> Option<Value> {
        self.under(position.key() ^ self.salt)
    }

    #[inline]
    fn under(&self, key: u64) -> Option<Value> {
        let slot = self.slots[key as usize % SLOTS].load(Relaxed);
        (slot >> 16 == key >> 16).then_some(Value::from(slot as i16))
    }
}
