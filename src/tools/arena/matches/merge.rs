//! Adds up the games of several folders, such as the shards of a match, and counts each game once.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::folder::read_plan;
use super::plan::Plan;
use super::schedule::Shard;
use crate::engine::Variant;
use crate::record::jsonl::GameRecord;
use crate::support::text::{pluralise, quote};
use crate::tools::arena::journal::{self, FileEnd, Inconsistencies};
use crate::tools::arena::results::tally::Tally;
use crate::tools::files::display_path;

/// A message lists at most this many numbers.
const MAX_LISTED: usize = 10;

#[derive(Default)]
pub struct Merged {
    pub tally: Tally,
    /// How many of the scheduled games are in none of the folders.
    pub missing: u64,
    /// Messages for the user, such as about missing or duplicate games.
    pub notes: Vec<String>,
    pub variant: Option<String>,
    /// The first `games_wanted` games, each with the index of its match.
    pub games: Vec<(usize, GameRecord)>,
    games_wanted: usize,
    matches: Vec<FoundMatch>,
    /// Without a plan, an id does not identify a game. So duplicates are found by a hash of the game's contents.
    unplanned_game_hashes: HashSet<u64>,
    hasher: RandomState,
    inconsistencies: Inconsistencies,
    /// The paths that have neither a plan nor games.
    empty_paths: Vec<PathBuf>,
}

/// What the folders hold of one match.
struct FoundMatch {
    /// The most extended plan among the match's folders.
    plan: Option<Plan>,
    ids: HashSet<u64>,
}

/// Each path is a match's folder, or a file of games.
pub fn merge(paths: &[PathBuf], games_wanted: usize) -> Result<Merged> {
    let mut merged = Merged { games_wanted, ..Merged::default() };
    for path in paths {
        merged.add_path(path)?;
    }
    merged.check_empty_paths()?;
    merged.notes.extend(std::mem::take(&mut merged.inconsistencies).into_warnings());
    merged.note_missing_games();
    if merged.matches.iter().filter(|found| found.plan.is_some()).count() > 1 {
        merged.notes.push("the folders hold different matches; players of one name are counted as one".to_owned());
        merged.tally.sprt = None;
        merged.tally.sprt_decision = None;
    }
    Ok(merged)
}

impl Merged {
    fn add_path(&mut self, path: &Path) -> Result<()> {
        let (folder, games_file) = match path.parent() {
            Some(folder) if path.is_file() => (folder, path.to_owned()),
            _ => (path, path.join(journal::FILE_NAME)),
        };
        let plan = if games_file.ends_with(journal::FILE_NAME) { read_plan(folder)? } else { None };
        if plan.is_none() && !games_file.exists() {
            self.empty_paths.push(path.to_owned());
            return Ok(());
        }
        let match_index = self.find_or_add_match(plan.as_ref(), path);
        let schedule = plan.as_ref().map(Plan::schedule);

        let mut duplicates = 0;
        let file_end = journal::read(&games_file, |mut record, line| {
            let is_new = if let (Some(plan), Some(schedule)) = (&plan, &schedule) {
                plan.check_game(schedule, &record)?;
                let found = &mut self.matches[match_index];
                // Another folder of this match may have given the engines other default names.
                if let (Some(known), Some(scheduled)) = (&found.plan, schedule.game(record.id)) {
                    record.players = scheduled.engines.map(|engine| known.engines[engine].name.clone());
                }
                found.ids.insert(record.id)
            } else {
                self.insert_unplanned_game(&record)?
            };
            if !is_new {
                duplicates += 1;
                return Ok(());
            }
            self.tally.add(match_index, &record)?;
            self.inconsistencies.check(&record, &games_file, line);
            if self.games.len() < self.games_wanted {
                self.games.push((match_index, record));
            }
            Ok(())
        })?;
        if let Some(plan) = plan {
            let variant = self.variant.get_or_insert(plan.variant.clone());
            ensure!(
                *variant == plan.variant,
                "{} holds a match of {}, not {variant}",
                display_path(path),
                quote(&plan.variant)
            );
        }
        if matches!(file_end, FileEnd::Truncated { .. }) {
            self.notes.push(format!("{}: left out the last line, which is unfinished", display_path(&games_file)));
        }
        if duplicates > 0 {
            self.notes.push(format!(
                "{}: left out {} counted already",
                display_path(path),
                pluralise(duplicates, "game")
            ));
        }
        Ok(())
    }

    /// Returns whether the game is new.
    fn insert_unplanned_game(&mut self, record: &GameRecord) -> Result<bool> {
        let games_variant = Variant::named(&record.variant)?.name;
        let variant = self.variant.get_or_insert_with(|| games_variant.to_owned());
        // The stages of an event may have different variants.
        let is_from_event = record.stage.is_some();
        ensure!(
            is_from_event || *variant == games_variant,
            "this is a game of {}, not {variant}",
            quote(games_variant)
        );
        let hash = self.hasher.hash_one((record.id, &record.players, &record.moves, &record.winner));
        Ok(self.unplanned_game_hashes.insert(hash))
    }

    /// The index in `matches` of the match that a folder belongs to.
    fn find_or_add_match(&mut self, plan: Option<&Plan>, path: &Path) -> usize {
        if let Some(plan) = plan {
            self.tally.sprt = self.tally.sprt.or(plan.sprt);
            for (index, found) in self.matches.iter_mut().enumerate() {
                let Some(known) = &mut found.plan else { continue };
                let Some(plan) = plan.as_part_of(known) else { continue };
                for engine in &plan.engines {
                    self.tally.register(&engine.name);
                }
                if known.program_hashes.iter().zip(&plan.program_hashes).any(|(a, b)| a != b) {
                    self.notes.push(format!("{}: was played with other builds of the engines", display_path(path)));
                }
                if !known.includes(&plan) {
                    *known = Plan { shard: known.shard, ..plan };
                }
                return index;
            }
            for engine in &plan.engines {
                self.tally.register(&engine.name);
            }
        }
        self.matches.push(FoundMatch { plan: plan.cloned(), ids: HashSet::new() });
        self.matches.len() - 1
    }

    /// Beside other shards, an empty folder is a shard that has not begun. Otherwise the user has given a wrong path.
    fn check_empty_paths(&mut self) -> Result<()> {
        let is_sharded = self.matches.iter().flat_map(|found| &found.plan).any(|plan| plan.shard.count > 1);
        for path in &self.empty_paths {
            if !is_sharded {
                bail!("{} holds no match: there is no {}", display_path(path), journal::FILE_NAME);
            }
            self.notes.push(format!("{}: passed over, as no shard has begun there", display_path(path)));
        }
        Ok(())
    }

    fn note_missing_games(&mut self) {
        for found in &self.matches {
            let Some(plan) = &found.plan else { continue };
            // A decided SPRT is complete without its remaining games.
            if plan.sprt.is_some() && self.tally.sprt_decision.is_some() {
                continue;
            }
            let schedule = plan.schedule();
            let missing_ids = || schedule.ids().filter(|id| !found.ids.contains(id));
            let count = missing_ids().count();
            if count == 0 {
                continue;
            }
            let total = schedule.ids().count();
            let mut note = format!("missing {count} of {total} games: id {}", short_list(missing_ids()));
            let shard_count = plan.shard.count;
            if shard_count > 1 {
                let shards: BTreeSet<u64> = missing_ids().map(|id| Shard::index_for(id, shard_count)).collect();
                note += &format!("; from shard {} of {shard_count}", short_list(shards.into_iter()));
            }
            self.notes.push(note);
            self.missing += count as u64;
        }
    }
}

fn short_list(mut numbers: impl Iterator<Item = u64>) -> String {
    let first: Vec<String> = numbers.by_ref().take(MAX_LISTED).map(|number| number.to_string()).collect();
    first.join(", ") + if numbers.next().is_some() { ", ..." } else { "" }
}
