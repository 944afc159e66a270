//! Tools for learning from games: reviews, the opening explorer, opening names and endgame practice.

pub mod explore;
pub mod openings;
pub mod practice;
pub mod reasons;
pub mod review;

use crate::engine::Game;

/// The number of empty squares, or of seeds still on the board.
fn remaining(game: &Game) -> u8 {
    game.score().into_iter().fold(game.variant().max_score, u8::saturating_sub)
}
