//! A board in rows, as programs print it: with or without spaces, frames and coordinates, and then the mover.

use anyhow::{Result, bail, ensure};
use nom::Offset;

use super::position::{cell, leading_mover, mover_by_phrase, side};
use super::{Context, words};
use crate::record::cursor::Cursor;
use crate::support::text::counted;

/// The largest board between two borders, and one more to show that there are too many.
const MOST_ROWS: usize = 13;

/// A row's cells, and what stands beside them. A cell more or less than a board has is for `gather` to judge.
fn row(line: &str) -> Option<(String, &str)> {
    let is_frame =
        |c: char| c.is_whitespace() || matches!(c, '|' | '│' | ',' | ';' | '"' | '(' | ')' | '[' | ']' | '>' | '`');
    let numbered = line.trim_start_matches(is_frame);
    let mut rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < numbered.len() {
        rest = rest.strip_prefix(':').or(rest.strip_prefix(". ").filter(|rest| !rest.contains(' '))).unwrap_or(rest);
    }
    let (mut cells, mut width, mut from_last) = (String::new(), None, rest);
    loop {
        let text = rest.trim_start_matches(is_frame);
        let (word, after) = text.split_at(text.find(|c| cell(c).is_none()).unwrap_or(text.len()));
        let count = word.chars().count();
        if count == 0
            || after.starts_with(char::is_alphabetic)
            || *width.get_or_insert(count) != count
            || cells.len() > 11
        {
            break;
        }
        cells.extend(word.chars().filter_map(cell));
        (from_last, rest) = (rest, after);
    }
    if width == Some(1) && cells.len() % 2 == 1 && cells.len() > 4 && !cells.ends_with('-') {
        cells.pop();
        rest = from_last;
    }
    (4..=11).contains(&cells.len()).then_some((cells, rest))
}

/// The letters of the columns.
fn ruler_length(line: &str) -> Option<usize> {
    let letters = || line.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    let length = letters().zip('a'..='j').take_while(|(letter, expected)| letter == expected).count();
    (length >= 4 && letters().nth(length).is_none()).then_some(length)
}

fn is_frame(line: &str) -> bool {
    let is_drawn = |c: char| !c.is_alphanumeric() && cell(c).is_none_or(|cell| cell == '-');
    line.chars().all(is_drawn) || ruler_length(line).is_some()
}

pub fn begins(line: &str) -> bool {
    !matches!(line.as_bytes(), [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9', ..])
        && (row(line).is_some() || ruler_length(line).is_some())
}

/// Takes a board, and leaves it as the game's text in the form that one line would have.
/// Lines that turn out to be no board are left as they are.
pub fn gather(cursor: &mut Cursor, context: &Context) -> Result<()> {
    let (mut rows, mut beside, mut tail) = (Vec::<String>::new(), None, None);
    let size_of = |rows: &[String]| rows.iter().find(|row| row.contains(['X', 'O'])).map(String::len);
    let mut is_first = true;
    while tail.is_none() && rows.len() < MOST_ROWS && cursor.check_size().is_ok() {
        let Some(line) = cursor.peek_quietly() else { break };
        let size = size_of(&rows);
        if let Some((mut cells, rest)) = row(line) {
            let words = words::of(rest);
            beside = mover_by_phrase(&words).map(|(mover, _)| mover).or(beside);
            if size.is_some_and(|size| rows.len() + 1 >= size) {
                if size == Some(cells.len() - 1) {
                    tail = cells.pop().map(|mover| format!("{mover} {rest}"));
                } else if words.first().and_then(side).is_some() && !words.get(1).is_some_and(|word| word.is_number()) {
                    tail = Some(rest.to_owned());
                }
            }
            rows.push(cells);
        } else if !is_frame(line) || !is_first && rows.is_empty() && line.trim().is_empty() {
            break;
        } else if size.is_none() && rows.len() == 1 && line.trim().is_empty() {
            // That was a title's underline.
            break;
        }
        is_first = false;
        cursor.take_line();
    }
    let Some(size) = size_of(&rows).filter(|_| rows.len() > 1) else {
        // Six letters are as well a game of Oware.
        if ruler_length(&cursor.text).is_some_and(|length| length > 6) {
            cursor.text.clear();
        }
        return Ok(());
    };
    let tail = tail.or_else(|| mover_below(cursor)).or(beside.or(context.mover).map(String::from));
    let mut cells = without_borders(&rows, size)?.concat();
    if cells.contains('X') {
        cells = cells.replace('*', "-");
    }
    let Some(tail) = tail else { bail!("the board does not say who is to move; put X or O below it") };
    let line_ends = "\n".repeat(cursor.text.matches('\n').count().saturating_sub(1));
    cursor.text = format!("{cells}{line_ends} {tail}\n");
    Ok(())
}

/// The mover, and what follows it if that may be moves. A line of disc counts may come first.
fn mover_below(cursor: &mut Cursor) -> Option<String> {
    for _ in 0..3 {
        let line = cursor.peek_quietly()?;
        let words = words::of(line);
        let is_count = words.first().and_then(side).is_some() && words.get(1).is_some_and(|word| word.is_number());
        let tail = match (leading_mover(&words).filter(|_| !is_count), mover_by_phrase(&words)) {
            (Some((mover, taken)), _) => {
                let last = words[taken - 1].text;
                Some(format!("{mover}{}", &line[line.offset(last) + last.len()..]))
            }
            (None, Some((mover, _))) => Some(mover.to_string()),
            (None, None) if is_count || words.is_empty() => None,
            (None, None) => return None,
        };
        cursor.take_line();
        if tail.is_some() {
            return tail;
        }
    }
    None
}

/// A line of hyphens above or below a board looks like an empty row.
fn without_borders(mut rows: &[String], size: usize) -> Result<&[String]> {
    let is_empty = |row: &String| row.bytes().all(|cell| cell == b'-');
    while let [first, .., last] = rows {
        rows = match (is_empty(first), is_empty(last), rows.len().saturating_sub(size)) {
            (true, ..) if first.len().abs_diff(size) > 1 => &rows[1..],
            (_, true, _) if last.len().abs_diff(size) > 1 => &rows[..rows.len() - 1],
            (true, true, 2) => &rows[1..rows.len() - 1],
            (true, false, 1) => &rows[1..],
            (false, true, 1) => &rows[..rows.len() - 1],
            _ => break,
        };
    }
    let widths = || rows.iter().map(String::len);
    let usual = widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(size);
    if let Some((number, width)) = (1..).zip(widths()).find(|&(_, width)| width != usual) {
        bail!("row {number} of the board has {width} cells, and the others have {usual}");
    }
    ensure!(rows.len() == usual, "the board has {} of {usual} cells", counted(rows.len(), "row"));
    Ok(rows)
}
