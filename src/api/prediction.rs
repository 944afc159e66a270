//! What a person would play.

use super::engine::Engine;
use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move};

/// The answer of [`Engine::predict`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// Every legal move with its probability, likeliest first.
    pub moves: Vec<(Move, f64)>,
    /// The mover's chance of winning against an equal. A draw counts half.
    pub win_chance: f64,
}

impl Engine {
    /// What a person of that rating would play. Without one, it is an average tournament player.
    pub fn predict(&mut self, game: &Game, rating: Option<u32>) -> Result<Prediction, Error> {
        self.0.set_game(game.0.clone());
        let prediction = self.0.predict(rating.map(u64::from)).with_kind(ErrorKind::GameOver)?;
        let wrap = |(mv, probability)| (game.variant().wrap_move(mv), f64::from(probability));
        Ok(Prediction { moves: prediction.moves.into_iter().map(wrap).collect(), win_chance: prediction.win_chance })
    }
}
