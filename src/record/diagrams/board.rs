//! An Othello board in rows, as programs print it: with or without spaces, frames and coordinates.

use anyhow::{Context, Result, bail, ensure};

use super::caption::{Caption, mover_and_rest};
use super::cells::{is_whole_board, parse_cell, with_side};
use super::rows::parse_row;
use super::{DiagramKind, TextDiagram, is_decoration};
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::rules::Side;
use crate::support::text::pluralise;

/// Enough for the largest board, with a frame line and an empty line after each row.
const MAX_LINES: usize = 44;

struct DrawnBoard {
    cells: Result<String>,
    /// The number of lines that it takes in the file.
    lines: usize,
    /// If the last row also names the mover, the text after that name, which may have moves.
    after_mover: Option<String>,
}

/// The board at the cursor. All its cells may be on one line with the mover below, as in Zebra's files.
pub fn read(cursor: &mut Cursor, mut caption: Caption) -> Option<TextDiagram> {
    let first_line = cursor.peek_at(0)?.trim();
    let DrawnBoard { cells, mut lines, after_mover } =
        match first_line.chars().map(parse_cell).collect::<Option<String>>() {
            Some(cells) if is_whole_board(cells.len()) && cells.contains(['X', 'O']) => {
                DrawnBoard { cells: Ok(cells), lines: 1, after_mover: None }
            }
            _ if parse_row(first_line).is_some() => read_rows(cursor, &mut caption)?,
            _ => return None,
        };
    let moves = after_mover.or_else(|| caption.read_below(cursor, &mut lines)).unwrap_or_default();
    let text = cells.and_then(|cells| {
        // The board of a finished game needs no mover.
        let is_over = || {
            let game = ParsedGame::try_moves(Family::Othello, Some(&with_side(&cells, Side::First)), &[]);
            game.is_some_and(|game| game.is_over())
        };
        let mover = caption.mover.or_else(|| is_over().then_some(Side::First));
        let mover = mover.context("the board does not say who is to move; put X or O below it")?;
        Ok(with_side(&cells, mover) + &moves)
    });
    Some(TextDiagram { lines, text, kind: DiagramKind::Board(None) })
}

fn read_rows(cursor: &mut Cursor, caption: &mut Caption) -> Option<DrawnBoard> {
    let mut rows: Vec<String> = Vec::new();
    let mut lines = 0;
    // The width of the first row that has a disc. A row without discs could be part of the frame.
    let mut size: Option<usize> = None;
    while let Some(line) = cursor.peek_at(lines)
        && lines < MAX_LINES
    {
        if let Some((mut cells, beside)) = parse_row(line) {
            let is_last_row = size.is_some_and(|size| rows.len() + 1 >= size);
            // The mover may be joined to the last row, where it looks like an extra cell.
            let has_extra_cell = is_last_row && size == Some(cells.len() - 1);
            let extra_cell = if has_extra_cell { cells.split_off(cells.len() - 1) } else { String::new() };
            if size.is_none() && cells.contains(['X', 'O', '*']) {
                size = Some(cells.len());
            }
            rows.push(cells);
            caption.read_line(beside);
            if is_last_row && let Some((mover, rest)) = mover_and_rest(&(extra_cell + beside)) {
                caption.mover = Some(mover);
                let cells = join_rows(rows, size?);
                return Some(DrawnBoard { cells, lines: lines + 1, after_mover: Some(rest.to_owned()) });
            }
        } else {
            let is_frame = is_decoration(line) && mover_and_rest(line).is_none();
            let has_all_rows = size.is_some_and(|size| rows.len() >= size);
            let was_only_an_underline = rows.len() == 1 && size.is_none();
            if !is_frame || (line.trim().is_empty() && (has_all_rows || was_only_an_underline)) {
                break;
            }
        }
        lines += 1;
    }
    if rows.len() <= 1 {
        return None;
    }
    Some(DrawnBoard { cells: join_rows(rows, size?), lines, after_mover: None })
}

/// Drops the frame, checks that the rest is square, and returns its cells in our notation.
fn join_rows(mut rows: Vec<String>, size: usize) -> Result<String> {
    // A line of hyphens above or below a board looks like an empty row.
    let is_empty = |row: &String| row.bytes().all(|cell| cell == b'-');
    rows.retain(|row| !is_empty(row) || row.len().abs_diff(size) <= 1);
    let [above, below] = [rows.first(), rows.last()].map(|row| usize::from(row.is_some_and(is_empty)));
    let rows = if rows.len() == size + above + below { &rows[above..above + size] } else { &rows };

    let widths = || rows.iter().map(String::len);
    let commonest = widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(size);
    if let Some((number, width)) = (1..).zip(widths()).find(|&(_, width)| width != commonest) {
        bail!("row {number} of the board has {width} cells, and the others have {commonest}");
    }
    ensure!(rows.len() == commonest, "the board has {} of {commonest} cells", pluralise(rows.len(), "row"));
    // A star is a black disc, unless the board uses `X` for those. Then it marks a legal move.
    let cells = rows.concat();
    Ok(cells.replace('*', if cells.contains('X') { "-" } else { "X" }))
}
