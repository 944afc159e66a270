//! The game as a record: its names, a resignation, `save`, and the file that `--save` keeps it in.
//!
//! A game that has ended is never lost from that file. It becomes a variation, or the file is left alone.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::sitting::{Next, Sitting};
use crate::app::files::games::{self, SAVE_BY_FORCE};
use crate::app::files::{self, Force, Target, shown};
use crate::game::Side;
use crate::record::{Format, NOBODY, Record, Tree};
use crate::study::lines;
use crate::support::text::capitalised;

/// A saved game's names tell who sat where, and at which level, in any format that has names.
pub const ENGINE: &str = "Sowflip level ";
pub const PERSON: &str = "Person";

pub struct OwnFile {
    path: PathBuf,
    format: Format,
    /// What the file may hold, until the game has first been saved in it.
    force: Force,
    /// The game whose comments and variations may be written over.
    holds: Record,
}

impl Sitting<'_> {
    pub fn named(&self, mut record: Record) -> Record {
        for (side, name) in Side::BOTH.into_iter().zip(&mut record.details.players) {
            if Some(side) == self.engine_side {
                let level = if self.practice.is_some() { 10 } else { self.engine.options().level };
                *name = format!("{ENGINE}{level}");
            } else if name == NOBODY || name.starts_with(ENGINE) {
                *name = PERSON.to_owned();
            }
        }
        record
    }

    /// Otherwise the other lines are only moves that were taken back.
    fn has_lines_to_keep(&self) -> bool {
        self.has_ended || !self.begun_as.details.variations.is_empty()
    }

    /// The line on the board, alone or before all others.
    fn record(&self, is_tree: bool) -> Record {
        if is_tree { lines::promoted(&self.tree) } else { self.tree.line() }
    }

    pub fn resign(&mut self) -> Result<Next> {
        self.check_goes_on()?;
        let loser = self.engine_side.map_or(self.engine.game().mover(), Side::opponent);
        let record = self.record(self.has_lines_to_keep());
        // In the middle of a line that is kept, the result stays that line's.
        if let Ok(record) = lines::forfeited(record, self.tree.ply(), loser, "resign") {
            self.tree = Tree::of(&record);
            self.keep()?;
        }
        (self.resigned, self.has_ended) = (Some(loser), true);
        let [loser, winner] = [loser, loser.opponent()].map(|side| self.engine.variant().side_name(side));
        self.console.say(&format!("{} resigns; {winner} wins.", capitalised(loser)))?;
        self.tell_end().map(|()| Next::Ask)
    }

    /// Finds out before the game whether it can be kept, and at no other game's cost.
    pub fn claim(&mut self, path: &Path) -> Result<()> {
        let (force, format) = (Force::by_flag(self.arguments.force), games::format_of(path)?);
        // Nobody has asked to save yet, so even a single game stays unless it is this one.
        if !self.arguments.resume.as_ref().is_some_and(|resumed| files::are_same(resumed, path)) {
            let target = Target { path, force };
            games::check_save(Some(&self.begun_as), target)?;
            target.check("the game would replace", |_| Ok(Some("holds another game, for --resume to go on with")))?;
        }
        self.own_file = Some(OwnFile { path: path.to_owned(), format, force, holds: self.begun_as.clone() });
        self.save_in_own_file()
    }

    fn save_in_own_file(&mut self) -> Result<()> {
        let Some(file) = &self.own_file else { return Ok(()) };
        let is_tree = self.has_lines_to_keep() && file.format.holds_variations();
        let record = self.named(self.record(is_tree));
        if self.has_ended && !is_tree && !record.game.move_names().starts_with(&file.holds.game.move_names()) {
            return self.stop_keeping();
        }
        // A transcript has to wait for the first move.
        if record.game.turns().is_empty() && file.format == Format::Transcript {
            return Ok(());
        }
        let save = if is_tree { games::save_tree } else { games::save };
        save(&record, Some(&file.holds), Target { path: &file.path, force: file.force })?;
        if let Some(file) = &mut self.own_file {
            (file.force, file.holds) = (Force::Withheld(SAVE_BY_FORCE), record);
        }
        Ok(())
    }

    /// A failure is told, but must not end the game.
    pub fn keep(&mut self) -> Result<()> {
        self.save_in_own_file().or_else(|error| self.console.say(&format!("Not saved: {error:#}.")))
    }

    /// Another game takes the file over, unless this one has ended, has variations, or gives way to a practice.
    pub fn leave_own_file(&mut self, next: &Record) -> Result<()> {
        if self.has_lines_to_keep() || self.practice.is_some() {
            return self.stop_keeping();
        }
        self.own_file.iter_mut().for_each(|file| file.holds = next.clone());
        Ok(())
    }

    fn stop_keeping(&mut self) -> Result<()> {
        let Some(file) = self.own_file.take() else { return Ok(()) };
        self.console.say(&format!("{} keeps the last game. To keep this one, type save FILE.", shown(&file.path)))
    }

    /// `FILE`, perhaps with `tree` and `force` after it.
    pub fn save_as_asked(&mut self, mut argument: &str) -> Result<Next> {
        let (mut is_tree, mut is_forced) = (false, false);
        while let Some((rest, last)) = argument.rsplit_once(char::is_whitespace) {
            match last.to_ascii_lowercase().as_str() {
                "tree" if !is_tree => is_tree = true,
                "force" if !is_forced => is_forced = true,
                _ => break,
            }
            argument = rest.trim_end();
        }
        let path = Path::new(argument.trim_matches('"'));
        let saved = self.save(Target { path, force: Force::by(SAVE_BY_FORCE, is_forced) }, is_tree);
        self.tell(&match saved {
            Ok(()) => format!("Saved in {}.", shown(path)),
            Err(error) => format!("Not saved: {error:#}."),
        })
    }

    fn save(&mut self, target: Target, is_tree: bool) -> Result<()> {
        let (path, record) = (target.path, self.named(self.record(is_tree)));
        ensure!(path != "", "name a file, as in save game.jsonl");
        let save = if is_tree { games::save_tree } else { games::save };
        save(&record, self.saved.get(path).or(Some(&self.begun_as)), target)?;
        self.saved.insert(path.to_owned(), record);
        Ok(())
    }
}
