//! `sowflip report`: the results of one match folder, or of several together.

use std::path::PathBuf;

use anyhow::Result;

use super::say;
use crate::arena::{merge, summary};
use crate::progress::note;

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders that `sowflip match --out` has written, such as a match's shards
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let merged = merge::merge(&arguments.folders)?;
    merged.notes.iter().for_each(|text| note(text));
    if !arguments.json {
        return say(&summary::as_text(&merged.tally));
    }
    let mut report = summary::as_json(&merged.tally);
    if merged.missing > 0 {
        report["missing"] = merged.missing.into();
    }
    say(&report.to_string())
}
