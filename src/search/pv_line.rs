//! The result of a search for one root move: its principal variation, its value, and what is proven about it.

use super::MAX_DEPTH;
use super::value::{self, Bound, Goal, INFINITY, Value, Wdl, WdlRange};
use crate::rules::{Margin, Move};

#[derive(Clone, Debug)]
pub struct PvLine {
    /// The root move, and then the best play after it.
    pub moves: Vec<Move>,
    pub value: Value,
    pub depth: u8,
    /// Whether the value is proven, and no move that is listed later or left out is better. In a game that is played
    /// for the win, it is the result that is proven, and the winner may get a wider margin.
    pub is_exact: bool,
    /// The bounds on this move's value that any iteration so far has proven.
    pub lower_bound: Value,
    pub upper_bound: Value,
}

impl PvLine {
    /// A line about which nothing is proven.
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
        value::to_score(self.value)
    }

    /// Whether it is a proven win or loss, in a game that is played for the win.
    pub fn is_decided(&self) -> bool {
        value::is_decided(self.value)
    }

    pub(super) fn is_won(&self) -> bool {
        value::is_win(self.lower_bound)
    }

    pub(super) fn is_lost(&self) -> bool {
        value::is_win(-self.upper_bound)
    }

    /// How the true margin is proven to relate to this line's. In a game that is played for the win, the winner's
    /// margin is always a lower bound.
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

    pub fn wdl_range(&self) -> WdlRange {
        WdlRange::between(self.lower_bound, self.upper_bound)
    }

    pub fn wdl(&self) -> Wdl {
        self.wdl_range().wdl()
    }

    /// This line, after its move's result has been proven to lie in `range`, in a game that is played for the win. If
    /// that decides the game, the winner is sure of `winning_margin`.
    pub fn within(mut self, range: WdlRange, winning_margin: Margin) -> Self {
        if self.wdl() != Wdl::Unknown {
            return self;
        }
        // A win that a search has seen to its end ranks above this one.
        let win = Goal::Win.tablebase_value(winning_margin, MAX_DEPTH.into());
        let at_least = |result: i8| [-INFINITY, 0, win][(result + 1) as usize];
        self.lower_bound = self.lower_bound.max(at_least(range.lower));
        self.upper_bound = self.upper_bound.min(-at_least(-range.upper));
        self.value = self.value.max(self.lower_bound).min(self.upper_bound);
        self
    }
}
