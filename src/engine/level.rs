//! Playing below full strength.
//!
//! A weak level looks less far, and misjudges each move by a random amount. So it often takes
//! a slightly worse move and seldom a much worse one, as people do.

use super::Variant;
use crate::search::{PvLine, Value};
use crate::support::random::Random;

pub const FULL_STRENGTH: u64 = 10;

#[derive(Clone, Copy)]
pub struct Level {
    pub nodes: u64,
    /// The most by which a move is misjudged, in hundredths of all discs or of all seeds.
    disc_blur: Value,
    seed_blur: Value,
}

/// A level keeps its strength from one release to the next, which `scripts/check/levels.sh` measures.
const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    Level { nodes: 1, disc_blur: 62, seed_blur: 54 },
    Level { nodes: 1, disc_blur: 37, seed_blur: 31 },
    Level { nodes: 1, disc_blur: 25, seed_blur: 19 },
    Level { nodes: 1, disc_blur: 14, seed_blur: 11 },
    Level { nodes: 40, disc_blur: 8, seed_blur: 8 },
    Level { nodes: 150, disc_blur: 6, seed_blur: 6 },
    Level { nodes: 600, disc_blur: 3, seed_blur: 4 },
    Level { nodes: 2_000, disc_blur: 2, seed_blur: 2 },
    Level { nodes: 12_000, disc_blur: 0, seed_blur: 0 },
];

/// `None` at full strength.
pub fn weakened(level: u64) -> Option<Level> {
    LEVELS.get(level as usize - 1).copied()
}

impl Level {
    pub fn pick(self, mut lines: Vec<PvLine>, variant: &Variant, random: &mut Random) -> PvLine {
        let blur = if variant.board_size.is_some() { self.disc_blur } else { self.seed_blur };
        let range = (blur * Value::from(variant.max_score)) as usize + 1;
        lines.sort_by_cached_key(|line| random.below(range) as Value - line.value);
        lines.swap_remove(0)
    }
}
