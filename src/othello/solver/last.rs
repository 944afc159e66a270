//! The last few empty squares, where nearly all nodes are and only raw speed counts.

use super::Solver;
use crate::othello::board::{Board, squares, surroundings};
use crate::othello::kernel::Kernel;

/// Up to this many empty squares, moves are ordered by parity alone.
pub const LAST_EMPTIES: u32 = 6;

const QUADRANTS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

static NEIGHBOURS: [u64; 64] = {
    let mut neighbours = [0; 64];
    let mut square = 0;
    while square < 64 {
        neighbours[square] = surroundings(1 << square);
        square += 1;
    }
    neighbours
};

/// Parity: whoever starts in a region with an odd number of empty squares tends to end it too.
#[inline(always)]
pub fn odd_quadrants(empties: u64) -> u64 {
    QUADRANTS.into_iter().fold(0, |odd, quadrant| odd | (quadrant * u64::from((empties & quadrant).count_ones() % 2)))
}

#[inline(always)]
fn quadrant_of(square: u8) -> u64 {
    QUADRANTS[0] << (square & 0b100100)
}

/// Defines the search of a fixed number of empty squares in terms of the next smaller one.
/// Trying each square is cheaper here than generating the moves.
macro_rules! unrolled {
    ($name:ident, $next:ident, [$($square:ident),+], $($first:ident => [$($rest:ident),+]),+) => {
        #[inline(always)]
        fn $name(&mut self, mut board: Board<N>, mut bar: i32, [$($square),+]: [u8; [$(stringify!($square)),+].len()]) -> i32 {
            for sign in [1, -1] {
                self.meter.count();
                let mut best = i32::MIN;
                $(if let Some(after) = self.try_square(board, $first) {
                    best = best.max(-self.$next(after, -bar, [$($rest),+]));
                    if best > bar {
                        return sign * best;
                    }
                })+
                if best != i32::MIN {
                    return sign * best;
                }
                (board, bar) = (board.pass(), -bar);
            }
            board.final_margin()
        }
    };
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// The search of up to `LAST_EMPTIES` squares; `odd` is their `odd_quadrants`.
    pub(super) fn last(&mut self, board: Board<N>, moves: u64, bar: i32, odd: u64) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 {
                        board.final_margin()
                    } else {
                        -self.last(board.pass(), replies, -bar, odd)
                    };
                }
                if let Some(ceiling) = Self::ceiling_below(board, bar) {
                    return ceiling;
                }
                let leaves_four = board.empties().count_ones() == 5;
                let mut best = i32::MIN;
                for group in [moves & odd, moves & !odd] {
                    for square in squares(group) {
                        let (after, odd) = (board.play(self.kernel, square), odd ^ quadrant_of(square));
                        best = best.max(-if leaves_four {
                            self.last_four(after, -bar, odd)
                        } else {
                            self.last(after, after.moves(self.kernel), -bar, odd)
                        });
                        if best > bar {
                            return best;
                        }
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_four(&mut self, board: Board<N>, bar: i32, odd: u64) -> i32 {
        let mut left = board.empties();
        let mut order = [0; 4];
        for square in &mut order {
            *square = if left & odd != 0 { left & odd } else { left }.trailing_zeros() as u8;
            left ^= 1 << *square;
        }
        self.four(board, bar, order)
    }

    unrolled!(four, three_apart, [a, b, c, d], a => [b, c, d], b => [a, c, d], c => [d, a, b], d => [c, a, b]);
    unrolled!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
    unrolled!(two, one, [a, b], a => [b], b => [a]);

    /// A call here keeps the unrolled code small enough for the instruction cache.
    #[inline(always)]
    fn three_apart(&mut self, board: Board<N>, bar: i32, order: [u8; 3]) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || self.three(board, bar, order),
        )
    }

    #[inline(always)]
    fn one(&mut self, board: Board<N>, bar: i32, [square]: [u8; 1]) -> i32 {
        self.meter.count();
        let if_taken = 2 * board.own.count_ones() as i32 + 2 - Board::<N>::AREA;
        let flips = self.kernel.flips(board.own, board.other, square);
        if flips != 0 {
            return if_taken + 2 * flips.count_ones() as i32;
        }
        let if_left_empty = if if_taken > 0 { if_taken } else { if_taken - 2 };
        if if_left_empty < bar {
            return if_left_empty;
        }
        match self.kernel.flips(board.other, board.own, square) {
            0 => if_left_empty,
            flips => if_taken - 2 - 2 * flips.count_ones() as i32,
        }
    }

    #[inline(always)]
    fn try_square(&self, board: Board<N>, square: u8) -> Option<Board<N>> {
        if NEIGHBOURS[usize::from(square) % 64] & board.other == 0 {
            return None;
        }
        let flips = self.kernel.flips(board.own, board.other, square);
        (flips != 0).then(|| board.place(square, flips))
    }
}
