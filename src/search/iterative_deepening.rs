//! Iterative deepening: search the root's moves one ply deeper each time, until a limit is reached.
//!
//! The shallow iterations cost little, and they pay for themselves by ordering the moves and filling the transposition
//! table for the deeper ones. They also mean that there is always a move to play. Near the end of a game that has a
//! solver, the last iterations are the solver's passes.

use std::sync::OnceLock;

use super::alphabeta::Searcher;
use super::busy_moves::BusyMoves;
use super::move_ordering::HistoryTable;
use super::root_moves::{MoveResult, RootMoves};
use super::smoothing::IterationValues;
use super::symmetry::SymmetricMoves;
use super::value::{self, INFINITY};
use super::{
    AbortFlag, Confidence, Endgame, NodeCounter, PvLine, SearchControl, SearchTables, Searchable, SolveTask, Stopped,
    ThreadPool, UNIT, Value,
};
use crate::rules::{GamePath, Move};

/// Shallower iterations are over before a helper thread has started.
const MIN_SMP_DEPTH: u8 = 7;

/// Below this depth, values change too much between iterations for an aspiration window to pay.
const MIN_ASPIRATION_DEPTH: u8 = 4;
const ASPIRATION_DELTA: Value = 2 * UNIT;

pub struct SearchRequest {
    /// The legal moves to choose from. Among equally good moves, an earlier one tends to stay ahead.
    pub moves: Vec<Move>,
    /// MultiPV: how many of the best moves need a value and a line, and not only a bound.
    pub multi_pv: usize,
    pub depth: u8,
    /// The solver may take over only if the end of the game is at most this many plies away.
    pub solver_max_plies: u8,
    pub threads: usize,
    /// Whether to use the pruning and reductions that may change a value. Proven values are right either way.
    pub selective: bool,
}

/// Is called with the best lines after each finished iteration.
pub type OnIteration<'a> = &'a mut dyn FnMut(&[PvLine]);

/// Gives the best lines, best first. It searches until they are final or a limit is reached.
pub fn iterative_deepening<G: Searchable>(
    path: &GamePath<G>,
    request: &SearchRequest,
    tables: &SearchTables,
    control: &SearchControl,
    on_iteration: OnIteration,
) -> Vec<PvLine> {
    let symmetric_moves = SymmetricMoves::new(path.current(), &request.moves);
    let mut root_moves = RootMoves::new(&symmetric_moves.representatives(), request.multi_pv, G::MAX_VALUE);
    let mut root = RootSearch::new(path, request, tables, control);
    let mut earlier_values = IterationValues::default();
    let mut best_lines: Vec<PvLine> = Vec::new();
    let mut best_move_changed_at = control.elapsed();

    for iteration in iterations(path.current().endgame(), request) {
        let result = match iteration {
            Iteration::Search(depth) => root.search(&mut root_moves, depth),
            Iteration::Solve(confidence) => root.solve(&mut root_moves, confidence),
        };
        let was_stopped = result.is_err();

        // What a stopped iteration has finished still counts.
        let mut lines = root_moves.best_lines();
        if was_stopped {
            lines.iter_mut().for_each(|line| root.complete_pv(line));
        }
        if request.selective {
            earlier_values.smooth(&mut lines);
        }
        if best_lines.first().map(PvLine::first_move) != lines.first().map(PvLine::first_move) {
            best_move_changed_at = control.elapsed();
        }
        best_lines = symmetric_moves.expand(&lines).take(request.multi_pv).collect();
        if was_stopped {
            break;
        }

        on_iteration(&best_lines);
        let stable_for = control.elapsed().saturating_sub(best_move_changed_at);
        if best_lines.iter().all(is_final) || !control.may_start_iteration(stable_for) {
            break;
        }
    }
    best_lines
}

enum Iteration {
    Search(u8),
    Solve(Confidence),
}

/// Searches of rising depth. If the end is in reach, they stop early, and the solver's passes follow.
fn iterations(endgame: Option<Endgame>, request: &SearchRequest) -> Vec<Iteration> {
    let Some(endgame) = endgame.filter(|endgame| endgame.plies_left <= request.solver_max_plies) else {
        return (1..=request.depth).map(Iteration::Search).collect();
    };
    let searches = (1..=endgame.presearch_depth.clamp(1, request.depth)).map(Iteration::Search);
    let selective_passes = if request.selective { endgame.passes } else { &[] };
    let passes = selective_passes.iter().copied().chain([Confidence::EXACT]).map(Iteration::Solve);
    searches.chain(passes).collect()
}

/// Whether a deeper search could not improve a line. A proven win is final only once the search sees all the way to it,
/// so that the winner takes the shortest way.
fn is_final(line: &PvLine) -> bool {
    let wins_beyond_horizon = value::is_win(line.value) && value::plies_to_end(line.value) > line.depth.into();
    line.is_exact && !wins_beyond_horizon
}

/// What stays the same from one iteration to the next.
struct RootSearch<'a, G> {
    path: &'a GamePath<G>,
    request: &'a SearchRequest,
    tables: &'a SearchTables,
    control: &'a SearchControl,
    pool: ThreadPool,
    /// One for each thread, beginning with the calling thread's.
    histories: Vec<HistoryTable>,
    busy_moves: Option<BusyMoves>,
}

impl<'a, G: Searchable> RootSearch<'a, G> {
    fn new(
        path: &'a GamePath<G>,
        request: &'a SearchRequest,
        tables: &'a SearchTables,
        control: &'a SearchControl,
    ) -> Self {
        let pool = ThreadPool::new(request.threads);
        let histories = vec![HistoryTable::new(); request.threads];
        let busy_moves = pool.has_helpers().then(BusyMoves::new);
        Self { path, request, tables, control, pool, histories, busy_moves }
    }

    /// One iteration. Every thread searches all the root's moves, and [`BusyMoves`] spreads them over the tree. The
    /// first thread to finish has the result, and stops the others.
    fn search(&mut self, root_moves: &mut RootMoves, depth: u8) -> Result<(), Stopped> {
        let Self { path, request, tables, control, ref pool, ref busy_moves, ref mut histories } = *self;
        let threads = if depth >= MIN_SMP_DEPTH { request.threads } else { 1 };
        let (winner, is_finished) = (OnceLock::new(), AbortFlag::new(None));
        let mut states: Vec<_> = (0..threads).zip(histories).map(|state| (state, root_moves.clone())).collect();

        pool.for_each(&mut states, |((index, history), root_moves)| {
            // The first iteration ignores all limits, so that every move has a value.
            let counter = match depth {
                1 => NodeCounter::unlimited(control),
                _ => NodeCounter::new(control, Some(&is_finished)),
            };
            let mut searcher = Searcher::new(path.clone(), tables, history, counter, request.selective);
            searcher.busy_moves = busy_moves.as_ref();
            let result = root_moves.search_all(depth, |mv, previous_value, alpha, beta| {
                aspiration_search(&mut searcher, mv, previous_value, depth, alpha, beta)
            });
            if result.is_ok() {
                winner.get_or_init(|| *index);
                is_finished.set();
            }
        });
        (_, *root_moves) = states.swap_remove(winner.get().copied().unwrap_or(0));
        winner.get().map(drop).ok_or(Stopped)
    }

    /// One pass of the game's endgame solver.
    fn solve(&self, root_moves: &mut RootMoves, confidence: Confidence) -> Result<(), Stopped> {
        let Self { tables, control, ref pool, .. } = *self;
        let position = self.path.current();
        let depth = position.endgame().map_or(0, |endgame| endgame.plies_left);
        root_moves.search_all(depth, |mv, guess, alpha, beta| {
            let task = SolveTask { alpha, beta, guess, confidence, pool, tables, control };
            let (value, pv) = position.solve(mv, &task)?;
            Ok(MoveResult { value, pv, is_estimate: confidence != Confidence::EXACT })
        })
    }

    /// A move that took the lead just before a stop has no line yet, so one is read from the transposition table.
    fn complete_pv(&mut self, line: &mut PvLine) {
        if let [mv] = line.moves[..] {
            let counter = NodeCounter::unlimited(self.control);
            let searcher = Searcher::new(self.path.clone(), self.tables, &mut self.histories[0], counter, true);
            line.moves = searcher.pv_from_tt(mv, line.depth);
        }
    }
}

/// Aspiration windows. A move's value is usually near its value in the previous iteration, and a narrow window around
/// that gives more cutoffs. If the value falls outside, the move is searched again with a wider window.
fn aspiration_search<G: Searchable>(
    searcher: &mut Searcher<G>,
    mv: Move,
    previous_value: Value,
    depth: u8,
    alpha: Value,
    beta: Value,
) -> Result<MoveResult, Stopped> {
    let mut delta = if depth >= MIN_ASPIRATION_DEPTH { ASPIRATION_DELTA } else { 2 * INFINITY };
    let mut centre = previous_value.clamp(alpha, beta);
    loop {
        let estimates_before = searcher.estimates;
        let (value, pv) = searcher.search_root_move(mv, depth, alpha.max(centre - delta), beta.min(centre + delta))?;
        let is_outside_full_window = value <= alpha || value >= beta;
        if pv.is_some() || is_outside_full_window {
            return Ok(MoveResult { value, pv, is_estimate: searcher.estimates > estimates_before });
        }
        centre = value;
        delta = (delta * 4).min(2 * INFINITY);
    }
}
