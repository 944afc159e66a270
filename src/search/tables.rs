//! All that searches remember.

use anyhow::Result;

use super::eval_cache::EvalCache;
use super::{Tablebase, TranspositionTable};

pub struct SearchTables {
    pub tt: TranspositionTable,
    pub eval_cache: EvalCache,
    pub tablebase: Tablebase,
}

impl SearchTables {
    /// Reserves the memory; the system hands it over as it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let positions = TranspositionTable::new(mebibytes.saturating_mul(1 << 20))?;
        Ok(Self { tt: positions, eval_cache: EvalCache::new(), tablebase: Tablebase::BuiltIn })
    }

    /// Takes the memory now, so that no timed search has to wait for it.
    pub fn prefault(&mut self) {
        self.tt.zero_memory();
    }

    pub fn new_search(&mut self) {
        self.tt.new_search();
    }

    pub fn clear(&mut self) {
        self.tt.clear();
        self.eval_cache.clear();
    }
}
