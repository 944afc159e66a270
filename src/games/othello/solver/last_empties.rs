//! The null-window search of the last five empty squares. Nearly all nodes are here, so only raw speed counts.
//! There is no table, and moves are ordered by parity alone.

use super::Solver;
use super::last_flip::count_last_flips;
use crate::games::othello::board::{Board, QUADRANTS};
use crate::games::othello::kernel::Kernel;
use crate::rules::Margin;

/// Returns the squares of every quadrant that has an odd number of empty squares.
///
/// Parity ordering tries these squares first. The player who moves first in an odd region tends to move last there
/// too, and the last discs flipped in a region are seldom flipped back. Quadrants are a cheap stand-in for regions.
#[inline(always)]
pub fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((empties & quadrant).count_ones() % 2);
    }
    odd
}

/// Removes a square from `squares` and returns it. The `preferred` squares come first.
#[inline(always)]
fn take_square(squares: &mut u64, preferred: u64) -> u32 {
    let choices = if *squares & preferred != 0 { *squares & preferred } else { *squares };
    let square = choices.trailing_zeros();
    *squares ^= 1 << square;
    square
}

/// The quadrant that contains `square`. Bit 2 of a square's number selects the right half, and bit 5 the lower half.
#[inline(always)]
fn quadrant_of(square: u32) -> u64 {
    QUADRANTS[0] << (square & 0b100_100)
}

/// Defines the method `$name`, which searches a fixed number of empty squares.
///
/// The empty squares come as an array, and each is tried in turn, which is cheaper here than generating moves. A
/// rule such as `a => [b, c]` means: if `a` is legal, play it, and let `$next` search `b` and `c` in that order.
macro_rules! unrolled_search {
    ($name:ident, $next:ident, [$($square:ident),+], $($first:ident => [$($rest:ident),+]),+) => {
        #[inline(always)]
        fn $name(
            &mut self,
            mut board: Board<N>,
            mut alpha: Margin,
            [$($square),+]: [u32; [$(stringify!($square)),+].len()],
        ) -> Margin {
            // The second iteration is for the opponent, and is reached only if the mover has to pass.
            for sign in [1, -1] {
                self.counter.count();
                let mut best = i32::MIN;
                // Pair each square with its flips. Computing them all first lets the processor overlap the work.
                $(let $square = ($square, self.kernel.flips(board.own, board.other, $square as u8));)+
                $(if $first.1 != 0 {
                    best = best.max(-self.$next(board.place($first.0 as u8, $first.1), -alpha, [$($rest.0),+]));
                    if best > alpha {
                        return sign * best;
                    }
                })+
                if best != i32::MIN {
                    return sign * best;
                }
                (board, alpha) = (board.pass(), -alpha);
            }
            // Both sides have passed, so the game is over and the board is the mover's again.
            board.final_margin()
        }
    };
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// Searches five empty squares. It also fixes the order of the last four, by parity.
    pub(super) fn search_5(&mut self, board: Board<N>, mut moves: u64, alpha: Margin) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.counter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 {
                        board.final_margin()
                    } else {
                        -self.search_5(board.pass(), replies, -alpha)
                    };
                }
                if let Some(upper_bound) = self.stability_cutoff(board, alpha) {
                    return upper_bound;
                }
                let odd = odd_quadrants(board.empties());
                let mut best = i32::MIN;
                while moves != 0 && best < alpha {
                    let square = take_square(&mut moves, odd);
                    let after = board.play(self.kernel, square as u8);
                    let mut empties = after.empties();
                    let odd_after = odd ^ quadrant_of(square);
                    let mut order = [0; 4];
                    for square in &mut order {
                        *square = take_square(&mut empties, odd_after);
                    }
                    best = best.max(-self.search_4(after, -alpha, order));
                }
                best
            },
        )
    }

    unrolled_search!(
        search_4, call_search_3, [a, b, c, d],
        a => [b, c, d], b => [a, c, d], c => [d, a, b], d => [c, a, b]
    );
    unrolled_search!(search_3, search_2, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
    unrolled_search!(search_2, search_1, [a, b], a => [b], b => [a]);

    /// With a SIMD kernel, `kernel.run` is a real function call. One call here keeps the unrolled code small enough
    /// for the instruction cache.
    #[inline(always)]
    fn call_search_3(&mut self, board: Board<N>, alpha: Margin, order: [u32; 3]) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || self.search_3(board, alpha, order),
        )
    }

    /// Scores the last empty square from the number of flips alone, without making the move.
    #[inline(always)]
    fn search_1(&mut self, board: Board<N>, alpha: Margin, [square]: [u32; 1]) -> Margin {
        self.counter.count();
        let margin_before_flips = 2 * board.own.count_ones() as i32 + 2 - Board::<N>::AREA;
        let flips = count_last_flips(board.own, square);
        if flips != 0 {
            return margin_before_flips + 2 * flips;
        }
        // The mover has to pass. If the opponent cannot play either, the empty square goes to the winner.
        let margin_if_unplayed = if margin_before_flips > 0 { margin_before_flips } else { margin_before_flips - 2 };
        // A move by the opponent could only lower the margin, so this is already an upper bound.
        if margin_if_unplayed < alpha {
            return margin_if_unplayed;
        }
        match count_last_flips(board.other, square) {
            0 => margin_if_unplayed,
            flips => margin_before_flips - 2 - 2 * flips,
        }
    }
}
