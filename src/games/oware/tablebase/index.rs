//! Numbering the ways to put some seeds in twelve pits, without gaps.
//!
//! This is the combinatorial number system. Pit by pit, a position comes after all those that
//! have fewer seeds in the pits so far.

use super::SEEDS;
use crate::games::pits::Row;

/// `FEWER[pit][seeds]`: the ways to put fewer than so many seeds in the pits up to that one.
static FEWER: [[u64; 64]; 12] = {
    let mut fewer = [[0; 64]; 12];
    let mut index = 0;
    while index < 12 * 64 {
        let (pit, seeds) = (index / 64, index % 64);
        if seeds > 0 && seeds <= SEEDS as usize + 1 {
            fewer[pit][seeds] = fewer[pit][seeds - 1] + if pit == 0 { 1 } else { fewer[pit - 1][seeds] };
        }
        index += 1;
    }
    fewer
};

/// How many positions have fewer than so many seeds.
#[inline]
pub fn positions_below(seeds: u8) -> u64 {
    FEWER[11][usize::from(seeds) % 64]
}

/// The number of a position among those with as many seeds.
#[inline]
pub fn place(own: Row, other: Row) -> u64 {
    let (mut seeds, mut place) = (0, 0);
    for (fewer, &pit) in FEWER[..11].iter().zip([own.pits(), other.pits()].as_flattened()) {
        seeds += usize::from(pit);
        place += fewer[seeds % 64];
    }
    place
}

/// The position that has this [`place`].
#[inline]
pub fn rows_at(seeds: u8, mut place: u64) -> (Row, Row) {
    let (mut pits, mut left) = ([[0; 6]; 2], usize::from(seeds));
    for pit in (1..12).rev() {
        let before = FEWER[pit - 1][..=left].iter().rposition(|&fewer| fewer <= place).unwrap_or(0);
        place -= FEWER[pit - 1][before];
        pits[pit / 6][pit % 6] = (left - before) as u8;
        left = before;
    }
    pits[0][0] = left as u8;
    (Row::new(pits[0], 0), Row::new(pits[1], 0))
}
