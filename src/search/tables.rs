//! The tables that last from one search to the next.

use std::sync::OnceLock;

use anyhow::Result;

use super::eval_cache::EvalCache;
use super::thread_pool::{MAX_THREADS, thread_number};
use super::{Tablebase, TranspositionTable};

pub struct SearchTables {
    pub tt: TranspositionTable,
    /// Each thread has its own, because threads that write to one small table keep taking its cache lines away from
    /// each other.
    eval_caches: Vec<OnceLock<EvalCache>>,
    pub tablebase: Tablebase,
}

impl SearchTables {
    /// Reserves the memory. The system provides each page only when it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let tt = TranspositionTable::new(mebibytes.saturating_mul(1 << 20))?;
        let eval_caches = (0..=MAX_THREADS).map(|_| OnceLock::new()).collect();
        Ok(Self { tt, eval_caches, tablebase: Tablebase::BuiltIn })
    }

    /// The calling thread's evaluation cache.
    pub fn eval_cache(&self) -> &EvalCache {
        self.eval_caches[thread_number()].get_or_init(EvalCache::new)
    }

    /// Touches all of the memory now, so that no timed search loses time to page faults.
    pub fn prefault(&mut self) {
        self.tt.zero_memory();
    }

    pub fn new_search(&mut self) {
        self.tt.new_search();
    }

    pub fn clear(&mut self) {
        self.clear_for(u64::MAX);
    }

    /// Clears the tables, and fits them to a search of at most `nodes` until they are next cleared.
    pub fn clear_for(&mut self, nodes: u64) {
        self.tt.clear_for(nodes);
        self.eval_caches.iter_mut().filter_map(OnceLock::get_mut).for_each(EvalCache::clear);
    }
}
