//! Adding up the games of several folders, each game once.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::tally::Tally;
use crate::engine::Variant;
use crate::record::jsonl::GameRecord;
use crate::support::text::{counted, quote};
use crate::tools::arena::journal::{self, Doubts, Tail};
use crate::tools::arena::matches::folder::read_plan;
use crate::tools::arena::matches::plan::Plan;
use crate::tools::arena::matches::schedule::Shard;
use crate::tools::files::shown;

/// A longer list of numbers is cut short.
const LISTED: usize = 10;

#[derive(Default)]
pub struct Merged {
    pub tally: Tally,
    /// How many of the scheduled games are in none of the folders.
    pub missing: u64,
    /// What the reader should know: missing games, repeated ones, and the like.
    pub notes: Vec<String>,
    pub variant: Option<String>,
    /// The first games, as many as are wanted.
    pub games: Vec<GameRecord>,
    games_wanted: usize,
    matches: Vec<Found>,
    /// Games without a plan have no schedule to know them by, only their contents.
    loose_games: HashSet<u64>,
    hasher: RandomState,
    doubts: Doubts,
    /// The paths at which there is nothing yet.
    empty: Vec<PathBuf>,
}

/// The games found of one match.
struct Found {
    /// The largest that any of its folders has.
    plan: Option<Plan>,
    ids: HashSet<u64>,
}

pub fn merge(folders: &[PathBuf], games_wanted: usize) -> Result<Merged> {
    let mut merged = Merged { games_wanted, ..Merged::default() };
    folders.iter().try_for_each(|folder| merged.add_folder(folder))?;
    merged.pass_over_empty()?;
    merged.notes.extend(std::mem::take(&mut merged.doubts).notes());
    merged.note_missing();
    if merged.matches.iter().filter(|found| found.plan.is_some()).count() > 1 {
        merged.notes.push("the folders hold different matches; players of one name are counted as one".to_owned());
        (merged.tally.sprt, merged.tally.decision) = (None, None);
    }
    Ok(merged)
}

impl Merged {
    fn add_folder(&mut self, path: &Path) -> Result<()> {
        let (folder, games) = match path.parent() {
            Some(folder) if path.is_file() => (folder, path.to_owned()),
            _ => (path, path.join(journal::FILE_NAME)),
        };
        let plan = if games.ends_with(journal::FILE_NAME) { read_plan(folder)? } else { None };
        if plan.is_none() && !games.exists() {
            self.empty.push(path.to_owned());
            return Ok(());
        }
        let (index, schedule) = (self.match_of(plan.as_ref(), path), plan.as_ref().map(Plan::schedule));

        let mut repeated = 0;
        let tail = journal::read(&games, |mut record, line| {
            let is_new = if let Some((plan, schedule)) = plan.as_ref().zip(schedule.as_ref()) {
                plan.check(schedule, &record)?;
                // Another folder of the match may have other default names.
                if let Some((known, fixture)) = self.matches[index].plan.as_ref().zip(schedule.fixture(record.id)) {
                    record.players = fixture.engines.map(|engine| known.engines[engine].name.clone());
                }
                self.matches[index].ids.insert(record.id)
            } else {
                let own = Variant::named(&record.variant)?.name;
                let variant = self.variant.get_or_insert_with(|| own.to_owned());
                ensure!(record.stage.is_some() || *variant == own, "this is a game of {}, not {variant}", quote(own));
                self.loose_games.insert(self.hasher.hash_one((
                    record.id,
                    &record.players,
                    &record.moves,
                    &record.winner,
                )))
            };
            repeated += usize::from(!is_new);
            if is_new {
                self.tally.add(index, &record)?;
                self.doubts.check(&record, &games, line);
                self.games.extend((self.games.len() < self.games_wanted).then_some(record));
            }
            Ok(())
        })?;
        if let Some(plan) = plan {
            let variant = self.variant.get_or_insert(plan.variant.clone());
            ensure!(
                *variant == plan.variant,
                "{} holds a match of {}, not {variant}",
                shown(path),
                quote(&plan.variant)
            );
        }
        if matches!(tail, Tail::Torn { .. }) {
            self.notes.push(format!("{}: left out the last line, which is unfinished", shown(&games)));
        }
        if repeated > 0 {
            self.notes.push(format!("{}: left out {} counted already", shown(path), counted(repeated, "game")));
        }
        Ok(())
    }

    /// The number of the match that a folder is part of.
    fn match_of(&mut self, plan: Option<&Plan>, path: &Path) -> usize {
        if let Some(plan) = plan {
            self.tally.sprt = self.tally.sprt.or(plan.sprt);
            for (index, found) in self.matches.iter_mut().enumerate() {
                let Some(known) = &mut found.plan else { continue };
                let Some(plan) = plan.as_part_of(known) else { continue };
                plan.engines.iter().for_each(|engine| _ = self.tally.enrol(&engine.name));
                if known.programs.iter().zip(&plan.programs).any(|(one, another)| one != another) {
                    self.notes.push(format!("{}: was played with other builds of the engines", shown(path)));
                }
                if !known.includes(&plan) {
                    *known = Plan { shard: known.shard, ..plan };
                }
                return index;
            }
            plan.engines.iter().for_each(|engine| _ = self.tally.enrol(&engine.name));
        }
        self.matches.push(Found { plan: plan.cloned(), ids: HashSet::new() });
        self.matches.len() - 1
    }

    /// Beside other shards, a folder with nothing in it is one that has not begun. Otherwise it is a slip.
    fn pass_over_empty(&mut self) -> Result<()> {
        let is_sharded = self.matches.iter().flat_map(|found| &found.plan).any(|plan| plan.shard.count > 1);
        for path in &self.empty {
            if !is_sharded {
                bail!("{} holds no match: there is no {}", shown(path), journal::FILE_NAME);
            }
            self.notes.push(format!("{}: passed over, as no shard has begun there", shown(path)));
        }
        Ok(())
    }

    fn note_missing(&mut self) {
        for found in &self.matches {
            let Some(plan) = found.plan.as_ref().filter(|plan| plan.sprt.is_none() || self.tally.decision.is_none())
            else {
                continue;
            };
            let (schedule, Shard { count: shards, .. }) = (plan.schedule(), plan.shard);
            let missing = || schedule.ids().filter(|id| !found.ids.contains(id));
            let count = missing().count();
            if count > 0 {
                let parts: std::collections::BTreeSet<u64> = missing().map(|id| id / 2 % shards + 1).collect();
                let parts = (shards > 1).then(|| format!("; from shard {} of {shards}", listed(parts.into_iter())));
                let total = schedule.ids().count();
                self.notes.push(format!(
                    "missing {count} of {total} games: id {}{}",
                    listed(missing()),
                    parts.unwrap_or_default()
                ));
                self.missing += count as u64;
            }
        }
    }
}

fn listed(mut numbers: impl Iterator<Item = u64>) -> String {
    let first: Vec<String> = numbers.by_ref().take(LISTED).map(|number| number.to_string()).collect();
    first.join(", ") + if numbers.next().is_some() { ", ..." } else { "" }
}
