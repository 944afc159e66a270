//! Sharing a node's moves with other threads, at a [`SplitPoint`].

use std::cell::RefCell;

use super::Solver;
use super::deep_ordering::Candidate;
use super::middle::LocalCache;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::rules::Margin;
use crate::search::{ScoredMove, SplitPoint, Stopped};

thread_local! {
    /// A helper's caches, kept from one split point to the next. A thread ends with its search, so they are all for
    /// one size of board. There may be several, since a thread that waits at one split point helps at others.
    static SPARE_CACHES: RefCell<Vec<LocalCache>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
pub(super) fn is_large_enough_to_split<const N: usize>(board: Board<N>) -> bool {
    board.empties().count_ones() >= PARAMETERS.split_min_empties
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn should_split(&self, board: Board<N>, remaining: &[Candidate]) -> bool {
        self.task.pool.has_helpers() && remaining.len() >= 2 && is_large_enough_to_split(board)
    }

    pub(super) fn split(
        &mut self,
        board: Board<N>,
        remaining: &[Candidate],
        alpha: Margin,
    ) -> Result<ScoredMove, Stopped> {
        let Self { kernel, task, ref counter, ref mut cache, .. } = *self;
        let split_point = SplitPoint::new(remaining, alpha + 1, counter.abort);
        let work = |cache: &mut LocalCache| {
            let mut solver = Solver::new(kernel, cache, task, counter.fork(Some(&split_point.abort)));
            split_point.search_moves(|candidate| solver.search_move(board, candidate.square, alpha));
        };
        let help = || {
            let mut cache = SPARE_CACHES.with_borrow_mut(Vec::pop).unwrap_or_else(LocalCache::full_size);
            work(&mut cache);
            SPARE_CACHES.with_borrow_mut(|spare| spare.push(cache));
        };
        split_point.run(task.pool, || work(cache), help)
    }
}
