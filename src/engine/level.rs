//! Playing below full strength.
//!
//! A weak level looks less far, and misjudges each move by a random amount. So it often takes
//! a slightly worse move and seldom a much worse one, as people do.

use super::Variant;
use crate::search::{Line, Value};
use crate::support::random::Random;

pub const FULL_STRENGTH: u64 = 10;

#[derive(Clone, Copy)]
pub struct Level {
    pub nodes: u64,
    /// The most by which a move is misjudged, in hundredths of the variant's top score.
    blur: Value,
}

const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    Level { nodes: 1, blur: 48 },
    Level { nodes: 1, blur: 26 },
    Level { nodes: 1, blur: 14 },
    Level { nodes: 40, blur: 10 },
    Level { nodes: 150, blur: 7 },
    Level { nodes: 600, blur: 5 },
    Level { nodes: 3_000, blur: 3 },
    Level { nodes: 15_000, blur: 2 },
    Level { nodes: 120_000, blur: 0 },
];

/// `None` at full strength.
pub fn weakened(level: u64) -> Option<Level> {
    LEVELS.get(level as usize - 1).copied()
}

impl Level {
    pub fn pick(self, mut lines: Vec<Line>, variant: &Variant, random: &mut Random) -> Line {
        let range = (self.blur * Value::from(variant.top_score)) as usize + 1;
        lines.sort_by_cached_key(|line| random.below(range) as Value - line.value);
        lines.swap_remove(0)
    }
}
