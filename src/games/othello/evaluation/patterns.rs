//! The patterns: a few shapes of squares, as each corner sees them. Unless a shape is symmetric about
//! the corner's diagonal, it is placed along both of the corner's edges.
//!
//! What a placement holds is a number with a digit for each square: 1 for the mover, and 2 for the
//! opponent. Each number is a feature, and all placements of one shape share theirs.

use crate::games::othello::board::{Board, Square, mirrored};

pub const CORNERS: usize = 4;
const LARGEST_SHAPE: usize = 9;

/// The symmetry that swaps rows for columns.
const TRANSPOSITION: usize = 4;

/// Blocks at the corner, and the lines along which discs flip.
const SHAPES_8: &[&str] = &[
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "g1 f2 e3 d4 c5 b6 a7",
    "f1 e2 d3 c4 b5 a6",
    "e1 d2 c3 b4 a5",
    "d1 c2 b3 a4",
];

const SHAPES_6: &[&str] = &[
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 b1 c1 d1 e1 f1 b2",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "e1 d2 c3 b4 a5",
    "d1 c2 b3 a4",
];

const SHAPES_4: &[&str] = &["a1 b1 a2 b2", "a1 b1 c1 d1", "a2 b2 c2 d2", "a1 b2 c3 d4", "c1 b2 a3"];

/// The patterns of discs on 4×4, 6×6 and 8×8.
pub static DISCS: [Layout<16>; 3] =
    [Layout::new::<4>(SHAPES_4, 3), Layout::new::<6>(SHAPES_6, 3), Layout::new::<8>(SHAPES_8, 3)];

/// The patterns of legal moves. Both sides may have the same square, which makes a fourth digit.
pub static MOVES: [Layout<2>; 3] = [
    Layout::new::<4>(&["a1 b1"], 4),
    Layout::new::<6>(&["a1 b1 c1 b2"], 4),
    Layout::new::<8>(&["a1 b1 c1 d1 b2 c2"], 4),
];

/// A number for each placement of each corner.
pub type Contents<const LANES: usize> = [[u16; LANES]; CORNERS];

#[repr(C, align(64))]
pub struct Layout<const LANES: usize> {
    /// For each row and each set of its squares: what they add to every placement.
    rows: [[Contents<LANES>; 256]; 8],
    /// For each placement of a corner, where its shape's features begin.
    offsets: [u32; LANES],
    placements: usize,
    /// The number of features of all shapes together.
    pub features: usize,
}

impl<const LANES: usize> Layout<LANES> {
    /// What every placement holds. It takes few vector additions, so nothing is kept between moves.
    #[inline(always)]
    pub fn contents(&self, own: u64, other: u64) -> Contents<LANES> {
        let mut contents = [[0; LANES]; CORNERS];
        for (row, (own, other)) in self.rows.iter().zip(own.to_le_bytes().into_iter().zip(other.to_le_bytes())) {
            let (own, other) = (row[usize::from(own)].as_flattened(), row[usize::from(other)].as_flattened());
            for (lane, number) in contents.as_flattened_mut().iter_mut().enumerate() {
                *number += own[lane] + 2 * other[lane];
            }
        }
        contents
    }

    /// Shows `visit` the feature of each placement of a corner.
    #[inline(always)]
    pub fn for_each(&self, first_feature: usize, mut contents: [u16; LANES], visit: &mut impl FnMut(usize)) {
        // A shape's two placements come in the same order in every mirror image.
        for lane in 1..self.placements {
            if self.offsets[lane - 1] == self.offsets[lane] {
                let (first, second) = (contents[lane - 1], contents[lane]);
                (contents[lane - 1], contents[lane]) = (first.min(second), first.max(second));
            }
        }
        for (&offset, contents) in self.offsets[..self.placements].iter().zip(contents) {
            visit(first_feature + offset as usize + usize::from(contents));
        }
    }

    const fn new<const N: usize>(shapes: &[&str], base: u16) -> Self {
        let rows = [[[[0; LANES]; CORNERS]; 256]; 8];
        let mut layout = Self { rows, offsets: [0; LANES], placements: 0, features: 0 };
        let mut index = 0;
        while index < shapes.len() {
            let shape = Shape::named::<N>(shapes[index]);
            layout.place(&shape, base);
            if !shape.is_symmetric() {
                layout.place(&shape.mirrored(TRANSPOSITION), base);
            }
            layout.features += (base as usize).pow(shape.size as u32);
            index += 1;
        }
        layout
    }

    /// Gives a shape the next lane of every corner.
    const fn place(&mut self, shape: &Shape, base: u16) {
        let lane = self.placements;
        self.offsets[lane] = self.features as u32;
        self.placements += 1;
        let mut index = 0;
        while index < CORNERS * shape.size {
            let (corner, digit) = (index % CORNERS, index / CORNERS);
            let square = mirrored(shape.squares[digit], corner) as usize;
            let (row, bit, worth) = (square / 8, 1 << (square % 8), base.pow(digit as u32));
            let mut set = bit;
            while set < 256 {
                self.rows[row][set][corner][lane] += worth;
                set = (set + 1) | bit;
            }
            index += 1;
        }
    }
}

struct Shape {
    squares: [Square; LARGEST_SHAPE],
    size: usize,
}

impl Shape {
    const fn named<const N: usize>(names: &str) -> Self {
        let (mut shape, names) = (Self { squares: [0; LARGEST_SHAPE], size: 0 }, names.as_bytes());
        while 3 * shape.size < names.len() {
            let (column, row) = (names[3 * shape.size] - b'a', names[3 * shape.size + 1] - b'1');
            shape.squares[shape.size] = Board::<N>::square(row as usize, column as usize);
            shape.size += 1;
        }
        shape
    }

    const fn mirrored(&self, symmetry: usize) -> Self {
        let mut image = Self { squares: [0; LARGEST_SHAPE], size: 0 };
        while image.size < self.size {
            image.squares[image.size] = mirrored(self.squares[image.size], symmetry);
            image.size += 1;
        }
        image
    }

    const fn set(&self) -> u64 {
        let (mut set, mut index) = (0, 0);
        while index < self.size {
            set |= 1 << self.squares[index];
            index += 1;
        }
        set
    }

    const fn is_symmetric(&self) -> bool {
        self.set() == self.mirrored(TRANSPOSITION).set()
    }
}

/// For each feature of the discs, the first of those that a mirror on the corner's diagonal makes equal to it.
#[cfg(feature = "train")]
pub fn representatives<const N: usize>() -> Vec<u32> {
    let mut representatives = Vec::new();
    for names in [SHAPES_4, SHAPES_6, SHAPES_8][N / 2 - 2] {
        let (shape, offset) = (Shape::named::<N>(names), representatives.len() as u32);
        let image = shape.mirrored(if shape.is_symmetric() { TRANSPOSITION } else { 0 });
        let place = |square| shape.squares.iter().take_while(|&&own| own != square).count() as u32;
        for contents in 0..3_u32.pow(shape.size as u32) {
            let digits = image.squares[..shape.size].iter().map(|&square| contents / 3_u32.pow(place(square)) % 3);
            representatives.push(offset + digits.rev().fold(0, |number, digit| 3 * number + digit).min(contents));
        }
    }
    representatives
}
