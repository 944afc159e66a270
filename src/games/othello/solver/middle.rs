//! The middle tier of the null-window search. Its subtrees are large enough to repay fastest-first ordering, but
//! too small to repay a cache miss in the shared transposition table. Each thread uses a small table of its own.

use super::Solver;
use super::fastest_first::MoveQueue;
use super::last_empties::odd_quadrants;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::rules::Margin;

/// The code in `last_empties` takes over at this many empty squares.
const LAST_EMPTIES: u32 = 5;

#[derive(Clone, Copy)]
struct CacheEntry {
    exact_key: [u64; 2],
    lower: i8,
    upper: i8,
}

impl CacheEntry {
    /// Returns the stored bound, if the entry is for this board and decides the null window.
    #[inline(always)]
    fn cutoff(&self, exact_key: [u64; 2], alpha: Margin) -> Option<Margin> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        let is_cutoff = self.exact_key == exact_key && (lower > alpha || upper < alpha);
        let bound = if lower > alpha { lower } else { upper };
        is_cutoff.then_some(bound)
    }
}

/// One thread's transposition table. It always replaces, and is small enough to stay in the processor's cache.
pub struct LocalCache(Box<[CacheEntry]>);

impl LocalCache {
    /// Sizes the table for solving `board`, since clearing a large table would take longer than searching a small
    /// tree.
    pub fn new<const N: usize>(board: Board<N>) -> Self {
        Self::with_bits(board.empties().count_ones().saturating_sub(LAST_EMPTIES).min(PARAMETERS.local_cache_bits))
    }

    pub fn full_size() -> Self {
        Self::with_bits(PARAMETERS.local_cache_bits)
    }

    fn with_bits(bits: u32) -> Self {
        Self(vec![CacheEntry { exact_key: [0; 2], lower: i8::MIN, upper: i8::MAX }; 1 << bits].into())
    }

    #[inline(always)]
    fn slot(&mut self, exact_key: [u64; 2]) -> &mut CacheEntry {
        // This is quicker than the shared table's hash, and good enough for so few slots.
        let hash = exact_key[0].wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ exact_key[1].wrapping_mul(0xD6E8_FEB8_6659_FD93);
        &mut self.0[(hash >> 48) as usize & (self.0.len() - 1)]
    }
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// The caller passes in the legal `moves`, because move ordering has usually generated them already.
    #[inline(always)]
    pub(super) fn search_middle(&mut self, board: Board<N>, moves: u64, alpha: Margin) -> Margin {
        if board.empties().count_ones() == LAST_EMPTIES {
            self.search_5(board, moves, alpha)
        } else {
            self.search_cached(board, moves, alpha)
        }
    }

    fn search_cached(&mut self, board: Board<N>, moves: u64, alpha: Margin) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.counter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 {
                        board.final_margin()
                    } else {
                        -self.search_cached(board.pass(), replies, -alpha)
                    };
                }
                let exact_key = board.exact_key();
                if let Some(bound) = self.cache.slot(exact_key).cutoff(exact_key, alpha) {
                    return bound;
                }
                if let Some(upper_bound) = self.stability_cutoff(board, alpha) {
                    return upper_bound;
                }
                let best = self.search_fastest_first(board, moves, alpha);
                let (lower, upper) = if best > alpha { (best as i8, i8::MAX) } else { (i8::MIN, best as i8) };
                *self.cache.slot(exact_key) = CacheEntry { exact_key, lower, upper };
                best
            },
        )
    }

    #[inline(always)]
    fn search_fastest_first(&mut self, board: Board<N>, mut moves: u64, alpha: Margin) -> Margin {
        // A single legal move needs no ordering.
        if moves.is_power_of_two() {
            let after = board.play(self.kernel, moves.trailing_zeros() as u8);
            return -self.search_middle(after, after.moves(self.kernel), -alpha);
        }
        let mut best = i32::MIN;
        // A `MoveList` holds at most eight moves, so more moves than that take several batches.
        while moves != 0 {
            let move_list = self.kernel.move_list(board.own, board.other, moves);
            let mut queue = MoveQueue::new::<K, N>(&move_list, moves, odd_quadrants(board.empties()));
            while let Some(lane) = queue.pop_cheapest(self.kernel) {
                let after = Board { own: move_list.own[lane], other: move_list.other[lane] };
                best = best.max(-self.search_middle(after, move_list.replies[lane] & Board::<N>::SQUARES, -alpha));
                if best > alpha {
                    return best;
                }
                moves ^= move_list.placed[lane];
            }
        }
        best
    }
}
