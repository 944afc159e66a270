//! The patterns: a few shapes of squares, each placed in all its turns and mirror images.
//!
//! What a placement holds is a number in base 3: a digit a square, 1 for the mover's disc and 2
//! for the opponent's. Each number is a feature, and placements of one shape share theirs.

use crate::games::othello::board::Board;

/// The most placements that a board may have: three vectors of sixteen.
const LANES: usize = 48;
const LARGEST_SHAPE: usize = 10;

const SHAPES_8: &[&str] = &[
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
];

const SHAPES_6: &[&str] = &[
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 f1 b2 e2",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "b1 c2 d3 e4 f5",
    "c1 d2 e3 f4",
];

const SHAPES_4: &[&str] = &["a1 b1 c1 d1", "a1 b1 a2 b2"];

static LAYOUTS: [Layout; 3] = [Layout::new::<4>(SHAPES_4), Layout::new::<6>(SHAPES_6), Layout::new::<8>(SHAPES_8)];

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Lanes([u16; LANES]);

pub struct Layout {
    /// For each placement, where its shape's features begin.
    pub offsets: [usize; LANES],
    pub count: usize,
    /// The number of features of all shapes together.
    pub features: usize,
    /// For each row and each way to put discs on it: what they add to every placement.
    rows: [[Lanes; 256]; 8],
}

impl Layout {
    #[inline(always)]
    pub const fn of<const N: usize>() -> &'static Self {
        &LAYOUTS[N / 2 - 2]
    }

    /// What every placement holds. Sixteen vector additions, so nothing is kept between moves.
    #[inline(always)]
    pub fn contents(&self, own: u64, other: u64) -> [u16; LANES] {
        let mut contents = [0_u16; LANES];
        for (row, (own, other)) in self.rows.iter().zip(own.to_le_bytes().into_iter().zip(other.to_le_bytes())) {
            let (own, other) = (&row[usize::from(own)].0, &row[usize::from(other)].0);
            for lane in 0..LANES {
                contents[lane] += own[lane] + 2 * other[lane];
            }
        }
        contents
    }

    const fn new<const N: usize>(shapes: &[&str]) -> Self {
        let (offsets, rows) = ([0; LANES], [[Lanes([0; LANES]); 256]; 8]);
        let mut layout = Self { offsets, count: 0, features: 0, rows };
        let mut covered = [0_u64; LANES];
        let mut index = 0;
        while index < 8 * shapes.len() {
            let image = Image::of::<N>(shapes[index / 8], index % 8);
            let mut earlier = 0;
            while earlier < layout.count && covered[earlier] != image.set {
                earlier += 1;
            }
            if earlier == layout.count {
                covered[earlier] = image.set;
                layout.place(&image);
            }
            index += 1;
            if index % 8 == 0 {
                layout.features += 3_usize.pow(image.size as u32);
            }
        }
        layout
    }

    const fn place(&mut self, image: &Image) {
        let lane = self.count;
        self.offsets[lane] = self.features;
        self.count += 1;
        let mut digit = 0;
        while digit < image.size {
            let (row, column) = (image.squares[digit] as usize / 8, image.squares[digit] % 8);
            let mut discs = 1 << column;
            while discs < 256 {
                self.rows[row][discs].0[lane] += 3_u16.pow(digit as u32);
                discs = (discs + 1) | 1 << column;
            }
            digit += 1;
        }
    }
}

/// A shape under one of the board's eight symmetries.
struct Image {
    squares: [u8; LARGEST_SHAPE],
    size: usize,
    set: u64,
}

impl Image {
    const fn of<const N: usize>(shape: &str, symmetry: usize) -> Self {
        let mut image = Self { squares: [0; LARGEST_SHAPE], size: 0, set: 0 };
        while 3 * image.size < shape.len() {
            let name = 3 * image.size;
            let square = Board::<N>::square(
                (shape.as_bytes()[name + 1] - b'1') as usize,
                (shape.as_bytes()[name] - b'a') as usize,
            );
            image.squares[image.size] = crate::games::othello::board::mirrored(square, symmetry);
            image.set |= 1 << image.squares[image.size];
            image.size += 1;
        }
        image
    }
}

/// For each pattern feature, the first of those that mirror images make equal to it.
#[cfg(feature = "train")]
pub fn representatives<const N: usize>() -> Vec<u32> {
    let mut representatives = Vec::new();
    for shape in [SHAPES_4, SHAPES_6, SHAPES_8][N / 2 - 2] {
        let (plain, offset) = (Image::of::<N>(shape, 0), representatives.len() as u32);
        let onto_itself: Vec<Image> =
            (0..8).map(|symmetry| Image::of::<N>(shape, symmetry)).filter(|image| image.set == plain.set).collect();
        let seen_through = |image: &Image, contents: u32| -> u32 {
            let digit = |square| {
                plain
                    .squares
                    .iter()
                    .position(|&own| own == square)
                    .map_or(0, |place| contents / 3_u32.pow(place as u32) % 3)
            };
            image.squares[..image.size].iter().rev().fold(0, |number, &square| 3 * number + digit(square))
        };
        for contents in 0..3_u32.pow(plain.size as u32) {
            representatives
                .push(offset + onto_itself.iter().map(|image| seen_through(image, contents)).fold(contents, u32::min));
        }
    }
    representatives
}
