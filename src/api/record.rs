//! Reading and writing games.

use std::io::Read;
use std::str::FromStr;
use std::{fmt, iter};

use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Variant};
use crate::record::text::Input;
use crate::record::{self, Format, GameFilter, ROOT, ReadItem, Reader, Selection, UNKNOWN_NAME, VariantHint};
use crate::rules::Side;

/// A game with what its file says about it. What has no method here is still kept for writing.
#[derive(Clone)]
pub struct Record(pub(super) record::Record);

impl Record {
    /// A record that names nobody.
    pub fn new(game: Game) -> Self {
        Self(record::Record::from_game(game.0))
    }

    /// The game, at the end of its main line.
    pub fn game(&self) -> Game {
        Game(self.0.final_game().into_owned())
    }

    /// Who played a side, if the record says.
    pub fn player(&self, side: Side) -> Option<&str> {
        Some(self.0.details.players[side.index()].as_str()).filter(|&name| name != UNKNOWN_NAME)
    }

    /// Says who played a side.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.0.details.players[side.index()] = name.to_owned();
    }

    /// The tournament or match, if the record says.
    pub fn event(&self) -> Option<&str> {
        self.0.details.event.as_deref()
    }

    /// Says which tournament or match the game belongs to.
    pub fn set_event(&mut self, event: Option<&str>) {
        self.0.details.event = event.map(str::to_owned);
    }

    /// When it was played, if the record says.
    pub fn date(&self) -> Option<&str> {
        self.0.details.date.as_deref()
    }

    /// Says when it was played, such as `2024-05-31`.
    pub fn set_date(&mut self, date: Option<&str>) {
        self.0.details.date = date.map(str::to_owned);
    }

    /// The winner, with `None` for a draw, and the reason, such as `no-moves` or `resign`. An unfinished game has none.
    pub fn result(&self) -> Option<(Option<Side>, &str)> {
        self.0.result()
    }

    /// The comments on the main line, each with the number of moves before it.
    pub fn comments(&self) -> Vec<(usize, String)> {
        self.0.comments_from(ROOT)
    }

    /// The name and the value of each tag that [`Record::tag`] finds, in the order of the file.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.details.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The value of a tag or a property of the game that has no method here, such as PGN's `BlackElo` or SGF's `GC`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.0.details.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| tag.value.as_str())
    }

    /// What [`Record::write`] leaves out because the format cannot hold it, in words such as `variations`.
    pub fn left_out(&self, format: Format) -> Vec<String> {
        format.left_out(&self.0)
    }

    /// The record as text, with its last line's ending. Such texts can be joined into one file.
    pub fn write(&self, format: Format) -> Result<String, Error> {
        let mut text = String::new();
        format.write(&self.0, 0, &mut text).with_kind(ErrorKind::Record)?;
        Ok(text)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Record").field(&self.game()).field(&self.0.details.players).finish()
    }
}

impl FromStr for Format {
    type Err = Error;

    /// Reads a name such as `pgn`.
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).with_kind(ErrorKind::Record)
    }
}

/// Which games [`Records::matching`] keeps, by the rules of the program's options of the same names.
#[derive(Clone, Debug, Default)]
pub struct Filter(GameFilter);

impl Filter {
    /// Every game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only this player's games. A part of the name will do, unless it is another player's whole name.
    pub fn player(self, name: &str) -> Result<Self, Error> {
        self.with(name, |filter| &mut filter.player)
    }

    /// Only the games of events that have these words in their names.
    pub fn event(self, name: &str) -> Result<Self, Error> {
        self.with(name, |filter| &mut filter.event)
    }

    /// Only games from this day, month or year on, such as `2024-05-31`.
    pub fn since(self, date: &str) -> Result<Self, Error> {
        self.with(date, |filter| &mut filter.since)
    }

    /// Only games up to the end of this day, month or year.
    pub fn until(self, date: &str) -> Result<Self, Error> {
        self.with(date, |filter| &mut filter.until)
    }

    fn with<T>(mut self, text: &str, field: fn(&mut GameFilter) -> &mut Option<T>) -> Result<Self, Error>
    where
        T: FromStr<Err = anyhow::Error>,
    {
        *field(&mut self.0) = Some(text.parse().with_kind(ErrorKind::Filter)?);
        self.0.check().with_kind(ErrorKind::Filter)?;
        Ok(self)
    }
}

/// The games in some bytes, one at a time, in any format and encoding of `docs/records.md`.
///
/// A damaged game is an error that names its line, and the games after it still come.
pub struct Records<'a> {
    reader: Result<Reader<'a>, Option<Error>>,
    /// The files of a folder that are still to be read.
    later_files: Box<dyn Iterator<Item = Result<Reader<'static>, Error>>>,
    /// It is dropped once it has given its last game.
    selection: Option<Selection<record::Record>>,
    notices: Vec<String>,
}

impl<'a> Records<'a> {
    /// A game that does not name its variant gets the first one that it fits.
    pub fn new(source: impl Read + 'a) -> Self {
        Self::assuming(source, VariantHint::Nothing)
    }

    /// A game that does not name its variant gets this one.
    pub fn of_variant(source: impl Read + 'a, variant: Variant) -> Self {
        Self::assuming(source, VariantHint::Given(variant.0))
    }

    fn assuming(source: impl Read + 'a, assumed: VariantHint) -> Self {
        let reader = Input::new("input".to_owned(), source).and_then(|input| Reader::new(input, "game", assumed));
        Self::of_readers(reader.with_kind(ErrorKind::Record), iter::empty())
    }

    pub(crate) fn of_readers(
        first: Result<Reader<'a>, Error>,
        later: impl Iterator<Item = Result<Reader<'static>, Error>> + 'static,
    ) -> Self {
        let selection = Some(Selection::new(GameFilter::default()));
        Self { reader: first.map_err(Some), later_files: Box::new(later), selection, notices: Vec::new() }
    }

    /// Keeps only the games that pass a filter. Those that match a player's name only in part come at the end of the
    /// reading, when it is known that nobody has just that name.
    #[must_use]
    pub fn matching(self, filter: Filter) -> Self {
        Self { selection: Some(Selection::new(filter.0)), ..self }
    }

    fn note(&mut self, text: String) {
        log::info!("{text}");
        self.notices.push(text);
    }

    /// The next game of any file, chosen or not.
    fn read(&mut self) -> Option<Result<record::Record, Error>> {
        loop {
            match self.reader.as_mut().map(Reader::next).map_err(Option::take) {
                Ok(Some(ReadItem::Game(record))) => return Some(Ok(record)),
                Ok(Some(ReadItem::Error(error))) => return Some(Err(ErrorKind::Record.into_error(error))),
                Ok(Some(ReadItem::Notice(text))) => self.note(text),
                Err(Some(failure)) => return Some(Err(failure)),
                Ok(None) | Err(None) => self.reader = self.later_files.next()?.map_err(Some),
            }
        }
    }

    /// What was skipped or assumed during the last call of `next`, such as the moves after an illegal one.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.notices.clear();
        while let Some(read) = self.read() {
            let selection = self.selection.as_mut()?;
            let chosen = read.map(|record| selection.offer(record, |record| &record.details));
            if let Some(chosen) = chosen.transpose() {
                return Some(chosen.map(|chosen| Record(chosen.game)));
            }
        }
        let chosen = self.selection.as_mut()?.next_waiting();
        if chosen.is_none() {
            self.selection.take()?.notices().into_iter().for_each(|text| self.note(text));
        }
        chosen.map(|chosen| Ok(Record(chosen.game)))
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Records").finish_non_exhaustive()
    }
}
