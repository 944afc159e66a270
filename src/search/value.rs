//! What a position is worth to its mover.

pub use crate::eval::{UNIT, Value};
use crate::rules::Margin;

pub const INFINITY: Value = 1 << 21;

/// A won game is worth this, plus so much for each seed of its margin, less one for each ply of
/// delay. With the margin first, the loser cannot defend any better than the value says.
const WIN: Value = 1 << 20;
const MARGIN_WORTH: Value = 2048;

/// A tablebase does not say how far off a win is. It counts as this much further than any seen.
const UNKNOWN_PLIES: Value = MARGIN_WORTH / 2;

/// A game won by a repetition inside the search tree. That depends on the way there, so it
/// ranks below a real win and never counts as proven.
const CYCLE_WIN: Value = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// As wide a final margin as possible.
    Margin,
    /// A win, which outranks any estimate.
    Win,
}

impl Goal {
    /// The value of a game that ends by `margin`, `ply` moves from the root.
    pub fn ending(self, margin: Margin, ply: usize) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * (WIN - ply as Value) + margin * MARGIN_WORTH,
        }
    }

    /// The value of a game that a tablebase settles, `ply` moves from the root.
    pub fn distant_ending(self, margin: Margin, ply: usize) -> Value {
        self.ending(margin, ply + UNKNOWN_PLIES as usize)
    }

    /// The value of a game that ends by repeating a position of the search's own line.
    pub fn cycle(self, margin: Margin) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * CYCLE_WIN + margin,
        }
    }
}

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

pub fn is_win(value: Value) -> bool {
    WIN < value && value < INFINITY
}

pub fn is_decided(value: Value) -> bool {
    is_win(value.abs())
}

/// Whether a value is a plain margin, rather than the result of a game or a cycle.
pub fn is_margin(value: Value) -> bool {
    value.abs() < CYCLE_WIN
}

/// The same result, counted from `plies` further down the line (or up it, if negative).
pub fn seen_from(value: Value, plies: i32) -> Value {
    if is_decided(value) { value + value.signum() * plies } else { value }
}

/// How far off the end of a decided game is, or its entry into a tablebase.
pub fn plies_to_end(value: Value) -> Value {
    (WIN - value.abs()).rem_euclid(UNKNOWN_PLIES)
}

/// The expected margin alone, in hundredths.
pub fn margin(value: Value) -> Value {
    let whole = match value.abs() {
        size if size > WIN => (size - WIN + MARGIN_WORTH - 1) / MARGIN_WORTH,
        size if size >= CYCLE_WIN => size - CYCLE_WIN,
        _ => return value,
    };
    value.signum() * whole * UNIT
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_keep_their_margin_and_distance() {
        for final_margin in [-48, -1, 2, 48] {
            for value in [Goal::Win.ending(final_margin, 7), Goal::Win.distant_ending(final_margin, 7)] {
                assert_eq!((margin(value), plies_to_end(value), is_decided(value)), (final_margin * UNIT, 7, true));
                assert_eq!((margin(seen_from(value, 7)), plies_to_end(seen_from(value, 7))), (final_margin * UNIT, 0));
            }
            assert_eq!(margin(Goal::Win.cycle(final_margin)), final_margin * UNIT);
        }
    }

    #[test]
    fn a_wide_win_beats_a_quick_one_and_both_beat_a_cycle() {
        assert!(Goal::Win.distant_ending(3, 200) > Goal::Win.ending(2, 1));
        assert!(Goal::Win.ending(2, 3) > Goal::Win.ending(2, 4));
        assert!(Goal::Win.distant_ending(2, 200) > Goal::Win.cycle(48));
    }
}
