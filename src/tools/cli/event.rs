//! `sowflip event`: a round robin and a final, for engines, humans and results that are entered by hand.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::print_line;
use crate::tools::arena::engines::process;
use crate::tools::arena::event::{self, EventFile, print};
use crate::tools::arena::interrupt;
use crate::tools::terminal::console::Console;
use crate::tools::terminal::progress::note;

/// After an interrupt, the event gets this long to stop by itself.
const EXIT_DELAY: Duration = Duration::from_secs(1);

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
    interrupt::set_handler(move || {
        process::kill_all();
        if may_prompt {
            // A human's prompt cannot be cancelled, so the process must exit. Every move is saved, so nothing is lost.
            std::thread::sleep(EXIT_DELAY);
            note("error: interrupted");
            std::process::exit(1);
        }
    })?;
    let state = event::run(&file, &folder, console.transpose()?)?;
    print_line(&print::as_text_or_json(&file, &state, arguments.json))?;
    ensure!(!interrupt::is_requested(), "interrupted");
    Ok(())
}
