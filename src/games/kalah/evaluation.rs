//! What the network is told about the pits. It guesses how the seeds in play will be shared.

use super::sowing::{STORE, landing};
use super::{Kalah, MOST_SEEDS};
use crate::eval::{Features, Weights, embedded};
use crate::games::pits::{PITS, number};
use crate::search::{UNIT, Value};
use crate::support::simd::with_simd;

const ROW: usize = PITS as usize;

/// Larger heaps than this all look alike.
const HEAP: usize = 19;

/// One head serves for this many numbers of seeds in play.
const STAGE_LENGTH: usize = 6;

/// A move takes nothing, a lone seed, or one to seven and more from the opposite pit.
const CATCHES: usize = 9;

/// The features of each kind, in the order in which they are numbered.
const SOWINGS: usize = 2 * ROW * (HEAP + 1) * CATCHES;
const PAIRS: usize = (ROW + 2 * (ROW - 1)) * 64;
const CHAINS: usize = 3 * 1024;
const TOTALS: usize = 32 * 32;
const RULES: usize = 2;

static WEIGHTS: Weights = embedded!("kalah", Kalah);

impl Features for Kalah {
    const FEATURES: usize = SOWINGS + PAIRS + 2 * CHAINS + TOTALS + RULES;
    const HEADS: usize = MOST_SEEDS as usize / STAGE_LENGTH;
    const WIDTH: usize = 32;

    #[inline(always)]
    fn head(&self) -> usize {
        usize::from(self.seeds_in_play()).saturating_sub(1) / STAGE_LENGTH
    }

    #[inline(always)]
    fn for_each(&self, _region: usize, mut visit: impl FnMut(usize)) {
        let rows = [self.own.pits(), self.other.pits()];
        for (side, (row, far_row)) in [(rows[0], rows[1]), (rows[1], rows[0])].into_iter().enumerate() {
            // What a last seed in each place would catch.
            let mut catches = [0; 16];
            for (pit, opposite) in far_row.into_iter().rev().enumerate() {
                let is_catch = row[pit] == 0 && (opposite > 0 || self.takes_lone_seeds);
                catches[pit] = u8::from(is_catch) * (1 + opposite.min(7));
            }
            let mut chain = 0;
            for (pit, seeds) in row.into_iter().enumerate() {
                let catch = if seeds == 0 { 0 } else { catches[usize::from(landing(pit as u8, seeds))] };
                visit(((side * ROW + pit) * (HEAP + 1) + usize::from(seeds).min(HEAP)) * CATCHES + usize::from(catch));

                // Turns in a row: whether each pit is empty, or its seeds reach the store, pass it or fall short.
                let needed = STORE - pit as u8;
                let reach = if seeds == 0 {
                    0
                } else if seeds < needed {
                    3
                } else {
                    1 + usize::from(seeds > needed)
                };
                chain |= reach << (2 * pit);
            }
            visit(SOWINGS + PAIRS + side * CHAINS + chain);
            for pit in 0..ROW - 1 {
                visit(SOWINGS + (ROW + side * (ROW - 1) + pit) * 64 + number(&row[pit..pit + 2], 3));
            }
        }
        for pit in 0..ROW {
            visit(SOWINGS + pit * 64 + number(&[rows[0][pit], rows[1][ROW - 1 - pit]], 3));
        }
        visit(SOWINGS + PAIRS + 2 * CHAINS + number(&[self.own.seeds(), self.other.seeds()], 5));
        visit(SOWINGS + PAIRS + 2 * CHAINS + TOTALS + usize::from(self.takes_lone_seeds));
    }
}

#[inline]
pub fn evaluate(position: &Kalah) -> Value {
    let at_stake = Value::from(position.seeds_in_play()) * UNIT;
    position.lead() * UNIT + with_simd!(|kernel| WEIGHTS.evaluate(kernel, position)).clamp(-at_stake, at_stake)
}
