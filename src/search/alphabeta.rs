//! The tree search: fail-soft alpha-beta in negamax form, as a principal variation search (PVS).
//!
//! Every function returns a value for the side to move. A value at or below `alpha` (a fail low) is only an upper
//! bound on the true value, and a value at or above `beta` (a fail high) is only a lower bound.

use super::busy_moves::{BusyMoves, MIN_DEFER_DEPTH};
use super::move_ordering::{HistoryTable, MovePicker};
use super::tablebase::TablebaseView;
use super::transposition::SearchEntry;
use super::value::{self, INFINITY};
use super::{Bound, EvalCache, NodeCounter, SearchTables, Searchable, Stopped, UNIT, Value, ValueAndPv};
use crate::rules::{Ending, GamePath, Move, MoveSet};
use crate::support::random::mix;

/// Below this depth, searching a node again is cheaper than a cache miss in the transposition table.
const MIN_TT_DEPTH: u8 = 2;

/// From this depth up, better move ordering saves more than evaluating every child costs.
const MIN_EVAL_ORDERING_DEPTH: u8 = 3;

/// The state of one thread's search.
pub struct Searcher<'a, G> {
    /// The positions of the game so far, followed by those on the way from the root to the current node.
    path: GamePath<G>,
    /// The index of the root in `path`.
    root: usize,
    tables: &'a SearchTables,
    eval_cache: &'a EvalCache,
    tablebase: TablebaseView<'a>,
    /// The moves that other threads are searching, if this thread is one of several.
    pub(super) busy_moves: Option<&'a BusyMoves>,
    history: &'a mut HistoryTable,
    counter: NodeCounter<'a>,
    /// Whether to use the pruning and reductions that may change the value.
    pub(super) selective: bool,
    /// A hash of the game's earlier positions that the search could still repeat.
    game_history_key: u64,
    /// The triangular PV table: for each ply, the best line found from there, with its last move first.
    pv_table: Vec<Vec<Move>>,
    /// How often an evaluation or a pruning has stood in for the truth. A subtree that adds nothing to it is exact.
    pub(super) estimates: u64,
    /// The lowest index in `path` of a position that the current subtree has repeated, counting only those after the
    /// root.
    earliest_repetition: usize,
}

impl<'a, G: Searchable> Searcher<'a, G> {
    pub fn new(
        path: GamePath<G>,
        tables: &'a SearchTables,
        history: &'a mut HistoryTable,
        counter: NodeCounter<'a>,
        selective: bool,
    ) -> Self {
        let root_key = mix(path.current().key());
        Self {
            root: path.plies(),
            eval_cache: tables.eval_cache(),
            busy_moves: None,
            tablebase: tables.tablebase.view(&path.current()),
            game_history_key: path.repeatable_positions().fold(root_key, |key, (_, earlier)| mix(key ^ earlier.key())),
            path,
            tables,
            history,
            counter,
            selective,
            pv_table: Vec::new(),
            estimates: 0,
            earliest_repetition: usize::MAX,
        }
    }

    /// The value of a root move, with the principal variation after it if the value is inside the window.
    pub fn search_root_move(&mut self, mv: Move, depth: u8, alpha: Value, beta: Value) -> Result<ValueAndPv, Stopped> {
        let value = self.search_move(mv, depth, alpha, beta)?;
        let is_inside_window = alpha < value && value < beta;
        Ok((value, is_inside_window.then(|| self.pv_at(1).iter().rev().copied().collect())))
    }

    /// Makes a move, searches the position after it, and takes the move back.
    #[inline]
    pub(super) fn search_move(&mut self, mv: Move, depth: u8, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        // A pass leaves the board as it is, so it costs no depth.
        let depth = if mv == Move::PASS { depth } else { depth.saturating_sub(1) };
        let mover = self.position().mover();
        self.path.play(mv);
        // In Kalah a side may move twice in a row, and then the value keeps its sign.
        let value = if self.position().mover() == mover {
            self.search(depth, alpha, beta)
        } else {
            self.search(depth, -beta, -alpha).map(|value| -value)
        };
        self.path.undo();
        value
    }

    /// Searches the current position to `depth` plies.
    pub fn search(&mut self, depth: u8, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        self.counter.count_and_check()?;
        // Only the nodes that may be on the principal variation have a window wider than a null window.
        let is_pv_node = beta - alpha > 1;
        if is_pv_node {
            self.pv_at(self.ply()).clear();
        }

        // 1. The game is over, or the tablebase knows how it ends.
        let moves = self.position().moves();
        if let Some(value) = self.terminal_value(moves).or_else(|| self.probe_tablebase()) {
            return Ok(value);
        }

        // 2. At the horizon, the quiescence search takes over.
        if depth == 0 && moves != MoveSet::PASS {
            return self.quiescence(alpha, beta);
        }

        // The table's entry can arrive from memory while the next step evaluates the position.
        let key = self.tt_key();
        if depth >= MIN_TT_DEPTH {
            self.tables.tt.prefetch(key);
        }

        // 3. Futility pruning.
        let pruning = self.position().pruning_params(depth).filter(|_| self.selective && !is_pv_node);
        if let Some(params) = pruning
            && let Some(value) = self.futility_prune(params, beta)
        {
            self.estimates += 1;
            return Ok(value);
        }

        if depth < MIN_TT_DEPTH {
            let (value, _) = self.search_moves(MovePicker::new(moves, None), depth, alpha, beta)?;
            return Ok(value);
        }

        // 4. A cutoff from the transposition table. A PV node goes on, so that its line is complete.
        let tt_entry = self.probe_tt(key);
        if let Some(entry) = tt_entry
            && !is_pv_node
            && self.is_deep_enough(&entry, depth)
            && entry.causes_cutoff(alpha, beta)
        {
            self.estimates += u64::from(entry.is_estimate);
            return Ok(entry.value);
        }

        // 5. ProbCut.
        if let Some(params) = pruning
            && let Some(value) = self.probcut(params, beta)?
        {
            self.estimates += 1;
            return Ok(value);
        }

        // 6. Search the moves, beginning with the one that was best when this position was last searched.
        let estimates_before = self.estimates;
        let outer_repetition = std::mem::replace(&mut self.earliest_repetition, usize::MAX);
        let tt_move = tt_entry.map(|entry| entry.best_move);
        let (value, mut best_move) = self.search_moves(MovePicker::new(moves, tt_move), depth, alpha, beta)?;

        // 7. Store the result. After a fail low no move is known to be best, so the old one stays.
        if value <= alpha {
            best_move = tt_move.unwrap_or(best_move);
        }
        // Graph history interaction: a value that rests on repeating an ancestor of this node is wrong on other paths.
        let depends_on_path = self.earliest_repetition < self.path.plies();
        let bound = if depends_on_path { None } else { Some(Bound::of(value, alpha, beta)) };
        let is_estimate = self.estimates > estimates_before;
        self.store_tt(key, SearchEntry { value, bound, best_move, depth, is_estimate });
        self.earliest_repetition = self.earliest_repetition.min(outer_repetition);
        Ok(value)
    }

    /// Principal variation search. With good move ordering the first move is usually the best, so only that one gets
    /// the full window. A null window shows more cheaply that each later move is no better. A move that does turn out
    /// better is searched again with the full window.
    #[inline]
    fn search_moves(
        &mut self,
        mut picker: MovePicker,
        depth: u8,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Value, Move), Stopped> {
        let position = self.position();
        let mut best_value = -INFINITY;
        let mut best_move = Move::PASS;
        let mut moves_searched = 0;
        let busy_moves = self.busy_moves.filter(|_| depth >= MIN_DEFER_DEPTH);

        while let Some(mv) = picker.next(|mv| self.ordering_score(&position, mv, depth)) {
            let claim = busy_moves.map(|busy_moves| busy_moves.claim(position.key(), mv, depth));
            let is_busy = matches!(claim, Some(None));
            if is_busy && moves_searched > 0 && picker.defer(mv) {
                continue;
            }

            let mut value = match moves_searched {
                0 => self.search_move(mv, depth, alpha, beta)?,
                _ => self.search_late_move(mv, depth, alpha, moves_searched)?,
            };
            if moves_searched > 0 && alpha < value && value < beta {
                value = self.search_move(mv, depth, alpha, beta)?;
            }
            moves_searched += 1;
            self.history.update(position.mover(), mv, depth, value >= beta);

            if value > best_value {
                best_value = value;
                best_move = mv;
            }
            // A beta cutoff: the opponent has a better choice earlier on, and will never allow this position.
            if value >= beta {
                break;
            }
            if value > alpha {
                alpha = value;
                self.update_pv(mv);
            }
        }
        Ok((best_value, best_move))
    }

    /// Quiescence search. The evaluation misjudges a position in which a capture is pending, so captures are played
    /// out. The mover may also stand pat, which is to accept the evaluation and capture nothing.
    fn quiescence(&mut self, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        self.estimates += 1;
        let position = self.position();
        let mut best_value = self.evaluate(&position);
        if best_value >= beta {
            return Ok(best_value);
        }
        for mv in position.captures() {
            best_value = best_value.max(self.search_move(mv, 0, alpha.max(best_value), beta)?);
            if best_value >= beta {
                break;
            }
        }
        Ok(best_value)
    }

    /// Moves with higher scores are searched first.
    #[inline]
    fn ordering_score(&self, position: &G, mv: Move, depth: u8) -> Value {
        let mut evaluation = 0;
        if depth >= MIN_EVAL_ORDERING_DEPTH {
            let child = position.play(mv);
            evaluation = child.sign_for(position.mover()) * self.evaluate(&child);
        }
        position.move_score(mv, depth) + self.history.score(position.mover(), mv) + evaluation
    }

    /// The static evaluation, unless the tablebase has the exact margin. Mere bounds guide worse than the network.
    #[inline]
    pub(super) fn evaluate(&self, position: &G) -> Value {
        match position.margin_bounds(&self.tablebase) {
            Some((lower, upper)) if lower == upper => lower * UNIT,
            _ => self.eval_cache.evaluate(position),
        }
    }

    /// The value of the game if it ends here, for lack of moves or by a repetition.
    #[inline]
    fn terminal_value(&mut self, moves: MoveSet) -> Option<Value> {
        let position = self.position();
        if moves.is_empty() {
            let margin = position.final_position(position.ending()).margin();
            return Some(G::GOAL.terminal_value(margin, self.ply()));
        }
        let repeated = self.path.repetition_index()?;
        let margin = position.final_position(Ending::Repetition).margin();
        // The game's own positions are on every path of this search, so repeating one is an ordinary ending.
        if repeated <= self.root {
            return Some(G::GOAL.terminal_value(margin, self.ply()));
        }
        self.estimates += 1;
        self.earliest_repetition = self.earliest_repetition.min(repeated);
        Some(G::GOAL.cycle_value(margin))
    }

    /// The tablebase knows nothing of the game's history, so it is probed only where no earlier position can repeat.
    /// Once the game has reached such a position, `solve::verdicts` keeps what was proven.
    #[inline]
    fn probe_tablebase(&self) -> Option<Value> {
        if self.path.can_repeat() {
            return None;
        }
        let margin = self.position().proven_margin(&self.tablebase)?;
        Some(G::GOAL.tablebase_value(margin, self.ply()))
    }

    /// While a position can still repeat one from the game, its value depends on the game's history, and so does its
    /// key.
    fn tt_key(&self) -> u64 {
        let position = self.position();
        let state = position.irreversible_state();
        let can_repeat_game = state.is_some() && state == self.path.positions()[self.root].irreversible_state();
        if can_repeat_game { position.key() ^ self.game_history_key } else { position.key() }
    }

    /// A deeper or exact entry is better than the search that was asked for. But it is not what plain minimax would
    /// return, so only a selective search takes it.
    fn is_deep_enough(&self, entry: &SearchEntry, depth: u8) -> bool {
        entry.depth == depth || self.selective && (entry.depth > depth || !entry.is_estimate)
    }

    /// As with mate scores in chess, the table counts the distance to a win from the entry's position, while the search
    /// counts it from the root.
    fn probe_tt(&self, key: u64) -> Option<SearchEntry> {
        let entry = self.tables.tt.probe(key)?;
        Some(SearchEntry { value: value::from_tt(entry.value, self.ply()), ..entry })
    }

    fn store_tt(&self, key: u64, entry: SearchEntry) {
        self.tables.tt.store(key, SearchEntry { value: value::to_tt(entry.value, self.ply()), ..entry });
    }

    /// A line of at most `plies` moves that begins with `first` and follows the best moves in the transposition table.
    pub fn pv_from_tt(mut self, first: Move, plies: u8) -> Vec<Move> {
        let next = |&mv: &Move| {
            self.path.play(mv);
            let solved = self.tables.tt.probe_solver(self.position().exact_key()).map(|entry| entry.best_move);
            let searched = self.tables.tt.probe(self.tt_key()).map(|entry| entry.best_move);
            [solved, searched, Some(Move::PASS)].into_iter().flatten().find(|&mv| self.path.legal().contains(mv))
        };
        std::iter::successors(Some(first), next).take(plies.max(1).into()).collect()
    }

    fn pv_at(&mut self, ply: usize) -> &mut Vec<Move> {
        if self.pv_table.len() <= ply {
            self.pv_table.resize(ply + 1, Vec::new());
        }
        &mut self.pv_table[ply]
    }

    /// Makes `mv`, followed by the line that was just found after it, the best line from the current node.
    fn update_pv(&mut self, mv: Move) {
        let ply = self.ply();
        self.pv_at(ply + 1).push(mv);
        self.pv_table.swap(ply, ply + 1);
    }

    #[inline]
    pub fn position(&self) -> G {
        self.path.current()
    }

    /// The distance from the root.
    fn ply(&self) -> usize {
        self.path.plies() - self.root
    }
}
