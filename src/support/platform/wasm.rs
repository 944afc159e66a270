//! In WebAssembly, where the standard library's clock and its waits would panic.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

pub const HAS_THREADS: bool = false;

/// The time since any fixed moment.
pub static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

/// Lets the host put input in. If it `waits`, it returns only after it has.
pub static LISTENER: OnceLock<fn(waits: bool)> = OnceLock::new();

/// Without a clock, time passes by the work done, so that a timed search still ends.
static TURNS: AtomicU64 = AtomicU64::new(0);
const MICROSECONDS_PER_TURN: u64 = 200;

#[derive(Clone, Copy, Hash)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        let by_work = || Duration::from_micros(TURNS.load(Relaxed) * MICROSECONDS_PER_TURN);
        Self(CLOCK.get().map_or_else(by_work, |clock| clock()))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

/// A search calls this often, since the host has no other thread to be heard on.
pub fn take_turns() {
    TURNS.fetch_add(1, Relaxed);
    if let Some(listen) = LISTENER.get() {
        listen(false);
    }
}

/// Locks `state` once `waits` no longer holds, or at once if nobody could bring that about.
pub fn wait_while<'a, T>(state: &'a Mutex<T>, _: &Condvar, mut waits: impl FnMut(&mut T) -> bool) -> MutexGuard<'a, T> {
    let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
    while let Some(listen) = LISTENER.get()
        && waits(&mut lock())
    {
        listen(true);
    }
    lock()
}

/// The low and the high half of a product. With `u128` it would be a slow call.
#[inline(always)]
pub fn wide_product(one: u64, another: u64) -> [u64; 2] {
    let halves = |number: u64| [u64::from(number as u32), number >> 32];
    let ([one_low, one_high], [another_low, another_high]) = (halves(one), halves(another));
    let [middle, carry] = halves(one_high * another_low + ((one_low * another_low) >> 32));
    [one.wrapping_mul(another), one_high * another_high + carry + ((one_low * another_high + middle) >> 32)]
}

/// There are only 4 GiB in all, memory is never given back, and old tables stay until new ones are made.
const LARGEST_TABLE: usize = 512 << 20;

#[derive(Default)]
#[repr(C, align(64))]
struct CacheLine([AtomicU64; 8]);

/// Zeroed memory that starts on a cache line. A refusal is an error instead of an abort.
pub struct Zeroed(Vec<CacheLine>);

impl Zeroed {
    pub fn new(bytes: usize) -> Result<Self> {
        ensure!(bytes <= LARGEST_TABLE, "WebAssembly has room for {} MiB at most", (2 * LARGEST_TABLE) >> 20);
        let (mut lines, count) = (Vec::new(), bytes.div_ceil(size_of::<CacheLine>()));
        lines.try_reserve_exact(count).map_err(|_| anyhow!("the system refused that much memory"))?;
        lines.resize_with(count, CacheLine::default);
        Ok(Self(lines))
    }

    /// The memory is all atomics, so it may be written through this.
    #[inline(always)]
    pub fn as_mut_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }
}
