//! Lines without a game: which are mere text, and which are what is left of a damaged game.

use crate::record::diagrams::{grid, is_ruler};
use crate::record::notation::moves::Family;
use crate::record::parsing::words::{self, Gap, Word};

/// Whether a line has the brackets or quotes of a format. Those of a forum's markup do not count.
pub fn is_remains(line: &str) -> bool {
    let is_markup = || ["[/", "](", "[code", "[quote", "[url"].iter().any(|mark| line.to_lowercase().contains(mark));
    line.contains("\":") || line.contains(['[', ']']) && !line.trim_start().starts_with('{') && !is_markup()
}

/// Whether a line could head or follow a game, as a title, a score or a link does. A table's row could not.
pub fn is_title(line: &str) -> bool {
    let words = words::of(line);
    let is_row = words.len() > 1 && words[1..].iter().all(|word| word.gap == Gap::Cell && !word.before.contains(' '));
    line.contains(':') || !is_row && !line.trim_start().starts_with(|c: char| c.is_ascii_lowercase())
}

/// The header of an engine's table of moves and their values.
pub fn heads_analysis(line: &str) -> bool {
    const TERMS: &[&str] = &["ply", "depth", "eval", "evaluation", "nodes", "pv", "alternative", "loss"];
    let words = words::of(line);
    let count = |names| words.iter().filter(|word| word.is_among(names)).count();
    let others = count(&["move", "played", "best", "score", "value"]);
    count(TERMS) > 0 && count(TERMS) + others > 1 && !line.contains(char::is_numeric)
}

/// Whether fewer than half of a line's words are moves or their numbers. A grid's are neither.
pub fn is_mostly_words(line: &str) -> bool {
    let mut words = words::of(line);
    let is_grid = is_ruler(line) || words.len() >= 8 && grid::is_row(line);
    words.retain(|word| word.text.contains(char::is_alphanumeric));
    let is_moves =
        |text: &str, family: Family| family.resembles(text) || family.read_word(text, &mut Vec::new()).is_none();
    let is_move = |word: &&Word| word.is_number() || Family::BOTH.into_iter().any(|it| is_moves(word.text, it));
    is_grid || 2 * words.iter().filter(is_move).count() < words.len().max(1)
}
