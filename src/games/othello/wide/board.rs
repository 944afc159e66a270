//! Bitboards for 10×10: a set of squares is a `u128`.
//!
//! Rows are eleven bits apart. The unused bit between two rows stops any line that would wrap around. The first row
//! starts at bit 10, so that the number of [`Move::PASS`] falls on an unused bit.

use crate::rules::{Margin, Move};

pub const SIZE: usize = 10;

/// The shift that moves a bitboard one square along each axis: horizontal, vertical, and the two diagonals.
const SHIFTS: [usize; 4] = [1, 11, 12, 10];

pub const SQUARES: u128 = block(0, 0, SIZE);
pub const CORNERS: u128 = block(0, 0, 1) | block(0, 9, 1) | block(9, 0, 1) | block(9, 9, 1);
pub const QUADRANTS: [u128; 4] = [block(0, 0, 5), block(0, 5, 5), block(5, 0, 5), block(5, 5, 5)];

const _: () = assert!((SQUARES >> Move::PASS.0) & 1 == 0);

pub const fn square(row: usize, column: usize) -> u8 {
    (10 + 11 * row + column) as u8
}

pub const fn row_and_column(square: u8) -> (usize, usize) {
    ((square as usize - 10) / 11, (square as usize - 10) % 11)
}

/// The squares of a `size` by `size` block, given its top left square.
const fn block(top: usize, left: usize, size: usize) -> u128 {
    let (mut set, mut row) = (0, top);
    while row < top + size {
        set |= ((1 << size) - 1) << square(row, left);
        row += 1;
    }
    set
}

/// Returns a set together with all the neighbours of its squares.
#[inline(always)]
pub const fn with_neighbours(set: u128) -> u128 {
    let row = (set | (set << 1) | (set >> 1)) & SQUARES;
    (row | (row << 11) | (row >> 11)) & SQUARES
}

/// Applies one of the board's eight symmetries to a row and a column, as the smaller boards do to a square.
pub fn transform_square((row, column): (usize, usize), symmetry: usize) -> (usize, usize) {
    let flipped = |index: usize, bit: usize| if symmetry & bit == 0 { index } else { SIZE - 1 - index };
    let (row, column) = (flipped(row, 2), flipped(column, 1));
    if symmetry < 4 { (row, column) } else { (column, row) }
}

/// The rays from each square along each axis: first toward higher bits, and then toward lower bits.
static RAYS: [[[u128; 4]; 2]; Move::COUNT] = {
    let mut rays = [[[0; 4]; 2]; Move::COUNT];
    let mut index = 0;
    while index < Move::COUNT * 4 * SIZE {
        let (square, axis) = (index / SIZE / 4, index / SIZE % 4);
        let [up, down] = &mut rays[square];
        up[axis] = ((up[axis] | (1 << square)) << SHIFTS[axis]) & SQUARES;
        down[axis] = ((down[axis] | (1 << square)) >> SHIFTS[axis]) & SQUARES;
        index += 1;
    }
    rays
};

/// The discs, seen from the mover's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub own: u128,
    pub other: u128,
}

impl Board {
    pub const START: Self = Self { own: block(4, 5, 1) | block(5, 4, 1), other: block(4, 4, 1) | block(5, 5, 1) };

    #[inline(always)]
    pub fn empties(self) -> u128 {
        SQUARES & !(self.own | self.other)
    }

    /// Floods from the mover's discs along runs of the opponent's discs. After two single steps the fill crosses
    /// pairs of discs, as a Kogge-Stone fill does. An empty square just beyond a run is a legal move.
    #[inline(always)]
    pub fn moves(self) -> u128 {
        let Self { own, other } = self;
        let mut ends = 0;
        for step in SHIFTS {
            let (mut up, mut down) = (other & (own << step), other & (own >> step));
            up |= other & (up << step);
            down |= other & (down >> step);
            let pairs = other & (other << step);
            for _ in 0..3 {
                up |= pairs & (up << (2 * step));
                down |= (pairs >> step) & (down >> (2 * step));
            }
            ends |= (up << step) | (down >> step);
        }
        ends & self.empties()
    }

    /// Along each ray, finds the nearest square that is not the opponent's. If the mover has a disc there, every
    /// disc before it flips.
    #[inline(always)]
    pub fn flips(self, square: u8) -> u128 {
        let [up, down] = &RAYS[usize::from(square) % Move::COUNT];
        let mut flips = 0;
        for ray in up {
            let blockers = ray & !self.other;
            let nearest = blockers & blockers.wrapping_neg();
            flips |= if nearest & self.own != 0 { ray & (nearest - 1) } else { 0 };
        }
        for ray in down {
            let nearest = 1 << ((ray & !self.other) | 1).ilog2();
            flips |= if nearest & self.own != 0 { ray & !(nearest - 1) & self.other } else { 0 };
        }
        flips
    }

    #[inline(always)]
    pub fn pass(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline(always)]
    pub fn play(self, square: u8) -> Self {
        let flips = self.flips(square);
        Self { own: self.other ^ flips, other: self.own | flips | (1 << square) }
    }

    /// The mover's lead if the game ends here, with the empty squares going to the winner.
    pub fn final_margin(self) -> Margin {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        lead + lead.signum() * self.empties().count_ones() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::MoveSet;
    use crate::support::random::Random;

    fn flips_by_walking(board: Board, from: u8) -> u128 {
        let (row, column) = row_and_column(from);
        let along = |(rows, columns): (isize, isize)| {
            let at = |index: usize, step: isize| index.checked_add_signed(step).filter(|&index| index < SIZE);
            let cell = |steps| Some(1_u128 << square(at(row, rows * steps)?, at(column, columns * steps)?));
            let run: Vec<u128> = (1..).map_while(cell).take_while(|cell| cell & board.other != 0).collect();
            if cell(run.len() as isize + 1).is_some_and(|end| end & board.own != 0) { run.iter().sum() } else { 0 }
        };
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)].map(along).iter().sum()
    }

    #[test]
    fn moves_and_flips_agree_with_walking_the_board() {
        let mut random = Random::new(1, 10);
        let mut any =
            |tries| (0..=tries).fold(0, |set, _| set | (u128::from(random.bits()) << 64) | u128::from(random.bits()));
        for round in 0..3000 {
            let filled = any(round % 3) & SQUARES;
            let other = filled & any(round % 4);
            let (board, mut moves) = (Board { own: filled & !other, other }, 0);
            for Move(square) in MoveSet::from_wide_bits(board.empties()) {
                assert_eq!(board.flips(square), flips_by_walking(board, square), "{board:x?} {square}");
                moves |= u128::from(board.flips(square) != 0) << square;
            }
            assert_eq!(board.moves(), moves, "{board:x?}");
        }
    }
}
