//! The board that the sowing games share: two rows of six pits, and how it is written and drawn.
//!
//! A move is the number of a pit. South's pits are 0 to 5, and North's are 6 to 11.

pub mod encoding;
mod notation;
mod pruning;

pub use notation::{Board, SIDES, STORE, move_name, parse_move};
pub use pruning::LinearPruning;

/// The number of pits in a row.
pub const PITS: u8 = 6;

/// A 1 in the byte of each pit. Multiplying a byte by this copies it to every pit.
pub const EACH_PIT: u64 = 0x0101_0101_0101;
pub const ALL_PITS: u64 = 0xFF * EACH_PIT;
pub const TOP_BITS: u64 = 0x80 * EACH_PIT;

/// For each pit, the seeds that it needs for the last one to leave the row.
const STEPS_TO_LEAVE: u64 = u64::from_le_bytes([6, 5, 4, 3, 2, 1, 0, 0]);

/// A player's six pits in one word, so that a move is a few additions and masks (SIMD within a register).
///
/// Bytes 0 to 5 are the pits in sowing order, and byte 6 holds the captured seeds. No byte exceeds 127, so its top
/// bit is free to hold the result of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub u64);

impl Row {
    pub fn new([a, b, c, d, e, f]: [u8; 6], captured: u8) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, captured, 0]))
    }

    pub fn pit(self, pit: u8) -> u8 {
        (self.0 >> (8 * pit)) as u8
    }

    #[inline(always)]
    pub fn pits(self) -> [u8; PITS as usize] {
        let [pits @ .., _, _] = self.0.to_le_bytes();
        pits
    }

    pub fn captured(self) -> u8 {
        self.pit(PITS)
    }

    pub fn with_more_captured(self, seeds: u8) -> Self {
        Self(self.0 + (u64::from(seeds) << (8 * PITS)))
    }

    /// Empties the pits, and adds `seeds` to the captures.
    pub fn cleared(self, seeds: u8) -> Self {
        Self(self.0 & !ALL_PITS).with_more_captured(seeds)
    }

    pub fn is_empty(self) -> bool {
        self.0 & ALL_PITS == 0
    }

    /// The seeds in all six pits. The multiplication sums the pits' bytes into byte 5.
    pub fn seeds(self) -> u8 {
        (self.0.wrapping_mul(EACH_PIT) >> 40) as u8
    }

    /// A bit for each pit that holds at least as many seeds as its byte of `thresholds`.
    fn pits_with_at_least(self, thresholds: u64) -> u64 {
        // A byte keeps its top bit if the subtraction does not borrow. The multiplication gathers those bits.
        let reached = ((self.0 | TOP_BITS) - thresholds) & TOP_BITS;
        (reached >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
    }

    pub fn nonempty_pits(self) -> u64 {
        self.pits_with_at_least(EACH_PIT)
    }

    /// The pits with enough seeds to reach the opponent's row.
    pub fn feeding_pits(self) -> u64 {
        self.pits_with_at_least(STEPS_TO_LEAVE)
    }

    /// The pits with exactly that many.
    pub fn pits_ending_in_store(self) -> u64 {
        self.feeding_pits() & !self.pits_with_at_least(STEPS_TO_LEAVE + EACH_PIT)
    }
}

/// The size of a set of one row's pits. A plain x86-64 build has no instruction that counts bits.
#[inline(always)]
pub fn count_pits(pits: u64) -> i32 {
    const COUNTS: [u8; 64] = {
        let (mut counts, mut set) = ([0; 64], 0);
        while set < 64 {
            counts[set] = set.count_ones() as u8;
            set += 1;
        }
        counts
    };
    COUNTS[pits as usize % 64].into()
}

/// Packs seed counts into one index, with `bits` bits for each. A count that does not fit is capped.
#[inline(always)]
pub fn pack_pits(pits: &[u8], bits: u32) -> usize {
    pits.iter().fold(0, |packed, &seeds| (packed << bits) | usize::from(seeds).min((1 << bits) - 1))
}
