//! `sowflip review`: each move's value, the best move and the loss, in one game or many.

mod choice;
mod workers;

pub use workers::Crew;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::settings::Settings;
use super::{say, wrong_call};
use crate::engine::Variant;
use crate::record::{Entry, Format, Reader, Record};
use crate::search::SearchControl;
use crate::study::review::{Players, Review, Scope, print};
use crate::support::text::{counted, inert_json, quote};
use crate::tools::files::page::PageFile;
use crate::tools::files::{self, shown};
use crate::tools::pages;
use crate::tools::terminal::progress::note;
use choice::Places;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format, or a game's moves; - reads stdin
    #[arg(value_name = "FILE|MOVES", required = true)]
    games: Vec<PathBuf>,
    /// Which games of each file, counting from 1: N, A-B or all [default: 1]
    #[arg(long, value_name = "WHICH")]
    game: Option<Places>,
    /// The game with this id, which is the number that a match's messages and pages give
    #[arg(long, value_name = "N", conflicts_with = "game")]
    id: Option<u64>,
    /// Blame nobody for the first PLY moves [default: 8 in an XOT game, or else 0]
    #[arg(long, value_name = "PLY")]
    from: Option<usize>,
    /// The variant, where the file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Solve exactly from this many empty squares on, whatever the limits
    #[arg(long, value_name = "EMPTIES", default_value_t = Scope::default().exact_empties)]
    exact: u8,
    #[command(flatten)]
    settings: Settings,
    /// Write the review as JSON, a line for each game
    #[arg(long)]
    json: bool,
    /// Write only each player's totals over all the games
    #[arg(long)]
    totals: bool,
    /// Write the games with the review in them, as comments and variations: pgn, sgf, ogn or jsonl
    #[arg(long, visible_alias = "annotate", value_name = "FORMAT", value_parser = annotatable)]
    #[arg(conflicts_with_all = ["json", "totals"])]
    to: Option<Format>,
    #[command(flatten)]
    page: PageFile,
}

fn annotatable(name: &str) -> Result<Format> {
    let format = Format::named(name).ok().filter(|format| format.holds_variations());
    format.context("the formats with comments and variations are pgn, sgf, ogn and jsonl, and they go to stdout")
}

/// The reviews of one call.
struct Batch<'a> {
    arguments: &'a Arguments,
    crew: Crew<'a>,
    /// Then each game gets a heading, and one that fails does not end the others.
    has_many: bool,
    players: Players,
    reviewed: usize,
    failures: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let typed = choice::typed_text(&arguments.games);
    let has_many = typed.is_none() && (arguments.games.len() > 1 || matches!(arguments.game, Some(Places::Many(_))));
    if has_many && arguments.page.is_wanted() {
        return Err(wrong_call(anyhow!("a page holds one game; name one file, and choose with --game N")));
    }
    if let Some(text) = typed.as_ref().filter(|_| arguments.game.is_some() || arguments.id.is_some()) {
        bail!("there is no file {}, and --game and --id choose among the games of one", quote(text));
    }
    let crew = Crew::new(&arguments.settings)?;
    let mut batch = Batch { arguments, crew, has_many, players: Players::default(), reviewed: 0, failures: 0 };
    match typed {
        Some(text) => batch.review(choice::typed_game(&text, arguments.variant.into())?, None)?,
        None => arguments.games.iter().try_for_each(|path| batch.read(path))?,
    }
    batch.finish()
}

impl Batch<'_> {
    fn read(&mut self, path: &Path) -> Result<()> {
        // It would be read back as it is written, until the disk is full.
        ensure!(!files::is_stdout(path), "{} is both read and written; send the output to another file", shown(path));
        let mut file = match Reader::open(path, "game", self.arguments.variant.into()) {
            Ok(file) => file,
            Err(error) => return self.fail(error),
        };
        let (place, id) = (&self.arguments.game, self.arguments.id);
        let found = match (place, id) {
            (Some(Places::Many(range)), _) => return self.read_range(&mut file, range),
            (Some(Places::One(number)), _) => file.game(*number, note).map(|record| (*number, record)),
            (None, Some(id)) => choice::game_with_id(&mut file, id),
            (None, None) => file.game(1, note).map(|record| (1, record)),
        };
        let (number, record) = match found {
            Ok(found) => found,
            Err(error) => return self.fail(error),
        };
        let source = Source { place: if id.is_some() { file.name.clone() } else { file.place() }, ..Source::of(&file) };
        if let Some(id) = record.details.id.filter(|_| place.is_some()) {
            note(&format!("{}: game {number} of the file has id {id}; for a match's own numbers, use --id", file.name));
        } else if place.is_none() && id.is_none() && path.is_file() && file.any(|entry| matches!(entry, Entry::Game(_)))
        {
            let other = if record.details.id.is_some() { "--id N or --game N" } else { "--game N" };
            note(&format!("{}: this is its first game; {other} takes another, and --game all every one", file.name));
        }
        self.review(record, Some(Source { number, ..source }))
    }

    fn read_range(&mut self, file: &mut Reader, range: &RangeInclusive<usize>) -> Result<()> {
        while let Some(entry) = file.next() {
            let is_last = file.number >= *range.end() && !matches!(entry, Entry::Note(_));
            match entry {
                _ if (1..*range.start()).contains(&file.number) => {}
                Entry::Game(record) => self.review(record, Some(Source::of(file)))?,
                Entry::Note(text) => note(&text),
                Entry::Bad(error) => self.fail(error)?,
            }
            if is_last {
                return Ok(());
            }
        }
        let (name, games) = (&file.name, counted(file.number, "game"));
        if (1..*range.start()).contains(&file.number) {
            self.fail(anyhow!("{name} has no game {}, only {games}", range.start()))?;
        } else if *range.end() < usize::MAX {
            note(&format!("{name} has only {games}"));
        }
        Ok(())
    }

    fn fail(&mut self, error: anyhow::Error) -> Result<()> {
        if !self.has_many {
            return Err(error);
        }
        self.failures += 1;
        note(&format!("{error:#}"));
        Ok(())
    }

    fn review(&mut self, record: Record, source: Option<Source>) -> Result<()> {
        let Arguments { from, exact, to, page, games, .. } = self.arguments;
        page.check()?;
        let label = match &source {
            Some(Source { file, number, .. }) if games.len() > 1 => format!("game {number} of {file}"),
            source => format!("game {}", source.as_ref().map_or(1, |source| source.number)),
        };
        // A format that cannot hold the game says so before the work.
        let checked = to.iter().try_for_each(|format| format.write(&record, 0, &mut String::new()));
        let scope = Scope { from: *from, exact_empties: *exact };
        let review = match (
            checked.and_then(|()| self.crew.review(record, scope, &label, &SearchControl::default())),
            &source,
        ) {
            (Ok(review), _) => review,
            (Err(error), Some(Source { place, number, .. })) => {
                return self.fail(anyhow!("{place}: {error:#} (game {number})"));
            }
            (Err(error), None) => return Err(error),
        };
        // Neither output is lost because the other cannot be written.
        let saved = page.write(|| pages::of_review(&review));
        let said = self.write(&review, source.as_ref(), &label);
        self.players.add(&review, &label);
        self.reviewed += 1;
        saved.and(said)
    }

    fn write(&self, review: &Review, source: Option<&Source>, label: &str) -> Result<()> {
        if let Some(format) = self.arguments.to {
            let mut text = String::new();
            let record = review.annotated();
            format.write(&record, self.reviewed as u64, &mut text)?;
            let left_out = format.left_out(&record);
            if !left_out.is_empty() {
                note(&format!("{label}: left out what {} cannot hold: {}", format.name(), left_out.join(", ")));
            }
            say(text.strip_suffix('\n').unwrap_or(&text))
        } else if self.arguments.totals {
            Ok(())
        } else if self.arguments.json {
            let mut json = print::as_json(review);
            if let Some(source) = source.filter(|_| self.has_many) {
                (json["file"], json["game"]) = (source.file.as_str().into(), source.number.into());
            }
            say(&inert_json(json.to_string()))
        } else if self.has_many {
            say(&format!("== {label} ==\n{}\n", print::as_text(review)))
        } else {
            say(&print::as_text(review))
        }
    }

    fn finish(&self) -> Result<()> {
        let Arguments { json, totals, to, .. } = *self.arguments;
        let games = counted(self.reviewed, "game");
        if self.reviewed > 0 && totals && json {
            say(&inert_json(print::players_as_json(&self.players).to_string()))?;
        } else if self.reviewed > 0 && (totals || self.has_many && !json && to.is_none()) {
            say(&format!("== {games} ==\n{}", print::players_as_text(&self.players)))?;
        }
        ensure!(self.failures == 0, "reviewed {games}, with {}", counted(self.failures, "failure"));
        Ok(())
    }
}

/// Where a game was read.
struct Source {
    file: String,
    number: usize,
    /// As an error shows it.
    place: String,
}

impl Source {
    fn of(file: &Reader) -> Self {
        Self { file: file.name.clone(), number: file.number, place: file.place() }
    }
}
