//! `sowflip review`: each move's value, the best move and the loss.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::say;
use super::settings::Settings;
use crate::app::files::page::PageFile;
use crate::app::machine;
use crate::app::pages;
use crate::app::terminal::progress::{self, note};
use crate::engine::Variant;
use crate::record::{Entry, Reader};
use crate::study::review::{Review, print};
use crate::support::text::inert_json;

/// The most that the option `threads` takes.
const MOST_THREADS: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format; - reads stdin
    file: PathBuf,
    /// Which game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The variant, where the file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Solve exactly from this many empty squares on, whatever the limits
    #[arg(long, value_name = "EMPTIES", default_value = "20")]
    exact: u8,
    #[command(flatten)]
    settings: Settings,
    /// Write the review as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    page: PageFile,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let engine = || {
        let mut engine = machine::engine(Variant::standard())?;
        engine.set_option("threads", &cores.to_string())?;
        arguments.settings.apply(&mut engine).map(|()| engine)
    };
    let threads = engine()?.options().threads as usize;

    let mut file = Reader::open(&arguments.file, "game", arguments.variant.into())?;
    let record = file.game(arguments.game.map_or(1, usize::from), note)?;
    let moves = record.game.turns().len();
    ensure!(moves > 0, "{}: this is a position, with no moves to review", file.place());
    if arguments.game.is_none() && arguments.file.is_file() && file.any(|entry| matches!(entry, Entry::Game(_))) {
        note(&format!("{}: this is its first game; --game N takes another", file.name));
    }
    arguments.page.check()?;

    let bar = progress::bar(moves as u64);
    let review = Review::of(record, arguments.exact, threads, engine, || bar.inc(1));
    bar.finish_and_clear();
    let review = review?;
    // Neither output is lost because the other cannot be written.
    let saved = arguments.page.write(|| pages::of_review(&review));
    let said =
        say(&if arguments.json { inert_json(print::as_json(&review).to_string()) } else { print::as_text(&review) });
    saved.and(said)
}
