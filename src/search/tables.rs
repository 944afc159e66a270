//! The tables that all threads share, and that last from one search to the next.

use anyhow::Result;

use super::eval_cache::EvalCache;
use super::{Tablebase, TranspositionTable};

pub struct SearchTables {
    pub tt: TranspositionTable,
    pub eval_cache: EvalCache,
    pub tablebase: Tablebase,
}

impl SearchTables {
    /// Reserves the memory. The system provides each page only when it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let tt = TranspositionTable::new(mebibytes.saturating_mul(1 << 20))?;
        Ok(Self { tt, eval_cache: EvalCache::new(), tablebase: Tablebase::BuiltIn })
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
        self.eval_cache.clear();
    }
}
