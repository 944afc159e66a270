//! Sowing and capturing. A table holds what each move adds to the two rows, so a move needs no loop over its seeds.

use super::SEEDS;
use super::house::GrandSlamRule;
use crate::games::pits::{ALL_PITS, EACH_PIT, PITS, Row, TOP_BITS};

/// What sowing a given number of seeds from a given pit adds to each row.
#[derive(Clone, Copy)]
struct Sowing {
    own: u64,
    other: u64,
    /// A mask of the opponent's pits up to the one that gets the last seed. It is 0 if the last seed lands in the
    /// mover's row.
    capture_zone: u64,
}

/// The pit that gets seed number `seed` (from 0) of a sowing from `origin`. A full lap skips the origin. Pits are
/// counted from the mover's first.
pub const fn landing_pit(origin: u8, seed: u8) -> u8 {
    (origin + 1 + seed % (2 * PITS - 1)) % (2 * PITS)
}

/// Indexed by the pit, and then by its number of seeds.
static SOWINGS: [[Sowing; 64]; PITS as usize] = {
    let mut sowings = [[Sowing { own: 0, other: 0, capture_zone: 0 }; 64]; PITS as usize];
    let mut origin = 0;
    while origin < PITS {
        let mut seed = 0;
        while seed < SEEDS {
            let Sowing { own, other, .. } = sowings[origin as usize][seed as usize];
            let pit = landing_pit(origin, seed);
            let one = 1 << (8 * (pit % PITS));
            seed += 1;
            sowings[origin as usize][seed as usize] = if pit < PITS {
                Sowing { own: own + one, other, capture_zone: 0 }
            } else {
                Sowing { own, other: other + one, capture_zone: (one << 8) - 1 }
            };
        }
        origin += 1;
    }
    sowings
};

/// The rows after sowing, before anything is captured.
pub struct AfterSowing {
    own: Row,
    other: Row,
    /// A mask of the opponent's pits that the move would capture.
    chain: u64,
}

/// Whether the last seed makes two or three in a pit of the opponent's. This is quicker than making the move.
#[inline]
pub fn may_capture(own: Row, other: Row, pit: u8) -> bool {
    let sowing = &SOWINGS[usize::from(pit)][usize::from(own.pit(pit)) % 64];
    let last_pit = sowing.capture_zone ^ (sowing.capture_zone >> 8);
    (last_pit != 0) & (((other.0 + sowing.other) ^ (2 * EACH_PIT)) & (0x7E * EACH_PIT) & last_pit == 0)
}

#[inline]
pub fn sow(own: Row, other: Row, pit: u8) -> AfterSowing {
    let sowing = &SOWINGS[usize::from(pit)][usize::from(own.pit(pit)) % 64];
    let own = (own.0 & !(0xFF << (8 * pit))) + sowing.own;
    let other = other.0 + sowing.other;

    // The chain runs backward from the last seed, until a pit that holds neither two nor three. A byte of
    // `differences` is zero for exactly those two counts, and adding 0x7F sets the top bit of every other byte. The
    // chain is the part of the zone above the highest such bit.
    let differences = (other & (0x7E * EACH_PIT)) ^ (2 * EACH_PIT);
    let breaks = (differences + 0x7F * EACH_PIT) & TOP_BITS & sowing.capture_zone;
    let chain = sowing.capture_zone & (u64::MAX << (u64::BITS - breaks.leading_zeros()));
    AfterSowing { own: Row(own), other: Row(other), chain }
}

impl AfterSowing {
    /// The number of pits in the chain.
    pub fn capturable_pits(&self) -> usize {
        (self.chain & ALL_PITS).count_ones() as usize / 8
    }

    #[inline]
    pub fn is_grand_slam(&self) -> bool {
        self.other.0 & ALL_PITS & !self.chain == 0
    }

    /// The mover's row and the opponent's after the capture.
    #[inline]
    pub fn capture(&self, slam: GrandSlamRule) -> (Row, Row) {
        let chain = if self.is_grand_slam() { self.taken_by_grand_slam(slam) } else { self.chain };
        let taken = Row(self.other.0 & chain);
        (self.own.with_more_captured(taken.seeds()), Row(self.other.0 - taken.0))
    }

    #[inline]
    fn taken_by_grand_slam(&self, slam: GrandSlamRule) -> u64 {
        std::hint::cold_path();
        match slam {
            GrandSlamRule::Void => 0,
            // Drop the lowest pit, which the chain reaches last.
            GrandSlamRule::Spare => self.chain & (self.chain << 8),
            GrandSlamRule::Avoid | GrandSlamRule::Capture | GrandSlamRule::Forfeit => self.chain,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn seed_by_seed(mut pits: [u8; 12], origin: usize, slam: GrandSlamRule) -> ([u8; 12], u8) {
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
        match slam {
            _ if after[6..] != [0; 6] || taken == 0 => (after, taken),
            GrandSlamRule::Void => (pits, 0),
            GrandSlamRule::Spare => {
                after[at + 1] = pits[at + 1];
                (after, taken - pits[at + 1])
            }
            GrandSlamRule::Avoid | GrandSlamRule::Capture | GrandSlamRule::Forfeit => (after, taken),
        }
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
            for slam in [GrandSlamRule::Void, GrandSlamRule::Capture, GrandSlamRule::Spare] {
                let (after, taken) = seed_by_seed(pits, origin, slam);
                assert_eq!(sow(own, other, origin as u8).capture(slam), rows(after, taken), "{pits:?} {origin}");
            }
        }
    }
}
