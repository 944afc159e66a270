//! A player's six pits in one word, a byte each, so that a move is a few additions and masks.

use super::SEEDS;

pub const PITS: u8 = 6;

const EACH_PIT: u64 = 0x0101_0101_0101;
const ALL_PITS: u64 = 0xFF * EACH_PIT;
const TOP_BITS: u64 = 0x80 * EACH_PIT;

/// Bytes 0 to 5 are the pits in sowing order, and byte 6 the seeds captured. No byte is ever
/// above 48, so its top bit is free to take the result of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(u64);

impl Row {
    pub fn new([a, b, c, d, e, f]: [u8; 6], captured: u8) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, captured, 0]))
    }

    pub fn bits(self) -> u64 {
        self.0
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

    pub fn is_empty(self) -> bool {
        self.0 & ALL_PITS == 0
    }

    pub fn seeds(self) -> u8 {
        sum_of_pits(self.0)
    }

    /// A bit for each pit that holds at least as many seeds as its byte of `thresholds`.
    fn pits_reaching(self, thresholds: u64) -> u64 {
        let reached = ((self.0 | TOP_BITS) - thresholds) & TOP_BITS;
        (reached >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
    }

    pub fn filled_pits(self) -> u64 {
        self.pits_reaching(EACH_PIT)
    }

    /// The pits whose seeds reach the opponent's row.
    pub fn feeding_pits(self) -> u64 {
        self.pits_reaching(u64::from_le_bytes([6, 5, 4, 3, 2, 1, 0, 0]))
    }
}

fn sum_of_pits(bits: u64) -> u8 {
    (bits.wrapping_mul(EACH_PIT) >> 40) as u8
}

/// What sowing some number of seeds from some pit adds to each row.
#[derive(Clone, Copy)]
struct Sowing {
    own: u64,
    other: u64,
    /// The opponent's pits up to the one that got the last seed; none if that fell at home.
    reach: u64,
}

/// The pit, counted from the mover's first, that gets seed number `seed` (from 0) of `origin`.
pub const fn landing(origin: u8, seed: u8) -> u8 {
    (origin + 1 + seed % (2 * PITS - 1)) % (2 * PITS)
}

static SOWINGS: [[Sowing; 64]; PITS as usize] = {
    let mut sowings = [[Sowing { own: 0, other: 0, reach: 0 }; 64]; PITS as usize];
    let mut origin = 0;
    while origin < PITS {
        let mut seed = 0;
        while seed < SEEDS {
            let Sowing { own, other, .. } = sowings[origin as usize][seed as usize];
            let pit = landing(origin, seed);
            let one = 1 << (8 * (pit % PITS));
            seed += 1;
            sowings[origin as usize][seed as usize] = if pit < PITS {
                Sowing { own: own + one, other, reach: 0 }
            } else {
                Sowing { own, other: other + one, reach: (one << 8) - 1 }
            };
        }
        origin += 1;
    }
    sowings
};

/// The mover's row and the opponent's after a move from `pit`.
#[inline]
pub fn sow_and_capture(own: Row, other: Row, pit: u8) -> (Row, Row) {
    let sowing = &SOWINGS[usize::from(pit)][usize::from(own.pit(pit)) % 64];
    let own = (own.0 & !(0xFF << (8 * pit))) + sowing.own;
    let other = other.0 + sowing.other;

    // The chain runs back from the last seed until it meets a pit without two or three.
    let differences = (other & (0x7E * EACH_PIT)) ^ (2 * EACH_PIT);
    let breaks = (differences + 0x7F * EACH_PIT) & TOP_BITS & sowing.reach;
    let chain = sowing.reach & u64::MAX << (u64::BITS - breaks.leading_zeros());
    let is_grand_slam = other & ALL_PITS & !chain == 0;
    let taken = if is_grand_slam { 0 } else { other & chain };
    (Row(own + (u64::from(sum_of_pits(taken)) << (8 * PITS))), Row(other - taken))
}

/// Every pair of rows, the mover's first, that sowing turns into these if nothing is captured.
pub fn unsow(own: Row, other: Row, mut visit: impl FnMut(Row, Row)) {
    for pit in (0..PITS).filter(|&pit| own.pit(pit) == 0) {
        for seeds in 1..=SEEDS {
            let sowing = &SOWINGS[usize::from(pit)][usize::from(seeds)];
            let (own, other) = (own.0.wrapping_sub(sowing.own), other.0.wrapping_sub(sowing.other));
            // A pit that lacks the seeds borrows, which sets its top bit.
            if (own | other) & TOP_BITS != 0 {
                break;
            }
            visit(Row(own | u64::from(seeds) << (8 * pit)), Row(other));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn seed_by_seed(mut pits: [u8; 12], origin: usize) -> ([u8; 12], u8) {
        let (mut hand, mut at) = (std::mem::take(&mut pits[origin]), origin);
        while hand > 0 {
            at = (at + 1) % 12;
            if at != origin {
                pits[at] += 1;
                hand -= 1;
            }
        }
        let (mut after, mut taken) = (pits, 0);
        while at >= 6 && matches!(after[at], 2 | 3) {
            taken += std::mem::take(&mut after[at]);
            at -= 1;
        }
        if after[6..] == [0; 6] { (pits, 0) } else { (after, taken) }
    }

    #[test]
    fn word_arithmetic_agrees_with_sowing_seed_by_seed() {
        let mut random = Random::new(5, 0);
        let rows = |pits: [u8; 12], taken| {
            (Row::new(pits[..6].try_into().unwrap(), taken), Row::new(pits[6..].try_into().unwrap(), 0))
        };
        for _ in 0..100_000 {
            let (mut pits, origin) = ([0; 12], random.below(6));
            pits[origin] = 1 + random.below(48) as u8;
            for _ in 0..random.below(49 - usize::from(pits[origin])) {
                pits[random.below(12)] += 1;
            }
            let (own, other) = rows(pits, 0);
            let (after, taken) = seed_by_seed(pits, origin);
            assert_eq!(sow_and_capture(own, other, origin as u8), rows(after, taken), "{pits:?} {origin}");
        }
    }
}
