//! Tools for learning from games: reviews, the opening explorer, opening names and drills.

pub mod drill;
pub mod explore;
pub mod openings;
pub mod reasons;
pub mod review;

use crate::engine::Game;

/// The number of empty squares, or of seeds still on the board.
fn remaining(game: &Game) -> u8 {
    game.score().into_iter().fold(game.variant().max_score, u8::saturating_sub)
}
