//! The games, one folder each. A folder has the game's rules, its notation, the network's input features, and a
//! solver or a tablebase.

pub mod kalah;
pub mod othello;
pub mod oware;
mod pits;

#[cfg(feature = "train")]
use crate::eval::Features;
use crate::rules::{Encoding, Move, Notation};
use crate::search::Searchable;

/// Everything that the engine needs in order to play a game.
pub trait Playable: Searchable + Notation + Encoding {
    /// The opening book that comes with the program, if the game has one.
    fn book() -> &'static [u8] {
        &[]
    }

    /// The number of moves that the mover's remaining time must cover, counted in moves as long as this one.
    fn moves_to_go(&self, plies_played: u32) -> u32;

    /// How much a legal move attracts a beginner at first sight, as a logit. A capture or a corner has about 3.
    fn appeal(&self, mv: Move) -> f32;
}

/// A game whose network `sowflip train` can train.
#[cfg(feature = "train")]
pub trait Trainable: Searchable {
    /// The type that lists the features of a position.
    type NetworkInput: Features;

    fn network_input(&self) -> Self::NetworkInput;

    /// The part of the margin that is already certain, such as captured seeds. The network predicts only the rest.
    fn known_margin(&self) -> i32 {
        0
    }

    /// Maps each feature to the lowest feature that is equal to it by symmetry. Such features share one embedding.
    fn canonical_features() -> Vec<u32> {
        (0..Self::NetworkInput::FEATURES as u32).collect()
    }
}
