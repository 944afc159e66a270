//! Reading the games of the files and folders on a command line, and choosing among them.

use std::path::PathBuf;
use std::sync::Arc;
use std::vec;

use anyhow::Result;

use super::usage_error;
use crate::engine::Variant;
use crate::record::{Chosen, GameFilter, Name, Period, ReadItem, Reader, Record, Selection};
use crate::tools::files::games::game_files;
use crate::tools::terminal::progress::note;

/// The options that choose games, for every subcommand that reads many.
#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub struct FilterArguments {
    /// Only this player's games; a part of the name will do, in whole words
    #[arg(long, value_name = "NAME")]
    player: Option<Name>,
    /// Only the games of events that have these words in their names
    #[arg(long, value_name = "NAME")]
    event: Option<Name>,
    /// Only games from this day, month or year on, such as 2024-05-31
    #[arg(long, value_name = "DATE")]
    since: Option<Period>,
    /// Only games up to the end of this day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<Period>,
}

impl FilterArguments {
    pub fn has_player(&self) -> bool {
        self.player.is_some()
    }

    pub fn filter(&self) -> Result<GameFilter> {
        let (player, event) = (self.player.clone(), self.event.clone());
        let filter = GameFilter { player, event, since: self.since, until: self.until };
        filter.check().map_err(usage_error)?;
        Ok(filter)
    }
}

/// Where a game was read from.
#[derive(Clone)]
pub struct GameOrigin {
    pub file: Arc<str>,
    /// The game's number in the file, from 1.
    pub number: usize,
    /// The start of a message about the game: the file's name, usually with a line number.
    pub place: String,
}

impl GameOrigin {
    /// The origin of the game that `file` has just read.
    pub fn of_last_game(file: &Reader) -> Self {
        Self { file: file.name.as_str().into(), number: file.number, place: file.place() }
    }
}

pub type FoundGame = (Record, GameOrigin);

/// The games of some files and folders, in order. A file or a game that cannot be read is reported and skipped.
pub struct GameFiles {
    paths: vec::IntoIter<PathBuf>,
    variant: Option<&'static Variant>,
    /// What messages call an entry of a file.
    noun: &'static str,
    file: Option<Reader<'static>>,
    /// It is dropped once it has given its last game.
    selection: Option<Selection<FoundGame>>,
    pub has_many_files: bool,
    /// The variant of the first game that was read, chosen or not.
    pub first_variant: Option<&'static Variant>,
    /// The number of files and games that have been skipped.
    pub failures: usize,
}

impl GameFiles {
    pub fn new(paths: &[PathBuf], variant: Option<&'static Variant>, filter: GameFilter) -> Self {
        let (paths, failures) = expand_folders(paths);
        Self {
            has_many_files: paths.len() > 1,
            paths: paths.into_iter(),
            variant,
            noun: "game",
            file: None,
            selection: Some(Selection::new(filter)),
            first_variant: None,
            failures,
        }
    }

    /// For files whose entries are called positions.
    pub fn of_positions(paths: &[PathBuf], variant: Option<&'static Variant>) -> Self {
        Self { noun: "position", ..Self::new(paths, variant, GameFilter::default()) }
    }

    /// The next game, with the sides that the wanted player had.
    pub fn next_chosen(&mut self) -> Option<Chosen<FoundGame>> {
        while let Some(found) = self.read() {
            self.first_variant.get_or_insert(found.0.variant());
            if let Some(chosen) = self.selection.as_mut()?.offer(found, |found| &found.0.details) {
                return Some(chosen);
            }
        }
        let chosen = self.selection.as_mut()?.next_waiting();
        if chosen.is_none() {
            self.selection.take()?.notices().iter().for_each(|text| note(text));
        }
        chosen
    }

    fn read(&mut self) -> Option<FoundGame> {
        loop {
            match self.file.as_mut().and_then(Reader::next) {
                Some(ReadItem::Game(record)) => return Some((record, GameOrigin::of_last_game(self.file.as_ref()?))),
                Some(ReadItem::Notice(text)) => note(&text),
                Some(ReadItem::Error(error)) => self.fail(&error),
                None => {
                    let opened = Reader::open(&self.paths.next()?, self.noun, self.variant.into());
                    self.file = opened.inspect_err(|error| self.fail(error)).ok();
                }
            }
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.failures += 1;
        note(&format!("{error:#}"));
    }
}

impl Iterator for GameFiles {
    type Item = FoundGame;

    fn next(&mut self) -> Option<FoundGame> {
        self.next_chosen().map(|chosen| chosen.game)
    }
}

/// Puts each folder's game files in its place. A folder that gives none is reported, and counted in the second result.
pub fn expand_folders(paths: &[PathBuf]) -> (Vec<PathBuf>, usize) {
    let (mut files, mut failures) = (Vec::new(), 0);
    for path in paths {
        match game_files(path) {
            Ok(found) => files.extend(found),
            Err(error) => {
                failures += 1;
                note(&format!("{error:#}"));
            }
        }
    }
    (files, failures)
}
