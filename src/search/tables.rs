//! All that searches remember.

use anyhow::Result;

use super::evaluations::Evaluations;
use super::table::Table;
use super::{ProofTable, Tablebase};

pub struct Tables {
    pub values: Table,
    pub proofs: ProofTable,
    pub(super) evaluations: Evaluations,
    pub tablebase: Tablebase,
}

impl Tables {
    /// Reserves the memory; the system hands it over as it is first used.
    pub fn new(mebibytes: usize) -> Result<Self> {
        let half = mebibytes.saturating_mul(1 << 19);
        let (values, proofs) = (Table::new(half)?, ProofTable::new(half)?);
        Ok(Self { values, proofs, evaluations: Evaluations::new(), tablebase: Tablebase::BuiltIn })
    }

    /// Takes the memory now, so that no timed search has to wait for it.
    pub fn claim_memory(&mut self) {
        self.values.clear();
        self.proofs.clear();
    }

    /// Lets what is known so far give way to what the next search finds.
    pub fn age(&mut self) {
        if self.values.generations.advance().is_none() {
            self.values.clear();
        }
        if self.proofs.generations.advance().is_none() {
            self.proofs.clear();
        }
    }

    /// As good as clearing, and takes no time.
    pub fn forget(&mut self) {
        self.age();
        self.values.generations.forget_earlier();
        self.proofs.generations.forget_earlier();
        self.evaluations.forget();
    }
}
