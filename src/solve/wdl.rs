//! Proves a win, draw or loss (WDL) in a game that ends on a repetition, and so has no useful bound on its length.
//!
//! It is a depth-first AND/OR search with iterative deepening. Each search asks "can the mover get at least this
//! result?" under the real repetition rule, and the answer is yes, no, or not known at this depth. No evaluation is
//! used, so every yes and no is a proof.
//!
//! For a position in the tablebase, the `verdicts` and the solvers on graphs go first, and it gets only what they leave.

use super::claim::Claim;
use super::forcing;
use super::verdicts::{Verdict, solve_cycles};
use crate::rules::{GamePath, Move};
use crate::search::tablebase::TablebaseView;
use crate::search::{
    MovePicker, NodeCounter, SearchControl, SearchTables, Searchable, SolverEntry, Stopped, TranspositionTable, UNIT,
    Wdl, WdlRange,
};

/// Cycles make the tree grow without end. After this many repetitions, the solver gives up.
const MAX_REPETITIONS: u64 = 1 << 20;

/// It also gives up after this many positions that the tablebase has but does not decide.
const MAX_UNDECIDED_PROBES: u64 = 1 << 20;

/// The same if the root is in the tablebase. Where the solver of cycles has failed, a longer search hardly ever helps.
const MAX_UNDECIDED_PROBES_WITHIN: u64 = 1 << 17;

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
) -> Result<Vec<(Move, WdlRange)>, Stopped> {
    let position = path.current();
    let tablebase = tables.tablebase.view(&position);
    let is_in_tablebase = position.margin_bounds(&tablebase).is_some();
    let has_graph = is_in_tablebase && position.has_exact_tablebase();
    let mut verdicts: Vec<Verdict> = moves.iter().map(|&mv| Verdict::of(path, mv, &tablebase)).collect();
    for result in [DRAW, WIN].into_iter().filter(|_| is_in_tablebase && !has_graph) {
        solve_cycles(path, &mut verdicts, result, all, &tablebase, control);
    }
    if control.must_stop() {
        return Err(Stopped);
    }
    let mut results: Vec<_> = verdicts.iter().map(|verdict| (verdict.mv, verdict.range)).collect();
    let mut max_nodes = u64::MAX;

    let is_open = |range: WdlRange| range.wdl() == Wdl::Unknown;
    if has_graph && ranked(results.clone(), all).iter().any(|&(_, range)| is_open(range)) {
        let found = forcing::solve(path, moves, all, &tablebase, tables.tt.bytes(), NodeCounter::new(control, None))?;
        if !found.iter().any(|&(_, range)| is_open(range)) {
            return Ok(ranked(found, all));
        }
        for (result, found) in results.iter_mut().zip(found).filter(|(_, found)| !is_open(found.1)) {
            *result = found;
        }
        max_nodes = MAX_NODES_AFTER_GRAPH;
    }

    let mut solver = WdlSolver {
        path: path.clone(),
        root: path.plies(),
        tt: &tables.tt,
        tablebase,
        counter: NodeCounter::new(control, None),
        repetitions: 0,
        undecided_probes_left: if is_in_tablebase { MAX_UNDECIDED_PROBES_WITHIN } else { MAX_UNDECIDED_PROBES },
        nodes_left: max_nodes,
    };
    solver.narrow(&mut results, all)?;
    Ok(ranked(results, all))
}

fn ranked(mut results: Vec<(Move, WdlRange)>, all: bool) -> Vec<(Move, WdlRange)> {
    results.sort_by_key(|&(_, range)| std::cmp::Reverse(range));
    if !all {
        // The position's result is known only if no other move could still be better.
        results[0].1.upper = results.iter().map(|(_, range)| range.upper).max().unwrap_or(WIN);
        results.truncate(1);
    }
    results
}

/// That the mover at the root gets the target, and that its opponent prevents it.
type Claims = [Claim; 2];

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
    tablebase: TablebaseView<'a>,
    counter: NodeCounter<'a>,
    repetitions: u64,
    undecided_probes_left: u64,
    nodes_left: u64,
}

impl<G: Searchable> WdlSolver<'_, G> {
    /// Narrows each move's result by asking first for a win and then for a draw, at rising depths.
    fn narrow(&mut self, results: &mut [(Move, WdlRange)], all: bool) -> Result<(), Stopped> {
        let mover = self.path.current().mover();
        let claim = |side, target: Score| Claim::new(side, target.into(), &self.path, &self.tablebase);
        let questions = [WIN, DRAW].map(|target| (target, [claim(mover, target), claim(mover.opponent(), 1 - target)]));
        let best_possible = self.range_by_score().upper;
        results.iter_mut().for_each(|(_, range)| range.upper = range.upper.min(best_possible));

        for depth in 1..=MAX_DEPTH {
            for index in 0..results.len() {
                for (target, claims) in questions {
                    // If only the best move is wanted, a move need not be asked for what another move already gets.
                    let (mv, range) = results[index];
                    let best_lower = results.iter().map(|(_, range)| range.lower).max().unwrap_or(LOSS);
                    let secured = if all { range.lower } else { best_lower };
                    let is_open = secured < target && target <= range.upper;
                    if !is_open || !all && !self.is_worth_trying(mv, target) {
                        continue;
                    }
                    match self.search_move(mv, target, claims, depth)? {
                        Some(Proof { reaches_target: true, .. }) => results[index].1.lower = target,
                        Some(Proof { reaches_target: false, .. }) => results[index].1.upper = target - 1,
                        None if self.must_give_up() => return Ok(()),
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether `mv` gets the mover at least `target`, or `None` if `depth` plies do not tell.
    fn search_move(&mut self, mv: Move, target: Score, claims: Claims, depth: u8) -> Result<Option<Proof>, Stopped> {
        let position = self.path.current();
        self.path.play(mv);
        let claims = claims.map(|claim| claim.after(&position, &self.path.current(), &self.tablebase));
        let changes_sides = self.path.current().mover() != position.mover();
        let is_reversible = self.path.can_repeat();
        // The mover gets `target` exactly if the opponent does not get more than `-target`.
        let proof = self.search(if changes_sides { 1 - target } else { target }, claims, depth - 1);
        self.path.undo();
        Ok(proof?.map(|proof| Proof {
            reaches_target: proof.reaches_target != changes_sides,
            // Nothing after an irreversible move can repeat a position before it.
            depends_on_path: proof.depends_on_path && is_reversible,
        }))
    }

    /// Whether the mover gets at least `target`, or `None` if `depth` plies do not tell.
    fn search(&mut self, target: Score, claims: Claims, depth: u8) -> Result<Option<Proof>, Stopped> {
        self.counter.count_and_check()?;
        self.nodes_left = self.nodes_left.saturating_sub(1);

        if self.path.legal().is_empty() {
            let repeated = self.path.repetition_index();
            self.repetitions += u64::from(repeated.is_some());
            let reaches_target = self.path.displayed().margin().signum() >= i32::from(target);
            return Ok(Some(Proof { reaches_target, depends_on_path: repeated > Some(self.root) }));
        }

        // The tablebase, the score or the transposition table may have the answer.
        let position = self.path.current();
        if let Some(claim) = claims.iter().find(|claim| claim.is_proven(&position, &self.tablebase)) {
            let depends_on_path = claim.depends_on_moves(&position, &self.tablebase);
            return Ok(Some(Proof { reaches_target: claim.side == position.mover(), depends_on_path }));
        }
        let WdlRange { lower, upper } = self.range_by_score();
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
        let is_undecided = prediction.is_none() && position.margin_bounds(&self.tablebase).is_some();
        self.undecided_probes_left -= u64::from(is_undecided);
        let repetitions_before = self.repetitions;
        let (proof, best_move) = self.search_moves(target, claims, depth, entry.best_move)?;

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
    fn search_moves(
        &mut self,
        target: Score,
        claims: Claims,
        depth: u8,
        tt_move: Move,
    ) -> Result<(Option<Proof>, Move), Stopped> {
        let position = self.path.current();
        let tablebase = self.tablebase;
        let ordering_score = |mv| {
            let child = position.play(mv);
            let (lower, upper) = child.margin_bounds(&tablebase).unwrap_or_default();
            position.move_score(mv, depth) / 8 + child.sign_for(position.mover()) * (lower + upper) * UNIT
        };

        let mut picker = MovePicker::new(position.moves(), Some(tt_move));
        let mut first_unknown = None;
        let mut depends_on_path = false;
        while let Some(mv) = picker.next(ordering_score) {
            let proof =
                if self.is_worth_trying(mv, target) { self.search_move(mv, target, claims, depth)? } else { None };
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
        self.repetitions > MAX_REPETITIONS || self.undecided_probes_left == 0 || self.nodes_left == 0
    }

    fn range_by_score(&self) -> WdlRange {
        let (lower, upper) = self.path.current().margin_range();
        WdlRange::between(lower, upper)
    }

    /// Whether the mover would get at least `target` if no earlier position could repeat, as far as the tablebase
    /// tells. That is no proof, but it shows where to look for one.
    fn predict(&self, position: G, target: Score) -> Option<bool> {
        let (lower, upper) = position.margin_bounds(&self.tablebase)?;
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
