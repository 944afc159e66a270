//! The exact solver.
//!
//! Off the best line (`principal`) it only ever asks whether a position's final margin is above a
//! *bar*. Margins are even and bars odd, so there are no ties, and the opponent's bar is the negated
//! one. Answers are fail-soft: a margin above the bar is a lower bound, and one below it an upper bound.
//!
//! What pays depends on the empty squares left, so there are tiers: `deep`, `middle`, `last`.

mod deep;
mod effort;
mod final_disc;
mod last_empties;
mod middle;
mod ordering;
mod parallel;
mod pv_nodes;
#[cfg(test)]
mod tests;

use super::Othello;
use super::board::Board;
use super::kernel::Kernel;
use super::parameters::PARAMETERS;
use super::stability::stable_opponents;
use crate::rules::{GamePath, Margin, Side};
use crate::search::{
    HistoryTable, NodeCounter, Searcher, SolveTask, Stopped, TranspositionTable, UNIT, Value, ValueAndPv,
};
use crate::support::simd::with_simd;
use middle::Cache;

/// From this many empty squares up, the `deep` tier takes over from the `middle` one.
const DEEP_EMPTIES: u32 = 12;

/// One thread's solver.
struct Solver<'a, K, const N: usize> {
    kernel: K,
    task: &'a SolveTask<'a>,
    meter: NodeCounter<'a>,
    cache: &'a mut Cache,
    /// For the shallow searches of its selective passes.
    history: HistoryTable,
}

/// The value of the move that has led to `after`.
pub fn solve_move<const N: usize>(after: Board<N>, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let solve = || with_simd!(|kernel| solve_with(kernel, after, task));
    if parallel::is_large(after) { task.pool.install(solve) } else { solve() }
}

fn solve_with<const N: usize>(kernel: impl Kernel, after: Board<N>, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let mut cache = Cache::new(after);
    let mut solver = Solver::new(kernel, &mut cache, task, NodeCounter::new(task.control, None));
    let even_floor = |value: Value| 2 * value.div_euclid(2 * UNIT);
    let (lowest_bar, highest_bar) = (even_floor(task.alpha) + 1, even_floor(task.beta - 1) + 1);
    if lowest_bar == highest_bar {
        return Ok((-solver.test(after, -lowest_bar)? * UNIT, None));
    }

    // Aspiration: the window holds the likeliest margin alone, and grows to take in each answer.
    let guess = even_floor(task.guess + UNIT).clamp(lowest_bar + 1, highest_bar - 1);
    let (mut low, mut high) = (guess - 1, guess + 1);
    loop {
        let mut line = Vec::new();
        let margin = -solver.principal(after, -high, -low, &mut line)?;
        let is_inside = low < margin && margin < high;
        if is_inside || margin < lowest_bar || margin > highest_bar {
            line.reverse();
            return Ok((margin * UNIT, is_inside.then_some(line)));
        }
        (low, high) = (low.min(margin - 1), high.max(margin + 1));
    }
}

/// To a search or an evaluation, the mover's colour makes no difference.
fn position<const N: usize>(board: Board<N>) -> Othello<N> {
    Othello { board, mover: Side::First }
}

impl<'a, K: Kernel, const N: usize> Solver<'a, K, N> {
    fn new(kernel: K, cache: &'a mut Cache, task: &'a SolveTask<'a>, meter: NodeCounter<'a>) -> Self {
        Self { kernel, task, meter, cache, history: HistoryTable::new() }
    }

    #[inline(always)]
    fn table(&self) -> &'a TranspositionTable {
        &self.task.tables.tt
    }

    /// An ordinary search from `board`.
    fn scout(&mut self, board: Board<N>) -> Searcher<'_, Othello<N>> {
        let path = GamePath::new(position(board));
        Searcher::new(path, self.task.tables, &mut self.history, self.meter.fork(self.meter.abort), true)
    }

    /// A bound on the mover's final margin, on the same side of `bar` as the margin itself.
    #[inline(always)]
    fn test(&mut self, board: Board<N>, bar: Margin) -> Result<Margin, Stopped> {
        if board.empties().count_ones() >= DEEP_EMPTIES {
            self.deep(board, bar)
        } else {
            Ok(self.middle(board, board.moves(self.kernel), bar))
        }
    }

    /// For a board on which the mover has no move.
    #[inline(always)]
    fn is_over(&self, board: Board<N>) -> bool {
        board.pass().moves(self.kernel) == 0
    }

    /// Stability cutoff: the opponent's stable discs may already keep the mover below the bar.
    #[inline(always)]
    fn ceiling_below(&self, board: Board<N>, bar: Margin) -> Option<Margin> {
        let ceiling = |discs: u64| Board::<N>::AREA - 2 * discs.count_ones() as i32;
        // Finding them is costly, so it is done only when a good share of all would suffice.
        let empties = board.empties().count_ones() as i32;
        let is_promising = bar > ceiling(board.other) + empties + PARAMETERS.stability_slack
            && bar > 2 * empties - PARAMETERS.stability_reach;
        if !is_promising {
            return None;
        }
        let ceiling = ceiling(stable_opponents(self.kernel, board));
        (ceiling < bar).then_some(ceiling)
    }
}
