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
pub const fn positions_below(seeds: u8) -> u64 {
    FEWER[11][seeds as usize % 64]
}

/// The number of positions with exactly `seeds` seeds.
pub const fn layer_size(seeds: u8) -> u64 {
    positions_below(seeds + 1) - positions_below(seeds)
}

/// The number of rows with fewer than `seeds` seeds.
pub fn rows_below(seeds: u8) -> u64 {
    FEWER[5][usize::from(seeds)]
}

/// The index of a position among those with equally many seeds. It is the sum of `row_index(own)` and a term that
/// depends only on `other`.
#[inline]
pub fn index_in_layer(own: Row, other: Row) -> u64 {
    rank(&[own.pits(), other.pits()].as_flattened()[..11])
}

/// The inverse of [`index_in_layer`].
#[inline]
pub fn position_at_index(seeds: u8, index: u64) -> (Row, Row) {
    let [own @ .., a, b, c, d, e, f] = unrank::<12>(seeds, index);
    (Row::new(own, 0), Row::new([a, b, c, d, e, f], 0))
}

/// The index of a row among all rows. Those with fewer seeds come first.
pub fn row_index(row: Row) -> u64 {
    rank(&row.pits())
}

/// The inverse of [`row_index`].
pub fn row_at_index(index: u64) -> Row {
    let [pits @ .., _elsewhere] = unrank::<7>(SEEDS, index);
    Row::new(pits, 0)
}

/// The index of an arrangement, given all its pits but the last, which holds the rest of the seeds.
#[inline]
fn rank(pits: &[u8]) -> u64 {
    let (mut seeds, mut index) = (0, 0);
    for (fewer, &pit) in FEWER.iter().zip(pits) {
        seeds += usize::from(pit);
        index += fewer[seeds % 64];
    }
    index
}

#[inline]
fn unrank<const PITS: usize>(seeds: u8, mut index: u64) -> [u8; PITS] {
    let (mut pits, mut left) = ([0; PITS], usize::from(seeds));
    for pit in (1..PITS).rev() {
        let before = FEWER[pit - 1][..=left].iter().rposition(|&fewer| fewer <= index).unwrap_or(0);
        index -= FEWER[pit - 1][before];
        pits[pit] = (left - before) as u8;
        left = before;
    }
    pits[0] = left as u8;
    pits
}
