//! The one reader: any file's games, one at a time, whatever format each is in.

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::cursor::Cursor;
use super::draft::{Assumed, Remark, Slip};
use super::text::{Input, TextFile};
use super::{Record, brackets, jsonl, obf, pgn, sgf, transcript, wthor};
use crate::support::text::{counted, quote};

/// So many skipped lines are mentioned, and known again if they repeat.
const TITLES_KEPT: usize = 5;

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
}

pub struct Reader<'a> {
    pub name: String,
    /// The number of the last game, counting the bad ones, from 1.
    pub number: usize,
    /// Whether a title, or a line of remarks, has been passed over.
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
        if let Source::Text(cursor) = &self.source { cursor.place(None) } else { self.name.clone() }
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
        let is_skipped = line.trim_start().is_empty() || self.is_lost && !is_surely_new(line);
        cursor.begin_game();
        if is_skipped {
            cursor.take_line();
            return Ok(true);
        }
        self.is_lost = true;
        let gathered = match syntax {
            Syntax::Tags => pgn::gather(cursor, |line| brackets::surely_begins(line) || jsonl::is_whole(line))?,
            Syntax::Tree => brackets::gather(cursor)?,
            Syntax::Json => jsonl::gather(cursor),
            Syntax::Line => {
                cursor.take_line();
                Ok(())
            }
        };
        self.is_lost = gathered.is_err();

        let (text, mut remarks) = (cursor.text.as_str(), Vec::new());
        let record = match (gathered, syntax) {
            (Err(error), _) => Err(error.into()),
            (_, Syntax::Json) => jsonl::parse(text),
            (_, Syntax::Tags) => pgn::parse(text).and_then(|draft| draft.finish(self.assumed, &mut remarks)),
            (_, Syntax::Tree) => sgf::parse(text).and_then(|draft| draft.finish(self.assumed, &mut remarks)),
            (_, Syntax::Line) => {
                let words = transcript::words(text);
                match obf::parse(&words).or_else(|| transcript::parse(&words)) {
                    Some(draft) => draft.finish(self.assumed, &mut remarks),
                    None if words.iter().all(is_ornament) || self.skips(text.trim(), cursor) => {
                        self.has_skipped_text = true;
                        return Ok(true);
                    }
                    None => {
                        let article = if self.noun.starts_with('o') { "an" } else { "a" };
                        Err(anyhow!("{} is not {article} {}", quote(text.trim()), self.noun).into())
                    }
                }
            }
        };
        self.last_syntax = Some(syntax);
        self.report(record, remarks, |part| cursor.place(part));
        Ok(true)
    }

    /// Words may stand above the games, and between those that mark their own ends. In a list, or
    /// where they have a game's brackets, they are more likely what is left of one.
    fn skips(&mut self, line: &str, cursor: &Cursor) -> bool {
        let is_known = self.titles.iter().any(|title| title == line);
        let may_stand_here = match self.last_syntax {
            None => true,
            Some(Syntax::Line | Syntax::Json) => false,
            Some(Syntax::Tags | Syntax::Tree) => !line.contains(['[', ']']) || line.starts_with('{'),
        };
        if may_stand_here && !is_known && self.titles.len() < TITLES_KEPT {
            self.titles.push(line.to_owned());
            self.ready.push_back(Entry::Note(format!("{}: skipped {}", cursor.place(None), quote(line))));
        }
        may_stand_here || is_known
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

/// An underline, or the fence around text that was pasted from a forum.
fn is_ornament(word: &transcript::Word) -> bool {
    word.text.chars().all(|c| "-=_*~`".contains(c))
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() && self.advance() {}
        self.ready.pop_front()
    }
}
