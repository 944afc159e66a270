//! What a position is worth to its mover.

/// Hundredths of a disc or seed; for [`Goal::Win`], also the bands far above those.
pub type Value = i32;

/// One disc or seed.
pub const UNIT: Value = 100;
pub const INFINITY: Value = 1 << 21;

/// A game won at the root. Each ply of delay costs more than any margin is worth, so the
/// winner heads for the end, and among equally quick wins takes the widest.
const WIN: Value = 1 << 20;
const PLY_COST: Value = 256;
const DECIDED: Value = WIN / 2;

/// A tablebase does not say how far off a win is. It counts as this much further than any seen.
const UNKNOWN_PLIES: u32 = 1024;

/// A game won by a repetition inside the search tree. That depends on the way there, so it
/// ranks below a real win and never counts as proven.
const CYCLE_WIN: Value = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// As wide a final margin as possible.
    Margin,
    /// A win, as soon as possible.
    Win,
}

impl Goal {
    /// The value of a game that ends by `margin`, `ply` moves from the root.
    pub fn ending(self, margin: i32, ply: usize) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * (WIN - ply as Value * PLY_COST) + margin,
        }
    }

    /// The value of a game whose margin is known to be within these bounds, if they settle it.
    pub fn between(self, (least, greatest): (i32, i32), ply: usize) -> Option<Value> {
        let is_settled = least == greatest || self == Self::Win && (least > 0 || greatest < 0);
        is_settled.then(|| self.ending(if least > 0 { least } else { greatest }, ply + UNKNOWN_PLIES as usize))
    }

    /// The value of a game that ends by repeating a position of the search's own line.
    pub fn cycle(self, margin: i32) -> Value {
        match self {
            Self::Margin => margin * UNIT,
            Self::Win => margin.signum() * CYCLE_WIN + margin,
        }
    }
}

pub fn is_decided(value: Value) -> bool {
    value.abs() > DECIDED
}

/// Whether a value is a plain margin, rather than the result of a game or a cycle.
pub fn is_margin(value: Value) -> bool {
    value.abs() < CYCLE_WIN
}

/// The same result, counted from `plies` further down the line (or up it, if negative).
pub fn seen_from(value: Value, plies: i32) -> Value {
    if is_decided(value) { value + value.signum() * plies * PLY_COST } else { value }
}

/// How far off the end of a decided game is, or its entry into a tablebase.
pub fn plies_to_end(value: Value) -> Option<u32> {
    is_decided(value).then(|| ((WIN - value.abs() + PLY_COST - 1) / PLY_COST) as u32 % UNKNOWN_PLIES)
}

/// The expected margin alone, in hundredths.
pub fn margin(value: Value) -> Value {
    if value.abs() > CYCLE_WIN { value % PLY_COST * UNIT } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endings_keep_their_margin_and_distance() {
        for final_margin in [-48, -1, 2, 48] {
            let value = Goal::Win.ending(final_margin, 7);
            assert_eq!((margin(value), plies_to_end(value)), (final_margin * UNIT, Some(7)));
            assert_eq!(plies_to_end(seen_from(value, 3)), Some(4));
            assert_eq!(margin(Goal::Win.cycle(final_margin)), final_margin * UNIT);
        }
    }

    #[test]
    fn a_quick_win_beats_a_wide_one_and_both_beat_a_cycle() {
        assert!(Goal::Win.ending(2, 3) > Goal::Win.ending(48, 4));
        assert!(Goal::Win.ending(2, 200) > Goal::Win.cycle(48));
    }
}
