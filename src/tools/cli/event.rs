//! `sowflip event`: a pool and a final, for engines, people and results typed in.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::say;
use crate::tools::arena::engines::process;
use crate::tools::arena::event::{self, EventFile, print};
use crate::tools::arena::interruption;
use crate::tools::terminal::console::Console;
use crate::tools::terminal::progress::note;

const TIME_TO_LEAVE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// The players and any results, in TOML
    file: PathBuf,
    /// The folder for the games played here [default: the file's name, ending in .games]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the standing as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = arguments.out.clone().unwrap_or_else(|| arguments.file.with_extension("games"));
    let file = EventFile::read(&arguments.file, &folder)?;
    let console =
        std::io::stdin().is_terminal().then(if arguments.json { Console::on_stderr } else { Console::on_stdout });
    let may_prompt = console.is_some();
    interruption::heed(move || {
        process::kill_all();
        if may_prompt {
            // A person's prompt would wait for ever. Every move is saved, so nothing is lost.
            std::thread::sleep(TIME_TO_LEAVE);
            note("error: interrupted");
            std::process::exit(1);
        }
    })?;
    let standing = event::run(&file, &folder, console.transpose()?)?;
    say(&if arguments.json { print::as_json(&file, &standing).to_string() } else { print::as_text(&file, &standing) })?;
    ensure!(!interruption::has_come(), "interrupted");
    Ok(())
}
