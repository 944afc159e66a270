//! The threads that share a solver's work.
//!
//! A thread offers work without waiting for a taker, and an idle one takes the oldest offer. That
//! is the one nearest the root, so it lasts longest.

use std::sync::OnceLock;

use rayon_core::ThreadPoolBuilder;

use crate::support::platform::HAS_THREADS;

/// A thread that waits for a helper takes other work meanwhile, on top of its own.
const STACK_BYTES: usize = 8 << 20;

pub struct ThreadPool {
    threads: usize,
    /// Started when first needed, since most searches never reach the solver.
    pool: OnceLock<Option<rayon_core::ThreadPool>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        HAS_THREADS && self.threads > 1
    }

    /// If the system has no threads to spare, the solver is only slower.
    fn pool(&self) -> Option<&rayon_core::ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build().ok();
        if self.has_helpers() { self.pool.get_or_init(start).as_ref() } else { None }
    }

    /// Does `work` on one of the crew's threads, from which an offer costs next to nothing.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does `own`, and after it `offered` if no other thread has taken that.
    pub fn join<T: Send>(&self, own: impl FnOnce() -> T + Send, offered: impl FnOnce() -> T + Send) -> [T; 2] {
        match self.pool() {
            Some(pool) => pool.join(own, offered).into(),
            None => [own(), offered()],
        }
    }
}
