//! A file of every line to and from the engines, for finding out what went wrong.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::files::shown;
use crate::text::printable;

pub struct ExchangeLog {
    name: String,
    file: Mutex<File>,
    started: Instant,
    failure: OnceLock<io::Error>,
}

impl ExchangeLog {
    pub fn open(path: &Path) -> Result<Self> {
        let name = shown(path);
        // It is often put in the match's folder, which may not exist yet.
        let file = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = file.and_then(|()| File::options().create(true).append(true).open(path));
        let file = file.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, file: Mutex::new(file), started: Instant::now(), failure: OnceLock::new() })
    }

    /// `direction` is `>` for a line to the engine, `<` from its stdout, and `!` from its stderr.
    pub fn record(&self, engine: &str, direction: char, text: &str) {
        let line = format!("{:.4} {engine} {direction} {}\n", self.started.elapsed().as_secs_f64(), printable(text));
        if let Err(error) = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes()) {
            let _ = self.failure.set(error);
        }
    }

    /// A failure to write is the runner's, so it is told here and not charged to an engine.
    pub fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(error) => bail!("cannot write {}: {error}", self.name),
            None => Ok(()),
        }
    }
}
