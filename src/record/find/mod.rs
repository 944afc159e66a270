//! Finding games in text that has no format: lists, tables, posts and pasted boards.
//!
//! A `table`'s row or a [drawing](super::drawn) takes its lines first. Any other line holds a `position`, or `runs` of
//! `loose` moves, or only `prose`. `wrapping` follows a game into the next lines.

mod loose;
mod position;
pub mod prose;
mod runs;
mod table;
pub mod wrapping;

use anyhow::Result;

use super::diagrams::caption::Caption;
use super::diagrams::{self, Drawing, Kind};
use super::notation::fen;
use super::notation::moves::{Family, PASS};
use super::parsing::cursor::Cursor;
use super::parsing::labels::Facts;
use super::parsing::parsed_game::Draft;
use super::parsing::words;
use table::Table;

/// What [`Finder::take`] has left in the cursor's text.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    /// A table's row, in which the game may stand anywhere.
    Row,
    /// The cell of a table that must hold the moves.
    Cell,
    Drawn(Kind),
}

pub struct Found<'a> {
    pub draft: Draft<'a>,
    /// Nothing follows the game on its line, so it may go on in the next.
    pub is_open: bool,
}

/// What the lines above say about the next game.
#[derive(Default)]
pub struct Finder {
    pub follows_blank: bool,
    last_family: Option<Family>,
    table: Option<Table>,
    is_in_analysis: bool,
    caption: Caption,
    facts: Facts,
}

/// Readies the current line: full-width letters become ASCII, and a square that a line end has cut in two is mended.
fn prepare<'c>(cursor: &'c mut Cursor) -> Option<&'c str> {
    let narrow = |c: char| if matches!(c, '！'..='～') { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    cursor.rewrite(|line| (!line.is_ascii()).then(|| line.chars().map(narrow).collect()));
    cursor.rewrite(fen::replace_playstrategy);
    cursor.join_while(
        |line| matches!(line.as_bytes(), [.., b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J']),
        |next| matches!(next.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J', ..]),
    );
    cursor.ahead(0)
}

fn search(text: &str, last_family: Option<Family>) -> Option<Found<'_>> {
    // Large files have nothing but moves on a line.
    let mut draft = Draft::new(Family::Othello);
    let is_bare = Family::Othello.read_word(text.trim_ascii(), &mut draft.moves).is_none();
    if is_bare && draft.moves.first().is_some_and(|first| first.name != PASS) {
        return Some(Found { draft, is_open: true });
    }
    let words = words::of(text);
    position::find(&words).or_else(|| loose::game(&words, last_family))
}

impl Finder {
    /// Takes the next drawing, row or line.
    pub fn take(&mut self, cursor: &mut Cursor) -> Result<Shape> {
        let line = prepare(cursor).unwrap_or_default();
        let has_figures = || line.contains(char::is_numeric) || diagrams::is_ornament(line);
        self.is_in_analysis = self.is_in_analysis && !self.follows_blank && has_figures();
        let is_row = self.table.as_ref().is_some_and(|table| table.may_have(line));
        let mut headless = if is_row { None } else { Table::of_open_row(cursor) };
        if let Some(table) = self.table.as_mut().filter(|_| is_row).or(headless.as_mut()) {
            return table.take(cursor, &mut self.facts);
        }
        let Some(Drawing { kind, lines, text }) = diagrams::read(cursor, self.caption) else {
            cursor.take_line();
            return Ok(Shape::Line);
        };
        (0..lines).for_each(|_| cursor.take_line());
        cursor.text = text?;
        Ok(Shape::Drawn(kind))
    }

    /// The game in what was taken; `None` if that has only other words.
    pub fn game<'a>(&self, text: &'a str, shape: Shape) -> Option<Found<'a>> {
        let last_family = self.last_family.filter(|&family| family == Family::Oware || self.follows_blank);
        let garbled = || Found { draft: Draft { garbled: Some(text), ..Draft::new(Family::Othello) }, is_open: false };
        let needs_game = shape == Shape::Cell && text.contains(char::is_alphanumeric);
        let mut found = search(text, last_family).or_else(|| needs_game.then(garbled))?;
        let draft = &mut found.draft;
        if let Shape::Drawn(Kind::Board(usual)) = shape {
            (draft.stated, draft.usual) = (self.caption.variant, usual);
        }
        // The moves in a table of analysis are an engine's suggestions, unless they are a whole game.
        let is_whole = || Draft::played(draft.family, None, &draft.moves).is_some_and(|game| game.is_over());
        if self.is_in_analysis && shape == Shape::Line && draft.start.is_none() && !is_whole() {
            return None;
        }
        self.facts.add_to(draft);
        found.is_open &= matches!(shape, Shape::Line | Shape::Drawn(Kind::Board(_))) && !text.trim_end().ends_with(';');
        Some(found)
    }

    pub fn take_labels(&mut self, cursor: &mut Cursor, follows_blank: bool) -> bool {
        self.facts.take_below(cursor, follows_blank, |line| search(line, None).is_some())
    }

    /// Learns from a line without a game. True if it is a table's header.
    pub fn take_title(&mut self, line: &str) -> bool {
        self.caption.learn(line);
        self.facts.learn(line);
        let table = Table::of_header(line);
        let is_header = table.is_some() || prose::heads_analysis(line);
        if is_header {
            (self.is_in_analysis, self.table, self.follows_blank) = (table.is_none(), table, false);
        }
        is_header
    }

    pub fn pass_game(&mut self, family: Option<Family>) {
        (self.last_family, self.follows_blank) = (family.or(self.last_family), false);
        (self.caption, self.facts) = Default::default();
    }
}
