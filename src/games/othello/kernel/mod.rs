//! Move generation, flipping and the other hot bitboard operations, with one implementation for each instruction
//! set. Read `portable` first: the others compute the same results.
//!
//! An *axis* is one of the four lines through a square. *Up* an axis means toward higher bits, and *down* toward
//! lower bits. A *run* is an unbroken line of the opponent's discs.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use super::board::{Square, squares};

/// The capacity of a [`MoveList`].
pub const LANES: usize = 8;

/// Up to [`LANES`] moves and the boards after them, as a structure of arrays so that SIMD code can fill it. Each
/// move has one lane.
#[derive(Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct MoveList {
    /// The bit of the move's square, or 0 in an unused lane.
    pub placed: [u64; LANES],
    /// The board after the move, seen from the side that moves next.
    pub own: [u64; LANES],
    pub other: [u64; LANES],
    /// The legal moves on that board.
    pub replies: [u64; LANES],
}

pub trait Kernel: crate::eval::Kernel {
    /// How many lanes of a [`MoveList`] this kernel computes at once.
    const PARALLEL_LANES: usize = 1;

    /// The legal moves of `own`: the empty squares from which it outflanks a run.
    fn moves(self, own: u64, other: u64) -> u64;

    /// The legal moves of `own`, and those of `other`.
    #[inline(always)]
    fn moves_of_both(self, own: u64, other: u64) -> [u64; 2] {
        [self.moves(own, other), self.moves(other, own)]
    }

    /// The loud moves of `own`: those that flip a disc that borders another empty square, and so may give the
    /// opponent new moves. The result may also contain occupied squares. `neighbour_masks` holds the squares beside
    /// at least one empty square, and those beside at least two.
    #[inline(always)]
    fn loud_moves(self, own: u64, other: u64, neighbour_masks: [u64; 2]) -> u64 {
        portable::loud_moves(own, other, neighbour_masks)
    }

    /// The discs that flip when `own` plays on the empty `square`.
    fn flips(self, own: u64, other: u64, square: Square) -> u64;

    /// Those of `discs` that cannot be flipped along any of the four axes. A disc is safe along an axis if its line
    /// is full, if it is on the edge (not in `inner`), or if its neighbour on the axis is a stable disc of the same
    /// colour.
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64;

    /// Returns the smallest of `keys`, and replaces it with `u16::MAX`.
    #[inline(always)]
    fn take_min(self, keys: &mut [u16; LANES]) -> u16 {
        let least = keys.iter().fold(u16::MAX, |least, &key| least.min(key));
        *keys = keys.map(|key| if key == least { u16::MAX } else { key });
        least
    }

    /// Plays each of the first [`LANES`] squares in `moves`.
    #[inline(always)]
    fn move_list(self, own: u64, other: u64, moves: u64) -> MoveList {
        let mut move_list = MoveList::default();
        for (lane, square) in (0..LANES).zip(squares(moves)) {
            let flips = self.flips(own, other, square);
            move_list.placed[lane] = 1 << square;
            move_list.own[lane] = other ^ flips;
            move_list.other[lane] = own | flips | (1 << square);
            move_list.replies[lane] = self.moves(move_list.own[lane], move_list.other[lane]);
        }
        move_list
    }
}

/// The shift that moves a bitboard one square along each axis: horizontal, vertical, and the two diagonals.
pub const SHIFTS: [u32; 4] = [1, 8, 9, 7];

/// The squares that can be flipped along each axis. Leaving out columns a and h also stops a shift from wrapping
/// into the next row.
const FLIPPABLE: [u64; 4] = [0x7E7E_7E7E_7E7E_7E7E, u64::MAX, 0x7E7E_7E7E_7E7E_7E7E, 0x7E7E_7E7E_7E7E_7E7E];

/// For shifts of 1, 2 and 4 squares up each axis: the squares that can be reached without wrapping around the
/// board.
pub const NO_WRAP_MASKS: [[u64; 4]; 3] = [
    [0xFEFE_FEFE_FEFE_FEFE, u64::MAX, 0xFEFE_FEFE_FEFE_FEFE, 0x7F7F_7F7F_7F7F_7F7F],
    [0xFCFC_FCFC_FCFC_FCFC, u64::MAX, 0xFCFC_FCFC_FCFC_FCFC, 0x3F3F_3F3F_3F3F_3F3F],
    [0xF0F0_F0F0_F0F0_F0F0, u64::MAX, 0xF0F0_F0F0_F0F0_F0F0, 0x0F0F_0F0F_0F0F_0F0F],
];

/// The rays from one square to the edge of the board, up and down each axis.
#[repr(align(64))]
#[derive(Clone, Copy)]
struct Rays {
    up: [u64; 4],
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, axis) = (index / 4, index % 4);
        let (rows, columns) = DIRECTIONS[axis];
        rays[square].up[axis] = ray(square as i32, rows, columns);
        rays[square].down[axis] = ray(square as i32, -rows, -columns);
        index += 1;
    }
    rays
};

const fn ray(square: i32, rows: i32, columns: i32) -> u64 {
    let (row, column) = (square / 8 + rows, square % 8 + columns);
    if row < 0 || row > 7 || column < 0 || column > 7 {
        return 0;
    }
    (1 << (8 * row + column)) | ray(8 * row + column, rows, columns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::othello::board::{neighbour_masks, with_neighbours};
    use crate::support::random::Random;

    fn flips_by_walking(own: u64, other: u64, square: Square) -> u64 {
        let mut flips = 0;
        for (rows, columns) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
            let (mut row, mut column, mut run) = (i32::from(square / 8), i32::from(square % 8), 0);
            loop {
                (row, column) = (row + rows, column + columns);
                let cell = if (0..8).contains(&row) && (0..8).contains(&column) { 1 << (8 * row + column) } else { 0 };
                if cell & other == 0 {
                    flips |= if cell & own != 0 { run } else { 0 };
                    break;
                }
                run |= cell;
            }
        }
        flips
    }

    fn check(kernel: impl Kernel) {
        let mut random = Random::new(1, 0);
        for round in 0..20_000 {
            let filled = (0..=round % 3).fold(0, |filled, _| filled | random.bits());
            let other = filled & (0..=round % 4).fold(0, |other, _| other | random.bits());
            let own = filled & !other;
            let (mut moves, mut loud) = (0, 0);
            for square in squares(!filled) {
                let expected = flips_by_walking(own, other, square);
                assert_eq!(kernel.flips(own, other, square), expected, "{own:#x} {other:#x} {square}");
                moves |= u64::from(expected != 0) << square;
                loud |= u64::from(expected & with_neighbours(!filled ^ (1 << square)) != 0) << square;
            }
            assert_eq!(kernel.loud_moves(own, other, neighbour_masks(!filled)) & !filled, loud, "{own:#x} {other:#x}");
            assert_eq!(kernel.moves(own, other), moves, "{own:#x} {other:#x}");
            assert_eq!(kernel.moves_of_both(own, other), [moves, kernel.moves(other, own)]);
            let (found, expected) =
                (kernel.move_list(own, other, moves), crate::support::simd::Portable.move_list(own, other, moves));
            let lane = |move_list: &MoveList, lane: usize| {
                [move_list.own[lane], move_list.other[lane], move_list.replies[lane]]
            };
            let inner = [random.bits() | random.bits(); 4];
            assert_eq!(
                kernel.stable_discs(other, !filled, inner),
                crate::support::simd::Portable.stable_discs(other, !filled, inner)
            );
            assert_eq!(found.placed, expected.placed);
            assert!((0..LANES).all(|index| found.placed[index] == 0 || lane(&found, index) == lane(&expected, index)));
        }
    }

    #[test]
    fn every_kernel_takes_keys_in_order() {
        crate::support::simd::with_each_simd!(|kernel| {
            let mut keys = [40_000, 7, u16::MAX, 0, 512, 33_000, 8, 300];
            let taken = [(); LANES].map(|()| kernel.take_min(&mut keys));
            assert_eq!((taken, keys), ([0, 7, 8, 300, 512, 33_000, 40_000, u16::MAX], [u16::MAX; LANES]));
        });
    }

    #[test]
    fn every_kernel_agrees_with_walking_the_board() {
        crate::support::simd::with_each_simd!(|kernel| check(kernel));
    }
}
