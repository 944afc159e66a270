//! A match's folder: its plan in `match.json`, and the checks before games are added to it.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::openings::Openings;
use super::plan::{NEWEST_FORMAT, Plan};
use crate::record::jsonl::{GameRecord, parse_versioned};
use crate::tools::arena::engines::entrant::Entrant;
use crate::tools::arena::journal::{self, Claim, Journal};
use crate::tools::files::{self, shown};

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
        plan.check_is_sound().map(|()| Some(plan))
    };
    read().with_context(|| format!("cannot read {}", shown(&path)))
}

pub fn program_digest(entrant: &Entrant) -> Result<String> {
    let program = entrant.program()?;
    let digest = || -> std::io::Result<String> {
        let (mut file, mut digest, mut buffer) = (fs::File::open(&program)?, Sha256::new(), vec![0; 1 << 16]);
        while let length @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..length]);
        }
        Ok(crate::support::text::hex(&digest.finalize()))
    };
    digest().with_context(|| format!("cannot read {}", shown(&program)))
}

/// Another build may find other openings level, so those that have been played are taken from their games.
pub fn recall_openings(folder: &Path, openings: &mut Openings) -> Result<()> {
    let is_theirs = |plan: &Plan| plan.openings == openings.identity;
    let Some(schedule) = read_plan(folder)?.filter(is_theirs).map(|plan| plan.schedule()) else { return Ok(()) };
    journal::read(&folder.join(journal::FILE_NAME), |record, _| {
        schedule.fixture(record.id).inspect(|fixture| openings.recall(fixture.opening, &record.moves));
        Ok(())
    })?;
    Ok(())
}

/// Takes a folder, and gives `plan` as it goes on from what is there.
pub fn claim(folder: &Path, plan: Plan, allows_changed_engines: bool) -> Result<(Claim, Plan)> {
    let claim = Claim::new(folder)?;
    let Some(stored) = read_plan(folder)? else {
        let has_games = fs::metadata(folder.join(journal::FILE_NAME)).is_ok_and(|file| file.len() > 0);
        ensure!(!has_games, "{} holds games, but no {FILE_NAME} that says of which match", shown(folder));
        return Ok((claim, plan));
    };
    let plan = plan.continuing(&stored, allows_changed_engines);
    Ok((claim, plan.with_context(|| format!("cannot go on in {}", shown(folder)))?))
}

/// Shows `visit` the games that a folder has already, and then stores the plan.
pub fn open(claim: Claim, plan: &Plan, visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<Journal> {
    let path = claim.folder.join(FILE_NAME);
    let journal = Journal::open(claim, visit)?;
    files::replace(&path, (serde_json::to_string_pretty(&Stored { format: plan.format(), plan })? + "\n").as_bytes())?;
    Ok(journal)
}
