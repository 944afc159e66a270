//! The hot operations, such as finding moves and flipping discs, once for each instruction set.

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

/// The most moves in a [`Brood`].
pub const LANES: usize = 8;

/// The boards after several moves, a lane each. Lanes without a move hold no `placed` disc.
#[derive(Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Brood {
    pub placed: [u64; LANES],
    pub own: [u64; LANES],
    pub other: [u64; LANES],
    pub replies: [u64; LANES],
}

pub trait Kernel: crate::eval::Kernel {
    /// So many lanes of a [`Brood`] take no longer than one.
    const AT_ONCE: usize = 1;

    /// The empty squares where `own` would enclose something.
    fn moves(self, own: u64, other: u64) -> u64;

    /// The [`Kernel::moves`] of `own`, and those of `other`.
    #[inline(always)]
    fn moves_of_both(self, own: u64, other: u64) -> [u64; 2] {
        [self.moves(own, other), self.moves(other, own)]
    }

    /// Has every move of `own` that would flip a disc beside another empty square, and no other
    /// move. `touching` are the squares beside at least one empty square, and beside at least two.
    #[inline(always)]
    fn loud_moves(self, own: u64, other: u64, touching: [u64; 2]) -> u64 {
        portable::loud_moves(own, other, touching)
    }

    /// The discs that a disc on the empty `square` would enclose.
    fn flips(self, own: u64, other: u64, square: Square) -> u64;

    /// Those of `discs` that are safe along all four axes. Along one, a disc is safe if its
    /// line has no `empties`, if it is not `inner`, or if it is next to a disc that is stable.
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64;

    /// Takes the least of `keys`, and leaves `u16::MAX` in its place.
    #[inline(always)]
    fn take_least(self, keys: &mut [u16; LANES]) -> u16 {
        let least = keys.iter().fold(u16::MAX, |least, &key| least.min(key));
        *keys = keys.map(|key| if key == least { u16::MAX } else { key });
        least
    }

    /// Plays each of the lowest [`LANES`] of `moves`.
    #[inline(always)]
    fn brood(self, own: u64, other: u64, moves: u64) -> Brood {
        let mut brood = Brood::default();
        for (lane, square) in (0..LANES).zip(squares(moves)) {
            let flips = self.flips(own, other, square);
            (brood.placed[lane], brood.own[lane]) = (1 << square, other ^ flips);
            brood.other[lane] = own | flips | 1 << square;
            brood.replies[lane] = self.moves(brood.own[lane], brood.other[lane]);
        }
        brood
    }
}

/// A step along each axis as a shift: across, down, and the two diagonals.
pub const STEPS: [u32; 4] = [1, 8, 9, 7];

/// Discs on the side columns cannot be enclosed along an axis that would wrap around the board.
const ENCLOSABLE: [u64; 4] = [0x7E7E_7E7E_7E7E_7E7E, u64::MAX, 0x7E7E_7E7E_7E7E_7E7E, 0x7E7E_7E7E_7E7E_7E7E];

/// For 1, 2 and 4 steps up each axis: where they may land without wrapping around the board.
pub const LANDINGS: [[u64; 4]; 3] = [
    [0xFEFE_FEFE_FEFE_FEFE, u64::MAX, 0xFEFE_FEFE_FEFE_FEFE, 0x7F7F_7F7F_7F7F_7F7F],
    [0xFCFC_FCFC_FCFC_FCFC, u64::MAX, 0xFCFC_FCFC_FCFC_FCFC, 0x3F3F_3F3F_3F3F_3F3F],
    [0xF0F0_F0F0_F0F0_F0F0, u64::MAX, 0xF0F0_F0F0_F0F0_F0F0, 0x0F0F_0F0F_0F0F_0F0F],
];

/// The squares seen from one square along each axis, toward higher and toward lower bits.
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
    1 << (8 * row + column) | ray(8 * row + column, rows, columns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::othello::board::{surroundings, touching};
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
                loud |= u64::from(expected & surroundings(!filled ^ 1 << square) != 0) << square;
            }
            assert_eq!(kernel.loud_moves(own, other, touching(!filled)) & !filled, loud, "{own:#x} {other:#x}");
            assert_eq!(kernel.moves(own, other), moves, "{own:#x} {other:#x}");
            assert_eq!(kernel.moves_of_both(own, other), [moves, kernel.moves(other, own)]);
            let (found, expected) =
                (kernel.brood(own, other, moves), crate::support::simd::Portable.brood(own, other, moves));
            let lane = |brood: &Brood, lane: usize| [brood.own[lane], brood.other[lane], brood.replies[lane]];
            let inner = [random.bits() | random.bits(); 4];
            assert_eq!(
                kernel.stable(other, !filled, inner),
                crate::support::simd::Portable.stable(other, !filled, inner)
            );
            assert_eq!(found.placed, expected.placed);
            assert!((0..LANES).all(|index| found.placed[index] == 0 || lane(&found, index) == lane(&expected, index)));
        }
    }

    #[test]
    fn every_kernel_takes_keys_in_order() {
        crate::support::simd::with_each_simd!(|kernel| {
            let mut keys = [40_000, 7, u16::MAX, 0, 512, 33_000, 8, 300];
            let taken = [(); LANES].map(|()| kernel.take_least(&mut keys));
            assert_eq!((taken, keys), ([0, 7, 8, 300, 512, 33_000, 40_000, u16::MAX], [u16::MAX; LANES]));
        });
    }

    #[test]
    fn every_kernel_agrees_with_walking_the_board() {
        crate::support::simd::with_each_simd!(|kernel| check(kernel));
    }
}
