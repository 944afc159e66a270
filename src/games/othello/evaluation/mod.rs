//! Othello's input features for the network. Each corner is one region, which sees the disc patterns from that
//! corner and where each side can move.

mod patterns;

use super::board::{Board, QUADRANTS, Square, neighbour_masks, with_neighbours};
use super::kernel::Kernel;
use crate::eval::{Features, Weights, embedded};
use crate::search::{UNIT, Value};
use patterns::{CORNERS, DISC_PATTERNS, MOVE_PATTERNS, PatternIndices};

/// Each head of the network covers this many moves of the game.
const STAGE_LENGTH: usize = 4;

/// Counts of legal moves are capped at this number.
const MAX_MOBILITY: usize = 19;

/// How many features there are of each kind that follows the patterns.
const QUADRANT_FEATURES: usize = 17 * 8 * 8;
const QUIET_FEATURES: usize = 16 * 16;
const HOLE_FEATURES: usize = 9 * 2 * 16;
const MOBILITY_PAIRS: usize = (MAX_MOBILITY + 1) * (MAX_MOBILITY + 1);

/// The embedding widths for 4×4, 6×6 and 8×8.
const WIDTHS: [usize; 3] = [32, 32, 128];
static WEIGHTS: [Weights; 3] = [
    embedded!("othello4", NetworkInput<4>),
    embedded!("othello6", NetworkInput<6>),
    embedded!("othello", NetworkInput<8>),
];

/// What the features of a board are computed from. In each pair of sets, the mover's comes first.
pub struct NetworkInput<const N: usize> {
    empties: u64,
    moves: [u64; 2],
    /// The quiet moves: they flip no disc beside another empty square, and so give the opponent few new moves.
    quiet: [u64; 2],
    /// The holes: empty squares with no empty neighbour. They are split by who can play there: only the mover, only
    /// the opponent, both, or neither.
    holes: [u64; 4],
    disc_patterns: PatternIndices<16>,
    move_patterns: PatternIndices<2>,
    /// This field and the next two describe the whole board, and every region sees them.
    total_quiet: usize,
    total_holes: usize,
    mobility: [usize; 2],
}

impl<const N: usize> NetworkInput<N> {
    /// 0 for 4×4, 1 for 6×6, and 2 for 8×8.
    const SIZE_INDEX: usize = N / 2 - 2;

    /// The index of the first feature of each kind.
    const MOVE_OFFSET: usize = DISC_PATTERNS[Self::SIZE_INDEX].features;
    const QUADRANT_OFFSET: usize = Self::MOVE_OFFSET + MOVE_PATTERNS[Self::SIZE_INDEX].features;
    const QUIET_OFFSET: usize = Self::QUADRANT_OFFSET + QUADRANT_FEATURES;
    const HOLE_OFFSET: usize = Self::QUIET_OFFSET + QUIET_FEATURES;
    const MOBILITY_OFFSET: usize = Self::HOLE_OFFSET + HOLE_FEATURES;

    #[inline(always)]
    pub fn new(kernel: impl Kernel, board: Board<N>) -> Self {
        let [own, other] = kernel.moves_of_both(board.own, board.other);
        let own = own & Board::<N>::SQUARES;
        let other = other & Board::<N>::SQUARES;
        let empties = board.empties();
        let neighbour_masks = neighbour_masks(empties);
        let quiet = [
            own & !kernel.loud_moves(board.own, board.other, neighbour_masks),
            other & !kernel.loud_moves(board.other, board.own, neighbour_masks),
        ];
        let holes = empties & !neighbour_masks[0];
        let holes = [holes & own & !other, holes & other & !own, holes & own & other, holes & !own & !other];
        // A move is safe unless it is beside an empty corner.
        let safe = !with_neighbours(Board::<N>::CORNERS & empties) | Board::<N>::CORNERS;
        Self {
            empties,
            moves: [own, other],
            quiet,
            holes,
            disc_patterns: DISC_PATTERNS[Self::SIZE_INDEX].indices(board.own, board.other),
            move_patterns: MOVE_PATTERNS[Self::SIZE_INDEX].indices(own, other),
            total_quiet: pack_counts(quiet, safe, 3),
            total_holes: pack_counts([holes[0], holes[1]], empties, 2) * 2 + count(empties) % 2,
            mobility: [
                pack_counts([own, other], safe, MAX_MOBILITY),
                (1 + count(empties) % STAGE_LENGTH) * MOBILITY_PAIRS + pack_counts([own, other], empties, MAX_MOBILITY),
            ],
        }
    }
}

/// Counts each set's squares `within` a mask, capped at `max`, and packs the counts as the digits of one number.
#[inline(always)]
fn pack_counts<const SETS: usize>(sets: [u64; SETS], within: u64, max: usize) -> usize {
    let mut packed = 0;
    for set in sets {
        packed = packed * (max + 1) + count(set & within).min(max);
    }
    packed
}

#[inline(always)]
fn count(set: u64) -> usize {
    set.count_ones() as usize
}

impl<const N: usize> Features for NetworkInput<N> {
    const FEATURES: usize = Self::MOBILITY_OFFSET + (1 + STAGE_LENGTH) * MOBILITY_PAIRS;
    const HEADS: usize = (N * N - 4) / STAGE_LENGTH;
    const WIDTH: usize = WIDTHS[Self::SIZE_INDEX];
    const REGIONS: usize = CORNERS;

    #[inline(always)]
    fn head(&self) -> usize {
        (count(self.empties).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each_feature(&self, corner: usize, mut visit: impl FnMut(usize)) {
        DISC_PATTERNS[Self::SIZE_INDEX].for_each_feature(0, &self.disc_patterns, corner, &mut visit);
        MOVE_PATTERNS[Self::SIZE_INDEX].for_each_feature(Self::MOVE_OFFSET, &self.move_patterns, corner, &mut visit);
        // The endgame turns on who can move in a quadrant, and on its parity.
        let (quadrant, [own, other]) = (QUADRANTS[corner], self.moves);
        let mobility_code =
            |moves: u64| count(moves & quadrant).min(3) * 2 + count(moves & quadrant & Board::<N>::CORNERS);
        let empties = count(self.empties & quadrant);
        visit(Self::QUADRANT_OFFSET + (empties * 8 + mobility_code(own)) * 8 + mobility_code(other));
        visit(Self::QUIET_OFFSET + self.total_quiet * 16 + pack_counts(self.quiet, quadrant, 3));
        visit(Self::HOLE_OFFSET + self.total_holes * 16 + pack_counts(self.holes, quadrant, 1));
        for &mobility in &self.mobility {
            visit(Self::MOBILITY_OFFSET + mobility);
        }
    }
}

/// The value stays below that of a wipeout, so that the search prefers a real wipeout.
#[inline(always)]
pub fn evaluate<const N: usize>(kernel: impl Kernel, board: Board<N>) -> Value {
    let limit = (Board::<N>::AREA - 1) * UNIT;
    WEIGHTS[N / 2 - 2].evaluate(kernel, &NetworkInput::new(kernel, board)).clamp(-limit, limit)
}

#[cfg(feature = "train")]
impl<const N: usize> crate::games::Trainable for super::Othello<N> {
    type NetworkInput = NetworkInput<N>;

    fn network_input(&self) -> NetworkInput<N> {
        crate::support::simd::with_simd!(|kernel| NetworkInput::new(kernel, self.board))
    }

    fn canonical_features() -> Vec<u32> {
        let mut canonical_features = patterns::canonical_features::<N>();
        canonical_features.extend(canonical_features.len() as u32..NetworkInput::<N>::FEATURES as u32);
        canonical_features
    }
}

/// A static score for a square, for ordering moves where evaluating them would be too slow. Corners are good, and
/// the squares beside them are bad: the diagonal X-squares more so than the C-squares on the edge.
#[inline(always)]
pub fn square_score<const N: usize>(square: Square) -> Value {
    const fn table<const N: usize>() -> [i16; 64] {
        let near_corner = with_neighbours(Board::<N>::CORNERS);
        let interior = (Board::<N>::SQUARES << 9) & (Board::<N>::SQUARES >> 9) & 0x007E_7E7E_7E7E_7E00;
        let (mut scores, mut square) = ([0; 64], 0);
        while square < 64 {
            scores[square] = match 1 << square {
                bit if bit & Board::<N>::CORNERS != 0 => 110,
                bit if bit & near_corner & interior != 0 => -80,
                bit if bit & near_corner != 0 => -40,
                _ => 0,
            };
            square += 1;
        }
        scores
    }
    Value::from(const { &table::<N>() }[usize::from(square) % 64])
}
