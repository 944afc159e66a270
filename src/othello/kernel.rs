//! The two hot operations, finding moves and flipping discs, once for each kind of processor.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use portable::Portable;

/// A value of such a type is the proof that this processor can run its code.
pub trait Kernel: Copy + Send + Sync {
    const NAME: &'static str;

    /// The empty squares where `own` would enclose something.
    fn moves(self, own: u64, other: u64) -> u64;

    /// The discs that a disc on the empty `square` would enclose.
    fn flips(self, own: u64, other: u64, square: u8) -> u64;

    /// Runs `work`, compiled with this kernel's instructions if it is marked `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Evaluates an expression with the fastest kernel that this processor has.
macro_rules! with_kernel {
    (|$kernel:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::othello::kernel::Avx2::detect() {
                break 'chosen $kernel.run(
                    #[inline(always)]
                    || $work,
                );
            }
            let $kernel = $crate::othello::kernel::Portable;
            break 'chosen $kernel.run(|| $work);
        }
    };
}
pub(super) use with_kernel;

pub fn kernel_name() -> &'static str {
    fn name<K: Kernel>(_: K) -> &'static str {
        K::NAME
    }
    with_kernel!(|kernel| name(kernel))
}

/// A step along each axis as a shift: across, down, and the two diagonals.
const STEPS: [u32; 4] = [1, 8, 9, 7];

/// Discs on the side columns cannot be enclosed along an axis that would wrap around the board.
const ENCLOSABLE: [u64; 4] = [0x7E7E_7E7E_7E7E_7E7E, u64::MAX, 0x7E7E_7E7E_7E7E_7E7E, 0x7E7E_7E7E_7E7E_7E7E];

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
    use super::super::board::squares;
    use super::*;
    use crate::random::Random;

    fn flips_by_walking(own: u64, other: u64, square: u8) -> u64 {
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
            let mut moves = 0;
            for square in squares(!filled) {
                let expected = flips_by_walking(own, other, square);
                assert_eq!(kernel.flips(own, other, square), expected, "{own:#x} {other:#x} {square}");
                moves |= u64::from(expected != 0) << square;
            }
            assert_eq!(kernel.moves(own, other), moves, "{own:#x} {other:#x}");
        }
    }

    #[test]
    fn the_portable_kernel_agrees_with_walking_the_board() {
        check(Portable);
    }

    #[test]
    fn the_fastest_kernel_agrees_with_walking_the_board() {
        with_kernel!(|kernel| check(kernel));
    }
}
