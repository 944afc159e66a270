//! A match's folder: its settings in `match.json`, and the checks before games are added to it.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::schedule::{Schedule, Shard};
use crate::app::arena::engines::entrant::Entrant;
use crate::app::arena::journal::{self, Claim, Journal};
use crate::app::arena::results::sprt::Sprt;
use crate::app::files::{self, shown};
use crate::record::jsonl::{GameRecord, parse_versioned};
use crate::support::text::quote;

const FILE_NAME: &str = "match.json";
pub const FORMAT: u32 = 1;
pub const MOST_ENGINES: usize = 100;

/// All that decides a match's games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub format: u32,
    pub variant: String,
    /// For each pairing.
    pub games: u64,
    pub seed: u64,
    pub openings: String,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    pub engines: Vec<Entrant>,
    /// The SHA-256 of each engine's program.
    pub programs: Vec<String>,
}

impl Plan {
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.engines.len(), self.games)
    }

    /// The plan stored in a folder, if there is one.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE_NAME);
        let read = || -> Result<Option<Self>> {
            let plan: Self = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                bytes => parse_versioned(&bytes?, FORMAT)?,
            };
            let is_sound = (2..=MOST_ENGINES).contains(&plan.engines.len())
                && plan.programs.len() == plan.engines.len()
                && plan.games <= Schedule::MOST_GAMES_EACH
                && (1..=plan.shard.count).contains(&plan.shard.index);
            ensure!(is_sound, "it is damaged");
            plan.sprt.iter().try_for_each(Sprt::check)?;
            Ok(Some(plan))
        };
        read().with_context(|| format!("cannot read {}", shown(&path)))
    }

    /// Checks that a stored game is the one that its `id` stands for.
    pub fn check(&self, schedule: &Schedule, record: &GameRecord) -> Result<()> {
        let names = schedule.fixture(record.id).map(|fixture| fixture.engines.map(|engine| &self.engines[engine].name));
        ensure!(
            record.variant == self.variant && names == Some(record.players.each_ref()),
            "this game is not of this match"
        );
        Ok(())
    }

    /// Whether both are parts of one match. Where the programs lie may differ between machines.
    pub fn has_schedule_of(&self, other: &Self) -> bool {
        let portable = |plan: &Self| {
            plan.engines.iter().map(|engine| Entrant { cmd: None, dir: None, ..engine.clone() }).collect::<Vec<_>>()
        };
        (&self.variant, self.seed, &self.openings, portable(self))
            == (&other.variant, other.seed, &other.openings, portable(other))
    }

    fn check_continues(&self, stored: &Self, allows_changed_engines: bool) -> Result<()> {
        let comparable =
            Self { games: stored.games.min(self.games), programs: stored.programs.clone(), ..self.clone() };
        let count_changed =
            (stored.engines.len() != self.engines.len()).then(|| format!("it has {} engines", stored.engines.len()));
        if let Some(difference) =
            count_changed.or(difference("", &serde_json::to_value(stored)?, &serde_json::to_value(comparable)?))
        {
            bail!("it holds a match with other settings: {difference}");
        }
        for ((engine, program), earlier) in self.engines.iter().zip(&self.programs).zip(&stored.programs) {
            ensure!(
                allows_changed_engines || program == earlier,
                "the program of engine {} has changed since; --allow-changed-engines goes on all the same",
                quote(&engine.name)
            );
        }
        Ok(())
    }
}

/// The first place where two JSON values differ, in words.
fn difference(place: &str, stored: &Value, given: &Value) -> Option<String> {
    match (stored, given) {
        _ if stored == given => None,
        (Value::Object(one), Value::Object(another)) => one
            .keys()
            .chain(another.keys())
            .find_map(|key| difference(format!("{place} {key}").trim(), &stored[key], &given[key])),
        (Value::Array(one), Value::Array(another)) if place == "engines" => one
            .iter()
            .zip(another)
            .find_map(|(stored, given)| difference(&format!("engine {}", stored["name"]), stored, given)),
        _ => Some(format!("{place} was {stored}, and is now {given}").replace("null", "unset")),
    }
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

/// Takes a folder for `plan`, and shows `visit` the games that it has already.
pub fn open(
    folder: &Path,
    plan: &Plan,
    allows_changed_engines: bool,
    visit: impl FnMut(GameRecord) -> Result<()>,
) -> Result<Journal> {
    let claim = Claim::new(folder)?;
    let has_games = fs::metadata(folder.join(journal::FILE_NAME)).is_ok_and(|file| file.len() > 0);
    match Plan::read(folder)? {
        Some(stored) => plan
            .check_continues(&stored, allows_changed_engines)
            .with_context(|| format!("cannot go on in {}", shown(folder)))?,
        None => ensure!(!has_games, "{} holds games, but no {FILE_NAME} that says of which match", shown(folder)),
    }
    let journal = Journal::open(claim, visit)?;
    files::replace(&folder.join(FILE_NAME), (serde_json::to_string_pretty(plan)? + "\n").as_bytes())?;
    Ok(journal)
}
