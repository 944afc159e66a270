//! What a search says about one move.

use super::Wdl;
use super::value::{self, Goal, INFINITY, UNIT, Value};
use crate::rules::Move;

#[derive(Clone, Debug)]
pub struct PvLine {
    /// The move, then the best play after it.
    pub moves: Vec<Move>,
    pub value: Value,
    pub depth: u8,
    /// The value is proven, and no move that is listed later or left out is better. Where only
    /// the result counts, it is the result that is proven, and the margin is the winner's least.
    pub is_exact: bool,
    /// What is proven of this move alone, in any iteration so far: its value is between these.
    pub lower_bound: Value,
    pub upper_bound: Value,
}

/// What the true margin is proven to be, beside the one that a line gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

impl PvLine {
    /// A line of which nothing is proven.
    pub fn estimate(moves: Vec<Move>, value: Value, depth: u8) -> Self {
        Self { moves, value, depth, is_exact: false, lower_bound: -INFINITY, upper_bound: INFINITY }
    }

    pub fn first_move(&self) -> Move {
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

    pub(super) fn is_won(&self) -> bool {
        value::is_win(self.lower_bound)
    }

    pub(super) fn is_lost(&self) -> bool {
        value::is_win(-self.upper_bound)
    }

    /// Where only the result counts, a winner's margin is only ever the least.
    pub fn bound(&self) -> Option<Bound> {
        match (self.value == self.lower_bound, self.value == self.upper_bound) {
            (true, _) if self.is_won() => Some(Bound::Lower),
            (_, true) if self.is_lost() => Some(Bound::Upper),
            _ if !value::is_margin(self.value) => None,
            (true, true) => Some(Bound::Exact),
            (true, false) => Some(Bound::Lower),
            (false, true) => Some(Bound::Upper),
            (false, false) => None,
        }
    }

    pub fn wdl(&self) -> Wdl {
        match (self.lower_bound, self.upper_bound) {
            (1.., _) => Wdl::Win,
            (_, ..0) => Wdl::Loss,
            (0, 0) => Wdl::Draw,
            _ => Wdl::Unknown,
        }
    }

    /// This line, once its move is proven to have that result in a game where only the result counts.
    pub fn with_wdl(self, verdict: Wdl) -> Self {
        let narrowest_win = Goal::Win.distant_ending(1, 0);
        let (value, floor, ceiling) = match verdict {
            _ if verdict == self.wdl() => return self,
            Wdl::Unknown => return self,
            Wdl::Win => (narrowest_win, narrowest_win, INFINITY),
            Wdl::Draw => (0, 0, 0),
            Wdl::Loss => (-narrowest_win, -INFINITY, -narrowest_win),
        };
        Self { moves: vec![self.first_move()], value, lower_bound: floor, upper_bound: ceiling, ..self }
    }
}
