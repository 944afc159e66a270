//! A grid of move numbers: eight rows that give each square the number of the move that was played on it.

use std::cmp::Reverse;

use anyhow::{Result, ensure};

use super::{DiagramKind, TextDiagram, with_plain_spaces};
use crate::engine::{Game, Variant};
use crate::record::notation::moves::square;
use crate::record::parsing::cursor::Cursor;

/// Enough for eight rows, with a frame line and empty lines after each.
const MAX_LINES: usize = 32;

/// At most this many cells may stand to the left of the grid: a row's number, a list of moves, or another board.
const MAX_CELLS_BEFORE: usize = 40;

/// The number of ways in which [`splits`] divides a row.
const SPLITS: usize = 5;

/// Every way to divide a row into cells: at separators, into columns of three characters at each of the three
/// alignments, and at spaces. Fixed columns are needed where an empty square is blank.
fn splits(row: &str) -> [Vec<&str>; SPLITS] {
    let column = |end: usize| row.get(end.saturating_sub(3)..end.min(row.len())).unwrap_or("?");
    let by_width = |first_end| (first_end..row.len() + 3).step_by(3).map(column).collect();
    let by_spaces = row.split(' ').map(|cell| cell.trim_matches('|')).filter(|cell| !cell.is_empty()).collect();
    [row.split(['|', '│', '\t', ',', ';']).collect(), by_width(1), by_width(2), by_width(3), by_spaces]
}

/// The move number in a cell, or 0 for an empty square or one of the four starting discs.
fn move_number(cell: &str) -> Option<u8> {
    let cell = cell.trim().trim_matches('"');
    let is_symbol = cell.chars().count() <= 2 && cell.chars().all(|c| !c.is_alphanumeric() || "XOxoBW".contains(c));
    cell.parse().ok().filter(|&number| number <= 64).or(is_symbol.then_some(0))
}

/// Whether a line begins or ends with a row of a grid.
pub fn is_row(line: &str) -> bool {
    let cells = || line.split([' ', '|', '│', '\t', ',', ';', ':']).filter(|cell| !cell.is_empty()).map(move_number);
    let is_framed = || line.matches(['|', '│']).count() >= 8;
    cells().take(8).all(|cell| cell.is_some()) || cells().rev().take(8).flatten().count() == 8 || is_framed()
}

/// The numbered squares in the order of play, if the eight columns from `offset` on are a grid under this `split`.
fn numbered_squares(rows: &[[Vec<&str>; SPLITS]], split: usize, offset: usize) -> Option<Vec<(u8, &'static str)>> {
    // The starting disc on e4 is always drawn, and has no number.
    if move_number(rows[3][split].get(offset + 4)?) != Some(0) {
        return None;
    }
    let mut squares = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for column in 0..8 {
            let number = move_number(cells[split].get(offset + column).unwrap_or(&""))?;
            if number > 0 {
                squares.push((number, square(row, column)?));
            }
        }
    }
    squares.sort();
    Some(squares)
}

/// The number of moves before the first illegal one.
fn legal_moves(squares: &[(u8, &str)]) -> usize {
    let mut game = Game::new(Variant::standard());
    squares.iter().take_while(|(_, name)| game.play(None, name).is_ok()).count()
}

fn transcript(squares: &[(u8, &str)]) -> Result<String> {
    for (expected, &(number, _)) in (1..).zip(squares) {
        ensure!(number >= expected, "the grid has move {number} twice");
        ensure!(number == expected, "the grid has no move {expected}");
    }
    Ok(squares.iter().map(|&(_, name)| name).collect())
}

pub fn read(cursor: &mut Cursor) -> Option<TextDiagram> {
    let (mut rows, mut lines) = (Vec::new(), 0);
    while rows.len() < 8 {
        let line = with_plain_spaces(cursor.peek_at(lines).filter(|_| lines < MAX_LINES)?);
        let is_frame = line.trim().is_empty() || ["---", "-+-", "─"].iter().any(|frame| line.contains(frame));
        if !is_frame && is_row(&line) {
            rows.push(line);
        } else if !is_frame || lines == 0 {
            return None;
        }
        lines += 1;
    }
    // Other numbers may stand beside the grid. The right reading is the one with the most legal moves.
    let rows: Vec<_> = rows.iter().map(|row| splits(row)).collect();
    let placements = (0..MAX_CELLS_BEFORE).flat_map(|offset| (0..SPLITS).map(move |split| (split, offset)));
    let readings = placements.filter_map(|(split, offset)| numbered_squares(&rows, split, offset));
    let squares = readings.min_by_key(|squares| (Reverse(legal_moves(squares)), squares.len()))?;
    let is_game = legal_moves(&squares) >= squares.len().clamp(1, 3);
    is_game.then(|| TextDiagram { lines, text: transcript(&squares), kind: DiagramKind::Grid })
}
