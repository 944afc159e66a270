//! `sowflip review`: each move's value, the best move and the loss, in one game or many.

mod selection;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::settings::Settings;
use super::{print_line, usage_error};
use crate::engine::{Engine, Variant};
use crate::record::{Format, ReadItem, Reader, Record};
use crate::search::SearchControl;
use crate::study::review::{PlayerTotals, Review, Scope, print};
use crate::support::text::{pluralise, quote, sanitise_json};
use crate::tools::files;
use crate::tools::files::page::PageFile;
use crate::tools::pages;
use crate::tools::terminal::progress::{note, with_progress_bar};
use selection::GameNumbers;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format, or a game's moves; - reads stdin
    #[arg(value_name = "FILE|MOVES", required = true)]
    games: Vec<PathBuf>,
    /// Which games of each file, counting from 1: N, A-B or all [default: 1]
    #[arg(long, value_name = "WHICH")]
    game: Option<GameNumbers>,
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
    #[arg(long, visible_alias = "annotate", value_name = "FORMAT", value_parser = parse_annotated_format)]
    #[arg(conflicts_with_all = ["json", "totals"])]
    to: Option<Format>,
    #[command(flatten)]
    page: PageFile,
}

fn parse_annotated_format(name: &str) -> Result<Format> {
    let format = Format::named(name).ok().filter(|format| format.holds_variations());
    format.context("the formats with comments and variations are pgn, sgf, ogn and jsonl, and they go to stdout")
}

/// All the reviews that one command makes, and their totals.
struct Batch<'a> {
    arguments: &'a Arguments,
    engine: Engine,
    /// With several games, each gets a heading, and a failure in one does not stop the others.
    has_many_games: bool,
    players: PlayerTotals,
    reviewed: usize,
    failures: usize,
}

/// Where a game was read from.
struct GameOrigin {
    file: String,
    /// The game's number in the file, from 1.
    number: usize,
    /// The start of an error message about the game: the file's name, usually with a line number.
    location: String,
}

impl GameOrigin {
    /// The origin of the game that `file` has just read.
    fn of_last_game(file: &Reader) -> Self {
        Self { file: file.name.clone(), number: file.number, location: file.place() }
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inline_text = selection::inline_text(&arguments.games);
    let wants_range = matches!(arguments.game, Some(GameNumbers::Range(_)));
    let has_many_games = inline_text.is_none() && (arguments.games.len() > 1 || wants_range);
    if has_many_games && arguments.page.is_wanted() {
        return Err(usage_error(anyhow!("a page holds one game; name one file, and choose with --game N")));
    }
    if let Some(text) = &inline_text
        && (arguments.game.is_some() || arguments.id.is_some())
    {
        bail!("there is no file {}, and --game and --id choose among the games of one", quote(text));
    }
    let engine = arguments.settings.engine_on_all_cores(Variant::standard())?;
    let mut batch =
        Batch { arguments, engine, has_many_games, players: PlayerTotals::default(), reviewed: 0, failures: 0 };
    if let Some(text) = inline_text {
        batch.review_game(selection::parse_inline_game(&text, arguments.variant.into())?, None)?;
    } else {
        for path in &arguments.games {
            batch.review_file(path)?;
        }
    }
    batch.finish()
}

impl Batch<'_> {
    fn review_file(&mut self, path: &Path) -> Result<()> {
        files::ensure_not_stdout(path)?;
        let mut file = match Reader::open(path, "game", self.arguments.variant.into()) {
            Ok(file) => file,
            Err(error) => return self.fail(error),
        };
        let found = match (&self.arguments.game, self.arguments.id) {
            (Some(GameNumbers::Range(range)), _) => return self.review_range(&mut file, range),
            (Some(GameNumbers::One(number)), _) => file.game(*number, note).map(|record| (*number, record)),
            (None, Some(id)) => selection::game_with_id(&mut file, id),
            (None, None) => file.game(1, note).map(|record| (1, record)),
        };
        let (number, record) = match found {
            Ok(found) => found,
            Err(error) => return self.fail(error),
        };
        // A search for an id reads to the end of the file, so the reader's line is no longer the game's.
        let location = if self.arguments.id.is_some() { file.name.clone() } else { file.place() };
        let origin = GameOrigin { file: file.name.clone(), number, location };

        let name = &origin.file;
        if self.arguments.game.is_some() {
            if let Some(id) = record.details.id {
                note(&format!("{name}: game {number} of the file has id {id}; for a match's own numbers, use --id"));
            }
        } else if self.arguments.id.is_none() && path.is_file() && file.any(|entry| matches!(entry, ReadItem::Game(_)))
        {
            let flags = if record.details.id.is_some() { "--id N or --game N" } else { "--game N" };
            note(&format!("{name}: this is its first game; {flags} takes another, and --game all every one"));
        }
        self.review_game(record, Some(origin))
    }

    fn review_range(&mut self, file: &mut Reader, range: &RangeInclusive<usize>) -> Result<()> {
        // An entry with the number 0 concerns the whole file, so it is never skipped.
        let skipped_numbers = 1..*range.start();
        while let Some(entry) = file.next() {
            let is_last = file.number >= *range.end() && !matches!(entry, ReadItem::Notice(_));
            if !skipped_numbers.contains(&file.number) {
                match entry {
                    ReadItem::Game(record) => self.review_game(record, Some(GameOrigin::of_last_game(file)))?,
                    ReadItem::Notice(text) => note(&text),
                    ReadItem::Error(error) => self.fail(error)?,
                }
            }
            if is_last {
                return Ok(());
            }
        }
        // The file has ended before the range.
        let games = pluralise(file.number, "game");
        if skipped_numbers.contains(&file.number) {
            self.fail(anyhow!("{} has no game {}, only {games}", file.name, range.start()))?;
        } else if *range.end() < usize::MAX {
            note(&format!("{} has only {games}", file.name));
        }
        Ok(())
    }

    /// With one game, an error ends the command. With several, it is reported and counted.
    fn fail(&mut self, error: anyhow::Error) -> Result<()> {
        if !self.has_many_games {
            return Err(error);
        }
        self.failures += 1;
        note(&format!("{error:#}"));
        Ok(())
    }

    /// `origin` is `None` for a game from the command line.
    fn review_game(&mut self, record: Record, origin: Option<GameOrigin>) -> Result<()> {
        let page = &self.arguments.page;
        page.check()?;
        let label = match &origin {
            Some(origin) if self.arguments.games.len() > 1 => format!("game {} of {}", origin.number, origin.file),
            Some(origin) => format!("game {}", origin.number),
            None => "game 1".to_owned(),
        };
        let review = match (self.analyse(record, &label), &origin) {
            (Ok(review), _) => review,
            (Err(error), Some(GameOrigin { location, number, .. })) => {
                return self.fail(anyhow!("{location}: {error:#} (game {number})"));
            }
            (Err(error), None) => return Err(error),
        };
        // Both outputs are tried, so that a failure in one does not lose the other.
        let page_result = page.write(|| pages::review_page(&review));
        let print_result = self.print(&review, origin.as_ref(), &label);
        self.players.add(&review, &label);
        self.reviewed += 1;
        page_result.and(print_result)
    }

    fn analyse(&mut self, record: Record, label: &str) -> Result<Review> {
        // A trial write finds out before the long analysis whether the format can hold this game.
        if let Some(format) = self.arguments.to {
            format.write(&record, 0, &mut String::new())?;
        }
        let scope = Scope { from: self.arguments.from, exact_empties: self.arguments.exact };
        let control = SearchControl::default();
        with_progress_bar(label, |progress| Review::of(record, scope, &mut self.engine, &control, progress))
    }

    fn print(&self, review: &Review, origin: Option<&GameOrigin>, label: &str) -> Result<()> {
        if let Some(format) = self.arguments.to {
            let mut text = String::new();
            let record = review.annotated();
            format.write(&record, self.reviewed as u64, &mut text)?;
            let left_out = format.left_out(&record);
            if !left_out.is_empty() {
                note(&format!("{label}: left out what {} cannot hold: {}", format.name(), left_out.join(", ")));
            }
            print_line(text.strip_suffix('\n').unwrap_or(&text))
        } else if self.arguments.totals {
            Ok(())
        } else if self.arguments.json {
            let mut json = print::as_json(review);
            if let Some(origin) = origin
                && self.has_many_games
            {
                json["file"] = origin.file.as_str().into();
                json["game"] = origin.number.into();
            }
            print_line(&sanitise_json(json.to_string()))
        } else if self.has_many_games {
            print_line(&format!("== {label} ==\n{}\n", print::as_text(review)))
        } else {
            print_line(&print::as_text(review))
        }
    }

    /// Prints the totals, and fails if any game could not be reviewed.
    fn finish(&self) -> Result<()> {
        let Arguments { json, totals, to, .. } = *self.arguments;
        let games = pluralise(self.reviewed, "game");
        let printed_many_as_text = self.has_many_games && !json && to.is_none();
        if self.reviewed > 0 && totals && json {
            print_line(&sanitise_json(print::players_as_json(&self.players).to_string()))?;
        } else if self.reviewed > 0 && (totals || printed_many_as_text) {
            print_line(&format!("== {games} ==\n{}", print::players_as_text(&self.players)))?;
        }
        ensure!(self.failures == 0, "reviewed {games}, with {}", pluralise(self.failures, "failure"));
        Ok(())
    }
}
