//! Pattern features, as in Logistello and Edax. A *shape* is a fixed list of squares, and a *placement* puts a
//! shape at one corner. A shape that is not symmetric about the corner's diagonal has two placements there, one
//! along each edge.
//!
//! The discs on a placement form a base-3 index, with a digit for each square: 0 for empty, 1 for the mover and 2
//! for the opponent. Each index is one feature, and all placements of a shape share the same features.

use std::array::from_fn;
use std::hint::black_box;

use crate::games::othello::board::{Board, Square, transform_square};

pub const CORNERS: usize = 4;
const MAX_SHAPE_SQUARES: usize = 9;

/// The symmetry that swaps rows for columns.
const TRANSPOSE: usize = 4;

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
pub static DISC_PATTERNS: [PatternSet<16>; 3] =
    [PatternSet::new::<4>(SHAPES_4, 3), PatternSet::new::<6>(SHAPES_6, 3), PatternSet::new::<8>(SHAPES_8, 3)];

/// The patterns of legal moves. These are in base 4, because both sides may be able to play on a square.
pub static MOVE_PATTERNS: [PatternSet<2>; 3] = [
    PatternSet::new::<4>(&["a1 b1"], 4),
    PatternSet::new::<6>(&["a1 b1 c1 b2"], 4),
    PatternSet::new::<8>(&["a1 b1 c1 d1 b2 c2"], 4),
];

/// For each placement, its index at each corner.
pub type PatternIndices<const LANES: usize> = [[u16; CORNERS]; LANES];

#[repr(C, align(64))]
pub struct PatternSet<const LANES: usize> {
    /// `rows[row][byte]` is what the squares in that byte of a bitboard add to every placement's index.
    rows: [[PatternIndices<LANES>; 256]; 8],
    /// For each placement at a corner, the first feature of its shape.
    offsets: [u32; LANES],
    placements: usize,
    /// The number of features of all shapes together.
    pub features: usize,
}

impl<const LANES: usize> PatternSet<LANES> {
    /// Computes every placement's index. This takes only a few SIMD additions, so there is no incremental update.
    #[inline(always)]
    pub fn indices(&self, own: u64, other: u64) -> PatternIndices<LANES> {
        let mut indices = [[0; CORNERS]; LANES];
        // The opponent's discs go in first and are doubled, since their digit is 2.
        for discs in [other, own] {
            indices.as_flattened_mut().iter_mut().for_each(|index| *index *= 2);
            for (row, byte) in self.rows.iter().zip(discs.to_le_bytes()) {
                for (index, addend) in indices.as_flattened_mut().iter_mut().zip(row[usize::from(byte)].as_flattened())
                {
                    *index += addend;
                }
            }
        }
        // Without this, the compiler sees that the indices are used one by one, and adds them up without SIMD.
        let indices = black_box(&mut indices);

        // Sort each shape's two placements, so that mirror images of a board list their features in the same order.
        for lane in 1..self.placements {
            if self.offsets[lane - 1] == self.offsets[lane] {
                let (first, second) = (indices[lane - 1], indices[lane]);
                indices[lane - 1] = from_fn(|corner| first[corner].min(second[corner]));
                indices[lane] = from_fn(|corner| first[corner].max(second[corner]));
            }
        }
        *indices
    }

    /// Calls `visit` with the feature of each placement at one corner.
    #[inline(always)]
    pub fn for_each_feature(
        &self,
        first_feature: usize,
        indices: &PatternIndices<LANES>,
        corner: usize,
        visit: &mut impl FnMut(usize),
    ) {
        for (&offset, index) in self.offsets[..self.placements].iter().zip(indices) {
            visit(first_feature + offset as usize + usize::from(index[corner]));
        }
    }

    const fn new<const N: usize>(shapes: &[&str], base: u16) -> Self {
        let rows = [[[[0; CORNERS]; LANES]; 256]; 8];
        let mut patterns = Self { rows, offsets: [0; LANES], placements: 0, features: 0 };
        let mut index = 0;
        while index < shapes.len() {
            let shape = PatternShape::parse::<N>(shapes[index]);
            patterns.place(&shape, base);
            if !shape.is_symmetric() {
                patterns.place(&shape.transformed(TRANSPOSE), base);
            }
            patterns.features += (base as usize).pow(shape.size as u32);
            index += 1;
        }
        patterns
    }

    /// Adds a placement of `shape` at every corner, in the next free lane.
    const fn place(&mut self, shape: &PatternShape, base: u16) {
        let lane = self.placements;
        self.offsets[lane] = self.features as u32;
        self.placements += 1;
        let mut index = 0;
        while index < CORNERS * shape.size {
            let (corner, digit) = (index % CORNERS, index / CORNERS);
            let square = transform_square(shape.squares[digit], corner) as usize;
            let row = square / 8;
            let bit = 1 << (square % 8);
            let digit_value = base.pow(digit as u32);
            // Visit every byte that contains this square's bit.
            let mut set = bit;
            while set < 256 {
                self.rows[row][set][lane][corner] += digit_value;
                set = (set + 1) | bit;
            }
            index += 1;
        }
    }
}

struct PatternShape {
    squares: [Square; MAX_SHAPE_SQUARES],
    size: usize,
}

impl PatternShape {
    const fn parse<const N: usize>(names: &str) -> Self {
        let mut shape = Self { squares: [0; MAX_SHAPE_SQUARES], size: 0 };
        let names = names.as_bytes();
        while 3 * shape.size < names.len() {
            let column = names[3 * shape.size] - b'a';
            let row = names[3 * shape.size + 1] - b'1';
            shape.squares[shape.size] = Board::<N>::square(row as usize, column as usize);
            shape.size += 1;
        }
        shape
    }

    const fn transformed(&self, symmetry: usize) -> Self {
        let mut image = Self { squares: [0; MAX_SHAPE_SQUARES], size: 0 };
        while image.size < self.size {
            image.squares[image.size] = transform_square(self.squares[image.size], symmetry);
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
        self.set() == self.transformed(TRANSPOSE).set()
    }
}

/// Maps each disc feature to the lowest feature that equals it under reflection in the corner's diagonal.
#[cfg(feature = "train")]
pub fn canonical_features<const N: usize>() -> Vec<u32> {
    let mut canonical_features = Vec::new();
    for names in [SHAPES_4, SHAPES_6, SHAPES_8][N / 2 - 2] {
        let shape = PatternShape::parse::<N>(names);
        let offset = canonical_features.len() as u32;
        let image = shape.transformed(if shape.is_symmetric() { TRANSPOSE } else { 0 });
        let digit_of = |square| shape.squares.iter().take_while(|&&own| own != square).count() as u32;
        for index in 0..3_u32.pow(shape.size as u32) {
            let digits = image.squares[..shape.size].iter().map(|&square| index / 3_u32.pow(digit_of(square)) % 3);
            let reflected = digits.rev().fold(0, |number, digit| 3 * number + digit);
            canonical_features.push(offset + reflected.min(index));
        }
    }
    canonical_features
}
