//! Lines without a game: which are mere text, and which are what is left of a damaged game.

use super::runs::Scan;
use super::words::{self, Gap, Word};
use crate::record::moves::Family;

/// An underline, a comment, or the fence around text that was pasted from a forum.
pub fn is_ornament(line: &str) -> bool {
    words::of(line).iter().all(|word| !word.text.contains(char::is_alphanumeric))
}

/// Whether a line has the brackets or quotes of a format. Those of a forum's markup do not count.
pub fn is_remains(line: &str) -> bool {
    let is_markup = || ["[/", "](", "[code", "[quote", "[url"].iter().any(|mark| line.to_lowercase().contains(mark));
    line.contains("\":") || line.contains(['[', ']']) && !line.trim_start().starts_with('{') && !is_markup()
}

/// Whether a line could head or follow a game, as a title, a score or a link does. A table's row could not.
pub fn is_caption(line: &str) -> bool {
    let words = words::of(line);
    let is_row = words.len() > 1 && words[1..].iter().all(|word| word.gap == Gap::Cell && !word.before.contains(' '));
    line.contains(':')
        || !is_row && words.first().is_none_or(|word| !word.text.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// Below a board, programs list the moves to choose from. Those are no game.
pub fn lists_choices(words: &[Word]) -> bool {
    let [label, next, ..] = words else { return false };
    label.is_among(&["legal", "valid", "possible", "available"]) && (next.is_among(&["moves"]) || next.text.len() <= 3)
}

/// Whether fewer than half of a line's words are moves or their numbers.
pub fn is_mostly_words(line: &str) -> bool {
    let words = words::of(line);
    let mut is_move: Vec<bool> = words.iter().map(|word| word.is_number()).collect();
    for family in Family::BOTH {
        let scan = Scan::new(family, None, &words);
        scan.pieces.iter().for_each(|piece| is_move[piece.word] = true);
        let is_like_moves = |index: usize| {
            family.resembles(words[index].text) || words[index].text.ends_with('.') && scan.is_filler[index]
        };
        (0..words.len()).for_each(|index| is_move[index] |= is_like_moves(index));
    }
    2 * is_move.iter().filter(|&&is_move| is_move).count() < words.len().max(1)
}
