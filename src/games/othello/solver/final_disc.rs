//! Counting the flips of the game's last disc, which needs no board after it.
//!
//! With every other square filled, the mover's discs on a line say all about it. A multiplication
//! gathers a line into a byte, and a table has the count. That is quicker than any vector code,
//! whose result takes long to reach the branch that waits for it.

use crate::rules::Margin;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// For a place on a line of eight and the mover's discs on it: how many of the others flip.
/// Squares beyond the board's rim hold no disc of the mover, so they enclose nothing.
static FLIPS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own): (usize, usize) = (index / 256, index % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        flips[place][own] = (up + down) as u8;
        index += 1;
    }
    flips
};

static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        diagonals[square][0] |= ((square / 8 + other % 8 == other / 8 + square % 8) as u64) << other;
        diagonals[square][1] |= ((square / 8 + square % 8 == other / 8 + other % 8) as u64) << other;
        pair += 1;
    }
    diagonals
};

/// How many discs flip when `own` takes the only empty square.
#[inline(always)]
pub fn count_flips(own: u64, square: u32) -> Margin {
    let square = square as usize % 64;
    let (row, column) = (square / 8, square % 8);
    let across = (own >> (8 * row)) as u8;
    let down = ((own >> column & FIRST_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let [falling, rising] = DIAGONALS[square];
    let (falling, rising) =
        ((own & falling).wrapping_mul(FIRST_COLUMN) >> 56, (own & rising).wrapping_mul(FIRST_COLUMN) >> 56);
    let by_column = &FLIPS[column];
    i32::from(
        FLIPS[row][usize::from(down)]
            + by_column[usize::from(across)]
            + by_column[falling as usize]
            + by_column[rising as usize],
    )
}
