//! The `--log` file, which records every line to and from the engines.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::support::text::printable;
use crate::tools::files::games::holds_games;
use crate::tools::files::tablebase::MAGIC;
use crate::tools::files::{self, Force, OutputPath, ReasonToKeep, cannot_write, display_path};

pub struct ExchangeLog {
    name: String,
    file: Mutex<File>,
    started: Instant,
    failure: OnceLock<io::Error>,
}

impl ExchangeLog {
    pub fn open(path: &Path, force: Force) -> Result<Self> {
        files::refuse_dash(path).with_context(|| cannot_write(path))?;
        // Only a regular file can hold data that the log would spoil.
        if path.is_file() {
            OutputPath { path, force }.check_overwrite("the log would be added to", objection)?;
        }
        if let Force::Off(force_flag) = force
            && ["games.jsonl", "match.json", "adjourned.json"].iter().any(|name| path.ends_with(name))
        {
            bail!(
                "the log would be added to {}, which is a name for results; {force_flag} allows it",
                display_path(path)
            );
        }
        let name = display_path(path);
        // The log is often put in the match's folder, which may not exist yet.
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot write {name}"))?;
        }
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, file: Mutex::new(file), started: Instant::now(), failure: OnceLock::new() })
    }

    /// `direction` is `>` for a line to the engine, `<` from its stdout, `!` from its stderr, and `*` for a remark.
    pub fn record(&self, engine: &str, direction: char, text: &str) {
        let line = format!("{:.4} {engine} {direction} {}\n", self.started.elapsed().as_secs_f64(), printable(text));
        if let Err(error) = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes()) {
            let _ = self.failure.set(error);
        }
    }

    /// Reports an earlier failure to write. An error from `record` itself would be blamed on an engine.
    pub fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(error) => bail!("cannot write {}: {error}", self.name),
            None => Ok(()),
        }
    }
}

/// Objects to a file of games or other data. Plain text is accepted, so that a script can share its own log with ours.
fn objection(mut file: File) -> Result<ReasonToKeep> {
    let mut head = Vec::new();
    Read::by_ref(&mut file).take(256).read_to_end(&mut head)?;
    file.rewind()?;
    let head = String::from_utf8_lossy(&head);
    if starts_with_timestamp(&head) {
        return Ok(None);
    }
    let is_data = [MAGIC, "<!", "{"].iter().any(|start| head.starts_with(start)) || head.contains("[[player]]");
    let is_binary = head.contains('\0');
    Ok((is_data || is_binary || holds_games(file)?).then_some("is not a log"))
}

fn starts_with_timestamp(text: &str) -> bool {
    let number = text.split(' ').next().and_then(|word| word.split_once('.'));
    number.is_some_and(|(whole, fraction)| fraction.len() == 4 && whole.parse::<u64>().is_ok())
}
