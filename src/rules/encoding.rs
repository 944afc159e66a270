//! A game as numbers, for programs that learn to play it.

use super::{Move, Rules, Side};

pub trait Encoding: Rules {
    /// Each side's moves are numbered from 0 to below this.
    const ACTIONS: usize;
    const OBSERVATION_SHAPE: &'static [usize];

    /// A move's number. It is `ACTIONS` for the pass in a game that has none.
    fn action(mv: Move) -> usize;

    /// The move that a number below `ACTIONS` means for `mover`, legal or not.
    fn move_of_action(action: usize, mover: Side) -> Move;

    /// The position as `side` sees it, in row-major order.
    fn observation(&self, side: Side) -> Vec<u8>;
}
