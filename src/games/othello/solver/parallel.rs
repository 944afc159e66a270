//! Parallel search by Young Brothers Wait (YBW).
//!
//! A node searches its first move, the eldest brother, alone. If that move does not fail high, the others probably
//! will not either, and all of them have to be searched. So little work is wasted by sharing them with a helper
//! thread. If one does fail high, it aborts the other thread's search.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Solver;
use super::deep::{NO_MOVE_YET, ScoredMove};
use super::deep_ordering::Candidate;
use super::middle::LocalCache;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::rules::Margin;
use crate::search::{AbortFlag, Stopped};

#[inline(always)]
pub(super) fn is_large_enough_to_split<const N: usize>(board: Board<N>) -> bool {
    board.empties().count_ones() >= PARAMETERS.split_min_empties
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn should_split(&self, board: Board<N>, remaining: &[Candidate]) -> bool {
        self.task.pool.has_helpers() && remaining.len() >= 2 && is_large_enough_to_split(board)
    }

    /// A split point: this thread and at most one idle helper take moves from `remaining` until none is left or one
    /// fails high.
    pub(super) fn split(
        &mut self,
        board: Board<N>,
        remaining: &[Candidate],
        alpha: Margin,
    ) -> Result<ScoredMove, Stopped> {
        let next_index = AtomicUsize::new(0);
        let abort = AbortFlag::new(self.counter.abort);
        let Self { kernel, task, ref counter, ref mut cache, .. } = *self;
        let work = |cache: &mut LocalCache| {
            let mut solver = Solver::new(kernel, cache, task, counter.fork(Some(&abort)));
            let mut best = NO_MOVE_YET;
            while let Some(candidate) = remaining.get(next_index.fetch_add(1, Relaxed)) {
                best = best.max(solver.search_move(board, candidate.square, alpha)?);
                if best.margin > alpha {
                    abort.set();
                    break;
                }
            }
            Ok(best)
        };
        let help = || {
            // A helper needs a cache of its own, which is not worth allocating if the work is already done.
            let is_too_late = next_index.load(Relaxed) >= remaining.len() || abort.is_set();
            if is_too_late { Ok(NO_MOVE_YET) } else { work(&mut LocalCache::new(board)) }
        };
        let results: [Result<ScoredMove, Stopped>; 2] = task.pool.join(|| work(cache), help);
        // A fail high stands even though it aborted the other thread. A fail low needs both threads to have
        // finished.
        match results.into_iter().flatten().max() {
            Some(best) if best.margin > alpha || results.iter().all(Result::is_ok) => Ok(best),
            _ => Err(Stopped),
        }
    }
}
