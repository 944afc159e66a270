//! `sowflip review`: each move's value, the best move and the loss, in one game or many.

mod selection;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::inputs::{FilterArguments, FoundGame, GameOrigin, expand_folders};
use super::settings::Settings;
use super::{print_line, usage_error};
use crate::engine::{Engine, Variant};
use crate::record::{Chosen, Format, ReadItem, Reader, Record, Selection};
use crate::rules::Side;
use crate::search::SearchControl;
use crate::study::review::profile::Profiles;
use crate::study::review::{PlayerTotals, Review, Scope, print, summary};
use crate::support::text::{pluralise, quote, sanitise_json};
use crate::tools::files;
use crate::tools::files::page::PageFile;
use crate::tools::pages::{self, PlayersGame};
use crate::tools::terminal::progress::{note, with_progress_bar};
use selection::GameNumbers;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format, folders of them, or a game's moves; - reads stdin
    #[arg(value_name = "FILE|MOVES", required = true)]
    games: Vec<PathBuf>,
    /// Which games of each file, counting from 1: N, A-B or all [default: 1, or all with --player and the like]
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
    #[command(flatten)]
    filter: FilterArguments,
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
    has_many_files: bool,
    numbers: Option<GameNumbers>,
    selection: Selection<FoundGame>,
    players: PlayerTotals,
    /// These are kept only for the many games of one player.
    profiles: Profiles,
    page_games: Vec<PlayersGame>,
    /// The file and the number of each game that has been reviewed.
    labels: Vec<String>,
    failures: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let filter = arguments.filter.filter()?;
    let inline_text = selection::inline_text(&arguments.games);
    if let Some(text) = &inline_text
        && (arguments.game.is_some() || arguments.id.is_some() || filter.is_set())
    {
        bail!("there is no file {}, and --game, --id and the like choose among the games of one", quote(text));
    }
    let (paths, failures) = expand_folders(if inline_text.is_some() { &[] } else { &arguments.games });
    let takes_all = filter.is_set() && arguments.id.is_none();
    let numbers = arguments.game.clone().or(takes_all.then_some(GameNumbers::ALL));
    let has_many_files = paths.len() > 1;
    let has_many_games = has_many_files || matches!(numbers, Some(GameNumbers::Range(_)));
    if has_many_games && arguments.page.is_wanted() && !arguments.filter.has_player() {
        let advice = "name one file and choose with --game N, or add --player NAME";
        return Err(usage_error(anyhow!("a page holds one game, or one player's games; {advice}")));
    }
    let mut batch = Batch {
        arguments,
        engine: arguments.settings.engine_on_all_cores(Variant::standard())?,
        has_many_games,
        has_many_files,
        numbers,
        selection: Selection::new(filter),
        players: PlayerTotals::default(),
        profiles: Profiles::default(),
        page_games: Vec::new(),
        labels: Vec::new(),
        failures,
    };
    if let Some(text) = inline_text {
        batch.review_game(selection::parse_inline_game(&text, arguments.variant.into())?, None, [true; 2])?;
    }
    for path in &paths {
        batch.review_file(path)?;
    }
    // These come before the games that have waited, so that a user who meant somebody else need not wait for them.
    batch.selection.notices().iter().for_each(|text| note(text));
    while let Some(chosen) = batch.selection.next_waiting() {
        batch.review_chosen(chosen)?;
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
        let found = match (self.numbers.clone(), self.arguments.id) {
            (Some(GameNumbers::Range(range)), _) => return self.review_range(&mut file, &range),
            (Some(GameNumbers::One(number)), _) => file.game(number, note).map(|record| (number, record)),
            (None, Some(id)) => selection::game_with_id(&mut file, id),
            (None, None) => file.game(1, note).map(|record| (1, record)),
        };
        let (number, record) = match found {
            Ok(found) => found,
            Err(error) => return self.fail(error),
        };
        // A search for an id reads to the end of the file, so the reader's line is no longer the game's.
        let place = if self.arguments.id.is_some() { file.name.clone() } else { file.place() };
        let origin = GameOrigin { file: file.name.as_str().into(), number, place };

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
        self.offer((record, origin))
    }

    /// Reviews a game if it passes the filter, now or at the end.
    fn offer(&mut self, found: FoundGame) -> Result<()> {
        self.selection.offer(found, |found| &found.0.details).map_or(Ok(()), |chosen| self.review_chosen(chosen))
    }

    fn review_chosen(&mut self, Chosen { game: (record, origin), is_player }: Chosen<FoundGame>) -> Result<()> {
        self.review_game(record, Some(origin), is_player)
    }

    fn review_range(&mut self, file: &mut Reader, range: &RangeInclusive<usize>) -> Result<()> {
        // An entry with the number 0 concerns the whole file, so it is never skipped.
        let skipped_numbers = 1..*range.start();
        while let Some(entry) = file.next() {
            let is_last = file.number >= *range.end() && !matches!(entry, ReadItem::Notice(_));
            if !skipped_numbers.contains(&file.number) {
                match entry {
                    ReadItem::Game(record) => self.offer((record, GameOrigin::of_last_game(file)))?,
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
    fn review_game(&mut self, record: Record, origin: Option<GameOrigin>, is_player: [bool; 2]) -> Result<()> {
        let page = &self.arguments.page;
        page.check()?;
        let label = match &origin {
            Some(origin) if self.has_many_files => format!("game {} of {}", origin.number, origin.file),
            Some(origin) => format!("game {}", origin.number),
            None => "game 1".to_owned(),
        };
        let review = match (self.analyse(record, &label), &origin) {
            (Ok(review), _) => review,
            (Err(error), Some(GameOrigin { place, number, .. })) => {
                return self.fail(anyhow!("{place}: {error:#} (game {number})"));
            }
            (Err(error), None) => return Err(error),
        };
        // Both outputs are tried, so that a failure in one does not lose the other.
        let page_result = if self.has_many_games { Ok(()) } else { page.write(|| pages::review_page(&review)) };
        let print_result = self.print(&review, origin.as_ref(), &label);
        self.players.add(&review, &label);
        if self.has_many_games && self.arguments.filter.has_player() {
            for side in Side::BOTH.into_iter().filter(|side| is_player[side.index()]) {
                self.profiles.add(&review, side, self.labels.len() + 1);
            }
            self.page_games.extend(page.is_wanted().then(|| PlayersGame::of(&review, is_player)));
        }
        self.labels.push(label);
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
            format.write(&record, self.labels.len() as u64, &mut text)?;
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
                json["file"] = (*origin.file).into();
                json["game"] = origin.number.into();
            }
            print_line(&sanitise_json(json.to_string()))
        } else if self.has_many_games {
            print_line(&format!("== {label} ==\n{}\n", print::as_text(review)))
        } else {
            print_line(&print::as_text(review))
        }
    }

    /// Writes the player's page and the totals, and fails if any game could not be reviewed.
    fn finish(mut self) -> Result<()> {
        let page_games = std::mem::take(&mut self.page_games);
        if !page_games.is_empty() {
            self.arguments.page.write(|| pages::player_page(&self.profiles, page_games))?;
        }
        let games = pluralise(self.labels.len(), "game");
        if !self.labels.is_empty() {
            self.print_totals(&games)?;
        }
        ensure!(self.failures == 0, "reviewed {games}, with {}", pluralise(self.failures, "failure"));
        ensure!(!self.labels.is_empty(), "there are no games to review");
        Ok(())
    }

    fn print_totals(&self, games: &str) -> Result<()> {
        let Arguments { json, totals, to, .. } = *self.arguments;
        let profiles = self.profiles.0.iter();
        if totals && json {
            let mut json = print::players_as_json(&self.players);
            if profiles.len() > 0 {
                json["profiles"] = profiles.map(|profile| summary::as_json(profile, &self.labels)).collect();
            }
            print_line(&sanitise_json(json.to_string()))?;
        } else if totals || self.has_many_games && !json && to.is_none() {
            print_line(&format!("== {games} ==\n{}", print::players_as_text(&self.players)))?;
            for profile in profiles {
                print_line(&format!("\n{}", summary::as_text(profile, &self.labels)))?;
            }
        }
        Ok(())
    }
}
