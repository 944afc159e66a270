//! Last-flip counting: the final move of a game needs only the number of flipped discs, not the board after it.
//!
//! Every other square is occupied, so the mover's discs alone describe a line. A multiplication gathers each of the
//! four lines through the square into a byte, as in kindergarten bitboards, and a table gives the count. This is
//! quicker than SIMD code, whose latency delays the branch that waits for the result.

use crate::rules::Margin;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Multiplying by this moves the first column into the top byte, with one bit for each row.
const COLUMN_TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;

/// `FLIP_COUNTS[position][own]` is the number of discs that flip on a line of eight, when the mover has the discs
/// `own` and plays at `position`. On a shorter line the missing squares hold no disc of the mover, so they outflank
/// nothing.
static FLIP_COUNTS: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (position, own): (usize, usize) = (index / 256, index % 256);
        let above = own >> (position + 1);
        let below = own & ((1 << position) - 1);
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { position as u32 - 1 - below.ilog2() };
        flips[position][own] = (up + down) as u8;
        index += 1;
    }
    flips
};

/// The masks of the falling and the rising diagonal through each square.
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

/// Counts the discs that flip when the player with the discs `own` takes the only empty square.
#[inline(always)]
pub fn count_last_flips(own: u64, square: u32) -> Margin {
    let square = square as usize % 64;
    let (row, column) = (square / 8, square % 8);
    let row_bits = (own >> (8 * row)) as u8;
    let column_bits = (((own >> column) & FIRST_COLUMN).wrapping_mul(COLUMN_TO_TOP_BYTE) >> 56) as u8;
    // A diagonal has at most one square in each column, so adding up its rows gathers it in the top byte.
    let [falling, rising] = DIAGONALS[square];
    let falling_bits = (own & falling).wrapping_mul(FIRST_COLUMN) >> 56;
    let rising_bits = (own & rising).wrapping_mul(FIRST_COLUMN) >> 56;
    let by_column = &FLIP_COUNTS[column];
    i32::from(
        FLIP_COUNTS[row][usize::from(column_bits)]
            + by_column[usize::from(row_bits)]
            + by_column[falling_bits as usize]
            + by_column[rising_bits as usize],
    )
}
