//! Sowing and capturing. A table holds what each move adds to the two rows, so a move needs no loop over its seeds.
//!
//! A *place* is a pit or the mover's store. Places 0 to 5 are the mover's pits, 6 is the store, and 7 to 12 are the
//! opponent's pits.

use super::MAX_SEEDS;
use crate::games::pits::{PITS, Row};

pub const STORE: u8 = PITS;
const PLACES: u8 = 2 * PITS + 1;

/// The place that gets the last seed when `seeds` seeds are sown from `origin`.
#[inline]
pub const fn landing_place(origin: u8, seeds: u8) -> u8 {
    (origin + seeds) % PLACES
}

/// What sowing a given number of seeds from a given pit adds to each row. `own` also subtracts the lifted seeds, so
/// it must be added with wrapping.
#[derive(Clone, Copy)]
struct Sowing {
    own: u64,
    other: u64,
    last: u8,
}

/// Indexed by the pit, and then by its number of seeds.
static SOWINGS: [[Sowing; MAX_SEEDS as usize + 1]; PITS as usize] = {
    let mut sowings = [[Sowing { own: 0, other: 0, last: 0 }; _]; _];
    let mut origin = 0;
    while origin < PITS {
        let mut seeds = 1;
        while seeds <= MAX_SEEDS {
            let Sowing { own, other, .. } = sowings[origin as usize][seeds as usize - 1];
            let own = own.wrapping_sub(1 << (8 * origin));
            let last = landing_place(origin, seeds);
            sowings[origin as usize][seeds as usize] = if last <= STORE {
                Sowing { own: own.wrapping_add(1 << (8 * last)), other, last }
            } else {
                Sowing { own, other: other + (1 << (8 * (last - STORE - 1))), last }
            };
            seeds += 1;
        }
        origin += 1;
    }
    sowings
};

/// The mover's row and the opponent's after a move from `pit`, and the place of the last seed.
#[inline]
pub fn sow_and_capture(own: Row, other: Row, pit: u8, takes_lone_seeds: bool) -> (Row, Row, u8) {
    let sowing = &SOWINGS[usize::from(pit)][usize::from(own.pit(pit))];
    let own = Row(own.0.wrapping_add(sowing.own));
    let other = Row(other.0 + sowing.other);
    let last = sowing.last;
    if last < STORE && own.pit(last) == 1 {
        let opposite = PITS - 1 - last;
        let taken = other.pit(opposite);
        if taken > 0 || takes_lone_seeds {
            let own = Row(own.0 - (1 << (8 * last))).with_more_captured(taken + 1);
            return (own, Row(other.0 & !(0xFF << (8 * opposite))), last);
        }
    }
    (own, other, last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;

    fn seed_by_seed(mut places: [u8; 13], origin: usize, takes_lone_seeds: bool) -> ([u8; 13], u8) {
        let mut at = origin;
        for _ in 0..std::mem::take(&mut places[origin]) {
            at = (at + 1) % 13;
            places[at] += 1;
        }
        if at < 6 && places[at] == 1 && (places[12 - at] > 0 || takes_lone_seeds) {
            places[6] += std::mem::take(&mut places[at]) + std::mem::take(&mut places[12 - at]);
        }
        (places, at as u8)
    }

    #[test]
    fn word_arithmetic_agrees_with_sowing_seed_by_seed() {
        let mut random = Random::new(5, 1);
        let rows =
            |all: [u8; 13]| (Row::new(all[..6].try_into().unwrap(), all[6]), Row::new(all[7..].try_into().unwrap(), 0));
        for _ in 0..100_000 {
            let (mut places, origin, takes_lone_seeds) = ([0; 13], random.below(6), random.below(2) == 0);
            places[origin] = 1 + random.below(72) as u8 / (1 + random.below(8) as u8);
            for _ in 0..random.below(73 - usize::from(places[origin])) {
                places[random.below(13)] += 1;
            }
            let ((own, other), (after, last)) = (rows(places), seed_by_seed(places, origin, takes_lone_seeds));
            let found = sow_and_capture(own, other, origin as u8, takes_lone_seeds);
            assert_eq!(found, (rows(after).0, rows(after).1, last), "{places:?} {origin}");
        }
    }
}
