//! Solving on several threads: Young Brothers Wait.
//!
//! Once a node's first move has failed, the others will most likely all have to be searched, so
//! little is wasted by sharing them with a helper. A move that clears the bar calls off the rest.

use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::Solver;
use super::deep::{Best, NO_MOVE_YET};
use super::effort::Candidate;
use super::middle::Cache;
use crate::game::Margin;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::search::{Cancel, Stopped};
use crate::support::platform::HAS_THREADS;

/// Counts the threads that could be working and are not.
pub struct Crew {
    idle: AtomicIsize,
}

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { idle: AtomicIsize::new(if HAS_THREADS { threads as isize - 1 } else { 0 }) }
    }

    /// Takes an idle thread, if there is one and the work is worth sharing.
    #[inline(always)]
    pub fn hires_for(&self, empties: u32, moves_left: usize) -> bool {
        empties >= PARAMETERS.split_empties
            && moves_left >= 2
            && self.idle.fetch_update(Relaxed, Relaxed, |idle| (idle > 0).then_some(idle - 1)).is_ok()
    }
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// Searches the remaining moves together with the thread that was just hired.
    pub(super) fn split(&mut self, board: Board<N>, untried: &[Candidate], bar: Margin) -> Result<Best, Stopped> {
        let (next, cancel) = (AtomicUsize::new(0), Cancel::within(self.meter.cancel));
        let Self { kernel, task, crew, ref meter, ref mut cache, .. } = *self;
        let work = |cache: &mut Cache| {
            let mut solver = Solver::new(kernel, cache, task, crew, meter.fork(Some(&cancel)));
            let mut best = NO_MOVE_YET;
            while let Some(candidate) = untried.get(next.fetch_add(1, Relaxed)) {
                best = best.max(solver.try_move(board, candidate.square, bar)?);
                if best.margin > bar {
                    cancel.raise();
                    break;
                }
            }
            Ok(best)
        };
        // Whichever of the two is done first is idle; the other carries on from this node.
        let working = AtomicUsize::new(2);
        let share = |cache: &mut Cache| {
            let best: Result<Best, Stopped> = work(cache);
            if working.fetch_sub(1, Relaxed) == 2 {
                crew.idle.fetch_add(1, Relaxed);
            }
            best
        };
        let results = thread::scope(|scope| {
            let help = || share(&mut Cache::new(board));
            let helper = thread::Builder::new().spawn_scoped(scope, help);
            let own = share(cache);
            [own, helper.map_or(own, |helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))]
        });
        match results.into_iter().flatten().max() {
            Some(best) if best.margin > bar || results.iter().all(Result::is_ok) => Ok(best),
            _ => Err(Stopped),
        }
    }
}
