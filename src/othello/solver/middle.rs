//! The middle tier: worth ordering by mobility, but not worth a trip to the shared table.

use super::Solver;
use super::last::{LAST_EMPTIES, odd_quadrants};
use super::ordering::Candidates;
use crate::game::hash;
use crate::othello::board::Board;
use crate::othello::kernel::Kernel;

#[derive(Clone, Copy)]
struct Bounds {
    identity: [u64; 2],
    lower: i8,
    upper: i8,
}

/// One thread's recent results, few enough to stay in the processor's cache.
pub struct Cache(Box<[Bounds]>);

impl Cache {
    const SLOTS: usize = 1 << 11;

    pub fn new() -> Self {
        Self(vec![Bounds { identity: [0; 2], lower: i8::MIN, upper: i8::MAX }; Self::SLOTS].into())
    }

    #[inline(always)]
    fn slot(&mut self, identity: [u64; 2]) -> &mut Bounds {
        &mut self.0[hash(identity) as usize % Self::SLOTS]
    }
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board<N>, moves: u64, bar: i32) -> i32 {
        if board.empties().count_ones() <= LAST_EMPTIES {
            self.last(board, moves, bar, odd_quadrants(board.empties()))
        } else {
            self.cached(board, moves, bar)
        }
    }

    fn cached(&mut self, board: Board<N>, moves: u64, bar: i32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 { board.final_margin() } else { -self.cached(board.pass(), replies, -bar) };
                }
                let identity = board.identity();
                let known = *self.cache.slot(identity);
                if known.identity == identity && (i32::from(known.lower) > bar || i32::from(known.upper) < bar) {
                    return i32::from(if i32::from(known.lower) > bar { known.lower } else { known.upper });
                }
                if let Some(ceiling) = Self::ceiling_below(board, bar) {
                    return ceiling;
                }

                let mut candidates = Candidates::new();
                candidates.fastest_first(self.kernel, board, moves);
                let mut best = i32::MIN;
                while best < bar
                    && let Some(candidate) = candidates.take_best()
                {
                    best = best.max(-self.middle(candidate.after, candidate.replies, -bar));
                }
                let (lower, upper) = if best > bar { (best as i8, i8::MAX) } else { (i8::MIN, best as i8) };
                *self.cache.slot(identity) = Bounds { identity, lower, upper };
                best
            },
        )
    }
}
