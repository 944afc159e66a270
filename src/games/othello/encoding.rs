//! Othello as numbers, in OpenSpiel's layout.

use super::notation::{Grid, owner, squares};
use crate::rules::{Encoding, Move, Side};

impl<G: Grid> Encoding for G {
    /// The squares row by row, and then the pass.
    const ACTIONS: usize = G::SIZE * G::SIZE + 1;
    /// A plane each for the empty squares, the observer's discs and the opponent's.
    const OBSERVATION_SHAPE: &'static [usize] = &[3, G::SIZE, G::SIZE];

    fn action(mv: Move) -> usize {
        let (row, column) = if mv == Move::PASS { (G::SIZE, 0) } else { G::row_and_column(mv) };
        row * G::SIZE + column
    }

    fn move_of_action(action: usize, _mover: Side) -> Move {
        squares::<G>().nth(action).unwrap_or(Move::PASS)
    }

    fn observation(&self, side: Side) -> Vec<u8> {
        let mut cells = Vec::with_capacity(Self::OBSERVATION_SHAPE.iter().product());
        for plane in [None, Some(side), Some(side.opponent())] {
            cells.extend(squares::<G>().map(|square| u8::from(owner(self, square) == plane)));
        }
        cells
    }
}
