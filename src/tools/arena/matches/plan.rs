//! The settings that determine a match's games, and the rules for changing them when the match is resumed.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::schedule::{Phase, Schedule, Shard};
use crate::record::jsonl::GameRecord;
use crate::support::text::quote;
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::engines::names;
use crate::tools::arena::migration;
use crate::tools::arena::referee::adjudication::Adjudication;
use crate::tools::arena::results::sprt::Sprt;

pub const NEWEST_FORMAT: u32 = 2;
pub const MAX_ENGINES: usize = 100;

/// Each phase adds an engine, or the remaining pairings of an engine.
const MAX_PHASES: usize = 2 * MAX_ENGINES;

/// The contents of `match.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub variant: String,
    /// The number of games for each pairing.
    pub games: u64,
    pub seed: u64,
    /// The identity of the openings, such as `random:8` or the hash of a file.
    pub openings: String,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    /// In the order in which they joined the match.
    pub engines: Vec<EngineConfig>,
    /// The SHA-256 of each engine's program.
    #[serde(rename = "programs")]
    pub program_hashes: Vec<String>,
    /// The engine that plays each of the others. `None` for a round robin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<usize>,
    /// The match's shape before each time that pairings were added, oldest first.
    #[serde(rename = "earlier", default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_phases: Vec<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudication: Option<Adjudication>,
}

impl Plan {
    /// The lowest format number that can hold this plan, so that a release refuses only a plan that it would misread.
    pub fn format(&self) -> u32 {
        if self.gauntlet.is_none() && self.earlier_phases.is_empty() && self.adjudication.is_none() { 1 } else { 2 }
    }

    fn current_phase(&self) -> Phase {
        Phase { engines: self.engines.len(), gauntlet: self.gauntlet, games: self.games }
    }

    fn phases(&self) -> Vec<Phase> {
        let mut phases = self.earlier_phases.clone();
        phases.push(self.current_phase());
        phases
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(&self.phases())
    }

    /// Checks a plan that was read from a file.
    pub fn validate(&self) -> Result<()> {
        let phases = self.phases();
        let is_possible =
            |phase: &Phase| phase.engines >= 2 && phase.gauntlet.is_none_or(|engine| engine < phase.engines);
        let is_valid = self.engines.len() <= MAX_ENGINES
            && self.program_hashes.len() == self.engines.len()
            && self.games <= Schedule::MAX_GAMES_PER_PAIRING
            && (1..=self.shard.count).contains(&self.shard.index)
            && phases.len() <= MAX_PHASES
            && phases.iter().all(is_possible)
            && phases.is_sorted_by(|earlier, later| earlier.engines <= later.engines && earlier.games <= later.games);
        ensure!(is_valid, "it is damaged");
        if let Some(sprt) = &self.sprt {
            sprt.validate()?;
        }
        Ok(())
    }

    /// Checks that a stored game has the variant and the players that the schedule gives for its `id`.
    pub fn check_game(&self, schedule: &Schedule, record: &GameRecord) -> Result<()> {
        let names = schedule.game(record.id).map(|game| game.engines.map(|engine| &self.engines[engine].name));
        ensure!(
            record.variant == self.variant && names == Some(record.players.each_ref()),
            "this game is not of this match"
        );
        Ok(())
    }

    /// Whether this plan equals `other`, or extends it with more games or engines.
    ///
    /// Paths are ignored, because they may differ between machines.
    pub fn includes(&self, other: &Self) -> bool {
        let engine_count = other.engines.len();
        let has_same_settings = self.variant == other.variant
            && self.seed == other.seed
            && self.openings == other.openings
            && self.engines_without_paths(engine_count) == other.engines_without_paths(engine_count)
            && self.adjudication_without_path() == other.adjudication_without_path();
        let extends_phase =
            |phase: &Phase| Phase { games: other.games.min(phase.games), ..*phase } == other.current_phase();
        has_same_settings
            && self.earlier_phases.starts_with(&other.earlier_phases)
            && self.phases().get(other.earlier_phases.len()).is_some_and(extends_phase)
    }

    fn engines_without_paths(&self, count: usize) -> Vec<EngineConfig> {
        self.engines.iter().take(count).map(|engine| EngineConfig { cmd: None, dir: None, ..engine.clone() }).collect()
    }

    fn adjudication_without_path(&self) -> Option<Adjudication> {
        let mut adjudication = self.adjudication.clone()?;
        if let Some(path) = &mut adjudication.table {
            path.clear();
        }
        Some(adjudication)
    }

    fn is_same_match(&self, other: &Self) -> bool {
        self.includes(other) || other.includes(self)
    }

    fn with_numbered_names(&self) -> Self {
        Self { engines: names::numbered(&self.engines), ..self.clone() }
    }

    /// If this plan and `known` describe the same match, returns this plan with the engines named as in `known`.
    pub fn as_part_of(&self, known: &Self) -> Option<Self> {
        if self.is_same_match(known) {
            return Some(self.clone());
        }
        // Default names differ between releases. They also differ between shards if they contain a path.
        let may_names_differ = self.shard.count > 1
            || migration::has_numbered_names(&self.engines)
            || migration::has_numbered_names(&known.engines);
        let mut renamed = self.with_numbered_names();
        if !may_names_differ || !renamed.is_same_match(&known.with_numbered_names()) {
            return None;
        }
        for (engine, known_engine) in renamed.engines.iter_mut().zip(&known.engines) {
            engine.name.clone_from(&known_engine.name);
        }
        Some(renamed)
    }

    /// Makes this plan continue the `stored` one. It may add games, engines and pairings, and change nothing else.
    pub fn resume(mut self, stored: &Self, allows_changed_engines: bool) -> Result<Self> {
        self.extend_from(stored).context("it holds a match with other settings")?;
        for ((engine, hash), stored_hash) in self.engines.iter().zip(&self.program_hashes).zip(&stored.program_hashes) {
            ensure!(
                allows_changed_engines || hash == stored_hash,
                "the program of engine {} has changed since; --allow-changed-engines goes on all the same",
                quote(&engine.name)
            );
        }
        Ok(self)
    }

    fn extend_from(&mut self, stored: &Self) -> Result<()> {
        let count = stored.engines.len();
        ensure!(self.engines.len() >= count, "it has {count} engines");
        if self.engines.len() > count || !stored.earlier_phases.is_empty() {
            self.order_engines_like(stored)?;
        }
        // With every permitted change undone, the two plans must be equal.
        let comparable = Self {
            games: stored.games.min(self.games),
            engines: self.engines[..count].to_vec(),
            program_hashes: stored.program_hashes.clone(),
            gauntlet: stored.gauntlet,
            earlier_phases: stored.earlier_phases.clone(),
            ..self.clone()
        };
        if let Some(message) = first_difference("", &serde_json::to_value(stored)?, &serde_json::to_value(comparable)?)
        {
            bail!(message);
        }

        self.earlier_phases = stored.earlier_phases.clone();
        let stored_pairings: HashSet<[usize; 2]> = stored.phases().into_iter().flat_map(Phase::pairings).collect();
        if self.current_phase().pairings().any(|pairing| !stored_pairings.contains(&pairing)) {
            self.earlier_phases.push(stored.current_phase());
        } else if self.gauntlet.is_some() && self.gauntlet != stored.gauntlet {
            bail!("it has pairings that this --gauntlet leaves out");
        } else {
            self.gauntlet = stored.gauntlet;
        }
        Ok(())
    }

    /// Puts the `stored` engines first, in their stored order, wherever the command line has the new engines.
    fn order_engines_like(&mut self, stored: &Self) -> Result<()> {
        if let Some(missing) = stored.engines.iter().find(|engine| self.index_of(&engine.name).is_none()) {
            bail!("it has an engine {}", quote(&missing.name));
        }
        let mut order: Vec<usize> = (0..self.engines.len()).collect();
        order.sort_by_key(|&index| stored.index_of(&self.engines[index].name).unwrap_or(usize::MAX));
        self.gauntlet = order.iter().position(|&index| Some(index) == self.gauntlet);
        self.program_hashes = order.iter().map(|&index| self.program_hashes[index].clone()).collect();
        self.engines = order.iter().map(|&index| self.engines[index].clone()).collect();
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.engines.iter().position(|engine| engine.name == name)
    }
}

/// Describes the first difference between two JSON values. `path` holds the keys that lead to the values.
fn first_difference(path: &str, stored: &Value, given: &Value) -> Option<String> {
    if stored == given {
        return None;
    }
    match (stored, given) {
        (Value::Object(stored_fields), Value::Object(given_fields)) => {
            let mut keys = stored_fields.keys().chain(given_fields.keys());
            keys.find_map(|key| first_difference(format!("{path} {key}").trim(), &stored[key], &given[key]))
        }
        (Value::Array(stored_engines), Value::Array(given_engines)) if path == "engines" => {
            let mut engines = stored_engines.iter().zip(given_engines);
            engines.find_map(|(stored, given)| first_difference(&format!("engine {}", stored["name"]), stored, given))
        }
        _ => Some(format!("{path} was {stored}, and is now {given}").replace("null", "unset")),
    }
}
