//! A fit's state after an epoch, so that the same command goes on from there to the same weights.
//!
//! After the header come little-endian words: the fingerprint of the fit, the epochs done, the
//! learner's floats, and the CRC-32 of all that.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::learner::Learner;
use super::store::{replace, shown};

const HEADER: &[u8] = b"sowflip checkpoint 1\n";

pub struct Checkpoint {
    path: PathBuf,
    /// Stands for the games, the settings and the weights that the fit began with.
    fingerprint: u32,
}

impl Checkpoint {
    pub fn beside(out: &Path, fingerprint: u32) -> Self {
        Self { path: out.with_added_extension("checkpoint"), fingerprint }
    }

    pub fn save(&self, learner: &mut Learner, epochs: u32) -> Result<()> {
        let mut file = [HEADER, &self.fingerprint.to_le_bytes(), &epochs.to_le_bytes()].concat();
        learner.for_each_number(|number| file.extend(number.to_le_bytes()));
        file.extend(crc32fast::hash(&file).to_le_bytes());
        replace(&self.path, &file)
    }

    /// Gives the epochs done. Without a whole checkpoint of this very fit, nothing is restored.
    pub fn restore(&self, learner: &mut Learner) -> Option<u32> {
        let file = std::fs::read(&self.path).ok()?;
        let (contents, checksum) = file.split_last_chunk()?;
        let words = contents.strip_prefix(HEADER)?.strip_prefix(&self.fingerprint.to_le_bytes())?.as_chunks().0;
        let (epochs, numbers) = words.split_first()?;
        let mut count = 0;
        learner.for_each_number(|_| count += 1);
        (numbers.len() == count && crc32fast::hash(contents) == u32::from_le_bytes(*checksum)).then(|| {
            let mut numbers = numbers.iter().copied().map(f32::from_le_bytes);
            learner.for_each_number(|number| *number = numbers.next().expect("they were counted"));
            u32::from_le_bytes(*epochs)
        })
    }

    pub fn remove(self) -> Result<()> {
        if self.path.exists() {
            std::fs::remove_file(&self.path).with_context(|| shown(&self.path))?;
        }
        Ok(())
    }
}
