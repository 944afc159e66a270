//! The values of positions, always for the side to move.
//!
//! An ordinary value is a margin, in hundredths of a disc or seed. A game that is played for the win also has two bands
//! far above the margins, like the mate scores of chess: one for wins by a cycle, and above it one for proven wins.

pub use crate::eval::{UNIT, Value};
use crate::rules::Margin;

pub const INFINITY: Value = 1 << 21;

/// A won game is worth `WIN`, plus `WIN_PER_SEED` for each seed of its margin, less one for each ply until the end.
/// The margin counts for more than the distance, so the loser cannot do better than the value says.
const WIN: Value = 1 << 20;
const WIN_PER_SEED: Value = 2048;

/// A tablebase does not say how far away a win is. Its wins count as this many plies further than any that is seen.
const TABLEBASE_DISTANCE: Value = WIN_PER_SEED / 2;

/// A game that is won by a repetition inside the search tree. Such a win depends on the path to it, so it ranks below
/// a real win and never counts as proven.
const CYCLE_WIN: Value = 1 << 17;

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The widest final margin, as in Othello and Kalah.
    Margin,
    /// A win by any margin, as in Oware, which stops once it is won.
    Win,
}

impl Goal {
    /// The value of a game that ends with `margin`, `ply` moves from the root.
    pub fn terminal_value(self, margin: Margin, ply: usize) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * (WIN - ply as Value) + margin * WIN_PER_SEED,
        }
    }

    /// The value of a position whose final `margin` comes from a tablebase, `ply` moves from the root.
    pub fn tablebase_value(self, margin: Margin, ply: usize) -> Value {
        self.terminal_value(margin, ply + TABLEBASE_DISTANCE as usize)
    }

    /// The value of a game that ends by repeating a position of the search's own path.
    pub fn cycle_value(self, margin: Margin) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * CYCLE_WIN + margin,
        }
    }
}

/// How a value that was found relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true value is at least the one that was found.
    Lower,
    /// The true value is at most the one that was found.
    Upper,
    /// It is the true value.
    Exact,
}

impl Bound {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lower => "at-least",
            Self::Upper => "at-most",
            Self::Exact => "exact",
        }
    }

    /// What a fail-soft search of the window `alpha..beta` has shown by returning `value`.
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value <= alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// Win, draw or loss for the mover, in the order in which a player would prefer them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    Loss,
    Draw,
    Unknown,
    Win,
}

impl Wdl {
    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
            Self::Win => "win",
        }
    }
}

/// The expected final margin, in discs or seeds.
pub fn to_score(value: Value) -> f64 {
    f64::from(margin(value)) / f64::from(UNIT)
}

/// The worst and the best result that are still possible, as the sign of the mover's margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WdlRange {
    pub lower: i8,
    pub upper: i8,
}

impl WdlRange {
    pub const ANY: Self = Self { lower: -1, upper: 1 };
    pub const AT_LEAST_DRAW: Self = Self { lower: 0, upper: 1 };
    pub const AT_MOST_DRAW: Self = Self { lower: -1, upper: 0 };

    /// The results between two margins, or between two values.
    pub fn between(lower: Value, upper: Value) -> Self {
        Self { lower: lower.signum() as i8, upper: upper.signum() as i8 }
    }

    pub fn wdl(self) -> Wdl {
        match (self.lower, self.upper) {
            (1, _) => Wdl::Win,
            (0, 0) => Wdl::Draw,
            (_, -1) => Wdl::Loss,
            _ => Wdl::Unknown,
        }
    }

    /// What is sure although the result is unknown, in words.
    pub fn partial_result(self) -> Option<&'static str> {
        match self {
            Self::AT_LEAST_DRAW => Some("at least a draw"),
            Self::AT_MOST_DRAW => Some("at most a draw"),
            _ => None,
        }
    }
}

pub fn is_win(value: Value) -> bool {
    WIN < value && value < INFINITY
}

/// Whether a value is a proven win or loss.
pub fn is_decided(value: Value) -> bool {
    is_win(value.abs())
}

/// Whether a value is an ordinary margin, and in neither band of wins.
pub fn is_margin(value: Value) -> bool {
    value.abs() < CYCLE_WIN
}

/// Counts the distance to a win or loss from a node `ply` moves below the root, for the transposition table.
pub fn to_tt(value: Value, ply: usize) -> Value {
    if is_decided(value) { value + value.signum() * ply as Value } else { value }
}

/// The inverse of [`to_tt`].
pub fn from_tt(value: Value, ply: usize) -> Value {
    if is_decided(value) { value - value.signum() * ply as Value } else { value }
}

/// For a proven win or loss, the plies until the game ends or enters a tablebase.
pub fn plies_to_end(value: Value) -> Value {
    (WIN - value.abs()).rem_euclid(TABLEBASE_DISTANCE)
}

/// The margin within any value, in hundredths.
pub fn margin(value: Value) -> Value {
    let seeds = match value.abs() {
        size if size > WIN => (size - WIN + WIN_PER_SEED - 1) / WIN_PER_SEED,
        size if size >= CYCLE_WIN => size - CYCLE_WIN,
        _ => return value,
    };
    value.signum() * seeds * UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_keep_their_margin_and_distance() {
        for final_margin in [-48, -1, 2, 48] {
            for value in [Goal::Win.terminal_value(final_margin, 7), Goal::Win.tablebase_value(final_margin, 7)] {
                assert_eq!((margin(value), plies_to_end(value), is_decided(value)), (final_margin * UNIT, 7, true));
                assert_eq!((margin(to_tt(value, 7)), plies_to_end(to_tt(value, 7))), (final_margin * UNIT, 0));
            }
            assert_eq!(margin(Goal::Win.cycle_value(final_margin)), final_margin * UNIT);
        }
    }

    #[test]
    fn a_wide_win_beats_a_quick_one_and_both_beat_a_cycle() {
        assert!(Goal::Win.tablebase_value(3, 200) > Goal::Win.terminal_value(2, 1));
        assert!(Goal::Win.terminal_value(2, 3) > Goal::Win.terminal_value(2, 4));
        assert!(Goal::Win.tablebase_value(2, 200) > Goal::Win.cycle_value(48));
    }
}
