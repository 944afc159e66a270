//! A match's folder, which holds its plan in `match.json` and its games in the journal.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::plan::{NEWEST_FORMAT, Plan};
use crate::record::jsonl::{GameRecord, parse_versioned};
use crate::support::text::hex;
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::journal::{self, FolderLock, Journal};
use crate::tools::arena::openings::Openings;
use crate::tools::files::{self, display_path};

const FILE_NAME: &str = "match.json";

#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    #[serde(flatten)]
    plan: &'a Plan,
}

/// The plan stored in a folder, if there is one.
pub fn read_plan(folder: &Path) -> Result<Option<Plan>> {
    let path = folder.join(FILE_NAME);
    let read = || -> Result<Option<Plan>> {
        let plan: Plan = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => parse_versioned(&bytes?, NEWEST_FORMAT)?,
        };
        plan.validate()?;
        Ok(Some(plan))
    };
    read().with_context(|| format!("cannot read {}", display_path(&path)))
}

/// The SHA-256 of an engine's program, by which a resumed match notices that the program has changed.
pub fn program_hash(config: &EngineConfig) -> Result<String> {
    let program = config.program()?;
    hash_file(&program).with_context(|| format!("cannot read {}", display_path(&program)))
}

fn hash_file(path: &Path) -> std::io::Result<String> {
    let mut file = fs::File::open(path)?;
    let mut hash = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = file.read(&mut buffer)?;
        if length == 0 {
            return Ok(hex(&hash.finalize()));
        }
        hash.update(&buffer[..length]);
    }
}

/// Recovers the openings that were already played from the stored games, because another build of Sowflip may
/// consider different openings balanced.
pub fn restore_openings(folder: &Path, openings: &mut Openings) -> Result<()> {
    let Some(plan) = read_plan(folder)?.filter(|plan| plan.openings == openings.identity) else { return Ok(()) };
    let schedule = plan.schedule();
    journal::read(&folder.join(journal::FILE_NAME), |record, _| {
        if let Some(game) = schedule.game(record.id) {
            openings.restore(game.opening, &record.moves);
        }
        Ok(())
    })?;
    Ok(())
}

/// Locks a folder. If it already holds a match, the returned plan is `plan` as a continuation of that match.
pub fn lock(folder: &Path, plan: Plan, allows_changed_engines: bool) -> Result<(FolderLock, Plan)> {
    let lock = FolderLock::new(folder)?;
    let Some(stored) = read_plan(folder)? else {
        let has_games = fs::metadata(folder.join(journal::FILE_NAME)).is_ok_and(|file| file.len() > 0);
        ensure!(!has_games, "{} holds games, but no {FILE_NAME} that says of which match", display_path(folder));
        return Ok((lock, plan));
    };
    let plan = plan.resume(&stored, allows_changed_engines);
    Ok((lock, plan.with_context(|| format!("cannot go on in {}", display_path(folder)))?))
}

/// Calls `visit` with each game that the folder already has. The plan is stored only if every game is accepted.
pub fn open(lock: FolderLock, plan: &Plan, visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<Journal> {
    let path = lock.folder.join(FILE_NAME);
    let journal = Journal::open(lock, visit)?;
    let text = serde_json::to_string_pretty(&Stored { format: plan.format(), plan })? + "\n";
    files::write_atomically(&path, text.as_bytes())?;
    Ok(journal)
}
