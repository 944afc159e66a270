//! Recognises an Othello engine that finds legal moves, but writes their squares by another convention.

use crate::engine::Game;

/// A column and a row, from 0.
type Square = (i32, i32);

/// Turns the square that was written into the square that was meant. The second argument is the last row or column.
type Correction = fn(Square, i32) -> Square;

const CONVENTIONS: [(&str, Correction); 8] = [
    ("swaps rows and columns", |(column, row), _| (row, column)),
    ("counts rows from 0", |(column, row), _| (column, row + 1)),
    ("counts rows from 2", |(column, row), _| (column, row - 1)),
    ("counts columns from b", |(column, row), _| (column - 1, row)),
    ("counts columns from the sign before a", |(column, row), _| (column + 1, row)),
    ("counts rows from the bottom", |(column, row), last| (column, last - row)),
    ("counts columns from the right", |(column, row), last| (last - column, row)),
    ("swaps rows and columns, and counts rows from 0", |(column, row), _| (row + 1, column)),
];

fn square(text: &str) -> Option<Square> {
    let letter = text.bytes().next()?.to_ascii_lowercase();
    let number: u8 = text.get(1..)?.parse().ok()?;
    Some((i32::from(letter) - i32::from(b'a'), i32::from(number) - 1))
}

fn is_legal_with(correction: Correction, game: &Game, answer: &str) -> bool {
    let variant = game.variant();
    let last = variant.board_size.unwrap_or_default() as i32 - 1;
    let Some(meant) = square(answer).map(|written| correction(written, last)) else { return false };
    game.legal().any(|mv| square(&variant.move_name(mv)) == Some(meant))
}

/// The mistake that would explain every one of these answers. One answer alone often fits by chance.
pub fn find_mistake(answers: &[(Game, String)]) -> Option<&'static str> {
    let explains = |correction| answers.iter().all(|(game, answer)| is_legal_with(correction, game, answer));
    CONVENTIONS.into_iter().find(|&(_, correction)| explains(correction)).map(|(mistake, _)| mistake)
}

/// Whether the first move of a game would be legal if the four discs had their colours swapped.
pub fn fits_mirrored_start(game: &Game, answer: &str) -> bool {
    game.history().is_empty() && is_legal_with(|(column, row), last| (column, last - row), game, answer)
}
