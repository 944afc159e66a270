//! The evaluation cache. Move ordering, pruning and the next iteration all evaluate the same positions again, and a
//! lookup is much cheaper than the network.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Searchable, Value};
use crate::support::random::mix;

/// Small enough to stay in the processor's cache.
const SLOTS: usize = 1 << 14;

const VALUE_BITS: u32 = 16;

pub struct EvalCache {
    /// A slot has the top 48 bits of a key, and then the value.
    slots: Box<[AtomicU64]>,
    /// It is mixed into every key, so changing it empties the cache.
    salt: u64,
}

impl EvalCache {
    pub fn new() -> Self {
        Self { slots: (0..SLOTS).map(|_| AtomicU64::new(0)).collect(), salt: 1 }
    }

    pub fn clear(&mut self) {
        self.salt = mix(self.salt);
    }

    /// The static evaluation, from the cache if it is there.
    #[inline]
    pub fn evaluate(&self, position: &impl Searchable) -> Value {
        let key = position.key() ^ self.salt;
        self.probe_key(key).unwrap_or_else(|| {
            let value = position.evaluate();
            let slot = key >> VALUE_BITS << VALUE_BITS | u64::from(value as u16);
            self.slots[key as usize % SLOTS].store(slot, Relaxed);
            value
        })
    }

    /// The static evaluation, but only if it is in the cache.
    #[inline]
    pub fn probe(&self, position: &impl Searchable) -> Option<Value> {
        self.probe_key(position.key() ^ self.salt)
    }

    #[inline]
    fn probe_key(&self, key: u64) -> Option<Value> {
        let slot = self.slots[key as usize % SLOTS].load(Relaxed);
        (slot >> VALUE_BITS == key >> VALUE_BITS).then_some(Value::from(slot as i16))
    }
}
