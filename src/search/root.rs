//! Iterative deepening: search the root's moves one ply deeper each time, until a limit is met.
//!
//! Each iteration orders the moves and fills the table for the next, and there is always an
//! answer at hand. Where the game has a solver, its passes come last.

use std::thread;

use super::alphabeta::Searcher;
use super::order::History;
use super::value::{self, INFINITY};
use super::{Cancel, Confidence, Control, Horizon, Meter, Searchable, Solving, Stopped, Tables, UNIT, Value};
use crate::game::{Move, Path};

/// Shallower iterations are over before a thread has started.
const THREADED_DEPTH: u8 = 7;

/// How far a move's value is expected to stray from the last iteration's.
const ASPIRATION: Value = UNIT;

pub struct Request {
    /// The legal moves to choose from. Of equally good ones, an earlier tends to stay ahead.
    pub moves: Vec<Move>,
    /// How many of the best moves need a true value rather than a bound.
    pub lines: usize,
    pub depth: u8,
    /// The solver may take over only if the end is at most this many plies off.
    pub solving_reach: u8,
    pub threads: usize,
    /// Whether to take shortcuts that may change a value. Proven values are right either way.
    pub selective: bool,
}

/// What is known about one root move.
#[derive(Clone, Debug)]
pub struct Line {
    /// The move, then the best play after it.
    pub moves: Vec<Move>,
    pub value: Value,
    pub depth: u8,
    pub is_exact: bool,
}

impl Line {
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// The expected final margin, in hundredths.
    pub fn margin(&self) -> Value {
        value::margin(self.value)
    }

    /// The expected final margin, in discs or seeds.
    pub fn score(&self) -> f64 {
        f64::from(self.margin()) / f64::from(UNIT)
    }

    /// How far off the end or the tablebase is, in a game that is played for the win and is decided.
    pub fn plies_to_end(&self) -> Option<u32> {
        value::plies_to_end(self.value)
    }
}

pub struct Findings {
    /// The best lines, best first.
    pub best: Vec<Line>,
    /// Whether they are proven to be the best, so that searching on would change nothing.
    pub is_final: bool,
}

/// Searches until the result is final or a limit is met. `report` sees each iteration's lines.
pub fn think<G: Searchable>(
    path: &Path<G>,
    request: &Request,
    tables: &Tables,
    control: &Control,
    report: &mut dyn FnMut(&[Line]),
) -> Findings {
    let unsearched = |&mv: &Move| Line { moves: vec![mv], value: 0, depth: 0, is_exact: false };
    let mut lines: Vec<Line> = request.moves.iter().map(unsearched).collect();
    let wanted = request.lines.min(lines.len());
    let mut root = Root { path, request, tables, control, history: History::new() };
    let mut is_final = false;

    for iteration in iterations(path.current().horizon(), request) {
        let finished = match iteration {
            Iteration::Search(depth) => root.deepen(&mut lines, depth),
            Iteration::Solve(confidence) => root.solve(&mut lines, confidence),
        };
        if finished.is_err() {
            break;
        }
        report(&lines[..wanted]);
        is_final = are_final(&lines, wanted);
        if is_final || !control.may_go_deeper() {
            break;
        }
    }
    lines.truncate(wanted);
    lines.sort_by_key(|line| -line.value);
    Findings { best: lines, is_final }
}

enum Iteration {
    Search(u8),
    Solve(Confidence),
}

fn iterations(horizon: Option<Horizon>, request: &Request) -> impl Iterator<Item = Iteration> {
    let horizon = horizon.filter(|horizon| horizon.plies <= request.solving_reach);
    let deepest = horizon.as_ref().map_or(request.depth, |horizon| horizon.solving_depth.clamp(1, request.depth));
    let passes = horizon.map(|horizon| if request.selective { horizon.passes } else { &[] });
    let confidences = passes.into_iter().flat_map(|passes| passes.iter().copied().chain([Confidence::EXACT]));
    (1..=deepest).map(Iteration::Search).chain(confidences.map(Iteration::Solve))
}

/// A win is final once the search is deep enough to have seen any quicker one.
fn are_final(lines: &[Line], wanted: usize) -> bool {
    let is_quickest_win =
        |line: &Line| line.value > 0 && line.plies_to_end().is_some_and(|plies| plies <= line.depth.into());
    lines.iter().all(|line| line.is_exact) || lines[..wanted].iter().all(is_quickest_win)
}

struct Root<'a, G> {
    path: &'a Path<G>,
    request: &'a Request,
    tables: &'a Tables,
    control: &'a Control,
    history: History,
}

impl<G: Searchable> Root<'_, G> {
    /// Lazy SMP: helpers search the same root, every other one a ply deeper. Their results are
    /// dropped; they help by what they leave in the table.
    fn deepen(&mut self, lines: &mut [Line], depth: u8) -> Result<(), Stopped> {
        let Self { path, request, tables, control, .. } = *self;
        let search = move |lines: &mut [Line], depth: u8, history: &mut History, meter: Meter| {
            let mut searcher = Searcher::new(path.clone(), tables, history, meter, request.selective);
            rank(lines, request.lines, |line, alpha, beta| aspire(&mut searcher, line, depth, alpha, beta))
        };
        let helpers = if depth >= THREADED_DEPTH { request.threads - 1 } else { 0 };
        let done = &Cancel::within(None);
        thread::scope(|scope| {
            for helper in 1..=helpers {
                let (mut lines, depth) = (lines.to_vec(), depth + u8::from(request.selective && helper % 2 == 1));
                let help = move || search(&mut lines, depth, &mut History::new(), Meter::new(control, Some(done)));
                // If the system has no thread to spare, the search is only slower.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            // The first iteration always finishes, so that every move has a value.
            let meter = if depth == 1 { Meter::tireless(control) } else { Meter::new(control, None) };
            let finished = search(lines, depth, &mut self.history, meter);
            done.raise();
            finished
        })
    }

    fn solve(&self, lines: &mut [Line], confidence: Confidence) -> Result<(), Stopped> {
        let Self { tables, control, request, .. } = *self;
        let position = self.path.current();
        let depth = position.horizon().map_or(0, |horizon| horizon.plies);
        rank(lines, request.lines, |line, alpha, beta| {
            let task =
                Solving { alpha, beta, guess: line.value, confidence, threads: request.threads, tables, control };
            let (value, moves) = position.solve(line.first(), &task)?;
            Ok(Line { moves, value, depth, is_exact: confidence == Confidence::EXACT })
        })
    }
}

/// One iteration: finds the `wanted` best lines and moves them to the front. The others only
/// have to be shown no better than those. If it is stopped, what it has finished still counts.
fn rank(
    lines: &mut [Line],
    wanted: usize,
    mut search: impl FnMut(&Line, Value, Value) -> Result<Line, Stopped>,
) -> Result<(), Stopped> {
    for index in 0..lines.len() {
        let to_beat = if index < wanted { -INFINITY } else { lines[wanted - 1].value };
        if index >= wanted {
            let tested = search(&lines[index], to_beat, to_beat + 1)?;
            if tested.value <= to_beat {
                lines[index] = tested;
                continue;
            }
        }
        lines[index] = search(&lines[index], to_beat, INFINITY)?;
        if lines[index].value > to_beat {
            let place = lines[..index.min(wanted)].partition_point(|line| line.value >= lines[index].value);
            lines[place..=index].rotate_right(1);
        }
    }
    Ok(())
}

/// Aspiration: a narrow window around the last value prunes more. It widens if it was wrong.
fn aspire<G: Searchable>(
    searcher: &mut Searcher<G>,
    last: &Line,
    depth: u8,
    alpha: Value,
    beta: Value,
) -> Result<Line, Stopped> {
    let mut reach = if depth > 3 { ASPIRATION } else { 2 * INFINITY };
    let mut centre = last.value;
    loop {
        centre = centre.clamp(alpha, beta);
        let (low, high) = (alpha.max(centre - reach), beta.min(centre + reach));
        let guesses_before = searcher.guesses;
        let (value, rest) = searcher.root_move(last.first(), depth, low, high)?;
        let is_inside = low < value && value < high;
        if is_inside || value <= alpha || value >= beta {
            let moves = [last.first()].into_iter().chain(rest.into_iter().filter(|_| is_inside)).collect();
            let is_exact = value::is_decided(value) || searcher.guesses == guesses_before;
            return Ok(Line { moves, value, depth, is_exact });
        }
        centre = value;
        reach = (reach * 4).min(2 * INFINITY);
    }
}
