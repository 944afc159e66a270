//! All that searches remember.

use anyhow::Result;

use super::eval_cache::Evaluations;
use super::{Table, Tablebase};

pub struct Tables {
    pub positions: Table,
    pub evaluations: Evaluations,
    pub tablebase: Tablebase,
}

impl Tables {
    /// Reserves the memory; the system hands it over as it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let positions = Table::new(mebibytes.saturating_mul(1 << 20))?;
        Ok(Self { positions, evaluations: Evaluations::new(), tablebase: Tablebase::BuiltIn })
    }

    /// Takes the memory now, so that no timed search has to wait for it.
    pub fn claim_memory(&mut self) {
        self.positions.clear();
    }

    pub fn age(&mut self) {
        self.positions.age();
    }

    pub fn forget(&mut self) {
        self.positions.forget();
        self.evaluations.forget();
    }
}
