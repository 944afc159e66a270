//! With an operating system.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
pub use std::time::Instant;

use anyhow::{Context, Result};
use memmap2::{MmapMut, MmapRaw};

pub const HAS_THREADS: bool = true;

/// A search calls this often. Here, whoever wants a word with it has a thread of their own.
#[inline(always)]
pub fn take_turns() {}

/// Locks `state` once `waits` no longer holds. Whoever brings that about must notify `changed`.
pub fn wait_while<'a, T>(
    state: &'a Mutex<T>,
    changed: &Condvar,
    waits: impl FnMut(&mut T) -> bool,
) -> MutexGuard<'a, T> {
    let state = state.lock().unwrap_or_else(PoisonError::into_inner);
    changed.wait_while(state, waits).unwrap_or_else(PoisonError::into_inner)
}

/// The low and the high half of a product.
#[inline(always)]
pub fn wide_product(one: u64, another: u64) -> [u64; 2] {
    let product = u128::from(one) * u128::from(another);
    [product as u64, (product >> 64) as u64]
}

/// Zeroed memory that starts on a cache line. It is mapped rather than allocated, so it costs
/// nothing until it is used, and a refusal is an error instead of an abort.
pub struct Zeroed(MmapRaw);

impl Zeroed {
    pub fn new(bytes: usize) -> Result<Self> {
        let map = MmapMut::map_anon(bytes).context("the system refused that much memory")?;
        // Random probes miss the address cache far less with huge pages. Only a hint.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub fn as_mut_ptr(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}
