//! The learned evaluation: a sum of weights, one for what each pattern of squares holds.
//!
//! The weights depend on the phase of the game. `docs/training.md` tells how they are made.

#[cfg(feature = "train")]
mod fit;
mod patterns;

#[cfg(feature = "train")]
pub use fit::PatternModel;

use super::board::{Board, surroundings};
use super::kernel::Kernel;
use crate::search::{UNIT, Value};
use crate::weights::Weights;
use patterns::Layout;

/// A phase lasts this many moves.
const PHASE_LENGTH: usize = 4;

/// A weight is a signed byte, in these parts of a disc.
const STEPS_PER_DISC: Value = 8;

/// After a phase's pattern weights come those for the mover's number of moves, for the
/// opponent's, and for the number of empty squares: this many for each.
const COUNTS: usize = 64;

static WEIGHTS: [Weights; 3] = [
    Weights::new("othello4", include_bytes!("../../weights/othello4.bin")),
    Weights::new("othello6", include_bytes!("../../weights/othello6.bin")),
    Weights::new("othello", include_bytes!("../../weights/othello.bin")),
];

const fn weights_per_phase(layout: &Layout) -> usize {
    layout.weights + 3 * COUNTS
}

/// Shows `visit` the index, within a phase, of each weight that counts for `board`.
#[inline(always)]
fn for_each_feature<const N: usize>(kernel: impl Kernel, board: Board<N>, mut visit: impl FnMut(usize)) {
    let layout = Layout::of::<N>();
    let contents = layout.contents(board.own, board.other);
    for placement in &layout.placements[..layout.count] {
        visit(placement.offset + usize::from(contents[placement.lane]));
    }
    for (index, set) in [board.moves(kernel), board.pass().moves(kernel), board.empties()].into_iter().enumerate() {
        visit(layout.weights + index * COUNTS + set.count_ones() as usize % COUNTS);
    }
}

#[inline(always)]
pub fn evaluate<const N: usize>(kernel: impl Kernel, board: Board<N>) -> Value {
    let phase = (board.empties().count_ones() as usize).clamp(1, N * N - 4).div_ceil(PHASE_LENGTH) - 1;
    let length = weights_per_phase(Layout::of::<N>());
    let weights = &WEIGHTS[N / 2 - 2].bytes()[phase * length..][..length];
    let mut sum = 0;
    for_each_feature(kernel, board, |feature| sum += Value::from(weights[feature] as i8));
    let limit = (Board::<N>::AREA - 1) * UNIT;
    (sum * UNIT / STEPS_PER_DISC).clamp(-limit, limit)
}

/// What a square is usually worth, for ordering moves where evaluating them would cost too much.
#[inline(always)]
pub fn square_worth<const N: usize>(square: u8) -> Value {
    let is_in = |set: u64| Value::from(set >> square & 1 == 1);
    let near_corner = surroundings(Board::<N>::CORNERS);
    let interior = Board::<N>::SQUARES << 9 & Board::<N>::SQUARES >> 9 & 0x007E_7E7E_7E7E_7E00;
    150 * is_in(Board::<N>::CORNERS) - 40 * is_in(near_corner) - 40 * is_in(near_corner & interior)
}
