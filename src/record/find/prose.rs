//! Classifies the lines that have no game, so that the reader can tell harmless text from a damaged game.

use crate::record::diagrams::{grid, is_coordinate_line};
use crate::record::notation::moves::Family;
use crate::record::parsing::words::{self, Gap};

/// Whether a line has the brackets or quotes of PGN, SGF or JSON. A forum's markup does not count.
pub fn is_format_fragment(line: &str) -> bool {
    let is_markup = || ["[/", "](", "[code", "[quote", "[url"].iter().any(|mark| line.to_lowercase().contains(mark));
    let has_brackets = line.contains(['[', ']']) && !line.trim_start().starts_with('{');
    line.contains("\":") || (has_brackets && !is_markup())
}

/// Whether a line could stand above or below a game, as a title, a score or a link does. A table's row could not.
pub fn is_title(line: &str) -> bool {
    let words = words::split(line);
    let is_row = words.len() > 1 && words[1..].iter().all(|word| word.gap == Gap::Cell && !word.before.contains(' '));
    let begins_in_lower_case = line.trim_start().starts_with(|c: char| c.is_ascii_lowercase());
    line.contains(':') || (!is_row && !begins_in_lower_case)
}

/// Whether a line is the header of an engine's table of moves and values.
pub fn is_analysis_header(line: &str) -> bool {
    let words = words::split(line);
    let count = |names| words.iter().filter(|word| word.is_among(names)).count();
    let engine_terms = count(&["ply", "depth", "eval", "evaluation", "nodes", "pv", "alternative", "loss"]);
    let common_terms = count(&["move", "played", "best", "score", "value"]);
    engine_terms > 0 && engine_terms + common_terms > 1 && !line.contains(char::is_numeric)
}

/// Whether fewer than half of a line's words are moves or move numbers. A line of a grid counts as having neither.
pub fn is_mostly_words(line: &str) -> bool {
    let mut words = words::split(line);
    if is_coordinate_line(line) || (words.len() >= 8 && grid::is_row(line)) {
        return true;
    }
    words.retain(|word| word.text.contains(char::is_alphanumeric));
    let is_moves = |text| Family::BOTH.into_iter().any(|family| family.resembles(text) || family.can_read(text));
    let move_words = words.iter().filter(|word| word.is_number() || is_moves(word.text)).count();
    2 * move_words < words.len().max(1)
}
