//! Recognises one row of a drawn Othello board.

use super::cells::parse_cell;
use super::is_coordinate_line;
use crate::record::parsing::cursor::Cursor;

fn is_frame(c: char) -> bool {
    c.is_whitespace() || "|│,;\"()[]>`".contains(c)
}

/// A row's cells, and the text beside them. The caller checks that the number of cells fits the board.
pub fn parse_row(line: &str) -> Option<(String, &str)> {
    let mut rest = line.trim_start_matches(is_frame);
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':');
        // A dot after the row's number is an empty square if the cells are spaced.
        rest = rest.strip_prefix(". ").filter(|cells| !cells.contains(' ')).unwrap_or(rest);
    }
    // The cells come in groups of equal length: singly if they are spaced, or all in one word.
    let mut cells = String::new();
    let mut group_length = None;
    let mut from_last_group = rest;
    while cells.len() <= 11 {
        let text = rest.trim_start_matches(is_frame);
        let (group, after) = text.split_at(text.find(|c| parse_cell(c).is_none()).unwrap_or(text.len()));
        let length = group.chars().count();
        if length == 0 || after.starts_with(char::is_alphabetic) || *group_length.get_or_insert(length) != length {
            break;
        }
        cells.extend(group.chars().filter_map(parse_cell));
        from_last_group = rest;
        rest = after;
    }
    // No board has an odd size, so an extra disc names the mover or begins a legend.
    if group_length == Some(1) && cells.len() % 2 == 1 && !cells.ends_with('-') {
        cells.pop();
        rest = from_last_group;
    }
    (4..=11).contains(&cells.len()).then_some((cells, rest))
}

/// Whether a board begins below the line at `index`, perhaps after an empty line.
pub fn board_follows(cursor: &mut Cursor, index: usize) -> bool {
    let has_blank_line = cursor.peek_at(index + 1).is_some_and(|line| line.trim().is_empty());
    let next = if has_blank_line { index + 2 } else { index + 1 };
    cursor.peek_at(next).is_some_and(|line| parse_row(line).is_some() || is_coordinate_line(line))
}
