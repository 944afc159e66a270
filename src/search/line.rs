//! What a search says about one move.

use super::value::{self, UNIT, Value};
use crate::game::Move;

#[derive(Clone, Debug)]
pub struct Line {
    /// The move, then the best play after it.
    pub moves: Vec<Move>,
    pub value: Value,
    pub depth: u8,
    /// The value is proven, and no move that is listed later or left out is better. Where only
    /// the result counts, it is the result that is proven, and the margin is the winner's least.
    pub is_exact: bool,
}

impl Line {
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// The expected final margin, in hundredths.
    pub fn margin(&self) -> Value {
        value::margin(self.value)
    }

    /// The expected final margin, in discs or seeds.
    pub fn score(&self) -> f64 {
        f64::from(self.margin()) / f64::from(UNIT)
    }

    /// Whether it is a proven win or loss, in a game where only the result counts.
    pub fn is_decided(&self) -> bool {
        value::is_decided(self.value)
    }
}
