//! Oware's input features for the network, which predicts how the seeds still in play will be divided.

use super::Position;
use super::sowing::landing_pit;
use crate::eval::{Features, Weights, embedded};
use crate::games::pits::{PITS, pack_pits};
use crate::search::{UNIT, Value};
use crate::support::simd::with_simd;

const ROW: usize = PITS as usize;

/// A pit's seeds are capped at this number.
const MAX_PIT_SEEDS: usize = 31;

/// Each head of the network covers this many values of the number of seeds in play.
const STAGE_LENGTH: usize = 4;

/// How many features there are of each kind, in the order in which they are numbered.
const PIT_FEATURES: usize = 2 * ROW * (MAX_PIT_SEEDS + 1) * 16;
const TRIPLE_FEATURES: usize = 8 * 512;
const ROW_FEATURES: usize = 2 * 4096;
const TOTAL_FEATURES: usize = (MAX_PIT_SEEDS + 1) * (MAX_PIT_SEEDS + 1);

/// The index of the first feature of each kind. The pits' features start at 0.
const TRIPLE_OFFSET: usize = PIT_FEATURES;
const ROW_OFFSET: usize = TRIPLE_OFFSET + TRIPLE_FEATURES;
const TOTAL_OFFSET: usize = ROW_OFFSET + ROW_FEATURES;

static WEIGHTS: [Weights; 2] = [embedded!("oware", Position<false>), embedded!("abapa", Position<true>)];

/// `LAST_PITS[pit][seeds]` is the pit that gets the last seed.
static LAST_PITS: [[u8; 64]; 2 * ROW] = {
    let mut last_pits = [[0; 64]; 2 * ROW];
    let mut index = 0;
    while index < 2 * ROW * 64 {
        let (pit, seeds) = (index / 64, index % 64);
        last_pits[pit][seeds] = if seeds == 0 { pit as u8 } else { landing_pit(pit as u8, seeds as u8 - 1) };
        index += 1;
    }
    last_pits
};

impl<const OWNERS_KEEP: bool, const PLAY_TO_END: bool> Features for Position<OWNERS_KEEP, PLAY_TO_END> {
    const FEATURES: usize = TOTAL_OFFSET + TOTAL_FEATURES;
    const HEADS: usize = super::SEEDS as usize / STAGE_LENGTH;
    const WIDTH: usize = 128;

    #[inline(always)]
    fn head(&self) -> usize {
        usize::from(self.seeds_in_play()).saturating_sub(1) / STAGE_LENGTH
    }

    #[inline(always)]
    fn for_each_feature(&self, _region: usize, mut visit: impl FnMut(usize)) {
        let rows = [self.own.pits(), self.other.pits()];
        let pits = rows.as_flattened();

        // Threats: each pit's seeds, combined with the seeds in the pit where its sowing ends and in the pit before
        // that. `ring` has two bits for each pit, and has the last row twice so that the first pit has one before it.
        let [own, other] = [pack_pits(&rows[0], 2), pack_pits(&rows[1], 2)];
        let ring = other << (4 * ROW) | own << (2 * ROW) | other;
        for (pit, &seeds) in pits.iter().enumerate() {
            let pits_after_target = 2 * ROW - 1 - usize::from(LAST_PITS[pit][usize::from(seeds) % 64]);
            let target = (ring >> (2 * pits_after_target)) % 16;
            visit((pit * (MAX_PIT_SEEDS + 1) + usize::from(seeds).min(MAX_PIT_SEEDS)) * 16 + target);
        }

        // Weak pits and spare moves: every three adjacent pits with counts up to 7, and each whole row with counts
        // up to 3.
        for (side, row) in rows.iter().enumerate() {
            let counts = pack_pits(row, 3);
            for first in 0..4 {
                visit(TRIPLE_OFFSET + (side * 4 + first) * 512 + (counts >> (9 - 3 * first)) % 512);
            }
            visit(ROW_OFFSET + side * 4096 + [own, other][side]);
        }
        visit(TOTAL_OFFSET + pack_pits(&[self.own.seeds(), self.other.seeds()], 5));
    }
}

/// The lead so far, plus the network's prediction, which is limited to the seeds in play.
#[inline]
pub fn evaluate<const OWNERS_KEEP: bool, const PLAY_TO_END: bool>(
    position: &Position<OWNERS_KEEP, PLAY_TO_END>,
) -> Value {
    let weights = &WEIGHTS[usize::from(OWNERS_KEEP)];
    let at_stake = Value::from(position.seeds_in_play()) * UNIT;
    position.lead() * UNIT + with_simd!(|kernel| weights.evaluate(kernel, position)).clamp(-at_stake, at_stake)
}

#[cfg(feature = "train")]
impl<const OWNERS_KEEP: bool> crate::games::Trainable for Position<OWNERS_KEEP, true> {
    type NetworkInput = Self;

    fn network_input(&self) -> Self {
        *self
    }

    fn known_margin(&self) -> i32 {
        self.lead()
    }
}
