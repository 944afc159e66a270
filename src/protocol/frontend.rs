//! What a session needs from the program around it: game files, and a way to inform a person.
//!
//! The engine has a `Host` for its own needs. That cannot serve here too, because the engine knows nothing of records.

use anyhow::{Result, bail};

use crate::engine::{OnIteration, Variant};
use crate::record::{Extent, Record};
use crate::search::SearchControl;
use crate::study::review::Progress;

/// The default methods are for a program that has no files and no terminal.
pub trait Frontend: Send {
    /// Loads game `number` of a file. A game that does not name its variant gets the `likely` one, if its moves fit.
    fn load(&self, _file: &str, _number: usize, _likely: &'static Variant, _notes: &mut Vec<String>) -> Result<Record> {
        bail!("this engine reads no files")
    }

    /// Saves a game, and gives the parts that the file's format has left out.
    fn save(&self, _record: &mut Record, _file: &str, _extent: Extent, _force: bool) -> Result<Vec<String>> {
        bail!("this engine writes no files")
    }

    /// Runs a search, and may show its iterations.
    fn show_search(&self, _variant: &Variant, _control: &SearchControl, job: SearchJob) {
        job(&mut |_| {});
    }

    /// Runs a long job, and may show a progress bar.
    fn show_progress(&self, job: ProgressJob) {
        job(&mut |_, _| {});
    }

    /// Tells a person something that has no place in a reply.
    fn note(&self, text: &str) {
        log::info!("{text}");
    }
}

pub type ProgressJob<'a> = Box<dyn FnOnce(Progress) + 'a>;
pub type SearchJob<'a> = Box<dyn FnOnce(OnIteration) + 'a>;

/// The frontend of a session that is embedded in another program.
pub struct NoFrontend;

impl Frontend for NoFrontend {}
