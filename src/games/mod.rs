//! The games, a folder each: rules, notation, what the network sees, and a solver or a tablebase.

pub mod kalah;
pub mod othello;
pub mod oware;
mod pits;

use crate::game::Notation;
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
