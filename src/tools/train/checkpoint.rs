//! The state of a training run after an epoch. Running the same command again resumes from it, and reaches the same
//! weights.
//!
//! The header is followed by little-endian 32-bit words: the run's fingerprint, the number of finished epochs, the
//! optimizer's floats, and the CRC-32 of everything before it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::optimizer::Optimizer;
use super::store::{display_path, replace};

const HEADER: &[u8] = b"sowflip checkpoint 1\n";

pub struct Checkpoint {
    path: PathBuf,
    /// A hash of the run's games, settings and initial weights.
    fingerprint: u32,
}

impl Checkpoint {
    pub fn beside(out: &Path, fingerprint: u32) -> Self {
        Self { path: out.with_added_extension("checkpoint"), fingerprint }
    }

    pub fn save(&self, optimizer: &mut Optimizer, epochs: u32) -> Result<()> {
        let mut file = [HEADER, &self.fingerprint.to_le_bytes(), &epochs.to_le_bytes()].concat();
        optimizer.for_each_state_value(|number| file.extend(number.to_le_bytes()));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        replace(&self.path, &file)
    }

    /// Restores the optimizer, and returns the number of finished epochs. If the checkpoint is missing, damaged or
    /// from another run, it changes nothing and returns `None`.
    pub fn restore(&self, optimizer: &mut Optimizer) -> Option<u32> {
        let file = std::fs::read(&self.path).ok()?;
        let (contents, checksum) = file.split_last_chunk()?;
        let words = contents.strip_prefix(HEADER)?.strip_prefix(&self.fingerprint.to_le_bytes())?.as_chunks().0;
        let (epochs, numbers) = words.split_first()?;
        let mut count = 0;
        optimizer.for_each_state_value(|_| count += 1);
        if numbers.len() != count || crc32fast::hash(contents) != u32::from_le_bytes(*checksum) {
            return None;
        }
        let mut numbers = numbers.iter().copied().map(f32::from_le_bytes);
        optimizer.for_each_state_value(|number| *number = numbers.next().expect("they were counted"));
        Some(u32::from_le_bytes(*epochs))
    }

    pub fn remove(self) -> Result<()> {
        if self.path.exists() {
            std::fs::remove_file(&self.path).with_context(|| display_path(&self.path))?;
        }
        Ok(())
    }
}
