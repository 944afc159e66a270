//! Positions and games that are drawn over several lines, as programs print them.
//!
//! A drawing is an Othello `board`, rows of `pits`, or a `grid` of move numbers. The words around it are its `caption`.
//! Each is put into our own notation, which is then read as any line is.

mod board;
pub mod caption;
pub mod cells;
pub mod grid;
mod pits;

use anyhow::Result;

use super::notation::moves;
use super::parsing::cursor::Cursor;
use super::parsing::words;
use crate::engine::{Game, Variant};
use caption::Caption;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A position, with the variant that its looks suggest.
    Board(Option<&'static Variant>),
    Grid,
}

pub struct Drawing {
    pub kind: Kind,
    /// How many lines of the file it has.
    pub lines: usize,
    /// What it shows, in our own notation.
    pub text: Result<String>,
}

/// The drawing that begins at the cursor, if there is one. `caption` is what the lines above have said.
pub fn read(cursor: &mut Cursor, caption: Caption) -> Option<Drawing> {
    cursor.ahead(0).filter(|line| !moves::begins_with_squares(line))?;
    match (grid::read(cursor), board::read(cursor, caption)) {
        // Edax draws a grid beside its board.
        (Some(grid), Some(board)) if contradicts(&grid, &board) => Some(board),
        (grid, board) => grid.or(board).or_else(|| pits::read(cursor, caption)),
    }
}

/// Whether a board can be read, and a grid's game does not lead to it.
fn contradicts(grid: &Drawing, board: &Drawing) -> bool {
    let Ok(position) = &board.text else { return false };
    let mut game = Game::new(Variant::standard());
    let is_legal = grid.text.as_ref().is_ok_and(|moves| game.play_all(moves).is_ok());
    !(is_legal && (game.is_over() || game.position() == *position))
}

/// A drawing that is copied from a web page has no-break spaces.
fn with_plain_spaces(line: &str) -> String {
    line.replace('\u{a0}', " ")
}

/// Whether a line has the letters along a board's columns or pits.
pub fn is_ruler(line: &str) -> bool {
    let letters: String = line.chars().filter(|c| c.is_alphanumeric()).take(11).collect();
    letters.len() >= 4 && ["abcdefghij", "ABCDEFGHIJ", "fedcba"].iter().any(|ruler| ruler.starts_with(&letters))
}

/// Whether a line is a board's frame, an underline, a comment, or the fence around text from a forum.
pub fn is_ornament(line: &str) -> bool {
    is_ruler(line) || words::of(line).iter().all(|word| !word.text.contains(char::is_alphanumeric))
}
