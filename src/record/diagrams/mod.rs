//! Text diagrams: positions and games that are drawn over several lines, as programs print them.
//!
//! A diagram is an Othello `board`, two rows of `pits`, or a `grid` of move numbers. The words around it are its
//! `caption`. Each diagram is converted to one line in our notation, which is then read like any other line.

mod board;
pub mod caption;
pub mod cells;
pub mod grid;
mod pits;
mod rows;

use anyhow::Result;

use super::notation::moves::begins_with_squares;
use super::parsing::cursor::Cursor;
use super::parsing::words;
use crate::engine::{Game, Variant};
use caption::Caption;

#[derive(Clone, Copy, PartialEq)]
pub enum DiagramKind {
    /// A position, with the variant that the diagram's layout suggests.
    Board(Option<&'static Variant>),
    Grid,
}

pub struct TextDiagram {
    pub kind: DiagramKind,
    /// The number of lines that it takes in the file.
    pub lines: usize,
    /// What it shows, in our own notation.
    pub text: Result<String>,
}

/// The diagram that begins at the cursor, if there is one. `caption` is what the lines above have said.
pub fn read(cursor: &mut Cursor, caption: Caption) -> Option<TextDiagram> {
    if begins_with_squares(cursor.peek_at(0)?) {
        return None;
    }
    match (grid::read(cursor), board::read(cursor, caption)) {
        // Edax draws a grid beside its board. The grid is preferred, since it gives the whole game.
        (Some(grid), Some(board)) if contradicts(&grid, &board) => Some(board),
        (grid, board) => grid.or(board).or_else(|| pits::read(cursor, caption)),
    }
}

/// Whether the board is readable and the grid's moves do not lead to it.
fn contradicts(grid: &TextDiagram, board: &TextDiagram) -> bool {
    let Ok(position) = &board.text else { return false };
    let mut game = Game::new(Variant::standard());
    let is_legal = grid.text.as_ref().is_ok_and(|moves| game.play_all(moves).is_ok());
    let agrees = is_legal && (game.is_over() || game.position() == *position);
    !agrees
}

/// A diagram that was copied from a web page has no-break spaces.
fn with_plain_spaces(line: &str) -> String {
    line.replace('\u{a0}', " ")
}

/// Whether a line has the letters along a board's columns or pits.
pub fn is_coordinate_line(line: &str) -> bool {
    let letters: String = line.chars().filter(|c| c.is_alphanumeric()).take(11).collect();
    letters.len() >= 4
        && ["abcdefghij", "ABCDEFGHIJ", "fedcba"].iter().any(|coordinates| coordinates.starts_with(&letters))
}

/// Whether a line has no content: it is a board's frame or coordinates, an underline, a comment or a code fence.
pub fn is_decoration(line: &str) -> bool {
    is_coordinate_line(line) || words::split(line).iter().all(|word| !word.text.contains(char::is_alphanumeric))
}
