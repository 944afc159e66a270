//! The result of a search for one root move: its principal variation, its value, and what is proven about it.

use super::value::{self, Bound, Goal, INFINITY, Value, Wdl};
use crate::rules::Move;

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

    pub fn wdl(&self) -> Wdl {
        match (self.lower_bound, self.upper_bound) {
            (1.., _) => Wdl::Win,
            (_, ..0) => Wdl::Loss,
            (0, 0) => Wdl::Draw,
            _ => Wdl::Unknown,
        }
    }

    /// This line, after its move has been proven to have the result `wdl` in a game that is played for the win.
    pub fn with_wdl(self, wdl: Wdl) -> Self {
        let narrowest_win = Goal::Win.tablebase_value(1, 0);
        let (value, lower_bound, upper_bound) = match wdl {
            _ if wdl == self.wdl() => return self,
            Wdl::Unknown => return self,
            Wdl::Win => (narrowest_win, narrowest_win, INFINITY),
            Wdl::Draw => (0, 0, 0),
            Wdl::Loss => (-narrowest_win, -INFINITY, -narrowest_win),
        };
        Self { moves: vec![self.first_move()], value, lower_bound, upper_bound, ..self }
    }
}
