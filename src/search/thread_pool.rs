//! The threads of one search. They start when they are first needed, and last until the search ends.
//!
//! The pool works by work stealing. A thread offers a job without waiting for anyone to take it, and an idle thread
//! steals the oldest job. That job is the nearest to the root, so it is the largest, and keeps the thief busy longest.

use std::cell::Cell;
use std::sync::OnceLock;

use rayon_core::ThreadPoolBuilder;

use crate::support::platform::HAS_THREADS;

pub const MAX_THREADS: usize = 256;

/// A thread that waits for a stolen job runs other jobs meanwhile, on top of its own stack frames.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    static THREAD_NUMBER: Cell<usize> = const { Cell::new(0) };
}

/// The threads of a pool are numbered from 1. The thread that began the search has the number 0.
pub fn thread_number() -> usize {
    THREAD_NUMBER.get()
}

pub struct ThreadPool {
    threads: usize,
    pool: OnceLock<Option<rayon_core::ThreadPool>>,
}

impl ThreadPool {
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.min(MAX_THREADS), pool: OnceLock::new() }
    }

    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        HAS_THREADS && self.threads > 1
    }

    /// If the system cannot start the threads, the search runs on one.
    fn pool(&self) -> Option<&rayon_core::ThreadPool> {
        let start = || {
            let builder = ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES);
            builder.start_handler(|index| THREAD_NUMBER.set(index + 1)).build().ok()
        };
        if self.has_helpers() { self.pool.get_or_init(start).as_ref() } else { None }
    }

    /// Runs `work` on one of the pool's threads. From there, [`Self::join`] costs almost nothing.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Runs `own`, and meanwhile lets an idle thread steal `offered`. It must be only help, which `own` can do without.
    pub fn join(&self, own: impl FnOnce() + Send, offered: impl FnOnce() + Send) {
        match self.pool() {
            Some(pool) => _ = pool.join(own, offered),
            None => own(),
        }
    }

    /// Runs `work` on all `states` at once, the first on this thread, and waits for all of them.
    pub fn for_each<S: Send>(&self, states: &mut [S], work: impl Fn(&mut S) + Sync) {
        let Some((own, others)) = states.split_first_mut() else { return };
        let Some(pool) = (!others.is_empty()).then(|| self.pool()).flatten() else { return work(own) };
        pool.in_place_scope(|scope| {
            for state in others {
                scope.spawn(|_| work(state));
            }
            work(own);
        });
    }
}
