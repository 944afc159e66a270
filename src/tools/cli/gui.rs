//! `sowflip gui`: a board in the browser.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::print_line;
use super::settings::Settings;
use crate::engine::Variant;
use crate::record::{ReadItem, Reader, VariantHint};
use crate::tools::files::display_path;
use crate::tools::gui::{GameFile, Server};
use crate::tools::terminal::progress::note;

/// The same limit as for an engine's collection of games, into which the browser loads the file.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// Games to open, in any format
    file: Option<PathBuf>,
    /// The port on this machine; 0 for any that is free [default: 7648, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(Arguments { file, port, no_open, settings }: Arguments) -> Result<()> {
    let new_engine = move || settings.engine(Variant::standard());
    // This reports a wrong `--set` now, and not when the browser connects.
    new_engine()?;
    let games = file.as_deref().map(read_games_file).transpose()?;
    let server = Server::listen(port, games, new_engine)?;
    print_line(&server.address())?;
    note("The board is at that address until you press Ctrl-C.");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            if !no_open && let Err(error) = server.open_in_browser() {
                note(&format!("cannot open a browser ({error:#}); open the address yourself"));
            }
        });
        server.run()
    })
}

/// Reads the file that the browser is to open.
fn read_games_file(path: &Path) -> Result<GameFile> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", display_path(path)))?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{} has more than {} MiB", display_path(path), MAX_FILE_BYTES >> 20);
    // One readable game is enough. If there is none, reading the first game gives the error to report.
    let open_reader = || Reader::open_file(path, VariantHint::Preferred(Variant::standard()));
    if path.is_file() && !open_reader()?.any(|entry| matches!(entry, ReadItem::Game(_))) {
        open_reader()?.game(1, |_| {})?;
    }
    Ok(GameFile { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes: bytes.into() })
}
