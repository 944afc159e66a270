//! A perfect hash of the positions in a layer: it numbers the ways to put the seeds in twelve pits, without gaps.
//!
//! This is the combinatorial number system. For each pit, the index adds the number of arrangements that have fewer
//! seeds in the pits up to that one.

use super::SEEDS;
use crate::games::pits::Row;

/// `FEWER[pit][seeds]` is the number of ways to put fewer than `seeds` seeds in the pits from 0 to `pit`. These are
/// binomial coefficients.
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

/// The number of positions with fewer than `seeds` seeds.
#[inline]
pub fn positions_below(seeds: u8) -> u64 {
    FEWER[11][usize::from(seeds) % 64]
}

/// The number of positions with exactly `seeds` seeds.
pub fn layer_size(seeds: u8) -> u64 {
    positions_below(seeds + 1) - positions_below(seeds)
}

/// The index of a position among those with equally many seeds.
#[inline]
pub fn index_in_layer(own: Row, other: Row) -> u64 {
    let (mut seeds, mut index) = (0, 0);
    for (fewer, &pit) in FEWER[..11].iter().zip([own.pits(), other.pits()].as_flattened()) {
        seeds += usize::from(pit);
        index += fewer[seeds % 64];
    }
    index
}

/// The inverse of [`index_in_layer`].
#[inline]
pub fn position_at_index(seeds: u8, mut index: u64) -> (Row, Row) {
    let (mut pits, mut left) = ([[0; 6]; 2], usize::from(seeds));
    for pit in (1..12).rev() {
        let before = FEWER[pit - 1][..=left].iter().rposition(|&fewer| fewer <= index).unwrap_or(0);
        index -= FEWER[pit - 1][before];
        pits[pit / 6][pit % 6] = (left - before) as u8;
        left = before;
    }
    pits[0][0] = left as u8;
    (Row::new(pits[0], 0), Row::new(pits[1], 0))
}
