//! What a conversation asks of the program around it: files, and a person to keep informed.

use anyhow::{Result, bail};

use crate::engine::{OnIteration, Variant};
use crate::record::{Extent, Record};
use crate::search::SearchControl;
use crate::study::review::Progress;

/// The defaults are for a program that has neither.
pub trait Frontend: Send {
    /// Game `number` of a file. It is taken to be of the `likely` variant, wherever that fits.
    fn load(&self, _file: &str, _number: usize, _likely: &'static Variant, _notes: &mut Vec<String>) -> Result<Record> {
        bail!("this engine reads no files")
    }

    /// Gives what the file's format has left out.
    fn save(&self, _record: &mut Record, _file: &str, _extent: Extent, _force: bool) -> Result<Vec<String>> {
        bail!("this engine writes no files")
    }

    /// Runs `search`, and may show what it reports.
    fn watch(&self, _variant: &Variant, _control: &SearchControl, search: Search) {
        search(&mut |_| {});
    }

    /// Runs `work`, and may show how far it is.
    fn count(&self, work: Counted) {
        work(&mut |_, _| {});
    }

    /// Something that a person should know, and that no reply has room for.
    fn note(&self, text: &str) {
        log::info!("{text}");
    }
}

pub type Counted<'a> = Box<dyn FnOnce(Progress) + 'a>;
pub type Search<'a> = Box<dyn FnOnce(OnIteration) + 'a>;

pub struct Headless;

impl Frontend for Headless {}
