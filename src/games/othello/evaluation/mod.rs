//! What the network is told about a board: its patterns of discs, and where each side can move.

mod patterns;

use super::board::{Board, QUADRANTS, Square, surroundings};
use super::kernel::Kernel;
use crate::network::{Features, Weights, embedded};
use crate::search::{UNIT, Value};
use patterns::Layout;

/// One head serves for this many moves.
const STAGE_LENGTH: usize = 4;

/// The features after the patterns: one of so many for each quadrant, and for each count.
const QUADRANT_FEATURES: usize = 17 * 4 * 4 * 2 * 2;
const COUNT_FEATURES: usize = 32;
const COUNTS: usize = 5;

/// For 4×4, 6×6 and 8×8.
const WIDTHS: [usize; 3] = [32, 32, 32];
static WEIGHTS: [Weights; 3] =
    [embedded!("othello4", View<4>), embedded!("othello6", View<6>), embedded!("othello", View<8>)];

pub struct View<const N: usize> {
    board: Board<N>,
    /// The mover's and the opponent's.
    moves: [u64; 2],
}

impl<const N: usize> View<N> {
    #[inline(always)]
    pub fn of(kernel: impl Kernel, board: Board<N>) -> Self {
        let [own, other] = kernel.moves_of_both(board.own, board.other);
        Self { board, moves: [own & Board::<N>::SQUARES, other & Board::<N>::SQUARES] }
    }
}

#[inline(always)]
fn count(set: u64) -> usize {
    set.count_ones() as usize
}

impl<const N: usize> Features for View<N> {
    const FEATURES: usize = Layout::of::<N>().features + QUADRANT_FEATURES + COUNTS * COUNT_FEATURES;
    const HEADS: usize = (N * N - 4) / STAGE_LENGTH;
    const WIDTH: usize = WIDTHS[N / 2 - 2];

    #[inline(always)]
    fn head(&self) -> usize {
        (count(self.board.empties()).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        let (layout, empties, [own, other]) = (Layout::of::<N>(), self.board.empties(), self.moves);
        let contents = layout.contents(self.board.own, self.board.other);
        for (offset, contents) in layout.offsets[..const { Layout::of::<N>().count }].iter().zip(contents) {
            visit(offset + usize::from(contents));
        }
        // Who can move in a region, and who would move last there, decides the endgame.
        for quadrant in QUADRANTS {
            let access =
                |moves: u64| count(moves & quadrant).min(3) * 2 + count(moves & quadrant & Board::<N>::CORNERS);
            visit(layout.features + (count(empties & quadrant) * 8 + access(own)) * 8 + access(other));
        }
        let safe = !surroundings(Board::<N>::CORNERS & empties) | Board::<N>::CORNERS;
        for (index, set) in [own, other, own & safe, other & safe, empties].into_iter().enumerate() {
            visit(layout.features + QUADRANT_FEATURES + index * COUNT_FEATURES + count(set) % COUNT_FEATURES);
        }
    }
}

/// Never as much as a wipe-out, so that a real one counts for more.
#[inline(always)]
pub fn evaluate<const N: usize>(kernel: impl Kernel, board: Board<N>) -> Value {
    let limit = (Board::<N>::AREA - 1) * UNIT;
    WEIGHTS[N / 2 - 2].evaluate(kernel, &View::of(kernel, board)).clamp(-limit, limit)
}

#[cfg(feature = "train")]
impl<const N: usize> crate::network::Learnable for super::Othello<N> {
    type View = View<N>;

    fn view(&self) -> View<N> {
        crate::support::simd::with_simd!(|kernel| View::of(kernel, self.board))
    }

    fn representatives() -> Vec<u32> {
        let mut representatives = patterns::representatives::<N>();
        representatives.extend(representatives.len() as u32..View::<N>::FEATURES as u32);
        representatives
    }
}

/// What a square is usually worth, for ordering moves where evaluating them would cost too much.
#[inline(always)]
pub fn square_worth<const N: usize>(square: Square) -> Value {
    const fn table<const N: usize>() -> [i16; 64] {
        let near_corner = surroundings(Board::<N>::CORNERS);
        let interior = Board::<N>::SQUARES << 9 & Board::<N>::SQUARES >> 9 & 0x007E_7E7E_7E7E_7E00;
        let (mut worth, mut square) = ([0; 64], 0);
        while square < 64 {
            worth[square] = match 1 << square {
                bit if bit & Board::<N>::CORNERS != 0 => 110,
                bit if bit & near_corner & interior != 0 => -80,
                bit if bit & near_corner != 0 => -40,
                _ => 0,
            };
            square += 1;
        }
        worth
    }
    Value::from(const { &table::<N>() }[usize::from(square) % 64])
}
