//! The platform layer on an operating system.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
pub use std::time::Instant;

use anyhow::{Context, Result};
use memmap2::{MmapMut, MmapRaw};

pub const HAS_THREADS: bool = true;

/// The search calls this regularly, so that a host without threads can deliver input such as `stop`. Here another
/// thread reads the input, so there is nothing to do.
#[inline(always)]
pub fn poll_host() {}

/// Blocks while `condition` holds, and returns `state` locked. A thread that changes `state` must notify `changed`.
pub fn wait_while<'a, T>(
    state: &'a Mutex<T>,
    changed: &Condvar,
    condition: impl FnMut(&mut T) -> bool,
) -> MutexGuard<'a, T> {
    let state = state.lock().unwrap_or_else(PoisonError::into_inner);
    changed.wait_while(state, condition).unwrap_or_else(PoisonError::into_inner)
}

/// The low and the high 64 bits of a 128-bit product.
#[inline(always)]
pub fn wide_product(a: u64, b: u64) -> [u64; 2] {
    let product = u128::from(a) * u128::from(b);
    [product as u64, (product >> 64) as u64]
}

/// Zeroed memory that starts on a cache line. It is mapped rather than allocated, so it costs
/// nothing until it is used, and a refusal is an error instead of an abort.
pub struct ZeroedMemory(MmapRaw);

impl ZeroedMemory {
    pub fn new(bytes: usize) -> Result<Self> {
        let map = MmapMut::map_anon(bytes).context("the system refused that much memory")?;
        // With huge pages, random probes cause far fewer TLB misses. It is only a hint, so a failure is ignored.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub fn as_mut_ptr(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}
