//! `sowflip review`: each move's value, the best move and the loss.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::say;
use super::settings::Settings;
use crate::app::files::page::PageFile;
use crate::app::machine;
use crate::app::pages;
use crate::app::terminal::progress::{self, note};
use crate::engine::Variant;
use crate::record::{Entry, Reader, Record};
use crate::study::review::{Review, print};
use crate::support::text::inert_json;

/// The most that the option `threads` takes.
const MOST_THREADS: usize = 256;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file in any format; - reads stdin
    file: PathBuf,
    /// Which game of the file, counting from 1 [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The game with this id, which is the number that a match's messages and pages give
    #[arg(long, value_name = "N", conflicts_with = "game")]
    id: Option<u64>,
    /// The variant, where the file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Solve exactly from this many empty squares on, whatever the limits
    #[arg(long, value_name = "EMPTIES", default_value = "22")]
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
    let record = match arguments.id {
        Some(id) => game_with_id(&mut file, id)?,
        None => game_by_place(&mut file, arguments)?,
    };
    let moves = record.game.turns().len();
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

fn game_by_place(file: &mut Reader, arguments: &Arguments) -> Result<Record> {
    let record = file.game(arguments.game.map_or(1, usize::from), note)?;
    check_has_moves(&record, file)?;
    if let Some((number, id)) = arguments.game.zip(record.details.id) {
        note(&format!("{}: game {number} of the file has id {id}; for a match's own numbers, use --id", file.name));
    } else if arguments.game.is_none() && arguments.file.is_file() && file.any(|entry| matches!(entry, Entry::Game(_)))
    {
        let other = if record.details.id.is_some() { "--id N or --game N" } else { "--game N" };
        note(&format!("{}: this is its first game; {other} takes another", file.name));
    }
    Ok(record)
}

fn game_with_id(file: &mut Reader, id: u64) -> Result<Record> {
    let (mut found, mut unreadable, mut has_ids) = (None, None, false);
    while let Some(entry) = file.next() {
        match entry {
            Entry::Game(record) if record.details.id == Some(id) => {
                check_has_moves(&record, file)?;
                if let Some((first, _)) = found.replace((file.number, record)) {
                    bail!("{}: id {id} is there twice; choose --game {first} or --game {}", file.name, file.number);
                }
            }
            Entry::Game(record) => has_ids |= record.details.id.is_some(),
            Entry::Bad(error) => unreadable = unreadable.or(Some(error)),
            Entry::Note(_) => {}
        }
    }
    match (found, unreadable) {
        (Some((_, record)), _) => Ok(record),
        (None, Some(error)) => Err(error.context(format!("no game with id {id} could be read"))),
        (None, None) if has_ids => bail!("{} has no game with id {id}", file.name),
        (None, None) => bail!("the games of {} have no ids; --game N counts them from 1", file.name),
    }
}

fn check_has_moves(record: &Record, file: &Reader) -> Result<()> {
    ensure!(!record.game.turns().is_empty(), "{}: this is a position, with no moves to review", file.place());
    Ok(())
}
