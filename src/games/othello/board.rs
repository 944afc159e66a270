//! Bitboards: a set of squares is a `u64`, with bit `8 * row + column` for each.
//!
//! A smaller board sits in the middle of the 8×8 one. Its empty surround stops every line of
//! discs, so the same move generation serves all sizes.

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
    pub const START: Self = Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 };
    pub const AREA: i32 = (N * N) as i32;
    /// The rows and columns of surround on each side.
    pub const BORDER: usize = (8 - N) / 2;
    pub const SQUARES: u64 = (((1 << N) - 1) * (0x0101_0101_0101_0101 >> (8 * (8 - N)))) << Self::square(0, 0);
    pub const CORNERS: u64 = ((1 | 1 << (N - 1)) * (1 | 1 << (8 * (N - 1)))) << Self::square(0, 0);

    pub const fn square(row: usize, column: usize) -> Square {
        (8 * (row + Self::BORDER) + column + Self::BORDER) as u8
    }

    pub const fn row_and_column(square: Square) -> (usize, usize) {
        (square as usize / 8 - Self::BORDER, square as usize % 8 - Self::BORDER)
    }

    #[inline(always)]
    pub fn identity(self) -> [u64; 2] {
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

    /// The board for the opponent, after a disc on `square` has made its `flips`.
    #[inline(always)]
    pub fn place(self, square: Square, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own | flips | 1 << square }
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

/// The squares of a set, in ascending order.
#[inline(always)]
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The squares of a set, and all that touch them.
#[inline(always)]
pub const fn surroundings(set: u64) -> u64 {
    let row = set | (set << 1) & 0xFEFE_FEFE_FEFE_FEFE | (set >> 1) & 0x7F7F_7F7F_7F7F_7F7F;
    row | row << 8 | row >> 8
}

/// The squares that have at least one neighbour in a set, and those that have at least two.
#[inline(always)]
pub const fn touching(set: u64) -> [u64; 2] {
    let (left, right) = ((set << 1) & 0xFEFE_FEFE_FEFE_FEFE, (set >> 1) & 0x7F7F_7F7F_7F7F_7F7F);
    let beside = left | right;
    // In the row above or below, a square has three neighbours.
    let (one_of_three, two_of_three) = (beside | set, left & right | beside & set);
    let (above, below) = (one_of_three << 8, one_of_three >> 8);
    let in_one_row = left & right | two_of_three << 8 | two_of_three >> 8;
    [beside | above | below, in_one_row | beside & (above | below) | above & below]
}

/// A square's image under one of the board's eight symmetries, numbered from 0.
pub const fn mirrored(square: Square, symmetry: usize) -> Square {
    let square = square ^ [0, 0o07, 0o70, 0o77][symmetry % 4];
    if symmetry < 4 { square } else { square / 8 + square % 8 * 8 }
}

/// A set under each of the board's symmetries, numbered as in [`mirrored`].
pub fn images(set: u64) -> [u64; 8] {
    let flips = |set: u64| [set, set.reverse_bits().swap_bytes(), set.swap_bytes(), set.reverse_bits()];
    let ([a, b, c, d], [e, g, f, h]) = (flips(set), flips(transposed(set)));
    [a, b, c, d, e, f, g, h]
}

/// Swaps rows for columns: first in blocks of four by four, then of two by two, then square by square.
fn transposed(mut set: u64) -> u64 {
    for (distance, movers) in [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)] {
        let differing = (set ^ set >> distance) & movers;
        set ^= differing | differing << distance;
    }
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_is_mirrored_as_its_squares_are() {
        for square in 0..64 {
            assert_eq!(images(1 << square), std::array::from_fn(|symmetry| 1 << mirrored(square, symmetry)));
        }
    }
}
