//! Proves a win, draw or loss (WDL) in a game that ends on a repetition, and so has no useful bound on its length.
//!
//! It is a depth-first AND/OR search with iterative deepening. Each search asks "can the mover get at least this
//! result?" under the real repetition rule, and the answer is yes, no, or not known at this depth. No evaluation is
//! used, so every yes and no is a proof.

use super::forcing;
use crate::rules::{GamePath, Move};
use crate::search::{
    MovePicker, NodeCounter, SearchControl, SearchTables, Searchable, SolverEntry, Stopped, TranspositionTable, UNIT,
    Wdl,
};

/// Cycles make the tree grow without end. After this many repetitions, the solver gives up.
const MAX_REPETITIONS: u64 = 1 << 20;

/// It also gives up after this many positions that the tablebase has but does not decide.
const MAX_UNDECIDED_PROBES: u64 = 1 << 20;

/// When the graph has run out of memory, the tree search usually finds the answer either soon or not for a very long
/// time.
const MAX_NODES_AFTER_GRAPH: u64 = 1 << 23;

const MAX_DEPTH: u8 = 250;

/// A result as a number, so that negating it gives the opponent's.
type Score = i8;
const LOSS: Score = -1;
const DRAW: Score = 0;
const WIN: Score = 1;

/// The results of `moves`, best first. Unless `all` are wanted, only the best move is given, with the result of the
/// position. The transposition table must hold nothing from a game with another history.
pub fn solve_wdl<G: Searchable>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    tables: &SearchTables,
    control: &SearchControl,
) -> Result<Vec<(Move, Wdl)>, Stopped> {
    let position = path.current();
    let tablebase = tables.tablebase.bytes(&position);
    if !position.has_exact_tablebase() || position.margin_bounds(tablebase).is_none() {
        return search_tree(path, moves, all, u64::MAX, tables, control);
    }

    let mut results = forcing::solve(path, moves, all, tablebase, tables.tt.bytes(), NodeCounter::new(control, None))?;
    let unsolved: Vec<Move> = results.extract_if(.., |(_, wdl)| *wdl == Wdl::Unknown).map(|(mv, _)| mv).collect();
    if !unsolved.is_empty() {
        let moves = if all { &unsolved } else { moves };
        results.extend(search_tree(path, moves, all, MAX_NODES_AFTER_GRAPH, tables, control)?);
    }
    results.sort_by_key(|&(_, wdl)| std::cmp::Reverse(wdl as u8));
    Ok(results)
}

/// Narrows each move's bounds by asking first for a win and then for a draw, at rising depths.
fn search_tree<G: Searchable>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    max_nodes: u64,
    tables: &SearchTables,
    control: &SearchControl,
) -> Result<Vec<(Move, Wdl)>, Stopped> {
    let mut solver = WdlSolver {
        path: path.clone(),
        root: path.plies(),
        tt: &tables.tt,
        tablebase: tables.tablebase.bytes(&path.current()),
        counter: NodeCounter::new(control, None),
        repetitions: 0,
        undecided_probes: 0,
        nodes_left: max_nodes,
    };
    let mut bounds = vec![Bounds { lower: LOSS, upper: solver.static_bounds().upper }; moves.len()];

    'deepening: for depth in 1..=MAX_DEPTH {
        for (index, &mv) in moves.iter().enumerate() {
            for target in [WIN, DRAW] {
                // If only the best move is wanted, a move need not be asked for what another move already gets.
                let best_lower = bounds.iter().map(|bounds| bounds.lower).max().unwrap_or(LOSS);
                let secured = if all { bounds[index].lower } else { best_lower };
                let is_open = secured < target && target <= bounds[index].upper;
                if !is_open || !all && !solver.is_worth_trying(mv, target) {
                    continue;
                }
                match solver.search_move(mv, target, depth)? {
                    Some(Proof { reaches_target: true, .. }) => bounds[index].lower = target,
                    Some(Proof { reaches_target: false, .. }) => bounds[index].upper = target - 1,
                    None if solver.must_give_up() => break 'deepening,
                    None => {}
                }
            }
        }
    }
    Ok(ranked_results(moves, &bounds, all))
}

/// The worst and the best result that are still possible.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bounds {
    lower: Score,
    upper: Score,
}

impl Bounds {
    fn wdl(self) -> Wdl {
        match (self.lower, self.upper) {
            (WIN, WIN) => Wdl::Win,
            (DRAW, DRAW) => Wdl::Draw,
            (LOSS, LOSS) => Wdl::Loss,
            _ => Wdl::Unknown,
        }
    }
}

fn ranked_results(moves: &[Move], bounds: &[Bounds], all: bool) -> Vec<(Move, Wdl)> {
    let mut ranked: Vec<_> = moves.iter().copied().zip(bounds.iter().copied()).collect();
    ranked.sort_by_key(|&(_, bounds)| std::cmp::Reverse(bounds));
    if !all {
        // The position's result is known only if no other move could still be better.
        let (mv, Bounds { lower, .. }) = ranked[0];
        let upper = bounds.iter().map(|bounds| bounds.upper).max().unwrap_or(WIN);
        ranked = vec![(mv, Bounds { lower, upper })];
    }
    ranked.into_iter().map(|(mv, bounds)| (mv, bounds.wdl())).collect()
}

/// A proof that the mover does or does not get at least the target result.
#[derive(Clone, Copy)]
struct Proof {
    reaches_target: bool,
    /// Graph history interaction: a proof that repeats a position of the search's own path may be false on another
    /// path, so it is not stored.
    depends_on_path: bool,
}

struct WdlSolver<'a, G> {
    path: GamePath<G>,
    /// The index of the root in `path`.
    root: usize,
    tt: &'a TranspositionTable,
    tablebase: &'a [u8],
    counter: NodeCounter<'a>,
    repetitions: u64,
    undecided_probes: u64,
    nodes_left: u64,
}

impl<G: Searchable> WdlSolver<'_, G> {
    /// Whether `mv` gets the mover at least `target`, or `None` if `depth` plies do not tell.
    fn search_move(&mut self, mv: Move, target: Score, depth: u8) -> Result<Option<Proof>, Stopped> {
        let mover = self.path.current().mover();
        self.path.play(mv);
        let changes_sides = self.path.current().mover() != mover;
        let is_reversible = self.path.can_repeat();
        // The mover gets `target` exactly if the opponent does not get more than `-target`.
        let proof = self.search(if changes_sides { 1 - target } else { target }, depth - 1);
        self.path.undo();
        Ok(proof?.map(|proof| Proof {
            reaches_target: proof.reaches_target != changes_sides,
            // Nothing after an irreversible move can repeat a position before it.
            depends_on_path: proof.depends_on_path && is_reversible,
        }))
    }

    /// Whether the mover gets at least `target`, or `None` if `depth` plies do not tell.
    fn search(&mut self, target: Score, depth: u8) -> Result<Option<Proof>, Stopped> {
        self.counter.count_and_check()?;
        self.nodes_left = self.nodes_left.saturating_sub(1);

        if self.path.legal().is_empty() {
            let repeated = self.path.repetition_index();
            self.repetitions += u64::from(repeated.is_some());
            let reaches_target = self.path.displayed().margin().signum() >= i32::from(target);
            return Ok(Some(Proof { reaches_target, depends_on_path: repeated > Some(self.root) }));
        }

        // The score, the tablebase or the transposition table may have the answer.
        let position = self.path.current();
        let Bounds { lower, upper } = self.static_bounds();
        let new_entry = SolverEntry { lower, upper, best_move: Move::PASS, depth: 0, tag: 0 };
        let entry = self.tt.probe_solver(position.exact_key()).unwrap_or(new_entry);
        for (lower, upper) in [(lower, upper), (entry.lower, entry.upper)] {
            if lower >= target || upper < target {
                return Ok(Some(Proof { reaches_target: lower >= target, depends_on_path: false }));
            }
        }

        // An entry's `tag` and `depth` record the target and the depth of the last attempt.
        let has_failed_before = entry.tag == target as u8 && entry.depth >= depth;
        if depth == 0 || has_failed_before || self.must_give_up() {
            return Ok(None);
        }

        let prediction = self.predict(position, target);
        self.undecided_probes += u64::from(prediction.is_none() && position.margin_bounds(self.tablebase).is_some());
        let repetitions_before = self.repetitions;
        let (proof, best_move) = self.search_moves(target, depth, entry.best_move)?;

        // An attempt that met repetitions may succeed on another path, so it is not recorded as failed. With a
        // prediction from the tablebase for a guide, a second attempt is not worth its time.
        let attempt_counts = self.repetitions == repetitions_before || prediction.is_some();
        let mut entry =
            SolverEntry { best_move, depth: if attempt_counts { depth } else { 0 }, tag: target as u8, ..entry };
        match proof {
            None | Some(Proof { depends_on_path: true, .. }) => {}
            Some(Proof { reaches_target: true, .. }) => entry.lower = target,
            Some(Proof { reaches_target: false, .. }) => entry.upper = target - 1,
        }
        self.tt.store_solver(position.exact_key(), entry);
        Ok(proof)
    }

    /// One move that reaches the target proves it, and only all moves together disprove it. Also gives the move to try
    /// first next time.
    fn search_moves(&mut self, target: Score, depth: u8, tt_move: Move) -> Result<(Option<Proof>, Move), Stopped> {
        let position = self.path.current();
        let tablebase = self.tablebase;
        let ordering_score = |mv| {
            let child = position.play(mv);
            let (lower, upper) = child.margin_bounds(tablebase).unwrap_or_default();
            position.move_score(mv, depth) / 8 + child.sign_for(position.mover()) * (lower + upper) * UNIT
        };

        let mut picker = MovePicker::new(position.moves(), Some(tt_move));
        let mut first_unknown = None;
        let mut depends_on_path = false;
        while let Some(mv) = picker.next(ordering_score) {
            let proof = if self.is_worth_trying(mv, target) { self.search_move(mv, target, depth)? } else { None };
            match proof {
                Some(proof) if proof.reaches_target => return Ok((Some(proof), mv)),
                Some(proof) => depends_on_path |= proof.depends_on_path,
                // A disproof is expected here, and one unknown move already rules it out at this depth.
                None if self.predict(position, target) == Some(false) => return Ok((None, mv)),
                None => first_unknown = first_unknown.or(Some(mv)),
            }
        }
        Ok(match first_unknown {
            Some(mv) => (None, mv),
            None => (Some(Proof { reaches_target: false, depends_on_path }), tt_move),
        })
    }

    fn must_give_up(&self) -> bool {
        self.repetitions > MAX_REPETITIONS || self.undecided_probes > MAX_UNDECIDED_PROBES || self.nodes_left == 0
    }

    /// The bounds that hold without a search: the tablebase's if no earlier position can repeat, or else the score's.
    fn static_bounds(&self) -> Bounds {
        let position = self.path.current();
        let by_tablebase = position.margin_bounds(self.tablebase).filter(|_| !self.path.can_repeat());
        let (lower, upper) = by_tablebase.unwrap_or_else(|| position.margin_range());
        Bounds { lower: lower.signum() as Score, upper: upper.signum() as Score }
    }

    /// Whether the mover would get at least `target` if no earlier position could repeat, as far as the tablebase
    /// tells. That is no proof, but it shows where to look for one.
    fn predict(&self, position: G, target: Score) -> Option<bool> {
        let (lower, upper) = position.margin_bounds(self.tablebase)?;
        if lower.signum() >= target.into() {
            Some(true)
        } else if upper.signum() < target.into() {
            Some(false)
        } else {
            None
        }
    }

    /// Where success is predicted, only the moves after which it is still predicted are worth trying.
    fn is_worth_trying(&self, mv: Move, target: Score) -> bool {
        let position = self.path.current();
        if self.predict(position, target) != Some(true) {
            return true;
        }
        let child = position.play(mv);
        if child.mover() == position.mover() {
            self.predict(child, target) == Some(true)
        } else {
            self.predict(child, 1 - target) == Some(false)
        }
    }
}
