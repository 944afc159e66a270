//! Finding games in text that has no format: lists, tables, posts and pasted boards.
//!
//! A line is cut into `words`, each with the kind of gap before it. Words that are moves form `runs`, and the
//! `choice` among those, or a `position`, is the line's game. Layout decides first: a name has another shape than
//! the moves beside it, or another column. Where that leaves two readings the rules decide, and where they allow
//! both, the game gets a warning. A `table`'s header settles the columns, a `grid` is a board in rows, and
//! `wrapping` follows a game into the next lines. What is left is `prose`.

mod choice;
pub mod grid;
mod position;
pub mod prose;
mod runs;
mod table;
mod words;
pub mod wrapping;

use super::draft::Draft;
use super::moves::{Family, PASS};
use table::Table;

/// What the lines above say about this one.
#[derive(Default)]
pub struct Context {
    /// That of the last game.
    pub family: Option<Family>,
    pub follows_blank: bool,
    table: Option<Table>,
    /// The side that a title says is to move.
    mover: Option<char>,
}

pub struct Found<'a> {
    pub draft: Draft<'a>,
    /// Nothing follows the game on its line, so it may go on in the next.
    pub is_open: bool,
}

impl Context {
    /// The game on a line; `None` if it has only other words.
    pub fn game<'a>(&self, line: &'a str) -> Option<Found<'a>> {
        match self.table.as_ref().and_then(|table| Some((table, table.cells(line)?))) {
            Some((table, cells)) => {
                let draft = table.game(line, &cells, |text| self.search(text).map(|found| found.draft))?;
                Some(Found { draft, is_open: false })
            }
            None => self.search(line),
        }
    }

    fn search<'a>(&self, text: &'a str) -> Option<Found<'a>> {
        // Large files have nothing but moves on a line.
        let mut draft = Draft::new(Family::Othello);
        let is_bare = Family::Othello.read_word(text.trim_ascii(), &mut draft.moves).is_none();
        if is_bare && draft.moves.first().is_some_and(|first| first.name != PASS) {
            return Some(Found { draft, is_open: true });
        }
        let words = words::of(text);
        if prose::lists_choices(&words) {
            return None;
        }
        position::find(&words, text).or_else(|| choice::game(&words, self))
    }

    /// Learns from a line without a game. True if it is a table's header.
    pub fn take_title(&mut self, line: &str) -> bool {
        self.mover = position::mover_by_phrase(&words::of(line)).map(|(mover, _)| mover).or(self.mover);
        Table::of(line).map(|table| self.table = Some(table)).is_some()
    }

    pub fn pass_game(&mut self, family: Option<Family>) {
        (self.family, self.follows_blank, self.mover) = (family.or(self.family), false, None);
    }
}
