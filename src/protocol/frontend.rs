//! What a conversation asks of the program around it: files, and a person to keep informed.

use anyhow::{Result, bail};

use crate::engine::{Report, Variant};
use crate::record::Record;
use crate::search::Control;

/// The defaults are for a program that has neither.
pub trait Frontend: Send {
    /// Game `number` of a file. It is taken to be of the `likely` variant, wherever that fits.
    fn load(&self, _file: &str, _number: usize, _likely: &'static Variant) -> Result<Record> {
        bail!("this engine reads no files")
    }

    /// `origin` is the game that this one went on from, as it was loaded.
    fn save(&self, _record: &Record, _origin: Option<&Record>, _file: &str, _force: bool) -> Result<()> {
        bail!("this engine writes no files")
    }

    /// Runs `search`, and may show what it reports.
    fn watch(&self, _variant: &Variant, _control: &Control, search: Search) -> Result<String> {
        search(&mut |_| {})
    }
}

pub type Search<'a> = Box<dyn FnOnce(Report) -> Result<String> + 'a>;

pub struct Headless;

impl Frontend for Headless {}
