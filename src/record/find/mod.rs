//! Finds games in free text: lists, tables, forum posts and pasted boards.
//!
//! A `table`'s row or a [diagram](super::diagrams) is first reduced to one line. A line may hold a `position`.
//! Otherwise its words are grouped into `runs` of moves, and `selection` decides which run is a game, if any is.
//! `wrapping` follows a game into the next lines, and `prose` classifies the lines that have no game.

mod position;
pub mod prose;
mod runs;
mod selection;
mod table;
pub mod wrapping;

use anyhow::Result;

use super::diagrams::caption::Caption;
use super::diagrams::{self, DiagramKind, TextDiagram, is_decoration};
use super::notation::fen;
use super::notation::moves::{Family, PASS};
use super::parsing::cursor::Cursor;
use super::parsing::labels::LabelledFields;
use super::parsing::parsed_game::ParsedGame;
use super::parsing::words;
use table::CsvTable;

/// What [`GameFinder::take`] has left in the cursor's text.
#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Line,
    /// A table's row, in which the game may stand anywhere.
    Row,
    /// The cell in a table's column of moves.
    Cell,
    Diagram(DiagramKind),
}

pub struct Found<'a> {
    pub parsed: ParsedGame<'a>,
    /// Nothing follows the game on its line, so it may continue on the next.
    pub may_continue: bool,
}

/// Remembers what the lines above have said about the next game.
#[derive(Default)]
pub struct GameFinder {
    pub follows_blank: bool,
    last_family: Option<Family>,
    table: Option<CsvTable>,
    /// The lines above began an engine's table of moves and values.
    is_in_analysis: bool,
    caption: Caption,
    fields: LabelledFields,
}

/// Converts the current line's full-width letters and FEN to our notation, and rejoins a square cut by a line break.
fn normalize_line<'c>(cursor: &'c mut Cursor) -> Option<&'c str> {
    let to_ascii = |c: char| if matches!(c, '！'..='～') { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    cursor.rewrite(|line| (!line.is_ascii()).then(|| line.chars().map(to_ascii).collect()));
    cursor.rewrite(fen::replace_playstrategy);
    cursor.join_while(
        |line| matches!(line.as_bytes(), [.., b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J']),
        |next| matches!(next.as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J', ..]),
    );
    cursor.peek_at(0)
}

fn search_line(text: &str, last_family: Option<Family>) -> Option<Found<'_>> {
    // This shortcut serves large files, whose lines hold nothing but moves.
    let mut parsed = ParsedGame::new(Family::Othello);
    let is_only_moves = Family::Othello.read_word(text.trim_ascii(), &mut parsed.moves).is_none();
    if is_only_moves && parsed.moves.first().is_some_and(|first| first.name != PASS) {
        return Some(Found { parsed, may_continue: true });
    }
    let words = words::split(text);
    position::find(&words).or_else(|| selection::select(&words, last_family))
}

impl GameFinder {
    /// Takes the next table row, diagram or line into the cursor's text.
    pub fn take(&mut self, cursor: &mut Cursor) -> Result<TextKind> {
        let line = normalize_line(cursor).unwrap_or_default();
        if self.is_in_analysis {
            self.is_in_analysis = !self.follows_blank && (line.contains(char::is_numeric) || is_decoration(line));
        }
        if let Some(table) = self.table.as_mut().filter(|table| table.may_have(line)) {
            return table.take_row(cursor, &mut self.fields);
        }
        if let Some(mut table) = CsvTable::of_unclosed_quote(cursor) {
            return table.take_row(cursor, &mut self.fields);
        }
        let Some(TextDiagram { kind, lines, text }) = diagrams::read(cursor, self.caption) else {
            cursor.take_line();
            return Ok(TextKind::Line);
        };
        (0..lines).for_each(|_| cursor.take_line());
        cursor.text = text?;
        Ok(TextKind::Diagram(kind))
    }

    /// The game in a text that was taken, if it has one.
    pub fn find_game<'a>(&self, text: &'a str, kind: TextKind) -> Option<Found<'a>> {
        // A previous Othello game is used only to recognise a signature, which comes after an empty line.
        let last_family = self.last_family.filter(|&family| family == Family::Oware || self.follows_blank);
        let Found { mut parsed, may_continue } = search_line(text, last_family).or_else(|| {
            // Other words in the column of moves are reported as a damaged game.
            let is_damaged = kind == TextKind::Cell && text.contains(char::is_alphanumeric);
            let parsed = ParsedGame { unreadable_move: Some(text), ..ParsedGame::new(Family::Othello) };
            is_damaged.then_some(Found { parsed, may_continue: false })
        })?;
        if let TextKind::Diagram(DiagramKind::Board(likely_variant)) = kind {
            parsed.stated_variant = self.caption.variant;
            parsed.default_variant = likely_variant;
        }
        // The moves in a table of analysis are an engine's suggestions, unless they make a complete game.
        let is_complete =
            || ParsedGame::try_moves(parsed.family, None, &parsed.moves).is_some_and(|game| game.is_over());
        if self.is_in_analysis && kind == TextKind::Line && parsed.start.is_none() && !is_complete() {
            return None;
        }
        self.fields.add_to(&mut parsed);
        let can_wrap = matches!(kind, TextKind::Line | TextKind::Diagram(DiagramKind::Board(_)));
        Some(Found { parsed, may_continue: may_continue && can_wrap && !text.trim_end().ends_with(';') })
    }

    /// Takes the labelled lines below a game. True if they said anything new.
    pub fn take_labels(&mut self, cursor: &mut Cursor, follows_blank: bool) -> bool {
        self.fields.take_below(cursor, follows_blank, |line| search_line(line, None).is_some())
    }

    /// Remembers what a line without a game says about the next game. True if the line is a table's header.
    pub fn read_heading(&mut self, line: &str) -> bool {
        self.caption.read_line(line);
        self.fields.read_line(line);
        let table = CsvTable::of_header(line);
        let is_header = table.is_some() || prose::is_analysis_header(line);
        if is_header {
            self.is_in_analysis = table.is_none();
            self.table = table;
            self.follows_blank = false;
        }
        is_header
    }

    /// Forgets the headings of the game that has just been read. `family` is `None` if the game was unreadable.
    pub fn end_game(&mut self, family: Option<Family>) {
        self.last_family = family.or(self.last_family);
        self.follows_blank = false;
        self.caption = Caption::default();
        self.fields = LabelledFields::default();
    }
}
