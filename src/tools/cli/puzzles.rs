//! `sowflip puzzles`: a puzzle for each clear mistake in some games.

use std::io::{self, Write};
use std::iter;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::convert::format_parser;
use super::inputs::{FilterArguments, GameFiles};
use super::settings::Settings;
use super::{CANNOT_WRITE_STDOUT, usage_error};
use crate::engine::{Game, Variant};
use crate::record::{Chosen, Format, Record};
use crate::rules::Side;
use crate::search::SearchControl;
use crate::study::drill::puzzles::{self, Mistakes};
use crate::support::text::pluralise;
use crate::tools::terminal::progress::{RateCounter, note};
use crate::tools::{files, os};

#[derive(clap::Args)]
#[command(after_help = "To solve the puzzles, save them in a file, and run: sowflip play --drill FILE")]
pub struct Arguments {
    /// Games in any format, or folders of them; - reads stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write, on stdout
    #[arg(long, value_name = "FORMAT", default_value = "jsonl", ignore_case = true, value_parser = format_parser())]
    to: Format,
    /// Take only this side's mistakes: black or white, south or north
    #[arg(long, value_parser = parse_side)]
    side: Option<Side>,
    /// The variant, where a file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    filter: FilterArguments,
}

/// The games may be of any variant, and those with pits know the sides by both pairs of names.
fn parse_side(name: &str) -> Result<Side> {
    Variant::named("oware")?.side(name).ok().context("write black, white, south or north")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.to == Format::Transcript {
        return Err(usage_error(anyhow!("a transcript cannot hold a puzzle's position; write pgn, ogn or jsonl")));
    }
    for path in &arguments.files {
        files::ensure_not_stdout(path)?;
    }
    let mut engine = arguments.settings.engine_on_all_cores(arguments.variant.unwrap_or(Variant::standard()))?;
    os::exit_when_stdout_closes();

    let mut files = GameFiles::new(&arguments.files, arguments.variant, arguments.filter.filter()?);
    let (mut games, mut unwritable, mut written) = (0, 0, 0);
    let choices_of_next_game = || {
        let Chosen { game: (record, origin), is_player } = files.next_chosen()?;
        // A format that cannot hold the variant is noticed now, and not after the searches.
        if let Err(error) = arguments.to.write(&Record::from_game(Game::new(record.variant())), 0, &mut String::new()) {
            unwritable += 1;
            note(&format!("{}: {error:#} (game {})", origin.place, origin.number));
            return Some(None);
        }
        games += 1;
        let is_wanted = |side: Side| is_player[side.index()] && arguments.side.is_none_or(|only| only == side);
        Some(Some(puzzles::choices(&record, is_wanted)))
    };
    let mut counter = RateCounter::new("move");
    let choices = iter::from_fn(choices_of_next_game).flatten().flatten();
    puzzles::find(choices, Mistakes::WithOneSolution, &mut engine, &SearchControl::default(), |found| {
        counter.add_one();
        let Some(puzzle) = found else { return Ok(()) };
        let mut text = String::new();
        arguments.to.write(&puzzle, written as u64, &mut text)?;
        written += 1;
        io::stdout().write_all(text.as_bytes()).context(CANNOT_WRITE_STDOUT)
    })?;
    counter.finish();

    let summary = format!("{} from {}", pluralise(written, "puzzle"), pluralise(games, "game"));
    let failures = files.failures + unwritable;
    ensure!(failures == 0, "made {summary}, with {}", pluralise(failures, "failure"));
    ensure!(games > 0, "there are no games to make puzzles from");
    note(&summary);
    Ok(())
}
