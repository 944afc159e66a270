//! The option `--save FILE`, which saves the game after every move.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::record::{Extent, Format, Record};
use crate::tools::files::games::{self, FORCE_SAVE_HINT};
use crate::tools::files::{Force, OutputPath, display_path};
use crate::tools::terminal::console::Console;

pub struct Autosave {
    pub path: PathBuf,
    /// `--force` applies only to the first save. After that, the file is protected like any game's own file.
    force: Force,
    /// The last notice about what the format leaves out, so that it is not repeated after every move.
    last_notice: Option<String>,
}

impl Autosave {
    /// Makes the first save, so that a file that cannot be written is reported before the game begins.
    pub fn start(path: &Path, is_forced: bool, record: &mut Record, console: &mut Console) -> Result<Self> {
        let force = Force::from_flag(is_forced);
        games::check_save(record, OutputPath { path, force }, Extent::AsMuchAsFits)?;
        let mut autosave = Self { path: path.to_owned(), force, last_notice: None };
        // The file that the game was resumed from stays untouched until the game changes.
        if is_forced || !games::is_own_file(record, path) {
            let left_out = autosave.write(record)?;
            autosave.report_left_out(&left_out, console)?;
        }
        Ok(autosave)
    }

    /// Brings the file up to date. A failure to save is reported, but does not end the game.
    pub fn update(&mut self, record: &mut Record, console: &mut Console) -> Result<()> {
        match self.write(record) {
            Ok(left_out) => self.report_left_out(&left_out, console),
            Err(error) => console.print_line(&format!("Not saved: {error:#}.")),
        }
    }

    /// Saves the game, and lists what the format had to leave out.
    fn write(&mut self, record: &mut Record) -> Result<Vec<String>> {
        // A transcript without moves would be an empty file, which could not be read back.
        if record.final_game().history().is_empty() && games::format_of(&self.path)? == Format::Transcript {
            return Ok(Vec::new());
        }
        let left_out = games::save(record, OutputPath { path: &self.path, force: self.force }, Extent::AsMuchAsFits)?;
        self.force = Force::Off(FORCE_SAVE_HINT);
        Ok(left_out)
    }

    fn report_left_out(&mut self, left_out: &[String], console: &mut Console) -> Result<()> {
        if left_out.is_empty() {
            self.last_notice = None;
            return Ok(());
        }
        let notice = format!("Left out of {}: {}.", display_path(&self.path), left_out.join(", "));
        if self.last_notice.as_ref() != Some(&notice) {
            console.print_line(&notice)?;
            self.last_notice = Some(notice);
        }
        Ok(())
    }
}
