//! The threads that share a solver's work.
//!
//! A thread offers work without waiting for a taker, and an idle one takes the oldest offer. That
//! is the one nearest the root, so it lasts longest.

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::support::platform::HAS_THREADS;

/// A thread that waits for a helper takes other work meanwhile, on top of its own.
const STACK_BYTES: usize = 8 << 20;

pub struct Crew(Option<ThreadPool>);

impl Crew {
    /// If the system has no threads to spare, the solver is only slower.
    pub fn new(threads: usize) -> Self {
        let pool = || ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok();
        Self(if HAS_THREADS && threads > 1 { pool() } else { None })
    }

    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        HAS_THREADS && self.0.is_some()
    }

    /// Does `work` on one of the crew's threads, from which an offer costs next to nothing.
    pub fn lead<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) if HAS_THREADS => pool.install(work),
            _ => work(),
        }
    }

    /// Does `own`, and after it `offered` if no other thread has taken that.
    pub fn share<T: Send>(&self, own: impl FnOnce() -> T + Send, offered: impl FnOnce() -> T + Send) -> [T; 2] {
        match &self.0 {
            Some(pool) => pool.join(own, offered).into(),
            None => [own(), offered()],
        }
    }
}
