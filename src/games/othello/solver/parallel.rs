//! Solving on several threads: Young Brothers Wait.
//!
//! Once a node's first move has failed, the others will most likely all have to be searched, so
//! little is wasted by sharing them with a helper. A move that clears the bar calls off the rest.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Solver;
use super::deep::{Best, NO_MOVE_YET};
use super::effort::Candidate;
use super::middle::Cache;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::rules::Margin;
use crate::search::{AbortFlag, Stopped};

#[inline(always)]
pub(super) fn is_large<const N: usize>(board: Board<N>) -> bool {
    board.empties().count_ones() >= PARAMETERS.split_empties
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn is_worth_splitting(&self, board: Board<N>, untried: &[Candidate]) -> bool {
        self.task.pool.has_helpers() && untried.len() >= 2 && is_large(board)
    }

    /// Searches the remaining moves, with any thread that falls idle meanwhile.
    pub(super) fn split(&mut self, board: Board<N>, untried: &[Candidate], bar: Margin) -> Result<Best, Stopped> {
        let (next, cancel) = (AtomicUsize::new(0), AbortFlag::new(self.meter.abort));
        let Self { kernel, task, ref meter, ref mut cache, .. } = *self;
        let work = |cache: &mut Cache| {
            let mut solver = Solver::new(kernel, cache, task, meter.fork(Some(&cancel)));
            let mut best = NO_MOVE_YET;
            while let Some(candidate) = untried.get(next.fetch_add(1, Relaxed)) {
                best = best.max(solver.try_move(board, candidate.square, bar)?);
                if best.margin > bar {
                    cancel.set();
                    break;
                }
            }
            Ok(best)
        };
        let help = || {
            let is_too_late = next.load(Relaxed) >= untried.len() || cancel.is_set();
            if is_too_late { Ok(NO_MOVE_YET) } else { work(&mut Cache::new(board)) }
        };
        let results: [Result<Best, Stopped>; 2] = task.pool.join(|| work(cache), help);
        match results.into_iter().flatten().max() {
            Some(best) if best.margin > bar || results.iter().all(Result::is_ok) => Ok(best),
            _ => Err(Stopped),
        }
    }
}
