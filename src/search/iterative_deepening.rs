//! Iterative deepening: search the root's moves one ply deeper each time, until a limit is met.
//!
//! Each iteration orders the moves and fills the table for the next, and there is always an
//! answer at hand. Where the game has a solver, its passes come last.

use std::thread;

use super::alphabeta::Searcher;
use super::move_ordering::HistoryTable;
use super::root_moves::{Finding, Ranking};
use super::symmetry::Twins;
use super::value::{self, INFINITY};
use super::{
    AbortFlag, Confidence, Endgame, NodeCounter, PvLine, SearchControl, SearchTables, Searchable, SolveTask, Stopped,
    ThreadPool, UNIT, Value,
};
use crate::rules::{GamePath, Move};

/// Shallower iterations are over before a thread has started.
const THREADED_DEPTH: u8 = 7;

/// From this depth on, a move's value is expected to stay this near to the last iteration's.
const STEADY_DEPTH: u8 = 4;
const ASPIRATION: Value = 2 * UNIT;

pub struct SearchRequest {
    /// The legal moves to choose from. Of equally good ones, an earlier tends to stay ahead.
    pub moves: Vec<Move>,
    /// How many of the best moves need a true value rather than a bound.
    pub multi_pv: usize,
    pub depth: u8,
    /// The solver may take over only if the end is at most this many plies off.
    pub solver_max_plies: u8,
    pub threads: usize,
    /// Whether to take shortcuts that may change a value. Proven values are right either way.
    pub selective: bool,
}

/// The best lines, best first. It searches until they are final or a limit is met, and shows
/// `report` each iteration's.
pub fn iterative_deepening<G: Searchable>(
    path: &GamePath<G>,
    request: &SearchRequest,
    tables: &SearchTables,
    control: &SearchControl,
    report: &mut dyn FnMut(&[PvLine]),
) -> Vec<PvLine> {
    let twins = Twins::among(path.current(), &request.moves);
    let mut ranking = Ranking::new(&twins.searched(), request.multi_pv, G::MAX_VALUE);
    let mut root =
        Root { path, request, tables, control, history: HistoryTable::new(), crew: ThreadPool::new(request.threads) };
    let mut best: Vec<PvLine> = Vec::new();
    let mut changed = control.elapsed();

    for iteration in iterations(path.current().endgame(), request) {
        let finished = match iteration {
            Iteration::Search(depth) => root.deepen(&mut ranking, depth),
            Iteration::Solve(confidence) => root.solve(&mut ranking, confidence),
        };
        let mut lines = ranking.best();
        if finished.is_err() {
            lines.iter_mut().for_each(|line| root.continue_from_memory(line));
        }
        if best.first().map(PvLine::first_move) != lines.first().map(PvLine::first_move) {
            changed = control.elapsed();
        }
        best = twins.spread(&lines).take(request.multi_pv).collect();
        if finished.is_err() {
            break;
        }
        report(&best);
        if best.iter().all(is_final) || !control.may_go_deeper(control.elapsed().saturating_sub(changed)) {
            break;
        }
    }
    best
}

enum Iteration {
    Search(u8),
    Solve(Confidence),
}

fn iterations(horizon: Option<Endgame>, request: &SearchRequest) -> impl Iterator<Item = Iteration> {
    let horizon = horizon.filter(|horizon| horizon.plies_left <= request.solver_max_plies);
    let deepest = horizon.as_ref().map_or(request.depth, |horizon| horizon.presearch_depth.clamp(1, request.depth));
    let passes = horizon.map(|horizon| if request.selective { horizon.passes } else { &[] });
    let confidences = passes.into_iter().flat_map(|passes| passes.iter().copied().chain([Confidence::EXACT]));
    (1..=deepest).map(Iteration::Search).chain(confidences.map(Iteration::Solve))
}

/// A win is final once the search sees all the way to it, so that the winner gets on with it.
fn is_final(line: &PvLine) -> bool {
    line.is_exact && !(value::is_win(line.value) && value::plies_to_end(line.value) > line.depth.into())
}

struct Root<'a, G> {
    path: &'a GamePath<G>,
    request: &'a SearchRequest,
    tables: &'a SearchTables,
    control: &'a SearchControl,
    history: HistoryTable,
    crew: ThreadPool,
}

impl<G: Searchable> Root<'_, G> {
    /// Lazy SMP: helpers search the same root, every other one a ply deeper. Their results are
    /// dropped; they help by what they leave in the table.
    fn deepen(&mut self, ranking: &mut Ranking, depth: u8) -> Result<(), Stopped> {
        let Self { path, request, tables, control, .. } = *self;
        let search = move |ranking: &mut Ranking, depth: u8, history: &mut HistoryTable, meter: NodeCounter| {
            let mut searcher = Searcher::new(path.clone(), tables, history, meter, request.selective);
            ranking.revise(depth, |mv, last, alpha, beta| aspire(&mut searcher, mv, last, depth, alpha, beta))
        };
        let helpers = if depth >= THREADED_DEPTH { request.threads - 1 } else { 0 };
        let done = &AbortFlag::new(None);
        thread::scope(|scope| {
            for helper in 1..=helpers {
                let (mut ranking, depth) = (ranking.clone(), depth + u8::from(request.selective && helper % 2 == 1));
                let help = move || {
                    search(&mut ranking, depth, &mut HistoryTable::new(), NodeCounter::new(control, Some(done)))
                };
                // If the system has no thread to spare, the search is only slower.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            // The first iteration always finishes, so that every move has a value.
            let meter = if depth == 1 { NodeCounter::unlimited(control) } else { NodeCounter::new(control, None) };
            let finished = search(ranking, depth, &mut self.history, meter);
            done.set();
            finished
        })
    }

    fn solve(&self, ranking: &mut Ranking, confidence: Confidence) -> Result<(), Stopped> {
        let Self { tables, control, ref crew, .. } = *self;
        let position = self.path.current();
        let solve_move = |mv, guess, alpha, beta| {
            let task = SolveTask { alpha, beta, guess, confidence, pool: crew, tables, control };
            let (value, continuation) = position.solve(mv, &task)?;
            Ok(Finding { value, continuation, is_guessed: confidence != Confidence::EXACT })
        };
        ranking.revise(position.endgame().map_or(0, |horizon| horizon.plies_left), solve_move)
    }

    /// A move that got ahead just before a stop has no line yet, but the tables know how it goes on.
    fn continue_from_memory(&mut self, line: &mut PvLine) {
        if let [mv] = line.moves[..] {
            let meter = NodeCounter::unlimited(self.control);
            let searcher = Searcher::new(self.path.clone(), self.tables, &mut self.history, meter, true);
            line.moves = searcher.remembered_line(mv, line.depth);
        }
    }
}

/// Aspiration: a narrow window around the `last` value prunes more. It widens if it was wrong.
fn aspire<G: Searchable>(
    searcher: &mut Searcher<G>,
    mv: Move,
    last: Value,
    depth: u8,
    alpha: Value,
    beta: Value,
) -> Result<Finding, Stopped> {
    let mut reach = if depth >= STEADY_DEPTH { ASPIRATION } else { 2 * INFINITY };
    let mut centre = last;
    loop {
        centre = centre.clamp(alpha, beta);
        let (low, high) = (alpha.max(centre - reach), beta.min(centre + reach));
        let guesses_before = searcher.guesses;
        let (value, continuation) = searcher.root_move(mv, depth, low, high)?;
        if continuation.is_some() || value <= alpha || value >= beta {
            return Ok(Finding { value, continuation, is_guessed: searcher.guesses > guesses_before });
        }
        centre = value;
        reach = (reach * 4).min(2 * INFINITY);
    }
}
