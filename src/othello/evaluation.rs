//! A guess at the final margin, from what players look for.

use super::board::{Board, surroundings};
use super::kernel::Kernel;
use crate::search::{UNIT, Value};

#[inline(always)]
pub fn evaluate<const N: usize>(kernel: impl Kernel, board: Board<N>) -> Value {
    let limit = (Board::<N>::AREA - 1) * UNIT;
    (assets(kernel, board) - assets(kernel, board.pass())).clamp(-limit, limit)
}

/// Moves to choose from, corners and discs anchored to them are good. Discs that face empty
/// squares give the opponent moves, and those next to an empty corner give it away.
#[inline(always)]
fn assets<const N: usize>(kernel: impl Kernel, board: Board<N>) -> Value {
    let count = |set: u64| set.count_ones() as Value;
    let empties = board.empties();
    let corners = board.own & Board::<N>::CORNERS;
    let mobility = count(board.moves(kernel));
    1800 * mobility / (mobility + 8) + 700 * count(corners) + 100 * count(board.own & surroundings(corners))
        - 40 * count(board.own & surroundings(empties))
        - 150 * count(board.own & surroundings(empties & Board::<N>::CORNERS))
        - 250 * count(board.own & surroundings(empties & Board::<N>::CORNERS) & interior::<N>())
}

const fn interior<const N: usize>() -> u64 {
    let all = Board::<N>::SQUARES;
    all << 9 & all >> 9 & 0x007E_7E7E_7E7E_7E00
}

/// What a square is usually worth, for ordering moves where evaluating them would cost too much.
#[inline(always)]
pub fn square_worth<const N: usize>(square: u8) -> Value {
    let is_in = |set: u64| Value::from(set >> square & 1 == 1);
    let near_corner = surroundings(Board::<N>::CORNERS);
    150 * is_in(Board::<N>::CORNERS) - 40 * is_in(near_corner) - 40 * is_in(near_corner & interior::<N>())
}
