//! The one reader: any file's games, one at a time, whatever format each is in.

mod unformatted;

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Error, Result, anyhow, bail, ensure};
use encoding_rs::UTF_8;

use super::find::Finder;
use super::formats::{brackets, egaroucid, jsonl, pgn, quest, sgf, wthor};
use super::model::Record;
use super::notation::moves::Family;
use super::parsing::cursor::Cursor;
use super::parsing::error::{Remark, Slip};
use super::parsing::parsed_game::{Assumed, Draft};
use super::parsing::text::{Input, TextFile};
use crate::support::text::counted;

#[allow(clippy::large_enum_variant, reason = "nearly all are games")]
pub enum Entry {
    Game(Record),
    /// Something was skipped or assumed.
    Note(String),
    /// A game, or the rest of the file, could not be read.
    Bad(Error),
}

enum Source<'a> {
    Text(Box<Cursor<'a>>),
    Wthor(Box<wthor::Base<'a>>),
    Ended,
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Line,
    /// Of move numbers. Only the finder can tell it from other lines.
    Grid,
    Json,
    Tags,
    Tree,
}

impl Syntax {
    fn of(line: &str) -> Self {
        match line {
            _ if jsonl::begins(line) => Self::Json,
            _ if brackets::begins(line) => Self::Tree,
            _ if pgn::begins(line) => Self::Tags,
            _ => Self::Line,
        }
    }

    /// Where a game of a format begins after a label, a backtick, or the bracket or comma of a JSON list.
    fn start_within(line: &str) -> Option<usize> {
        memchr::memchr3_iter(b'(', b'[', b'{', line.as_bytes()).take(4).find(|&index| {
            let (before, rest) = (line[..index].trim_end(), &line[index..]);
            let is_dress =
                !before.contains(char::is_alphanumeric) || before.ends_with([':', ']']) && !before.contains('"');
            let is_comment = before.contains(['#', '%']) || before.trim_start().starts_with("//");
            index > 0 && !is_comment && (brackets::surely_begins(rest) || is_dress && Self::of(rest) != Self::Line)
        })
    }
}

pub struct Reader<'a> {
    pub name: String,
    /// The number of the last game, counting the bad ones, from 1.
    pub number: usize,
    /// Whether anything but white space has been passed over, so that writing the games again would lose it.
    /// That is true of all formats that are only read.
    pub has_skipped_text: bool,
    source: Source<'a>,
    assumed: Assumed,
    /// What the caller wants: a game, a position or an opening.
    noun: &'static str,
    ready: VecDeque<Entry>,
    /// What has been said about the whole file, and the titles that were skipped.
    said: Vec<String>,
    titles: Vec<String>,
    last_syntax: Option<Syntax>,
    finder: Finder,
    /// Of the last game's final position.
    last_key: Option<u64>,
    /// Whether the line just above was a game of a list.
    is_in_list: bool,
    /// In the remains of a broken game.
    is_lost: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: Input<'a>, noun: &'static str, assumed: Assumed) -> Result<Self> {
        Self::with_names(input, noun, assumed, |_| None::<io::Empty>)
    }

    /// Text that was typed or pasted.
    pub fn of_text(name: &str, text: &'a str, assumed: Assumed) -> Result<Self> {
        Self::new(Input::new(name.to_owned(), text.as_bytes())?, "game", assumed)
    }

    /// WTHOR keeps its names in other files, which `open_names` gives by their extension.
    pub fn with_names<R: Read>(
        input: Input<'a>,
        noun: &'static str,
        assumed: Assumed,
        open_names: impl Fn(&str) -> Option<R>,
    ) -> Result<Self> {
        let (name, mut ready) = (input.name.clone(), VecDeque::new());
        let source = if wthor::holds_names(&input.head) {
            ready.push_back(Entry::Note(format!("{name}: holds WTHOR's names, for a .wtb file beside it")));
            Source::Ended
        } else if wthor::holds_games(&input.head) {
            Source::Wthor(Box::new(wthor::Base::new(input, open_names)?))
        } else {
            Source::Text(Box::new(Cursor::new(TextFile::new(input))))
        };
        let (said, titles) = Default::default();
        Ok(Self {
            name,
            number: 0,
            has_skipped_text: false,
            source,
            assumed,
            noun,
            ready,
            said,
            titles,
            last_syntax: None,
            finder: Finder::default(),
            last_key: None,
            is_in_list: false,
            is_lost: false,
        })
    }

    /// Goes on to game `number`. What is wrong with those before it does not matter.
    pub fn game(&mut self, number: usize, mut note: impl FnMut(&str)) -> Result<Record> {
        let mut notes = Vec::new();
        while let Some(entry) = self.next() {
            match entry {
                Entry::Note(text) => notes.push(text),
                Entry::Game(record) if self.number == number => {
                    notes.iter().for_each(|text| note(text));
                    return Ok(record);
                }
                Entry::Bad(error) if self.number == number || self.number == 0 => return Err(error),
                _ => notes.retain(|text| self.said.contains(text)),
            }
        }
        ensure!(self.number > 0, "{} holds no {}s", self.name, self.noun);
        bail!("{} has no game {number}, only {}", self.name, counted(self.number, "game"))
    }

    /// `file:line` of the last game.
    pub fn place(&self) -> String {
        if let Source::Text(cursor) = &self.source { cursor.place("", None) } else { self.name.clone() }
    }

    /// Reads on until there is something to report; false at the end.
    fn advance(&mut self) -> bool {
        let mut source = std::mem::replace(&mut self.source, Source::Ended);
        let goes_on = match &mut source {
            Source::Text(cursor) => self.read_text(cursor).unwrap_or_else(|error| {
                self.number += 1;
                self.ready.push_back(Entry::Bad(error));
                true
            }),
            Source::Wthor(base) => self.read_binary(base),
            Source::Ended => return false,
        };
        if goes_on {
            self.source = source;
        } else if self.number == 0 {
            self.ready.push_back(Entry::Bad(anyhow!("{} holds no {}s", self.name, self.noun)));
        }
        goes_on
    }

    fn read_binary(&mut self, base: &mut wthor::Base) -> bool {
        let Some(bytes) = base.next_game().transpose() else { return false };
        let (goes_on, mut remarks, name) = (bytes.is_ok(), Vec::new(), self.name.clone());
        self.has_skipped_text = true;
        let draft = bytes.map_err(Slip::from).and_then(|bytes| base.parse(&bytes, &mut remarks));
        let record = draft.and_then(|draft| draft.finish(self.assumed, &mut remarks));
        self.report(record, remarks, |_| name.clone());
        goes_on
    }

    /// Reads one game or one other line. The error is for what cannot be read as lines at all.
    fn read_text(&mut self, cursor: &mut Cursor) -> Result<bool> {
        let Some(line) = cursor.peek()? else { return Ok(false) };
        let syntax = Syntax::of(line);
        let is_surely_new = |line: &str| pgn::is_tag(line) || brackets::surely_begins(line) || jsonl::is_whole(line);
        let is_blank = line.trim_start().is_empty();
        let is_skipped = is_blank || self.is_lost && !is_surely_new(line);
        let start_within = if syntax == Syntax::Line { Syntax::start_within(line) } else { None };
        // GGS puts a count before a game.
        let has_count = syntax == Syntax::Tree && !line.trim_start().starts_with('(');
        self.has_skipped_text |= has_count || is_skipped && !is_blank;
        cursor.begin_game();
        if is_skipped {
            (self.finder.follows_blank, self.is_in_list) = (true, false);
            cursor.take_line();
            return Ok(true);
        }
        self.is_lost = syntax != Syntax::Line;
        let gathered = match syntax {
            Syntax::Tags => pgn::gather(cursor, |line| brackets::surely_begins(line) || jsonl::is_whole(line))?,
            Syntax::Tree => brackets::gather(cursor)?,
            Syntax::Json => jsonl::gather(cursor),
            Syntax::Line | Syntax::Grid => {
                self.read_unformatted(cursor, start_within);
                return Ok(true);
            }
        };
        self.is_lost = gathered.is_err();
        if syntax == Syntax::Tree {
            cursor.file.charset = None;
        }
        let (text, mut remarks) = (&cursor.text, Vec::new());
        let mut finish = |draft| Draft::finish(draft, self.assumed, &mut remarks);
        let record = gathered.map_err(Slip::from).and_then(|()| match syntax {
            Syntax::Tags => pgn::parse(text).and_then(finish),
            Syntax::Tree => sgf::parse(text).and_then(finish),
            _ => jsonl::parse(text).or_else(|slip| {
                self.has_skipped_text = true;
                match text {
                    _ if quest::resembles(text) => finish(quest::parse(text)?),
                    _ if egaroucid::resembles(text) => finish(egaroucid::parse(text)?),
                    _ => Err(slip),
                }
            }),
        });
        self.report_text(syntax, record, remarks, text, cursor);
        Ok(true)
    }

    fn report_text<'t>(
        &mut self,
        syntax: Syntax,
        record: Result<Record, Slip<'t>>,
        mut remarks: Vec<Remark<'t>>,
        text: &'t str,
        cursor: &Cursor,
    ) {
        let is_othello = record.as_ref().ok().map(|record| record.game().variant().board_size.is_some());
        self.finder.pass_game(is_othello.map(|is_othello| if is_othello { Family::Othello } else { Family::Oware }));
        // Programs print a game's moves above or below its grid, and the two are one game.
        let key = record.as_ref().ok().map(|record| record.game().key());
        let is_one_a_grid = (syntax == Syntax::Grid) != (self.last_syntax == Some(Syntax::Grid));
        let is_shown_again = is_one_a_grid && key.is_some() && key == self.last_key;
        (self.last_syntax, self.is_in_list) = (Some(syntax), matches!(syntax, Syntax::Line | Syntax::Json));
        self.last_key = key.filter(|_| !is_shown_again);
        if is_shown_again {
            return;
        }
        if let Some(guess) = cursor.file.encoding.filter(|&encoding| encoding != UTF_8) {
            remarks.push(Remark::Once(format!("read as {}; if names look wrong, save it as UTF-8", guess.name())));
        }
        self.report(record, remarks, |part| cursor.place(text, part));
    }

    fn report<'t>(
        &mut self,
        record: Result<Record, Slip<'t>>,
        remarks: Vec<Remark<'t>>,
        place: impl Fn(Option<&str>) -> String,
    ) {
        self.number += 1;
        let (noun, number) = (self.noun, self.number);
        let told = |Slip { error, at, move_number }, kind: &str| {
            let mv = move_number.map(|number| format!(", move {number}")).unwrap_or_default();
            format!("{}: {kind}{error:#} ({noun} {number}{mv})", place(at))
        };
        for remark in remarks {
            match remark {
                Remark::OnThisGame(slip) => self.ready.push_back(Entry::Note(told(slip, "warning: "))),
                Remark::Once(text) => {
                    let text = format!("{}: {text}", self.name);
                    if !self.said.contains(&text) {
                        self.said.push(text.clone());
                        self.ready.push_back(Entry::Note(text));
                    }
                }
            }
        }
        self.ready.push_back(match record {
            Ok(record) => Entry::Game(record),
            Err(slip) => Entry::Bad(anyhow!(told(slip, ""))),
        });
    }
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.advance() {}
        self.ready.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn skips(text: &str) -> bool {
        let mut reader = Reader::of_text("text", text, Assumed::Any).unwrap();
        assert!(reader.by_ref().filter(|entry| matches!(entry, Entry::Game(_))).count() > 0, "{text}");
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
