//! The cells of an Othello board, as programs and people write them.

use crate::record::notation::moves::Family;
use crate::rules::Side;

/// A cell in our notation. `*` is returned unchanged, since it is a black disc to some and a legal move to others.
pub fn parse_cell(c: char) -> Option<char> {
    match c.to_ascii_uppercase() {
        'X' | 'B' | '●' | '⚫' => Some('X'),
        'O' | 'W' | '○' | '◯' | '⚪' => Some('O'),
        '-' | '.' | '·' | '_' => Some('-'),
        _ => (c == '*').then_some(c),
    }
}

/// A position in our notation.
pub fn with_side(cells: &str, mover: Side) -> String {
    format!("{cells} {}", ["X", "O"][mover.index()])
}

/// Whether some variant of Othello has this many squares.
pub fn is_whole_board(cells: usize) -> bool {
    Family::Othello.variants().any(|variant| variant.board_size.map(|size| size * size) == Some(cells))
}
