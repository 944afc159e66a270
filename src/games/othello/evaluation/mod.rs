//! What the network is told about a board: from each corner, its patterns of discs and where each side can move.

mod patterns;

use super::board::{Board, QUADRANTS, Square, surroundings};
use super::kernel::Kernel;
use crate::network::{Features, Weights, embedded};
use crate::search::{UNIT, Value};
use patterns::{CORNERS, Contents, DISCS, MOVES};

/// One head serves for this many moves.
const STAGE_LENGTH: usize = 4;

/// More moves than this all look alike.
const MOST_MOVES: usize = 19;

/// The features after the patterns.
const QUADRANT_FEATURES: usize = 17 * 8 * 8;
const MOBILITIES: usize = (MOST_MOVES + 1) * (MOST_MOVES + 1);

/// For 4×4, 6×6 and 8×8.
const WIDTHS: [usize; 3] = [32, 32, 64];
static WEIGHTS: [Weights; 3] =
    [embedded!("othello4", View<4>), embedded!("othello6", View<6>), embedded!("othello", View<8>)];

pub struct View<const N: usize> {
    board: Board<N>,
    /// The mover's and the opponent's.
    moves: [u64; 2],
    disc_patterns: Contents<16>,
    move_patterns: Contents<2>,
    /// What every corner is told about the whole board.
    mobility: [usize; 2],
}

impl<const N: usize> View<N> {
    const SIZE: usize = N / 2 - 2;

    /// Where the features of each kind begin.
    const FIRST_OF_MOVES: usize = DISCS[Self::SIZE].features;
    const FIRST_OF_QUADRANTS: usize = Self::FIRST_OF_MOVES + MOVES[Self::SIZE].features;
    const FIRST_OF_MOBILITY: usize = Self::FIRST_OF_QUADRANTS + QUADRANT_FEATURES;

    #[inline(always)]
    pub fn of(kernel: impl Kernel, board: Board<N>) -> Self {
        let [own, other] = kernel.moves_of_both(board.own, board.other);
        let (own, other, empties) = (own & Board::<N>::SQUARES, other & Board::<N>::SQUARES, board.empties());
        let mobility = |within: u64| {
            count(own & within).min(MOST_MOVES) * (MOST_MOVES + 1) + count(other & within).min(MOST_MOVES)
        };
        let safe = !surroundings(Board::<N>::CORNERS & empties) | Board::<N>::CORNERS;
        Self {
            board,
            moves: [own, other],
            disc_patterns: DISCS[Self::SIZE].contents(board.own, board.other),
            move_patterns: MOVES[Self::SIZE].contents(own, other),
            mobility: [mobility(safe), (1 + count(empties) % STAGE_LENGTH) * MOBILITIES + mobility(empties)],
        }
    }
}

#[inline(always)]
fn count(set: u64) -> usize {
    set.count_ones() as usize
}

impl<const N: usize> Features for View<N> {
    const FEATURES: usize = Self::FIRST_OF_MOBILITY + (1 + STAGE_LENGTH) * MOBILITIES;
    const HEADS: usize = (N * N - 4) / STAGE_LENGTH;
    const WIDTH: usize = WIDTHS[Self::SIZE];
    const REGIONS: usize = CORNERS;

    #[inline(always)]
    fn head(&self) -> usize {
        (count(self.board.empties()).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each(&self, corner: usize, mut visit: impl FnMut(usize)) {
        let offsets = &DISCS[Self::SIZE].offsets[..const { DISCS[Self::SIZE].placements }];
        for (&offset, &contents) in offsets.iter().zip(&self.disc_patterns[corner]) {
            visit(offset as usize + usize::from(contents));
        }
        for &contents in &self.move_patterns[corner] {
            visit(Self::FIRST_OF_MOVES + usize::from(contents));
        }
        // Who can move in a quadrant, and who would move last there, decides the endgame.
        let (quadrant, [own, other]) = (QUADRANTS[corner], self.moves);
        let access = |moves: u64| count(moves & quadrant).min(3) * 2 + count(moves & quadrant & Board::<N>::CORNERS);
        visit(
            Self::FIRST_OF_QUADRANTS + (count(self.board.empties() & quadrant) * 8 + access(own)) * 8 + access(other),
        );
        for &mobility in &self.mobility {
            visit(Self::FIRST_OF_MOBILITY + mobility);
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
