//! The network's input features on 10×10. As on the smaller boards, they are disc patterns and mobility. The
//! patterns have fewer squares, which keeps the weights file small.

use std::sync::LazyLock;

use super::board::{Board, CORNERS, QUADRANTS, SIZE, square, transform_square, with_neighbours};
use crate::eval::{Features, Kernel, Weights, embedded};
use crate::search::{UNIT, Value};

/// Each shape is placed under all eight symmetries, and its placements share the same features.
const SHAPES: [&str; 8] = [
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 b1 c1 d1 e1 f1 g1",
    "d1 e1 f1 d2 e2 f2",
    "b2 c2 d2 e2 f2 g2",
    "a1 b2 c3 d4 e5 b1",
    "b2 c2 d2 b3 c3 d3",
    "a3 b3 c3 d3 e3 f3",
    "c3 d3 e3 c4 d4 e4",
];
const PLACEMENTS: usize = 8 * SHAPES.len();

/// For each corner, the two symmetries that place a shape there.
const SYMMETRIES: [[usize; 2]; 4] = [[0, 4], [1, 6], [2, 5], [3, 7]];

/// The first feature of each shape, followed by the total.
const OFFSETS: [u16; SHAPES.len() + 1] = {
    let (mut offsets, mut shape) = ([0; _], 0);
    while shape < SHAPES.len() {
        offsets[shape + 1] = offsets[shape] + 3_u16.pow(SHAPES[shape].len().div_ceil(3) as u32);
        shape += 1;
    }
    offsets
};

/// How many features there are of each kind, in the order in which they are numbered.
const PATTERN_FEATURES: usize = OFFSETS[SHAPES.len()] as usize;
const QUADRANT_FEATURES: usize = 10 * 8 * 8;
const COUNTS: usize = 7;
const FEATURES_PER_COUNT: usize = 48;

/// Each head of the network covers this many moves of the game.
const STAGE_LENGTH: usize = 8;

const HALF: usize = SIZE / 2;

/// For each half of a row and each set of discs on it: what those discs add to every placement's base-3 index.
static HALF_ROWS: LazyLock<Vec<[[u16; PLACEMENTS]; 1 << HALF]>> = LazyLock::new(|| {
    let mut halves = vec![[[0; PLACEMENTS]; 1 << HALF]; 2 * SIZE];
    for placement in 0..PLACEMENTS {
        for (digit, name) in (0..).zip(SHAPES[placement / 8].split(' ').map(str::as_bytes)) {
            let (row, column) = transform_square(((name[1] - b'1').into(), (name[0] - b'a').into()), placement % 8);
            for discs in (0..1 << HALF).filter(|discs| (discs >> (column % HALF)) & 1 == 1) {
                halves[2 * row + column / HALF][discs][placement] += 3_u16.pow(digit);
            }
        }
    }
    halves
});

static WEIGHTS: Weights = embedded!("othello10", NetworkInput);

#[inline(always)]
fn count(set: u128) -> usize {
    set.count_ones() as usize
}

pub struct NetworkInput {
    empties: u128,
    /// The mover's legal moves, and the opponent's.
    moves: [u128; 2],
    pattern_indices: [u16; PLACEMENTS],
    /// Counts over the whole board, which every region sees: each side's moves, safe moves and frontier discs, and
    /// the empty squares.
    counts: [usize; COUNTS],
}

impl NetworkInput {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let mut pattern_indices = [0; PLACEMENTS];
        for (index, half) in HALF_ROWS[..2 * SIZE].iter().enumerate() {
            let added = |discs: u128| &half[(discs >> square(index / 2, index % 2 * HALF)) as usize % half.len()];
            let (own, other) = (added(board.own), added(board.other));
            for placement in 0..PLACEMENTS {
                pattern_indices[placement] += own[placement] + 2 * other[placement];
            }
        }
        let empties = board.empties();
        let own = board.moves();
        let other = board.pass().moves();
        let safe = !with_neighbours(CORNERS & empties) | CORNERS;
        let frontier = with_neighbours(empties);
        let sets = [own, other, own & safe, other & safe, board.own & frontier, board.other & frontier, empties];
        let mut counts = [0; COUNTS];
        for index in 0..COUNTS {
            counts[index] = count(sets[index]) % FEATURES_PER_COUNT;
        }
        Self { empties, moves: [own, other], pattern_indices, counts }
    }
}

impl Features for NetworkInput {
    const FEATURES: usize = PATTERN_FEATURES + QUADRANT_FEATURES + COUNTS * FEATURES_PER_COUNT;
    const HEADS: usize = (SIZE * SIZE - 4) / STAGE_LENGTH;
    const WIDTH: usize = 32;
    const REGIONS: usize = QUADRANTS.len();

    #[inline(always)]
    fn head(&self) -> usize {
        (count(self.empties).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each_feature(&self, corner: usize, mut visit: impl FnMut(usize)) {
        for (offset, placements) in OFFSETS.into_iter().zip(self.pattern_indices.as_chunks::<8>().0) {
            let [first, second] = SYMMETRIES[corner].map(|symmetry| offset + placements[symmetry]);
            visit(first.min(second).into());
            visit(first.max(second).into());
        }
        // The endgame turns on who can move in a quadrant, and on its parity.
        let (quadrant, [own, other]) = (QUADRANTS[corner], self.moves);
        let mobility_code =
            |moves: u128| count(moves & quadrant).min(3) * 2 + usize::from(moves & quadrant & CORNERS != 0);
        let empties = count(self.empties & quadrant);
        // Large counts are capped in a way that keeps their parity.
        let empties = empties.min(8 + empties % 2);
        visit(PATTERN_FEATURES + (empties * 8 + mobility_code(own)) * 8 + mobility_code(other));
        for (index, count) in self.counts.into_iter().enumerate() {
            visit(PATTERN_FEATURES + QUADRANT_FEATURES + index * FEATURES_PER_COUNT + count);
        }
    }
}

/// The value stays below that of a wipeout, so that the search prefers a real wipeout.
#[inline(always)]
pub fn evaluate(kernel: impl Kernel, board: &Board) -> Value {
    let limit = (SIZE * SIZE - 1) as Value * UNIT;
    WEIGHTS.evaluate(kernel, &NetworkInput::new(board)).clamp(-limit, limit)
}

#[cfg(feature = "train")]
impl crate::games::Trainable for super::Othello10 {
    type NetworkInput = NetworkInput;

    fn network_input(&self) -> NetworkInput {
        NetworkInput::new(&self.board)
    }
}
