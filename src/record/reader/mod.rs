//! Reads the games of any file one at a time. Each game may be in a different format.

mod free_text;

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Error, Result, anyhow, bail, ensure};
use encoding_rs::UTF_8;

use super::find::GameFinder;
use super::formats::{brackets, egaroucid, jsonl, pgn, quest, sgf, wthor};
use super::model::Record;
use super::notation::moves::Family;
use super::parsing::cursor::Cursor;
use super::parsing::error::{Notice, ReadError};
use super::parsing::parsed_game::VariantHint;
use super::parsing::text::{Input, TextFile, UNNAMED, located};
use crate::engine::Variant;
use crate::support::text::pluralise;

#[allow(clippy::large_enum_variant, reason = "nearly all are games")]
pub enum ReadItem {
    Game(Record),
    /// A message about something that was skipped or assumed.
    Notice(String),
    /// A game, or the rest of the file, could not be read.
    Error(Error),
}

enum OpenFile<'a> {
    Text(Box<Cursor<'a>>),
    Wthor(Box<wthor::Database<'a>>),
    Ended,
}

/// The kind of text that a game is in.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    /// A line that belongs to no format.
    FreeText,
    /// A grid of move numbers. Only the [`GameFinder`] can tell it from other free text.
    Grid,
    Json,
    /// PGN or OGN.
    Pgn,
    /// SGF or GGF.
    Sgf,
}

impl Syntax {
    /// The syntax of a game that begins with this line.
    fn of(line: &str) -> Self {
        if jsonl::begins(line) {
            Self::Json
        } else if brackets::begins(line) {
            Self::Sgf
        } else if pgn::begins(line) {
            Self::Pgn
        } else {
            Self::FreeText
        }
    }

    /// Where a formatted game begins in the middle of a line: after a label, a backtick, or a JSON list's punctuation.
    fn start_within(line: &str) -> Option<usize> {
        memchr::memchr3_iter(b'(', b'[', b'{', line.as_bytes()).take(4).find(|&index| {
            let (before, rest) = (line[..index].trim_end(), &line[index..]);
            let is_in_comment = before.contains(['#', '%']) || before.trim_start().starts_with("//");
            if index == 0 || is_in_comment {
                return false;
            }
            let follows_punctuation = !before.contains(char::is_alphanumeric);
            let follows_label = before.ends_with([':', ']']) && !before.contains('"');
            brackets::surely_begins(rest)
                || ((follows_punctuation || follows_label) && Self::of(rest) != Self::FreeText)
        })
    }
}

pub struct Reader<'a> {
    pub name: String,
    /// The number of the last game that was read, from 1. Unreadable games count too.
    pub number: usize,
    /// Whether anything but white space has been skipped, so that writing the games back to the file would lose it.
    /// This is always true for the formats that we do not write.
    pub has_skipped_text: bool,
    /// If a game's variant had to be guessed, the variants in which all such games are legal.
    pub possible_variants: Option<Vec<&'static Variant>>,
    source: OpenFile<'a>,
    hint: VariantHint,
    /// What messages call an item of the file: a game, a position or an opening.
    noun: &'static str,
    /// What has been read and not yet returned.
    ready: VecDeque<ReadItem>,
    /// The notices about the whole file that have been given, so that none is repeated.
    file_notices: Vec<String>,
    /// The first few lines of text that were skipped.
    titles: Vec<String>,
    last_syntax: Option<Syntax>,
    finder: GameFinder,
    /// The key of the last game's final position.
    last_key: Option<u64>,
    /// Whether the line just above was a game of a list.
    is_in_list: bool,
    /// Whether the rest of a broken game is being skipped, until a line surely begins a new one.
    is_recovering: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: Input<'a>, noun: &'static str, hint: VariantHint) -> Result<Self> {
        Self::with_names(input, noun, hint, |_| None::<io::Empty>)
    }

    /// Text that was typed or pasted.
    pub fn of_text(name: &str, text: &'a str, hint: VariantHint) -> Result<Self> {
        Self::new(Input::new(name.to_owned(), text.as_bytes())?, "game", hint)
    }

    /// WTHOR keeps its names in other files. `open_names` opens such a file, given its extension.
    pub fn with_names<R: Read>(
        input: Input<'a>,
        noun: &'static str,
        hint: VariantHint,
        open_names: impl Fn(&str) -> Option<R>,
    ) -> Result<Self> {
        let (name, mut ready) = (input.name.clone(), VecDeque::new());
        let is_packed = [&b"PK\x03\x04"[..], b"\x1f\x8b"].iter().any(|magic| input.head.starts_with(magic));
        ensure!(!is_packed, located(&name, "this is an archive or an office document; unpack it, or save it as text"));
        let source = if wthor::holds_names(&input.head) {
            ready.push_back(ReadItem::Notice(located(&name, "holds WTHOR's names, for a .wtb file beside it")));
            OpenFile::Ended
        } else if wthor::holds_games(&input.head) {
            OpenFile::Wthor(Box::new(wthor::Database::new(input, open_names)?))
        } else {
            OpenFile::Text(Box::new(Cursor::new(TextFile::new(input))))
        };

        Ok(Self {
            name,
            number: 0,
            has_skipped_text: false,
            possible_variants: None,
            source,
            hint,
            noun,
            ready,
            file_notices: Vec::new(),
            titles: Vec::new(),
            last_syntax: None,
            finder: GameFinder::default(),
            last_key: None,
            is_in_list: false,
            is_recovering: false,
        })
    }

    /// Reads on to game `number`, ignoring errors in earlier games. `note` gets the notices about that game and the
    /// file.
    pub fn game(&mut self, number: usize, mut note: impl FnMut(&str)) -> Result<Record> {
        let mut notes = Vec::new();
        while let Some(entry) = self.next() {
            match entry {
                ReadItem::Notice(text) => notes.push(text),
                ReadItem::Game(record) if self.number == number => {
                    notes.iter().for_each(|text| note(text));
                    return Ok(record);
                }
                ReadItem::Error(error) if self.number == number || self.number == 0 => return Err(error),
                _ => notes.retain(|text| self.file_notices.contains(text)),
            }
        }
        ensure!(self.number > 0, "{} holds no {}s", self.subject(), self.noun);
        bail!("{} has no game {number}, only {}", self.subject(), pluralise(self.number, "game"))
    }

    /// What a sentence calls the file.
    fn subject(&self) -> &str {
        if self.name == UNNAMED { "it" } else { &self.name }
    }

    /// `file:line` of the last game.
    pub fn place(&self) -> String {
        if let OpenFile::Text(cursor) = &self.source { cursor.place("", None) } else { self.name.clone() }
    }

    /// Reads one game or one skipped line, and queues what there is to report. False at the end of the file.
    fn advance(&mut self) -> bool {
        let mut source = std::mem::replace(&mut self.source, OpenFile::Ended);
        let goes_on = match &mut source {
            OpenFile::Text(cursor) => self.read_text(cursor).unwrap_or_else(|error| {
                self.number += 1;
                self.ready.push_back(ReadItem::Error(error));
                true
            }),
            OpenFile::Wthor(database) => self.read_binary(database),
            OpenFile::Ended => return false,
        };
        if goes_on {
            self.source = source;
        } else if self.number == 0 {
            self.ready.push_back(ReadItem::Error(anyhow!("{} holds no {}s", self.subject(), self.noun)));
        }
        goes_on
    }

    fn read_binary(&mut self, database: &mut wthor::Database) -> bool {
        let Some(bytes) = database.next_game().transpose() else { return false };
        let goes_on = bytes.is_ok();
        self.has_skipped_text = true;
        let mut notices = Vec::new();
        let parsed = bytes.map_err(ReadError::from).and_then(|bytes| database.parse(&bytes, &mut notices));
        let record = parsed.and_then(|parsed| parsed.into_record(self.hint, &mut notices));
        let name = self.name.clone();
        self.report(record, notices, |_| name.clone());
        goes_on
    }

    /// Reads one game or one other line. An error means that the bytes could not be read as lines of text.
    fn read_text(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let Some(line) = cursor.peek()? else { return Ok(false) };
        let syntax = Syntax::of(line);
        let is_blank = line.trim_start().is_empty();
        let surely_begins_game = || pgn::is_tag(line) || brackets::surely_begins(line) || jsonl::is_whole(line);
        let is_skipped = is_blank || (self.is_recovering && !surely_begins_game());
        let start_within = if syntax == Syntax::FreeText { Syntax::start_within(line) } else { None };
        // GGS puts a count before a game.
        let has_count = syntax == Syntax::Sgf && !line.trim_start().starts_with('(');
        self.has_skipped_text |= has_count || (is_skipped && !is_blank);
        cursor.begin_game();
        if is_skipped {
            self.finder.follows_blank = true;
            self.is_in_list = false;
            cursor.take_line();
            return Ok(true);
        }
        // If a line of a formatted game cannot be read, this stays set, and the rest of the game is skipped.
        self.is_recovering = syntax != Syntax::FreeText;
        let taken = match syntax {
            Syntax::Pgn => pgn::take_game(cursor, |line| brackets::surely_begins(line) || jsonl::is_whole(line))?,
            Syntax::Sgf => brackets::take_game(cursor)?,
            Syntax::Json => jsonl::take_game(cursor),
            Syntax::FreeText | Syntax::Grid => {
                self.read_free_text(cursor, start_within);
                return Ok(true);
            }
        };
        self.is_recovering = taken.is_err();
        if syntax == Syntax::Sgf {
            // A declared encoding applies to one game only.
            cursor.file.charset = None;
        }
        let mut notices = Vec::new();
        let record = taken.map_err(ReadError::from).and_then(|()| self.parse(syntax, &cursor.text, &mut notices));
        self.report_text(syntax, record, notices, &cursor.text, cursor);
        Ok(true)
    }

    /// Parses the text of one game in PGN, SGF or JSON.
    fn parse<'t>(
        &mut self,
        syntax: Syntax,
        text: &'t str,
        notices: &mut Vec<Notice<'t>>,
    ) -> Result<Record, ReadError<'t>> {
        let parsed = match syntax {
            Syntax::Pgn => pgn::parse(text)?,
            Syntax::Sgf => sgf::parse(text)?,
            _ => {
                let error = match jsonl::parse(text) {
                    Ok(record) => return Ok(record),
                    Err(error) => error,
                };
                self.has_skipped_text = true;
                if quest::resembles(text) {
                    quest::parse(text)?
                } else if egaroucid::resembles(text) {
                    egaroucid::parse(text)?
                } else if jsonl::is_foreign(text) {
                    return Err(anyhow!("this JSON is not a game in any known format").into());
                } else {
                    return Err(error);
                }
            }
        };
        parsed.into_record(self.hint, notices)
    }

    fn report_text<'t>(
        &mut self,
        syntax: Syntax,
        record: Result<Record, ReadError<'t>>,
        mut notices: Vec<Notice<'t>>,
        text: &'t str,
        cursor: &Cursor,
    ) {
        let game = record.as_ref().ok().map(Record::game);
        let family = game.map(|game| if game.variant().board_size.is_some() { Family::Othello } else { Family::Oware });
        self.finder.end_game(family);
        // Programs print a game's moves above or below its grid. The two count as one game.
        let key = game.map(|game| game.key());
        let is_exactly_one_a_grid = (syntax == Syntax::Grid) != (self.last_syntax == Some(Syntax::Grid));
        let is_duplicate = is_exactly_one_a_grid && key.is_some() && key == self.last_key;
        self.last_syntax = Some(syntax);
        self.is_in_list = matches!(syntax, Syntax::FreeText | Syntax::Json);
        if is_duplicate {
            self.last_key = None;
            return;
        }
        self.last_key = key;
        if let Some(guess) = cursor.file.encoding.filter(|&encoding| encoding != UTF_8) {
            notices
                .push(Notice::OncePerFile(format!("read as {}; if names look wrong, save it as UTF-8", guess.name())));
        }
        self.report(record, notices, |part| cursor.place(text, part));
    }

    /// Queues a game or its error, after the notices about it. `place` gives `file:line` for a part of the game's text.
    fn report<'t>(
        &mut self,
        record: Result<Record, ReadError<'t>>,
        notices: Vec<Notice<'t>>,
        place: impl Fn(Option<&str>) -> String,
    ) {
        self.number += 1;
        let (noun, number) = (self.noun, self.number);
        let message = |ReadError { error, at, move_number }, kind: &str| {
            let mv = move_number.map(|number| format!(", move {number}")).unwrap_or_default();
            located(&place(at), &format!("{kind}{error:#} ({noun} {number}{mv})"))
        };
        for notice in notices {
            match notice {
                Notice::OnThisGame(error) => self.ready.push_back(ReadItem::Notice(message(error, "warning: "))),
                Notice::CouldBe(variants) => {
                    let possible = self.possible_variants.get_or_insert_with(|| variants.clone());
                    possible.retain(|variant| variants.contains(variant));
                }
                Notice::OncePerFile(text) => {
                    let text = located(&self.name, &text);
                    if !self.file_notices.contains(&text) {
                        self.file_notices.push(text.clone());
                        self.ready.push_back(ReadItem::Notice(text));
                    }
                }
            }
        }
        self.ready.push_back(match record {
            Ok(record) => ReadItem::Game(record),
            Err(error) => ReadItem::Error(anyhow!(message(error, ""))),
        });
    }
}

impl Iterator for Reader<'_> {
    type Item = ReadItem;

    fn next(&mut self) -> Option<ReadItem> {
        while self.ready.is_empty() && self.advance() {}
        self.ready.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skips(text: &str) -> bool {
        let mut reader = Reader::of_text("text", text, VariantHint::Any).unwrap();
        assert!(reader.by_ref().filter(|entry| matches!(entry, ReadItem::Game(_))).count() > 0, "{text}");
        reader.has_skipped_text
    }

    #[test]
    fn only_moves_and_the_formats_that_are_written_skip_nothing() {
        let whole = ["\nf5d6\n\nF5, D6, C3\n", "1) f5-d6\n2) c3 d3", "FfBe", "[A \"b\"] 1. f5 *", " (;GM[2];B[f5]) \n"];
        for text in whole {
            assert!(!skips(text), "{text}");
        }
        let quest = r#"{"position":{"moves":[{"m":"f5"}]}}"#;
        let lines = ["f5d6 Tiger", "f5d6 3-3", "f5! d6", "F f+2", "1056,f5d6", "f5d6 # good", "f5\nd6 c3 good"];
        let around = ["Game: (;GM[2])", "(;GM[2]) end", "2 (;GM[2])", "f5\nBlack: Ann", "id,moves\n1,f5", "---\nf5"];
        for text in lines.into_iter().chain(around).chain([quest, "----\n-OX-\n-XO-\n----\nX"]) {
            assert!(skips(text), "{text}");
        }
    }
}
