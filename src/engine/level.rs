//! Playing below full strength.
//!
//! A weak level searches few nodes, and adds random noise to each move's value. So it often plays a slightly worse move
//! and seldom a much worse one, as people do.

use super::Variant;
use crate::search::{PvLine, Value};
use crate::support::random::Random;

pub const FULL_STRENGTH: u64 = 10;

#[derive(Clone, Copy)]
pub struct Level {
    pub nodes: u64,
    /// The largest noise, in percent of all discs or of all seeds.
    disc_noise: Value,
    seed_noise: Value,
}

/// A level keeps its strength from one release to the next, which `scripts/check/levels.sh` measures.
const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    Level { nodes: 1, disc_noise: 62, seed_noise: 54 },
    Level { nodes: 1, disc_noise: 37, seed_noise: 31 },
    Level { nodes: 1, disc_noise: 25, seed_noise: 19 },
    Level { nodes: 1, disc_noise: 14, seed_noise: 11 },
    Level { nodes: 40, disc_noise: 8, seed_noise: 8 },
    Level { nodes: 150, disc_noise: 6, seed_noise: 6 },
    Level { nodes: 600, disc_noise: 3, seed_noise: 4 },
    Level { nodes: 2_000, disc_noise: 2, seed_noise: 2 },
    Level { nodes: 12_000, disc_noise: 0, seed_noise: 0 },
];

impl Level {
    /// The settings of a level, or `None` at full strength.
    pub fn below_full_strength(level: u64) -> Option<Self> {
        LEVELS.get(level as usize - 1).copied()
    }

    /// The line that is best after a random amount has been taken from each value.
    pub fn pick(self, mut lines: Vec<PvLine>, variant: &Variant, random: &mut Random) -> PvLine {
        let noise = if variant.board_size.is_some() { self.disc_noise } else { self.seed_noise };
        let range = (noise * Value::from(variant.max_score)) as usize + 1;
        lines.sort_by_cached_key(|line| random.below(range) as Value - line.value);
        lines.swap_remove(0)
    }
}
