//! An Othello board in rows, as programs print it: with or without spaces, frames and coordinates.

use anyhow::{Context, Result, bail, ensure};

use super::caption::{Caption, mover_and_rest};
use super::cells::{cell, is_whole_board, with_side};
use super::{Drawing, Kind, is_ornament, is_ruler};
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::parsed_game::Draft;
use crate::rules::Side;
use crate::support::text::counted;

/// The largest board, with a rule and an empty line after each row.
const MOST_LINES: usize = 44;

/// A row's cells, and what stands beside them. A cell more or less than a board has is for the caller to judge.
fn row(line: &str) -> Option<(String, &str)> {
    let is_frame = |c: char| c.is_whitespace() || "|│,;\"()[]>`".contains(c);
    let mut rest = line.trim_start_matches(is_frame);
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
        rest = rest.strip_prefix(". ").filter(|cells| !cells.contains(' ')).unwrap_or(rest);
    }
    let (mut cells, mut width, mut from_last) = (String::new(), None, rest);
    while cells.len() <= 11 {
        let text = rest.trim_start_matches(is_frame);
        let (word, after) = text.split_at(text.find(|c| cell(c).is_none()).unwrap_or(text.len()));
        let count = word.chars().count();
        if count == 0 || after.starts_with(char::is_alphabetic) || *width.get_or_insert(count) != count {
            break;
        }
        cells.extend(word.chars().filter_map(cell));
        (from_last, rest) = (rest, after);
    }
    // No board has an odd size, so one more disc names the mover or begins a legend.
    if width == Some(1) && cells.len() % 2 == 1 && !cells.ends_with('-') {
        cells.pop();
        rest = from_last;
    }
    (4..=11).contains(&cells.len()).then_some((cells, rest))
}

/// Whether a board begins below a line, perhaps after an empty one.
pub fn follows(cursor: &mut Cursor, index: usize) -> bool {
    let next = index + 1 + usize::from(cursor.ahead(index + 1).is_some_and(|line| line.trim().is_empty()));
    cursor.ahead(next).is_some_and(|line| row(line).is_some() || is_ruler(line))
}

/// The board at the cursor. All its cells may be on one line with the mover below, as in Zebra's files.
pub fn read(cursor: &mut Cursor, mut caption: Caption) -> Option<Drawing> {
    let first = cursor.ahead(0)?.trim();
    let (cells, mut lines, tail) = match first.chars().map(cell).collect::<Option<String>>() {
        Some(cells) if is_whole_board(cells.len()) && cells.contains(['X', 'O']) => (Ok(cells), 1, None),
        _ => row(first).map(drop).and_then(|()| rows(cursor, &mut caption))?,
    };
    let moves = tail.or_else(|| caption.read_below(cursor, &mut lines)).unwrap_or_default();
    let text = cells.and_then(|cells| {
        let is_over = |&side: &Side| {
            Draft::played(Family::Othello, Some(&with_side(&cells, side)), &[]).is_some_and(|game| game.is_over())
        };
        let mover = caption.mover.or_else(|| Some(Side::First).filter(is_over));
        Ok(with_side(&cells, mover.context("the board does not say who is to move; put X or O below it")?) + &moves)
    });
    Some(Drawing { lines, text, kind: Kind::Board(None) })
}

/// The cells, the number of their lines, and what follows a mover in the last row.
fn rows(cursor: &mut Cursor, caption: &mut Caption) -> Option<(Result<String>, usize, Option<String>)> {
    let is_frame = |line: &str| is_ornament(line) && mover_and_rest(line).is_none();
    let (mut rows, mut lines, mut size) = (Vec::<String>::new(), 0, None);
    while let Some(line) = cursor.ahead(lines).filter(|_| lines < MOST_LINES) {
        let is_whole = size.is_some_and(|size| rows.len() >= size);
        let is_underline = rows.len() == 1 && size.is_none();
        if let Some((mut cells, beside)) = row(line) {
            let is_last = size.is_some_and(|size| rows.len() + 1 >= size);
            let joined = cells.split_off(size.filter(|size| is_last && size + 1 == cells.len()).unwrap_or(cells.len()));
            size = size.or(cells.contains(['X', 'O', '*']).then_some(cells.len()));
            rows.push(cells);
            caption.learn(beside);
            if is_last && let Some((mover, rest)) = mover_and_rest(&(joined + beside)) {
                caption.mover = Some(mover);
                return Some((cells_of(rows, size?), lines + 1, Some(rest.to_owned())));
            }
        } else if !is_frame(line) || line.trim().is_empty() && (is_whole || is_underline) {
            break;
        }
        lines += 1;
    }
    (rows.len() > 1).then_some((cells_of(rows, size?), lines, None))
}

fn cells_of(mut rows: Vec<String>, size: usize) -> Result<String> {
    // A line of hyphens above or below a board looks like an empty row.
    let is_empty = |row: &String| row.bytes().all(|cell| cell == b'-');
    rows.retain(|row| !is_empty(row) || row.len().abs_diff(size) <= 1);
    let [above, below] = [rows.first(), rows.last()].map(|row| usize::from(row.is_some_and(is_empty)));
    let rows = if rows.len() == size + above + below { &rows[above..above + size] } else { &rows };
    let widths = || rows.iter().map(String::len);
    let usual = widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(size);
    if let Some((number, width)) = (1..).zip(widths()).find(|&(_, width)| width != usual) {
        bail!("row {number} of the board has {width} cells, and the others have {usual}");
    }
    ensure!(rows.len() == usual, "the board has {} of {usual} cells", counted(rows.len(), "row"));
    // Where Black is `X`, a star marks a legal move.
    let cells = rows.concat();
    Ok(cells.replace('*', if cells.contains('X') { "-" } else { "X" }))
}
