//! A counting semaphore that never waits.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

pub struct Slots {
    free: AtomicUsize,
}

/// Dropping a slot frees it.
pub struct Slot<'a>(&'a Slots);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self { free: AtomicUsize::new(count) }
    }

    pub fn acquire(&self) -> Option<Slot<'_>> {
        self.free.fetch_update(SeqCst, SeqCst, |free| free.checked_sub(1)).ok()?;
        Some(Slot(self))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.free.fetch_add(1, SeqCst);
    }
}
