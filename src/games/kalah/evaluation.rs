//! Kalah's input features for the network, which predicts how the seeds still in play will be divided.

use super::sowing::{STORE, landing_place};
use super::{Kalah, MAX_SEEDS};
use crate::eval::{Features, Weights, embedded};
use crate::games::pits::{PITS, pack_pits};
use crate::search::{UNIT, Value};
use crate::support::simd::with_simd;

const ROW: usize = PITS as usize;

/// A pit's seeds are capped at this number.
const MAX_PIT_SEEDS: usize = 19;

/// Each head of the network covers this many values of the number of seeds in play.
const STAGE_LENGTH: usize = 6;

/// A move's capture code is 0 for no capture. Otherwise it is 1 plus the seeds in the opposite pit, counted up to
/// 7.
const CAPTURE_CODES: usize = 9;

/// How many features there are of each kind, in the order in which they are numbered.
const PIT_FEATURES: usize = 2 * ROW * (MAX_PIT_SEEDS + 1) * CAPTURE_CODES;
const PAIR_FEATURES: usize = (ROW + 2 * (ROW - 1)) * 64;
const EXTRA_TURN_FEATURES: usize = 3 * 1024;
const TOTAL_FEATURES: usize = 32 * 32;
const RULE_FEATURES: usize = 2;

/// The index of the first feature of each kind. The pits' features start at 0, and each side has its own extra turns.
const PAIR_OFFSET: usize = PIT_FEATURES;
const EXTRA_TURN_OFFSET: usize = PAIR_OFFSET + PAIR_FEATURES;
const TOTAL_OFFSET: usize = EXTRA_TURN_OFFSET + 2 * EXTRA_TURN_FEATURES;
const RULE_OFFSET: usize = TOTAL_OFFSET + TOTAL_FEATURES;

static WEIGHTS: Weights = embedded!("kalah", Kalah);

impl Features for Kalah {
    const FEATURES: usize = RULE_OFFSET + RULE_FEATURES;
    const HEADS: usize = MAX_SEEDS as usize / STAGE_LENGTH;
    const WIDTH: usize = 32;

    #[inline(always)]
    fn head(&self) -> usize {
        usize::from(self.seeds_in_play()).saturating_sub(1) / STAGE_LENGTH
    }

    #[inline(always)]
    fn for_each_feature(&self, _region: usize, mut visit: impl FnMut(usize)) {
        let rows = [self.own.pits(), self.other.pits()];
        for (side, (row, opposite_row)) in [(rows[0], rows[1]), (rows[1], rows[0])].into_iter().enumerate() {
            // The capture code of a move whose last seed lands in each place.
            let mut capture_codes = [0; 16];
            for (pit, opposite) in opposite_row.into_iter().rev().enumerate() {
                let is_capture = row[pit] == 0 && (opposite > 0 || self.takes_lone_seeds);
                capture_codes[pit] = u8::from(is_capture) * (1 + opposite.min(7));
            }
            let mut extra_turn_code = 0;
            for (pit, seeds) in row.into_iter().enumerate() {
                let capture_code =
                    if seeds == 0 { 0 } else { capture_codes[usize::from(landing_place(pit as u8, seeds))] };
                let pit_code = (side * ROW + pit) * (MAX_PIT_SEEDS + 1) + usize::from(seeds).min(MAX_PIT_SEEDS);
                visit(pit_code * CAPTURE_CODES + usize::from(capture_code));

                // Extra turns: a pit is empty (0), or its seeds end in the store (1), pass it (2) or fall short
                // (3).
                let needed = STORE - pit as u8;
                let reach = if seeds == 0 {
                    0
                } else if seeds < needed {
                    3
                } else {
                    1 + usize::from(seeds > needed)
                };
                extra_turn_code |= reach << (2 * pit);
            }
            visit(EXTRA_TURN_OFFSET + side * EXTRA_TURN_FEATURES + extra_turn_code);
            // Pairs of adjacent pits.
            for pit in 0..ROW - 1 {
                visit(PAIR_OFFSET + (ROW + side * (ROW - 1) + pit) * 64 + pack_pits(&row[pit..pit + 2], 3));
            }
        }
        // Pairs of opposite pits.
        for pit in 0..ROW {
            visit(PAIR_OFFSET + pit * 64 + pack_pits(&[rows[0][pit], rows[1][ROW - 1 - pit]], 3));
        }
        visit(TOTAL_OFFSET + pack_pits(&[self.own.seeds(), self.other.seeds()], 5));
        visit(RULE_OFFSET + usize::from(self.takes_lone_seeds));
    }
}

/// The lead so far, plus the network's prediction, which is limited to the seeds in play.
#[inline]
pub fn evaluate(position: &Kalah) -> Value {
    let at_stake = Value::from(position.seeds_in_play()) * UNIT;
    position.lead() * UNIT + with_simd!(|kernel| WEIGHTS.evaluate(kernel, position)).clamp(-at_stake, at_stake)
}
