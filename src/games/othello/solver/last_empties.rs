//! The last few empty squares, where nearly all nodes are and only raw speed counts. Moves
//! are ordered by parity alone.

use super::Solver;
use super::final_disc::count_flips;
use crate::games::othello::board::{Board, QUADRANTS};
use crate::games::othello::kernel::Kernel;
use crate::rules::Margin;

/// Parity: whoever starts in a region with an odd number of empty squares tends to end it too.
#[inline(always)]
pub fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((empties & quadrant).count_ones() % 2);
    }
    odd
}

/// Takes a square out of `squares`; one of the `preferred`, if there is one.
#[inline(always)]
fn take_square(squares: &mut u64, preferred: u64) -> u32 {
    let square = if *squares & preferred != 0 { *squares & preferred } else { *squares }.trailing_zeros();
    *squares ^= 1 << square;
    square
}

/// Defines the search of a fixed number of empty squares in terms of the next smaller one.
/// Trying each square is cheaper here than generating the moves.
macro_rules! unrolled {
    ($name:ident, $next:ident, [$($square:ident),+], $($first:ident => [$($rest:ident),+]),+) => {
        #[inline(always)]
        fn $name(&mut self, mut board: Board<N>, mut bar: Margin, [$($square),+]: [u32; [$(stringify!($square)),+].len()]) -> Margin {
            for sign in [1, -1] {
                self.meter.count();
                let mut best = i32::MIN;
                // All at once, so that the branches below need not wait for each in turn.
                $(let $square = ($square, self.kernel.flips(board.own, board.other, $square as u8));)+
                $(if $first.1 != 0 {
                    best = best.max(-self.$next(board.place($first.0 as u8, $first.1), -bar, [$($rest.0),+]));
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
    pub(super) fn last_five(&mut self, board: Board<N>, mut moves: u64, bar: Margin) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 {
                        board.final_margin()
                    } else {
                        -self.last_five(board.pass(), replies, -bar)
                    };
                }
                if let Some(ceiling) = self.ceiling_below(board, bar) {
                    return ceiling;
                }
                let (odd, mut best) = (odd_quadrants(board.empties()), i32::MIN);
                while moves != 0 && best < bar {
                    let square = take_square(&mut moves, odd);
                    let after = board.play(self.kernel, square as u8);
                    let (mut left, odd) = (after.empties(), odd ^ QUADRANTS[0] << (square & 0b100100));
                    let mut order = [0; 4];
                    for square in &mut order {
                        *square = take_square(&mut left, odd);
                    }
                    best = best.max(-self.four(after, -bar, order));
                }
                best
            },
        )
    }

    unrolled!(four, three_apart, [a, b, c, d], a => [b, c, d], b => [a, c, d], c => [d, a, b], d => [c, a, b]);
    unrolled!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
    unrolled!(two, one, [a, b], a => [b], b => [a]);

    /// A call here keeps the unrolled code small enough for the instruction cache.
    #[inline(always)]
    fn three_apart(&mut self, board: Board<N>, bar: Margin, order: [u32; 3]) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || self.three(board, bar, order),
        )
    }

    #[inline(always)]
    fn one(&mut self, board: Board<N>, bar: Margin, [square]: [u32; 1]) -> Margin {
        self.meter.count();
        let if_taken = 2 * board.own.count_ones() as i32 + 2 - Board::<N>::AREA;
        let flips = count_flips(board.own, square);
        if flips != 0 {
            return if_taken + 2 * flips;
        }
        let if_left_empty = if if_taken > 0 { if_taken } else { if_taken - 2 };
        if if_left_empty < bar {
            return if_left_empty;
        }
        match count_flips(board.other, square) {
            0 => if_left_empty,
            flips => if_taken - 2 - 2 * flips,
        }
    }
}
