//! The threads that share a solver's work, by work stealing.
//!
//! A thread offers a job without waiting for anyone to take it, and an idle thread steals the oldest job. That job is
//! the nearest to the root, so it is the largest, and the thief stays busy for the longest time.

use std::sync::OnceLock;

use rayon_core::ThreadPoolBuilder;

use crate::support::platform::HAS_THREADS;

/// A thread that waits for a stolen job runs other jobs meanwhile, on top of its own stack frames.
const STACK_BYTES: usize = 8 << 20;

pub struct ThreadPool {
    threads: usize,
    /// It is started when it is first needed, since most searches never reach the solver.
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

    /// If the system cannot start the threads, the solver runs on one.
    fn pool(&self) -> Option<&rayon_core::ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build().ok();
        if self.has_helpers() { self.pool.get_or_init(start).as_ref() } else { None }
    }

    /// Runs `work` on one of the pool's threads. From there, [`Self::join`] costs almost nothing.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs `own`, and then `offered` unless another thread has stolen it. Waits for both results.
    pub fn join<T: Send>(&self, own: impl FnOnce() -> T + Send, offered: impl FnOnce() -> T + Send) -> [T; 2] {
        match self.pool() {
            Some(pool) => pool.join(own, offered).into(),
            None => [own(), offered()],
        }
    }
}
