//! Bitboards: a set of squares is a `u64`, in which a square is bit `8 * row + column`.
//!
//! A smaller board sits in the middle of the 8×8 one. The empty border around it ends every line of discs, so one
//! move generator serves all sizes.

use super::kernel::Kernel;
use crate::rules::Margin;

/// The number of a square's bit.
pub type Square = u8;

pub const QUADRANTS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

/// The discs, seen from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const N: usize> {
    pub own: u64,
    pub other: u64,
}

impl<const N: usize> Board<N> {
    pub const START: Self = Self { own: (1 << 28) | (1 << 35), other: (1 << 27) | (1 << 36) };
    pub const AREA: i32 = (N * N) as i32;
    /// The width of the unused border on each side.
    pub const BORDER: usize = (8 - N) / 2;
    /// Every square of the board, without the border.
    pub const SQUARES: u64 = (((1 << N) - 1) * (0x0101_0101_0101_0101 >> (8 * (8 - N)))) << Self::square(0, 0);
    pub const CORNERS: u64 = ((1 | (1 << (N - 1))) * (1 | (1 << (8 * (N - 1))))) << Self::square(0, 0);

    pub const fn square(row: usize, column: usize) -> Square {
        (8 * (row + Self::BORDER) + column + Self::BORDER) as u8
    }

    pub const fn row_and_column(square: Square) -> (usize, usize) {
        (square as usize / 8 - Self::BORDER, square as usize % 8 - Self::BORDER)
    }

    #[inline(always)]
    pub fn exact_key(self) -> [u64; 2] {
        [self.own, self.other]
    }

    #[inline(always)]
    pub fn empties(self) -> u64 {
        Self::SQUARES & !(self.own | self.other)
    }

    #[inline(always)]
    pub fn moves(self, kernel: impl Kernel) -> u64 {
        kernel.moves(self.own, self.other) & Self::SQUARES
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// Puts a disc on `square` and turns over the `flips`. The result is seen from the opponent's side.
    #[inline(always)]
    pub fn place(self, square: Square, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | (1 << square) }
    }

    #[inline(always)]
    pub fn play(self, kernel: impl Kernel, square: Square) -> Self {
        self.place(square, kernel.flips(self.own, self.other, square))
    }

    /// The mover's lead if the game ends here, with the empty squares going to the winner.
    #[inline(always)]
    pub fn final_margin(self) -> Margin {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties().count_ones() as i32
    }
}

/// Iterates over the squares of a set, in ascending order.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Returns a set together with all the neighbours of its squares.
#[inline(always)]
pub const fn with_neighbours(set: u64) -> u64 {
    let row = set | ((set << 1) & 0xFEFE_FEFE_FEFE_FEFE) | ((set >> 1) & 0x7F7F_7F7F_7F7F_7F7F);
    row | (row << 8) | (row >> 8)
}

/// Returns two masks: the squares with at least one neighbour in `set`, and the squares with at least two.
#[inline(always)]
pub const fn neighbour_masks(set: u64) -> [u64; 2] {
    let left = (set << 1) & 0xFEFE_FEFE_FEFE_FEFE;
    let right = (set >> 1) & 0x7F7F_7F7F_7F7F_7F7F;
    let beside = left | right;
    // In the row above or below, a square has three neighbours.
    let one_of_three = beside | set;
    let two_of_three = (left & right) | (beside & set);
    let (above, below) = (one_of_three << 8, one_of_three >> 8);
    let two_in_one_row = (left & right) | (two_of_three << 8) | (two_of_three >> 8);
    let in_two_rows = (beside & (above | below)) | (above & below);
    [beside | above | below, two_in_one_row | in_two_rows]
}

/// Applies one of the board's eight symmetries to a square. Bit 0 of `symmetry` mirrors the columns, bit 1 mirrors
/// the rows, and bit 2 then transposes the board.
pub const fn transform_square(square: Square, symmetry: usize) -> Square {
    let square = square ^ [0, 0o07, 0o70, 0o77][symmetry % 4];
    if symmetry < 4 { square } else { square / 8 + square % 8 * 8 }
}

/// Applies each of the eight symmetries to a set, in the order of [`transform_square`].
pub fn symmetric_images(set: u64) -> [u64; 8] {
    let reflections = |set: u64| [set, set.reverse_bits().swap_bytes(), set.swap_bytes(), set.reverse_bits()];
    // Transposing first exchanges the two mirrors, so `g` and `f` change places.
    let ([a, b, c, d], [e, g, f, h]) = (reflections(set), reflections(transposed(set)));
    [a, b, c, d, e, f, g, h]
}

/// Transposes the board by three delta swaps: of 4×4 blocks, of 2×2 blocks, and of single squares.
fn transposed(mut set: u64) -> u64 {
    for (distance, mask) in [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)] {
        let differing = (set ^ (set >> distance)) & mask;
        set ^= differing | (differing << distance);
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_mirrored_as_its_squares_are() {
        for square in 0..64 {
            assert_eq!(
                symmetric_images(1 << square),
                std::array::from_fn(|symmetry| 1 << transform_square(square, symmetry))
            );
        }
    }
}
