//! Othello's endgame solver, for boards up to 8×8. It searches to the end of the game and returns the final margin.
//!
//! The search is a fail-soft principal variation search (PVS). `pv_nodes` follows the best line with an open
//! window. Every other node is a null-window search, which only asks whether the margin is above `alpha`.
//!
//! Final margins are always even, so the solver keeps `alpha` and `beta` odd, and no margin can equal either. A
//! null window is then the single number `alpha`, and the opponent's window is `-alpha`. A result above `alpha` is
//! a lower bound on the true margin (a fail high). A result below `alpha` is an upper bound (a fail low).
//!
//! Work that pays for itself above a large subtree is wasted near the leaves. So the null-window search has three
//! tiers, chosen by the number of empty squares:
//!
//! | empty squares | search | move ordering |
//! |---|---|---|
//! | 12 or more | `deep`: the transposition table, ProbCut and threads (`parallel`) | `deep_ordering` |
//! | 6 to 11 | `middle`: a small cache for each thread | `fastest_first` |
//! | 5 or fewer | `last_empties`: unrolled code, which ends in `last_flip` | parity |

mod deep;
mod deep_ordering;
mod fastest_first;
mod last_empties;
mod last_flip;
mod middle;
mod parallel;
mod pv_nodes;
#[cfg(test)]
mod tests;

use super::Othello;
use super::board::Board;
use super::kernel::Kernel;
use super::parameters::PARAMETERS;
use super::stability::opponent_stable_discs;
use crate::rules::{GamePath, Margin, Side};
use crate::search::{
    EvalCache, HistoryTable, NodeCounter, Searcher, SolveTask, Stopped, TranspositionTable, UNIT, Value, ValueAndPv,
};
use crate::support::simd::with_simd;
use middle::LocalCache;

/// The deep tier searches the nodes that have at least this many empty squares.
const DEEP_MIN_EMPTIES: u32 = 12;

/// The state of one thread's search. `K` is the SIMD kernel, and `N` is the side of the board.
///
/// A recursive method wraps its body in `kernel.run`, which compiles the body for the kernel's instruction set.
struct Solver<'a, K, const N: usize> {
    kernel: K,
    task: &'a SolveTask<'a>,
    counter: NodeCounter<'a>,
    cache: &'a mut LocalCache,
    eval_cache: &'a EvalCache,
    /// The history heuristic for ProbCut's shallow searches.
    history: HistoryTable,
}

/// Solves the board `after` a move. The window and the result are from the side of the player who made the move.
pub fn solve_move<const N: usize>(after: Board<N>, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let solve = || with_simd!(|kernel| solve_with(kernel, after, task));
    if parallel::is_large_enough_to_split(after) { task.pool.install(solve) } else { solve() }
}

fn solve_with<const N: usize>(kernel: impl Kernel, after: Board<N>, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let mut cache = LocalCache::new(after);
    let mut solver = Solver::new(kernel, &mut cache, task, NodeCounter::new(task.control, None));

    // The task's window is in hundredths of a disc. Round it to the odd numbers that separate the same margins.
    let round_down_to_even = |value: Value| 2 * value.div_euclid(2 * UNIT);
    let min_alpha = round_down_to_even(task.alpha) + 1;
    let max_beta = round_down_to_even(task.beta - 1) + 1;
    if min_alpha == max_beta {
        return Ok((-solver.search_null_window(after, -min_alpha)? * UNIT, None));
    }

    // Aspiration windows: a narrow window prunes more, so the first one holds only the likeliest margin. After
    // a fail high or a fail low, the window widens just enough to hold the bound that came back.
    let guess = round_down_to_even(task.guess + UNIT).clamp(min_alpha + 1, max_beta - 1);
    let (mut alpha, mut beta) = (guess - 1, guess + 1);
    loop {
        let mut pv = Vec::new();
        let margin = -solver.search_pv(after, -beta, -alpha, &mut pv)?;
        let is_exact = alpha < margin && margin < beta;
        if is_exact || margin < min_alpha || margin > max_beta {
            pv.reverse();
            return Ok((margin * UNIT, is_exact.then_some(pv)));
        }
        alpha = alpha.min(margin - 1);
        beta = beta.max(margin + 1);
    }
}

/// Wraps a board as a position. The mover's colour is arbitrary: the search and the evaluation ignore it.
fn position<const N: usize>(board: Board<N>) -> Othello<N> {
    Othello { board, mover: Side::First }
}

impl<'a, K: Kernel, const N: usize> Solver<'a, K, N> {
    fn new(kernel: K, cache: &'a mut LocalCache, task: &'a SolveTask<'a>, counter: NodeCounter<'a>) -> Self {
        Self { kernel, task, counter, cache, eval_cache: task.tables.eval_cache(), history: HistoryTable::new() }
    }

    #[inline(always)]
    fn tt(&self) -> &'a TranspositionTable {
        &self.task.tables.tt
    }

    /// Sets up the ordinary depth-limited search at `board`, for ProbCut.
    fn midgame_searcher(&mut self, board: Board<N>) -> Searcher<'_, Othello<N>> {
        let path = GamePath::new(position(board));
        Searcher::new(path, self.task.tables, &mut self.history, self.counter.fork(self.counter.abort), true)
    }

    /// A null-window search, in the tier that suits the board. It returns a lower bound above `alpha` or an upper
    /// bound below it.
    #[inline(always)]
    fn search_null_window(&mut self, board: Board<N>, alpha: Margin) -> Result<Margin, Stopped> {
        if board.empties().count_ones() >= DEEP_MIN_EMPTIES {
            self.search_deep(board, alpha)
        } else {
            Ok(self.search_middle(board, board.moves(self.kernel), alpha))
        }
    }

    /// Whether the game has ended, given that the mover has no legal move.
    #[inline(always)]
    fn is_game_over(&self, board: Board<N>) -> bool {
        board.pass().moves(self.kernel) == 0
    }

    /// Stability cutoff: the opponent keeps every stable disc to the end, which gives an upper bound on the mover's
    /// margin. If that bound is below `alpha`, the node fails low without a search.
    #[inline(always)]
    fn stability_cutoff(&self, board: Board<N>, alpha: Margin) -> Option<Margin> {
        let margin_without = |lost: u64| Board::<N>::AREA - 2 * lost.count_ones() as i32;
        // Finding stable discs is slow. So it is tried only if `alpha` is high, and a cutoff would need only a part
        // of the opponent's discs to be stable.
        let empties = board.empties().count_ones() as i32;
        let is_cutoff_likely = alpha > margin_without(board.other) + empties + PARAMETERS.stability_slack
            && alpha > 2 * empties - PARAMETERS.stability_reach;
        if !is_cutoff_likely {
            return None;
        }
        let upper_bound = margin_without(opponent_stable_discs(self.kernel, board));
        (upper_bound < alpha).then_some(upper_bound)
    }
}
