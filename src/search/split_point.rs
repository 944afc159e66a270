//! The solvers' parallel search, by Young Brothers Wait (YBW).
//!
//! A node searches its first move, the eldest brother, alone. If that move does not fail high, the others probably
//! will not either, and all of them have to be searched. So little work is wasted by sharing them with other threads.
//! If one does fail high, it aborts the searches of the others.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::{AbortFlag, Stopped, ThreadPool};
use crate::rules::{Margin, Move};

/// A move, and the bound on the margin that its search returned. Comparison is by margin, and then by move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove {
    pub margin: Margin,
    pub mv: Move,
}

impl ScoredMove {
    /// It compares below every move that has been searched.
    pub const NONE: Self = Self { margin: Margin::MIN, mv: Move::PASS };
}

/// The remaining moves of a null-window search, which any number of threads take in order.
pub struct SplitPoint<'a, M> {
    moves: &'a [M],
    beta: Margin,
    next_index: AtomicUsize,
    /// The number of moves whose search was not stopped, and the best of them.
    finished: Mutex<(usize, ScoredMove)>,
    /// Every search of one of the moves must heed this flag.
    pub abort: AbortFlag<'a>,
}

impl<'a, M: Sync> SplitPoint<'a, M> {
    /// A move fails high if its margin is at least `beta`.
    pub fn new(moves: &'a [M], beta: Margin, parent: Option<&'a AbortFlag<'a>>) -> Self {
        let finished = Mutex::new((0, ScoredMove::NONE));
        Self { moves, beta, next_index: AtomicUsize::new(0), finished, abort: AbortFlag::new(parent) }
    }

    /// Runs `own` on this thread, and `help` on each idle thread that joins in. Both must call
    /// [`Self::search_moves`]. Gives a move that fails high, or else the move with the highest upper bound.
    pub fn run(
        &self,
        pool: &ThreadPool,
        own: impl FnOnce() + Send,
        help: impl Fn() + Sync,
    ) -> Result<ScoredMove, Stopped> {
        pool.join(own, || self.join_in(pool, &help));
        let (count, best) = *self.finished.lock().unwrap_or_else(PoisonError::into_inner);
        // A fail high stands even though it aborted the other threads. A fail low needs every move.
        if best.margin >= self.beta || count == self.moves.len() { Ok(best) } else { Err(Stopped) }
    }

    /// Each helper leaves room for another, for as long as there are moves.
    fn join_in(&self, pool: &ThreadPool, help: &(impl Fn() + Sync)) {
        if self.next_index.load(Relaxed) < self.moves.len() && !self.abort.is_set() {
            pool.join(help, || self.join_in(pool, help));
        }
    }

    /// Takes moves and searches them, until none is left or one fails high.
    pub fn search_moves(&self, mut search: impl FnMut(&M) -> Result<ScoredMove, Stopped>) {
        while !self.abort.is_set()
            && let Some(mv) = self.moves.get(self.next_index.fetch_add(1, Relaxed))
            && let Ok(scored) = search(mv)
        {
            let mut finished = self.finished.lock().unwrap_or_else(PoisonError::into_inner);
            *finished = (finished.0 + 1, finished.1.max(scored));
            if scored.margin >= self.beta {
                self.abort.set();
            }
        }
    }
}
