//! `save`, and the file that `--save` keeps the game in.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::session::{Next, PlaySession};
use crate::engine::FULL_STRENGTH;
use crate::record::{Extent, Format, NOBODY, Record};
use crate::rules::Side;
use crate::tools::files::games::{self, SAVE_BY_FORCE};
use crate::tools::files::{Force, Target, shown};

/// A saved game's names tell who sat where, and at which level, in any format that has names.
pub const PERSON: &str = "Person";

/// The file of `--save`.
pub struct Autosave {
    path: PathBuf,
    /// What the file may hold, until the game has first been saved in it.
    force: Force,
    /// What was last said about saving, which is not said again after every move.
    last_remark: Option<String>,
}

impl PlaySession<'_> {
    /// Says who plays from now on. A player whom the file names keeps that name.
    pub fn seat(&mut self, engine_side: Option<Side>) {
        let level = if self.practice.is_some() { FULL_STRENGTH } else { self.engine.options().level };
        let is_open = !self.record.is_finished();
        let rename = |record: &mut Record, old: &str, new: &str| {
            let players = record.details.players.iter_mut();
            players.filter(|name| is_open && *name == old).for_each(|name| new.clone_into(name));
        };
        rename(&mut self.record, PERSON, NOBODY);
        self.record.seat(Side::BOTH.map(|side| (Some(side) == engine_side).then_some(level)));
        rename(&mut self.record, NOBODY, PERSON);
    }

    /// Finds out before the game whether it can be kept in a file, and at no cost to what that holds.
    pub fn begin_autosave(&mut self, path: &Path) -> Result<()> {
        let force = Force::by_flag(self.arguments.force);
        games::check_save(&self.record, Target { path, force }, Extent::AsMuchAsFits)?;
        self.autosave = Some(Autosave { path: path.to_owned(), force, last_remark: None });
        // A file that has this game already stays as it is until something happens.
        if games::is_own(&self.record, path) && !self.arguments.force {
            return Ok(());
        }
        let remark = self.write_autosave()?;
        self.remark_once(remark)
    }

    /// Gives what there is to say about it.
    fn write_autosave(&mut self) -> Result<Option<String>> {
        let Some(Autosave { path, force, .. }) = &mut self.autosave else { return Ok(None) };
        // A transcript has to wait for the first move.
        if self.record.final_game().history().is_empty() && games::format_of(path)? == Format::Transcript {
            return Ok(None);
        }
        let left_out = games::save(&mut self.record, Target { path, force: *force }, Extent::AsMuchAsFits)?;
        *force = Force::Withheld(SAVE_BY_FORCE);
        Ok((!left_out.is_empty()).then(|| format!("Left out of {}: {}.", shown(path), left_out.join(", "))))
    }

    /// Brings the file of `--save` up to date. A failure is told, but must not end the game.
    pub fn keep(&mut self) -> Result<()> {
        match self.write_autosave() {
            Ok(remark) => self.remark_once(remark),
            Err(error) => self.console.say(&format!("Not saved: {error:#}.")),
        }
    }

    fn remark_once(&mut self, remark: Option<String>) -> Result<()> {
        let Some(autosave) = self.autosave.as_mut().filter(|autosave| autosave.last_remark != remark) else {
            return Ok(());
        };
        autosave.last_remark.clone_from(&remark);
        remark.map_or(Ok(()), |remark| self.console.say(&remark))
    }

    /// A new game has no file, and the old one's stays as it is.
    pub fn end_autosave(&mut self) -> Result<()> {
        let Some(Autosave { path, .. }) = self.autosave.take() else { return Ok(()) };
        self.console.say(&format!("{} keeps the last game. To keep this one, type save FILE.", shown(&path)))
    }

    /// `FILE`, perhaps with `tree` and `force` after it.
    pub fn save_as_asked(&mut self, mut argument: &str) -> Result<Next> {
        let (mut extent, mut is_forced) = (Extent::Line, false);
        while let Some((rest, last)) = argument.rsplit_once(char::is_whitespace) {
            match last.to_ascii_lowercase().as_str() {
                "tree" if extent == Extent::Line => extent = Extent::Tree,
                "force" if !is_forced => is_forced = true,
                _ => break,
            }
            argument = rest.trim_end();
        }
        let path = Path::new(argument.trim_matches('"'));
        let saved = self.save(Target { path, force: Force::by(SAVE_BY_FORCE, is_forced) }, extent);
        self.tell(&match saved {
            Ok(left_out) if left_out.is_empty() => format!("Saved in {}.", shown(path)),
            Ok(left_out) => format!("Saved in {}. Left out: {}.", shown(path), left_out.join(", ")),
            Err(error) => format!("Not saved: {error:#}."),
        })
    }

    fn save(&mut self, target: Target, extent: Extent) -> Result<Vec<String>> {
        ensure!(target.path != "", "name a file, as in save game.jsonl");
        let left_out = games::save(&mut self.record, target, extent)?;
        let autosaved = self.autosave.iter().map(|autosave| autosave.path.as_path());
        games::forget_other_files(&mut self.record, autosaved.chain([target.path]));
        Ok(left_out)
    }
}
