//! All that decides a match's games, and which changes to it let a match go on.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::names;
use super::schedule::{Phase, Schedule, Shard};
use crate::record::jsonl::GameRecord;
use crate::support::text::quote;
use crate::tools::arena::engines::entrant::Entrant;
use crate::tools::arena::referee::adjudication::Adjudication;
use crate::tools::arena::results::sprt::Sprt;

pub const NEWEST_FORMAT: u32 = 2;
pub const MOST_ENGINES: usize = 100;

/// Each has added an engine, or the pairings of one.
const MOST_PHASES: usize = 2 * MOST_ENGINES;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    pub variant: String,
    /// For each pairing.
    pub games: u64,
    pub seed: u64,
    pub openings: String,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
    /// In the order in which they joined.
    pub engines: Vec<Entrant>,
    /// The SHA-256 of each engine's program.
    pub programs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gauntlet: Option<usize>,
    /// What the match was, each time before pairings were added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Phase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjudication: Option<Adjudication>,
}

impl Plan {
    /// The oldest that can hold it, so that a release refuses only what it would misread.
    pub fn format(&self) -> u32 {
        if self.gauntlet.is_none() && self.earlier.is_empty() && self.adjudication.is_none() { 1 } else { 2 }
    }

    fn phase(&self) -> Phase {
        Phase { engines: self.engines.len(), gauntlet: self.gauntlet, games: self.games }
    }

    fn phases(&self) -> Vec<Phase> {
        [&self.earlier[..], &[self.phase()]].concat()
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::new(&self.phases())
    }

    /// For a plan that was read from a file.
    pub fn check_is_sound(&self) -> Result<()> {
        let phases = self.phases();
        let is_possible = |phase: &Phase| phase.engines >= 2 && phase.gauntlet.is_none_or(|one| one < phase.engines);
        let is_sound = self.engines.len() <= MOST_ENGINES
            && self.programs.len() == self.engines.len()
            && self.games <= Schedule::MOST_GAMES_EACH
            && (1..=self.shard.count).contains(&self.shard.index)
            && phases.len() <= MOST_PHASES
            && phases.iter().all(is_possible)
            && phases.is_sorted_by(|earlier, later| earlier.engines <= later.engines && earlier.games <= later.games);
        ensure!(is_sound, "it is damaged");
        self.sprt.iter().try_for_each(Sprt::check)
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

    /// Whether this is `other`, or what it has grown into. Where files lie may differ between machines.
    pub fn includes(&self, other: &Self) -> bool {
        let portable = |plan: &Self| {
            let engines = plan.engines.iter().take(other.engines.len());
            let engines: Vec<_> = engines.map(|engine| Entrant { cmd: None, dir: None, ..engine.clone() }).collect();
            let mut adjudication = plan.adjudication.clone();
            adjudication.iter_mut().flat_map(|rules| &mut rules.table).for_each(String::clear);
            (plan.variant.clone(), plan.seed, plan.openings.clone(), engines, adjudication)
        };
        let has_grown_from = |phase: &Phase| Phase { games: other.games.min(phase.games), ..*phase } == other.phase();
        portable(self) == portable(other)
            && self.earlier.starts_with(&other.earlier)
            && self.phases().get(other.earlier.len()).is_some_and(has_grown_from)
    }

    /// This plan with the names that `known` has for its engines, if both are of one match.
    pub fn as_part_of(&self, known: &Self) -> Option<Self> {
        let are_one = |one: &Self, another: &Self| one.includes(another) || another.includes(one);
        if are_one(self, known) {
            return Some(self.clone());
        }
        // Default names differ between releases, and between machines if they tell where a program lies.
        let [mut own, other] =
            [self, known].map(|plan| Self { engines: names::numbered(&plan.engines), ..plan.clone() });
        let may_differ = own.engines == self.engines || other.engines == known.engines || self.shard.count > 1;
        if !may_differ || !are_one(&own, &other) {
            return None;
        }
        own.engines.iter_mut().zip(&known.engines).for_each(|(engine, known)| engine.name.clone_from(&known.name));
        Some(own)
    }

    /// This plan as the next step of the `stored` one. It may have more games, engines and pairings.
    pub fn continuing(mut self, stored: &Self, allows_changed_engines: bool) -> Result<Self> {
        self.grow_from(stored).context("it holds a match with other settings")?;
        for ((engine, program), earlier) in self.engines.iter().zip(&self.programs).zip(&stored.programs) {
            ensure!(
                allows_changed_engines || program == earlier,
                "the program of engine {} has changed since; --allow-changed-engines goes on all the same",
                quote(&engine.name)
            );
        }
        Ok(self)
    }

    fn grow_from(&mut self, stored: &Self) -> Result<()> {
        let count = stored.engines.len();
        ensure!(self.engines.len() >= count, "it has {count} engines");
        if self.engines.len() > count || !stored.earlier.is_empty() {
            self.take_order_of(stored)?;
        }
        let engines = self.engines[..count].to_vec();
        let Self { programs, gauntlet, earlier, .. } = stored.clone();
        let comparable =
            Self { games: stored.games.min(self.games), engines, programs, gauntlet, earlier, ..self.clone() };
        if let Some(difference) = difference("", &serde_json::to_value(stored)?, &serde_json::to_value(comparable)?) {
            bail!(difference);
        }

        self.earlier = stored.earlier.clone();
        let known: HashSet<[usize; 2]> = stored.phases().into_iter().flat_map(Phase::pairings).collect();
        if self.phase().pairings().any(|pairing| !known.contains(&pairing)) {
            self.earlier.push(stored.phase());
        } else if self.gauntlet.is_some() && self.gauntlet != stored.gauntlet {
            bail!("it has pairings that this --gauntlet leaves out");
        } else {
            self.gauntlet = stored.gauntlet;
        }
        Ok(())
    }

    /// Puts the engines that are `stored` first, in their old order, wherever the command has the new ones.
    fn take_order_of(&mut self, stored: &Self) -> Result<()> {
        let place_in = |plan: &Self, engine: &Entrant| plan.engines.iter().position(|other| other.name == engine.name);
        if let Some(left_out) = stored.engines.iter().find(|engine| place_in(self, engine).is_none()) {
            bail!("it has an engine {}", quote(&left_out.name));
        }
        let mut order: Vec<usize> = (0..self.engines.len()).collect();
        order.sort_by_key(|&index| place_in(stored, &self.engines[index]).unwrap_or(usize::MAX));
        self.gauntlet = order.iter().position(|&index| Some(index) == self.gauntlet);
        self.programs = order.iter().map(|&index| self.programs[index].clone()).collect();
        self.engines = order.iter().map(|&index| self.engines[index].clone()).collect();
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
