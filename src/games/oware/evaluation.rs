//! What the network is told about the pits. It guesses how the seeds in play will be shared.

use super::Position;
use super::sowing::landing;
use crate::eval::{Features, Weights, embedded};
use crate::games::pits::{PITS, number};
use crate::search::{UNIT, Value};
use crate::support::simd::with_simd;

const ROW: usize = PITS as usize;

/// Larger heaps than this all look alike.
const HEAP: usize = 31;

/// One head serves for this many numbers of seeds in play.
const STAGE_LENGTH: usize = 4;

/// The features of each kind, in the order in which they are numbered.
const SOWINGS: usize = 2 * ROW * (HEAP + 1) * 16;
const TRIPLES: usize = 8 * 512;
const ROWS: usize = 2 * 4096;
const TOTALS: usize = (HEAP + 1) * (HEAP + 1);

static WEIGHTS: [Weights; 2] = [embedded!("oware", Position<false>), embedded!("abapa", Position<true>)];

/// For a pit and its seeds, the pit that gets the last of them.
static LANDINGS: [[u8; 64]; 2 * ROW] = {
    let mut landings = [[0; 64]; 2 * ROW];
    let mut index = 0;
    while index < 2 * ROW * 64 {
        let (pit, seeds) = (index / 64, index % 64);
        landings[pit][seeds] = if seeds == 0 { pit as u8 } else { landing(pit as u8, seeds as u8 - 1) };
        index += 1;
    }
    landings
};

impl<const OWNERS_KEEP: bool, const EVERY_SEED: bool> Features for Position<OWNERS_KEEP, EVERY_SEED> {
    const FEATURES: usize = SOWINGS + TRIPLES + ROWS + TOTALS;
    const HEADS: usize = super::SEEDS as usize / STAGE_LENGTH;
    const WIDTH: usize = 128;

    #[inline(always)]
    fn head(&self) -> usize {
        usize::from(self.seeds_in_play()).saturating_sub(1) / STAGE_LENGTH
    }

    #[inline(always)]
    fn for_each(&self, _region: usize, mut visit: impl FnMut(usize)) {
        let rows = [self.own.pits(), self.other.pits()];
        let pits = rows.as_flattened();

        // Threats: each pit's seeds, with what lies where they end and just before.
        let mut targets = [0; 16];
        for pit in 0..2 * ROW {
            targets[pit] = number(&[pits[(pit + 2 * ROW - 1) % (2 * ROW)], pits[pit]], 2) as u8;
        }
        for (pit, &seeds) in pits.iter().enumerate() {
            let target = targets[usize::from(LANDINGS[pit][usize::from(seeds) % 64]) % 16];
            visit((pit * (HEAP + 1) + usize::from(seeds).min(HEAP)) * 16 + usize::from(target));
        }

        // Weak pits, and moves in hand: three neighbours closely, and a whole row roughly.
        for (side, row) in rows.iter().enumerate() {
            for first in 0..4 {
                visit(SOWINGS + (side * 4 + first) * 512 + number(&row[first..first + 3], 3));
            }
            visit(SOWINGS + TRIPLES + side * 4096 + number(row, 2));
        }
        visit(SOWINGS + TRIPLES + ROWS + number(&[self.own.seeds(), self.other.seeds()], 5));
    }
}

#[inline]
pub fn evaluate<const OWNERS_KEEP: bool, const EVERY_SEED: bool>(
    position: &Position<OWNERS_KEEP, EVERY_SEED>,
) -> Value {
    let weights = &WEIGHTS[usize::from(OWNERS_KEEP)];
    let at_stake = Value::from(position.seeds_in_play()) * UNIT;
    position.lead() * UNIT + with_simd!(|kernel| weights.evaluate(kernel, position)).clamp(-at_stake, at_stake)
}

#[cfg(feature = "train")]
impl<const OWNERS_KEEP: bool> crate::games::Learnable for Position<OWNERS_KEEP, true> {
    type View = Self;

    fn view(&self) -> Self {
        *self
    }

    fn known_margin(&self) -> i32 {
        self.lead()
    }
}
