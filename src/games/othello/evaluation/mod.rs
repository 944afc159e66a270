//! What the network is told about a board: from each corner, its patterns of discs and where each side can move.

mod patterns;

use super::board::{Board, QUADRANTS, Square, surroundings, touching};
use super::kernel::Kernel;
use crate::eval::{Features, Weights, embedded};
use crate::search::{UNIT, Value};
use patterns::{CORNERS, Contents, DISCS, MOVES};

/// One head serves for this many moves.
const STAGE_LENGTH: usize = 4;

/// More moves than this all look alike.
const MOST_MOVES: usize = 19;

/// The features after the patterns.
const QUADRANT_FEATURES: usize = 17 * 8 * 8;
const QUIET_FEATURES: usize = 16 * 16;
const HOLE_FEATURES: usize = 9 * 2 * 16;
const MOBILITIES: usize = (MOST_MOVES + 1) * (MOST_MOVES + 1);

/// For 4×4, 6×6 and 8×8.
const WIDTHS: [usize; 3] = [32, 32, 128];
static WEIGHTS: [Weights; 3] =
    [embedded!("othello4", View<4>), embedded!("othello6", View<6>), embedded!("othello", View<8>)];

/// A pair of sets has the mover's first, and then the opponent's.
pub struct View<const N: usize> {
    empties: u64,
    moves: [u64; 2],
    /// The moves that flip no disc beside another empty square, and so give little away.
    quiet: [u64; 2],
    /// The empty squares that touch no other: for the mover alone, the opponent alone, both, and neither.
    holes: [u64; 4],
    disc_patterns: Contents<16>,
    move_patterns: Contents<2>,
    /// What every corner is told about the whole board.
    all_quiet: usize,
    all_holes: usize,
    mobility: [usize; 2],
}

impl<const N: usize> View<N> {
    const SIZE: usize = N / 2 - 2;

    /// Where the features of each kind begin.
    const FIRST_OF_MOVES: usize = DISCS[Self::SIZE].features;
    const FIRST_OF_QUADRANTS: usize = Self::FIRST_OF_MOVES + MOVES[Self::SIZE].features;
    const FIRST_OF_QUIET: usize = Self::FIRST_OF_QUADRANTS + QUADRANT_FEATURES;
    const FIRST_OF_HOLES: usize = Self::FIRST_OF_QUIET + QUIET_FEATURES;
    const FIRST_OF_MOBILITY: usize = Self::FIRST_OF_HOLES + HOLE_FEATURES;

    #[inline(always)]
    pub fn of(kernel: impl Kernel, board: Board<N>) -> Self {
        let [own, other] = kernel.moves_of_both(board.own, board.other);
        let (own, other, empties) = (own & Board::<N>::SQUARES, other & Board::<N>::SQUARES, board.empties());
        let touching = touching(empties);
        let quiet = [
            own & !kernel.loud_moves(board.own, board.other, touching),
            other & !kernel.loud_moves(board.other, board.own, touching),
        ];
        let holes = empties & !touching[0];
        let holes = [holes & own & !other, holes & other & !own, holes & own & other, holes & !own & !other];
        let safe = !surroundings(Board::<N>::CORNERS & empties) | Board::<N>::CORNERS;
        Self {
            empties,
            moves: [own, other],
            quiet,
            holes,
            disc_patterns: DISCS[Self::SIZE].contents(board.own, board.other),
            move_patterns: MOVES[Self::SIZE].contents(own, other),
            all_quiet: counts(quiet, safe, 3),
            all_holes: counts([holes[0], holes[1]], empties, 2) * 2 + count(empties) % 2,
            mobility: [
                counts([own, other], safe, MOST_MOVES),
                (1 + count(empties) % STAGE_LENGTH) * MOBILITIES + counts([own, other], empties, MOST_MOVES),
            ],
        }
    }
}

/// A number with a digit for each set: how many squares it has `within` a part of the board, up to `most`.
#[inline(always)]
fn counts<const SETS: usize>(sets: [u64; SETS], within: u64, most: usize) -> usize {
    let mut number = 0;
    for set in sets {
        number = number * (most + 1) + count(set & within).min(most);
    }
    number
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
        (count(self.empties).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each(&self, corner: usize, mut visit: impl FnMut(usize)) {
        DISCS[Self::SIZE].for_each(0, self.disc_patterns[corner], &mut visit);
        MOVES[Self::SIZE].for_each(Self::FIRST_OF_MOVES, self.move_patterns[corner], &mut visit);
        // Who can move in a quadrant, and who would move last there, decides the endgame.
        let (quadrant, [own, other]) = (QUADRANTS[corner], self.moves);
        let access = |moves: u64| count(moves & quadrant).min(3) * 2 + count(moves & quadrant & Board::<N>::CORNERS);
        visit(Self::FIRST_OF_QUADRANTS + (count(self.empties & quadrant) * 8 + access(own)) * 8 + access(other));
        visit(Self::FIRST_OF_QUIET + self.all_quiet * 16 + counts(self.quiet, quadrant, 3));
        visit(Self::FIRST_OF_HOLES + self.all_holes * 16 + counts(self.holes, quadrant, 1));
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
impl<const N: usize> crate::games::Learnable for super::Othello<N> {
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
