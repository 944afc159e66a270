//! Learning from games that were played.

pub mod explore;
pub mod openings;
pub mod practice;
pub mod review;

use crate::engine::Game;

/// What is left to play for: the empty squares, or the seeds on the board.
fn left_in(game: &Game) -> u8 {
    game.score().into_iter().fold(game.variant().max_score, u8::saturating_sub)
}
