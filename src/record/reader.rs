//! The one reader: any file's games, one at a time, whatever format each is in.

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::cursor::Cursor;
use super::draft::{Assumed, Draft, Remark, Slip};
use super::find::{Context, Found, grid, prose, wrapping};
use super::moves::Family;
use super::text::{Input, TextFile};
use super::{Record, brackets, jsonl, pgn, quest, sgf, wthor};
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
    context: Context,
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
            context: Context::default(),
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
        let start_within = if syntax == Syntax::Line { Syntax::start_within(line) } else { None };
        cursor.begin_game();
        if is_skipped {
            (self.context.follows_blank, self.is_in_list) = (true, false);
            cursor.take_line();
            return Ok(true);
        }
        self.is_lost = true;
        let gathered = match (syntax, start_within) {
            (Syntax::Tags, _) => pgn::gather(cursor, |line| brackets::surely_begins(line) || jsonl::is_whole(line))?,
            (Syntax::Tree, _) => brackets::gather(cursor)?,
            (Syntax::Json, _) => jsonl::gather(cursor),
            (Syntax::Line, Some(start)) => {
                cursor.take(start);
                Ok(())
            }
            (Syntax::Line, None) => {
                wrapping::prepare(cursor);
                if cursor.peek_quietly().is_some_and(grid::begins) {
                    grid::gather(cursor, &self.context)
                } else {
                    cursor.take_line();
                    Ok(())
                }
            }
        };
        self.is_lost = gathered.is_err() && syntax != Syntax::Line;
        if syntax == Syntax::Tree {
            cursor.file.charset = None;
        }

        // The cursor may have to look at further lines while this text is read.
        let (text, mut remarks) = (std::mem::take(&mut cursor.text), Vec::new());
        let mut finish = |draft| Draft::finish(draft, self.assumed, &mut remarks);
        let record = match (gathered, syntax) {
            (Err(error), _) => Some(Err(error.into())),
            (_, Syntax::Json) => Some(
                jsonl::parse(&text)
                    .or_else(|slip| if quest::resembles(&text) { finish(quest::parse(&text)?) } else { Err(slip) }),
            ),
            (_, Syntax::Tags) => Some(pgn::parse(&text).and_then(finish)),
            (_, Syntax::Tree) => Some(sgf::parse(&text).and_then(finish)),
            (_, Syntax::Line) => None,
        };
        match record {
            Some(record) => self.report_text(syntax, record, remarks, &text, cursor),
            None => self.read_line(&text, cursor),
        }
        cursor.text = text;
        Ok(true)
    }

    fn read_line(&mut self, line: &str, cursor: &mut Cursor) {
        let follows_format = self.last_syntax.is_some_and(|syntax| syntax != Syntax::Line);
        let is_remains = follows_format && prose::is_remains(line) && !prose::is_ornament(line);
        let found = self.context.game(line).filter(|found| !is_remains || found.draft.start.is_some());
        let Some(Found { draft, is_open }) = found else { return self.skip(line, is_remains, cursor) };
        let (family, mut remarks) = (draft.family, Vec::new());
        // A program that sends one position at a time waits for the answer to it.
        let may_go_on = is_open && (!draft.moves.is_empty() || cursor.file.has_more_at_hand());
        let record = draft.finish(self.assumed, &mut remarks);
        let unfinished = record.as_ref().ok().filter(|record| may_go_on && !record.game().is_over());
        let gathered = unfinished.map(|record| wrapping::gather(cursor, record.game(), family)).unwrap_or_default();
        let ends_in_blank = cursor.text == "\n" || cursor.text.ends_with("\n\n");

        let whole = if gathered.lines > 0 { [line, &cursor.text].concat() } else { String::new() };
        let first = whole.get(..line.len()).and_then(|first| self.context.game(first));
        if let Some(mut draft) = first.and_then(|found| wrapping::extend(found.draft, &whole[line.len()..])) {
            let mut remarks = vec![Remark::Once("a game goes on over several lines".to_owned())];
            let warning = "the next line could be a game of its own, but is read as more of this one";
            draft.warnings.extend(gathered.has_two_readings.then(|| anyhow!(warning).into()));
            let record = draft.finish(self.assumed, &mut remarks);
            self.report_text(Syntax::Line, record, remarks, &whole, cursor);
        } else {
            let note = "each line is read as a game, though some could go on from the line above";
            remarks.extend(gathered.has_two_readings.then(|| Remark::Once(note.to_owned())));
            self.report_text(Syntax::Line, record, remarks, line, cursor);
        }
        (self.context.follows_blank, self.is_in_list) = (ends_in_blank, !ends_in_blank);
    }

    /// Words may stand around the games. In the midst of a list, only a caption is not taken for a damaged game.
    fn skip(&mut self, text: &str, is_remains: bool, cursor: &mut Cursor) {
        let line = text.trim();
        if prose::is_ornament(line) {
            self.has_skipped_text = true;
            return;
        }
        let is_known = self.titles.iter().any(|title| title == line);
        let is_title = self.context.take_title(line) || is_known;
        let is_game = |next: &str| Syntax::of(next) != Syntax::Line || self.context.game(next).is_some();
        let is_stray = self.is_in_list && !prose::is_caption(line) && cursor.peek_quietly().is_some_and(is_game);
        if !is_title && (is_remains || is_stray) {
            let article = if self.noun.starts_with('o') { "an" } else { "a" };
            let error = anyhow!("{} is not {article} {}", quote(line), self.noun);
            return self.report(Err(error.into()), Vec::new(), |_| cursor.place(text, None));
        }
        (self.has_skipped_text, self.is_in_list) = (true, false);
        if !is_known && self.titles.len() <= TITLES_KEPT {
            self.titles.push(line.to_owned());
            let more = if self.titles.len() > TITLES_KEPT { "; further text is skipped without a note" } else { "" };
            self.ready.push_back(Entry::Note(format!("{}: skipped {}{more}", cursor.place(text, None), quote(line))));
        }
    }

    fn report_text<'t>(
        &mut self,
        syntax: Syntax,
        record: Result<Record, Slip<'t>>,
        remarks: Vec<Remark<'t>>,
        text: &'t str,
        cursor: &Cursor,
    ) {
        let is_othello = record.as_ref().ok().map(|record| record.game().variant().board_size.is_some());
        self.context.pass_game(is_othello.map(|is_othello| if is_othello { Family::Othello } else { Family::Oware }));
        (self.last_syntax, self.is_in_list) = (Some(syntax), matches!(syntax, Syntax::Line | Syntax::Json));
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
