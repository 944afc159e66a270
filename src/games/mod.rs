//! The games, a folder each: rules, notation, what the network sees, and a solver or a tablebase.

pub mod kalah;
pub mod othello;
pub mod oware;
mod pits;

#[cfg(feature = "train")]
use crate::eval::Features;
use crate::rules::Notation;
use crate::search::Searchable;

/// A whole game, as the engine plays it.
pub trait Playable: Searchable + Notation {
    /// The opening book that comes with the program, if the game has one.
    fn book() -> &'static [u8] {
        &[]
    }

    /// Among how many moves like this one the mover's clock should be shared.
    fn moves_to_go(&self) -> u32;
}

/// A game whose network `sowflip train` can fit.
#[cfg(feature = "train")]
pub trait Learnable: Searchable {
    type View: Features;

    fn view(&self) -> Self::View;

    /// The part of the value that is known without the network, in discs or seeds.
    fn known_margin(&self) -> i32 {
        0
    }

    /// For each feature, the first of those that symmetry makes equal to it.
    fn representatives() -> Vec<u32> {
        (0..Self::View::FEATURES as u32).collect()
    }
}
