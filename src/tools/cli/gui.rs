//! `sowflip gui`: a board in the browser.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::say;
use super::settings::Settings;
use crate::engine::Variant;
use crate::record::{Assumed, Entry, Reader};
use crate::tools::files::shown;
use crate::tools::gui::{Offered, Server};
use crate::tools::terminal::progress::note;

/// As much as an engine's collection takes.
const LARGEST_FILE: u64 = 256 << 20;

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
    new_engine()?;
    let server = Server::listen(port, file.as_deref().map(offer).transpose()?, new_engine)?;
    let address = server.address();
    say(&address)?;
    note("The board is at that address until you press Ctrl-C.");
    // A browser for the terminal would keep this thread until it ends.
    if !no_open {
        std::thread::spawn(move || {
            if let Err(error) = open::that(&address) {
                note(&format!("cannot open a browser ({error}); open the address yourself"));
            }
        });
    }
    server.run()
}

fn offer(path: &Path) -> Result<Offered> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", shown(path)))?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "{} has more than {} MiB", shown(path), LARGEST_FILE >> 20);
    // One sound game will do. Without any, the first one's fault says why.
    let games = || Reader::open_file(path, Assumed::Preferred(Variant::standard()));
    if path.is_file() && !games()?.any(|entry| matches!(entry, Entry::Game(_))) {
        games()?.game(1, |_| {})?;
    }
    Ok(Offered { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes: bytes.into() })
}
