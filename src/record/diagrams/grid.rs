//! A grid of move numbers: eight rows that give each square the number of the move that was played on it.

use std::cmp::Reverse;

use anyhow::{Result, ensure};

use super::{Drawing, Kind, with_plain_spaces};
use crate::engine::{Game, Variant};
use crate::record::notation::moves::square;
use crate::record::parsing::cursor::Cursor;

/// Eight rows, with a rule and empty lines after each.
const MOST_LINES: usize = 32;

/// So many cells may stand before the grid: a row's number, a list of moves, or another board.
const MOST_BEFORE: usize = 40;

/// The ways to cut a row into cells: at separators, by width where an empty square is blank, and at spaces.
fn cuts(row: &str) -> [Vec<&str>; 5] {
    let cell = |end: usize| row.get(end.saturating_sub(3)..end.min(row.len())).unwrap_or("?");
    let by_width = |first| (first..row.len() + 3).step_by(3).map(cell).collect();
    let by_spaces = row.split(' ').map(|cell| cell.trim_matches('|')).filter(|cell| !cell.is_empty()).collect();
    [row.split(['|', '│', '\t', ',', ';']).collect(), by_width(1), by_width(2), by_width(3), by_spaces]
}

/// A move's number, or 0 for an empty square or a disc of the start.
fn number(cell: &str) -> Option<u8> {
    let cell = cell.trim().trim_matches('"');
    let is_mark = cell.chars().count() <= 2 && cell.chars().all(|c| !c.is_alphanumeric() || "XOxoBW".contains(c));
    cell.parse().ok().filter(|&number| number <= 64).or(is_mark.then_some(0))
}

/// Whether a line begins or ends with a row of a grid.
pub fn is_row(line: &str) -> bool {
    let cells = || line.split([' ', '|', '│', '\t', ',', ';', ':']).filter(|cell| !cell.is_empty()).map(number);
    let is_framed = || line.matches(['|', '│']).count() >= 8;
    cells().take(8).all(|cell| cell.is_some()) || cells().rev().take(8).flatten().count() == 8 || is_framed()
}

/// Each numbered square in the order of play, if the eight cells from `offset` on are a grid.
fn numbered(rows: &[[Vec<&str>; 5]], cut: usize, offset: usize) -> Option<Vec<(u8, &'static str)>> {
    // The four discs of the start are always drawn, and have no number.
    rows[3][cut].get(offset + 4).filter(|cell| number(cell) == Some(0))?;
    let cell =
        |row: usize, column: usize| number(rows[row][cut].get(offset + column).unwrap_or(&"")).zip(square(row, column));
    let mut squares: Vec<_> = (0..64).map(|index| cell(index / 8, index % 8)).collect::<Option<_>>()?;
    squares.retain(|&(number, _)| number > 0);
    squares.sort();
    Some(squares)
}

/// How many of the moves are legal.
fn legal(squares: &[(u8, &str)]) -> usize {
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

pub fn read(cursor: &mut Cursor) -> Option<Drawing> {
    let (mut rows, mut lines) = (Vec::new(), 0);
    while rows.len() < 8 {
        let line = with_plain_spaces(cursor.ahead(lines).filter(|_| lines < MOST_LINES)?);
        let is_rule = || line.trim().is_empty() || ["---", "-+-", "─"].iter().any(|rule| line.contains(rule));
        if lines == 0 && is_rule() {
            return None;
        } else if !is_rule() {
            rows.push(is_row(&line).then_some(line)?);
        }
        lines += 1;
    }
    // The rules tell the grid from the numbers beside it.
    let rows: Vec<_> = rows.iter().map(|row| cuts(row)).collect();
    let readings = (0..5 * MOST_BEFORE).filter_map(|index| numbered(&rows, index % 5, index / 5));
    let squares = readings.min_by_key(|squares| (Reverse(legal(squares)), squares.len()))?;
    (legal(&squares) >= squares.len().clamp(1, 3)).then(|| Drawing {
        lines,
        text: transcript(&squares),
        kind: Kind::Grid,
    })
}
