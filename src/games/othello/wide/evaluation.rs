//! What the network is told about a 10×10 board: as on the small ones, patterns of discs and where
//! each side can move. The patterns are smaller, which keeps the weights so.

use std::sync::LazyLock;

use super::board::{Board, CORNERS, QUADRANTS, SIZE, mirrored, square, surroundings};
use crate::eval::{Features, Kernel, Weights, embedded};
use crate::search::{UNIT, Value};

/// Each is placed in all eight turns and mirror images, and its placements share their features.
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

/// Where each shape's features begin, and where the last one's end.
const OFFSETS: [u16; SHAPES.len() + 1] = {
    let (mut offsets, mut shape) = ([0; _], 0);
    while shape < SHAPES.len() {
        offsets[shape + 1] = offsets[shape] + 3_u16.pow(SHAPES[shape].len().div_ceil(3) as u32);
        shape += 1;
    }
    offsets
};

/// The features of each kind, in the order in which they are numbered.
const PATTERNS: usize = OFFSETS[SHAPES.len()] as usize;
const QUADRANT_FEATURES: usize = 10 * 8 * 8;
const COUNTS: usize = 7;
const COUNT_FEATURES: usize = 48;

/// One head serves for this many moves.
const STAGE_LENGTH: usize = 8;

const HALF: usize = SIZE / 2;

/// For each half of a row and each way to put discs on it: what they add to every placement's
/// number in base 3.
static HALF_ROWS: LazyLock<Vec<[[u16; PLACEMENTS]; 1 << HALF]>> = LazyLock::new(|| {
    let mut halves = vec![[[0; PLACEMENTS]; 1 << HALF]; 2 * SIZE];
    for placement in 0..PLACEMENTS {
        for (digit, name) in (0..).zip(SHAPES[placement / 8].split(' ').map(str::as_bytes)) {
            let (row, column) = mirrored(((name[1] - b'1').into(), (name[0] - b'a').into()), placement % 8);
            for discs in (0..1 << HALF).filter(|discs| discs >> (column % HALF) & 1 == 1) {
                halves[2 * row + column / HALF][discs][placement] += 3_u16.pow(digit);
            }
        }
    }
    halves
});

static WEIGHTS: Weights = embedded!("othello10", View);

#[inline(always)]
fn count(set: u128) -> usize {
    set.count_ones() as usize
}

pub struct View {
    empties: u128,
    /// The mover's and the opponent's.
    moves: [u128; 2],
    contents: [u16; PLACEMENTS],
    /// What every corner is told about the whole board.
    counts: [usize; COUNTS],
}

impl View {
    #[inline(always)]
    fn of(board: &Board) -> Self {
        let mut contents = [0; PLACEMENTS];
        for (index, half) in HALF_ROWS[..2 * SIZE].iter().enumerate() {
            let added = |discs: u128| &half[(discs >> square(index / 2, index % 2 * HALF)) as usize % half.len()];
            let (own, other) = (added(board.own), added(board.other));
            for placement in 0..PLACEMENTS {
                contents[placement] += own[placement] + 2 * other[placement];
            }
        }
        let (empties, own, other) = (board.empties(), board.moves(), board.pass().moves());
        let (safe, frontier) = (!surroundings(CORNERS & empties) | CORNERS, surroundings(empties));
        let sets = [own, other, own & safe, other & safe, board.own & frontier, board.other & frontier, empties];
        let mut counts = [0; COUNTS];
        for index in 0..COUNTS {
            counts[index] = count(sets[index]) % COUNT_FEATURES;
        }
        Self { empties, moves: [own, other], contents, counts }
    }
}

impl Features for View {
    const FEATURES: usize = PATTERNS + QUADRANT_FEATURES + COUNTS * COUNT_FEATURES;
    const HEADS: usize = (SIZE * SIZE - 4) / STAGE_LENGTH;
    const WIDTH: usize = 32;
    const REGIONS: usize = QUADRANTS.len();

    #[inline(always)]
    fn head(&self) -> usize {
        (count(self.empties).saturating_sub(1) / STAGE_LENGTH).min(Self::HEADS - 1)
    }

    #[inline(always)]
    fn for_each(&self, corner: usize, mut visit: impl FnMut(usize)) {
        for (offset, placements) in OFFSETS.into_iter().zip(self.contents.as_chunks::<8>().0) {
            let [first, second] = SYMMETRIES[corner].map(|symmetry| offset + placements[symmetry]);
            visit(first.min(second).into());
            visit(first.max(second).into());
        }
        // Who can move in a quadrant, and who would move last there, decides the endgame.
        let (quadrant, [own, other]) = (QUADRANTS[corner], self.moves);
        let access = |moves: u128| count(moves & quadrant).min(3) * 2 + usize::from(moves & quadrant & CORNERS != 0);
        let room = count(self.empties & quadrant);
        visit(PATTERNS + (room.min(8 + room % 2) * 8 + access(own)) * 8 + access(other));
        for (index, count) in self.counts.into_iter().enumerate() {
            visit(PATTERNS + QUADRANT_FEATURES + index * COUNT_FEATURES + count);
        }
    }
}

/// Never as much as a wipe-out, so that a real one counts for more.
#[inline(always)]
pub fn evaluate(kernel: impl Kernel, board: &Board) -> Value {
    let limit = (SIZE * SIZE - 1) as Value * UNIT;
    WEIGHTS.evaluate(kernel, &View::of(board)).clamp(-limit, limit)
}

#[cfg(feature = "train")]
impl crate::games::Learnable for super::Othello10 {
    type View = View;

    fn view(&self) -> View {
        View::of(&self.board)
    }
}
