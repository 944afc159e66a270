//! The platform layer in WebAssembly, where the standard library's clock and condition variables would panic.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

pub const HAS_THREADS: bool = false;

/// The host's clock, which gives the time since any fixed moment.
pub static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// A callback in which the host delivers pending input. With `blocking`, it returns only after it has delivered some.
pub static LISTENER: OnceLock<fn(blocking: bool)> = OnceLock::new();

/// If the host gives no clock, time is estimated from the calls to [`poll_host`], so that a timed search still ends.
static POLL_COUNT: AtomicU64 = AtomicU64::new(0);
const MICROSECONDS_PER_POLL: u64 = 200;

#[derive(Clone, Copy, Hash)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        let estimate = || Duration::from_micros(POLL_COUNT.load(Relaxed) * MICROSECONDS_PER_POLL);
        Self(CLOCK.get().map_or_else(estimate, |clock| clock()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// The search calls this regularly, because there is no other thread on which input such as `stop` could arrive.
pub fn poll_host() {
    POLL_COUNT.fetch_add(1, Relaxed);
    if let Some(listen) = LISTENER.get() {
        listen(false);
    }
}

/// Waits for input while `condition` holds, and returns `state` locked. Without a listener nothing could change the
/// state, so it returns at once.
pub fn wait_while<'a, T>(
    state: &'a Mutex<T>,
    _: &Condvar,
    mut condition: impl FnMut(&mut T) -> bool,
) -> MutexGuard<'a, T> {
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    while let Some(listen) = LISTENER.get()
        && condition(&mut lock())
    {
        listen(true);
    }
    lock()
}

/// The low and the high 64 bits of a 128-bit product, by long multiplication of 32-bit halves. In WebAssembly, a
/// `u128` product would be a slow library call.
#[inline(always)]
pub fn wide_product(a: u64, b: u64) -> [u64; 2] {
    let halves = |number: u64| [u64::from(number as u32), number >> 32];
    let [a_low, a_high] = halves(a);
    let [b_low, b_high] = halves(b);
    let [middle, carry] = halves(a_high * b_low + ((a_low * b_low) >> 32));
    let high = a_high * b_high + carry + ((a_low * b_high + middle) >> 32);
    [a.wrapping_mul(b), high]
}

/// WebAssembly has 4 GiB of address space and never returns memory. During a resize, the old tables and the new ones
/// must both fit.
const MAX_TABLE_BYTES: usize = 512 << 20;

#[derive(Default)]
#[repr(C, align(64))]
struct CacheLine([AtomicU64; 8]);

/// Zeroed memory that starts on a cache line. A refusal is an error instead of an abort.
pub struct ZeroedMemory(Vec<CacheLine>);

impl ZeroedMemory {
    pub fn new(bytes: usize) -> Result<Self> {
        ensure!(bytes <= MAX_TABLE_BYTES, "WebAssembly has room for {} MiB at most", (2 * MAX_TABLE_BYTES) >> 20);
        let count = bytes.div_ceil(size_of::<CacheLine>());
        let mut lines = Vec::new();
        lines.try_reserve_exact(count).map_err(|_| anyhow!("the system refused that much memory"))?;
        lines.resize_with(count, CacheLine::default);
        Ok(Self(lines))
    }

    /// The memory consists of atomics, so writing through this pointer is allowed although `self` is shared.
    #[inline(always)]
    pub fn as_mut_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }
}
