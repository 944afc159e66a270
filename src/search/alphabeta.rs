//! The tree search: fail-soft alpha-beta with principal-variation windows.
//!
//! Every function returns a value for the mover. One at or below `alpha` is only an upper
//! bound, and one at or above `beta` only a lower bound.

use super::move_ordering::{HistoryTable, MovePicker};
use super::transposition::{Bound, SearchEntry};
use super::value::{self, INFINITY};
use super::{NodeCounter, SearchTables, Searchable, Stopped, UNIT, Value, ValueAndPv};
use crate::rules::{Ending, GamePath, Move, MoveSet};
use crate::support::random::mix;

/// Nearer the leaves, searching again is cheaper than a trip to memory.
const TABLE_DEPTH: u8 = 2;

/// From this depth up, it pays to evaluate each move's position just to order the moves.
const ORDERING_DEPTH: u8 = 3;

/// One thread's search.
pub struct Searcher<'a, G> {
    path: GamePath<G>,
    /// The index of the root in the path; what lies before it is the game's history.
    root: usize,
    tables: &'a SearchTables,
    tablebase: &'a [u8],
    history: &'a mut HistoryTable,
    meter: NodeCounter<'a>,
    /// Whether to take shortcuts that may change the value.
    pub(super) selective: bool,
    /// Stands for the history that positions in the root's era could repeat.
    history_key: u64,
    /// The best line found from each ply, last move first.
    lines: Vec<Vec<Move>>,
    /// How many values were guessed. A search that adds none to this is exact.
    pub guesses: u64,
    /// The earliest index of the search's own line that the current subtree has repeated.
    earliest_repeated: usize,
}

impl<'a, G: Searchable> Searcher<'a, G> {
    pub fn new(
        path: GamePath<G>,
        tables: &'a SearchTables,
        history: &'a mut HistoryTable,
        meter: NodeCounter<'a>,
        selective: bool,
    ) -> Self {
        let history_key =
            path.repeatable_positions().fold(mix(path.current().key()), |key, (_, earlier)| mix(key ^ earlier.key()));
        let root = path.plies();
        let (lines, guesses, earliest_repeated) = (Vec::new(), 0, usize::MAX);
        let tablebase = tables.tablebase.bytes(&path.current());
        Self {
            path,
            root,
            tables,
            tablebase,
            history,
            meter,
            selective,
            history_key,
            lines,
            guesses,
            earliest_repeated,
        }
    }

    /// The value of a root move, and the line after it if that value is inside the window.
    pub fn root_move(&mut self, mv: Move, depth: u8, alpha: Value, beta: Value) -> Result<ValueAndPv, Stopped> {
        let value = self.search_move(mv, depth, alpha, beta)?;
        Ok((value, (alpha < value && value < beta).then(|| self.line_at(1).iter().rev().copied().collect())))
    }

    /// `first`, and then the moves that the tables hold, up to so many `plies`.
    pub fn remembered_line(mut self, first: Move, plies: u8) -> Vec<Move> {
        let next = |&mv: &Move| {
            self.path.play(mv);
            let solved = self.tables.tt.probe_solver(self.position().exact_key()).map(|proof| proof.best_move);
            let searched = self.tables.tt.probe(self.key()).map(|entry| entry.best);
            [solved, searched, Some(Move::PASS)].into_iter().flatten().find(|&mv| self.path.legal().contains(mv))
        };
        std::iter::successors(Some(first), next).take(plies.max(1).into()).collect()
    }

    /// Plays a move and searches what follows. A pass costs no depth, as it changes nothing.
    #[inline]
    pub(super) fn search_move(&mut self, mv: Move, depth: u8, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        let depth = depth.saturating_sub(u8::from(mv != Move::PASS));
        let mover = self.path.current().mover();
        self.path.play(mv);
        let value = if self.path.current().mover() == mover {
            self.search(depth, alpha, beta)
        } else {
            self.search(depth, -beta, -alpha).map(|value| -value)
        };
        self.path.undo();
        value
    }

    pub fn position(&self) -> G {
        self.path.current()
    }

    pub fn search(&mut self, depth: u8, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        self.meter.count_and_check()?;
        let is_principal = beta - alpha > 1;
        if is_principal {
            self.line_at(self.ply()).clear();
        }
        let moves = self.path.current().moves();
        if let Some(value) = self.final_value(moves).or_else(|| self.tablebase_value()) {
            return Ok(value);
        }
        if depth == 0 && moves != MoveSet::PASS {
            return self.quiesce(alpha, beta);
        }
        let probe = self.position().pruning_params(depth).filter(|_| self.selective && !is_principal);
        if let Some(value) = probe.and_then(|probe| self.evident_value(probe, beta)) {
            self.guesses += 1;
            return Ok(value);
        }
        if depth < TABLE_DEPTH {
            return self.best_move(MovePicker::new(moves, None), depth, alpha, beta).map(|(value, _)| value);
        }

        let key = self.key();
        let known = self.recall(key);
        if let Some(entry) =
            known.filter(|entry| !is_principal && self.trusts(entry, depth) && entry.settles(alpha, beta))
        {
            self.guesses += u64::from(entry.guessed);
            return Ok(entry.value);
        }

        if let Some(probe) = probe
            && let Some(value) = self.probable_value(probe, beta)?
        {
            self.guesses += 1;
            return Ok(value);
        }

        let guesses_before = self.guesses;
        let repeated_outside = std::mem::replace(&mut self.earliest_repeated, usize::MAX);
        let favourite = known.map(|entry| entry.best);
        let (value, best) = self.best_move(MovePicker::new(moves, favourite), depth, alpha, beta)?;
        // If all moves fell short, their values are only bounds, which say less than the old favourite does.
        let best = favourite.filter(|_| value <= alpha).unwrap_or(best);
        // A value that rests on repeating a position above this one holds only for this path.
        let holds_anywhere = self.earliest_repeated >= self.path.plies();
        let bound = if holds_anywhere { Bound::of(value, alpha, beta) } else { Bound::Nothing };
        self.remember(key, SearchEntry { value, bound, best, depth, guessed: self.guesses > guesses_before });
        self.earliest_repeated = self.earliest_repeated.min(repeated_outside);
        Ok(value)
    }

    /// Principal-variation search: the first move gets the whole window. The others only have
    /// to be shown no better, which a null window does faster; one that is, is searched again.
    #[inline]
    fn best_move(
        &mut self,
        mut moves: MovePicker,
        depth: u8,
        mut alpha: Value,
        beta: Value,
    ) -> Result<(Value, Move), Stopped> {
        let position = self.path.current();
        let (mut best_value, mut best_move, mut tried) = (-INFINITY, Move::PASS, 0);
        while let Some(mv) = moves.next(|mv| self.rank(&position, mv, depth)) {
            let mut value = match tried {
                0 => self.search_move(mv, depth, alpha, beta)?,
                _ => self.test_late_move(mv, depth, alpha, tried)?,
            };
            if tried > 0 && alpha < value && value < beta {
                value = self.search_move(mv, depth, alpha, beta)?;
            }
            tried += 1;
            self.history.learn(position.mover(), mv, depth, value >= beta);
            if value > best_value {
                (best_value, best_move) = (value, mv);
            }
            if value >= beta {
                break;
            }
            if value > alpha {
                alpha = value;
                self.extend_line(mv);
            }
        }
        Ok((best_value, best_move))
    }

    /// The higher, the sooner a move is tried.
    #[inline]
    fn rank(&self, position: &G, mv: Move, depth: u8) -> Value {
        let value = |after: G| after.sign_for(position.mover()) * self.evaluate(&after);
        let evaluation = if depth >= ORDERING_DEPTH { value(position.play(mv)) } else { 0 };
        position.move_score(mv, depth) + self.history.bonus(position.mover(), mv) + evaluation
    }

    /// The game's evaluation, or what is likeliest within the tablebase's bounds.
    #[inline]
    pub(super) fn evaluate(&self, position: &G) -> Value {
        let guess = self.tables.eval_cache.evaluate(position);
        let Some((least, greatest)) = position.margin_bounds(self.tablebase) else { return guess };
        (guess.clamp(least * UNIT, greatest * UNIT) + (least + greatest) * UNIT / 2) / 2
    }

    /// Quiescence: at the horizon the mover takes the evaluation, or a capture if that is better.
    fn quiesce(&mut self, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        self.guesses += 1;
        let position = self.path.current();
        let mut best = self.evaluate(&position);
        if best >= beta {
            return Ok(best);
        }
        for mv in position.captures() {
            best = best.max(self.search_move(mv, 0, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The value of the game, if it ends here.
    #[inline]
    fn final_value(&mut self, moves: MoveSet) -> Option<Value> {
        let position = self.path.current();
        if moves.is_empty() {
            return Some(G::GOAL.ending(position.final_position(position.ending()).margin(), self.ply()));
        }
        let repeated = self.path.repetition_index()?;
        let margin = position.final_position(Ending::Repetition).margin();
        if repeated <= self.root {
            return Some(G::GOAL.ending(margin, self.ply()));
        }
        self.guesses += 1;
        self.earliest_repeated = self.earliest_repeated.min(repeated);
        Some(G::GOAL.cycle(margin))
    }

    /// What the tablebase proves. It knows no history, so it is asked only where none can repeat.
    /// A winner therefore has to head for a capture, and cannot circle.
    #[inline]
    fn tablebase_value(&self) -> Option<Value> {
        if self.path.can_repeat() {
            return None;
        }
        let margin = self.position().proven_margin(self.tablebase)?;
        Some(G::GOAL.distant_ending(margin, self.ply()))
    }

    /// A position that can still repeat the game's history is filed under that history.
    fn key(&self) -> u64 {
        let (position, root) = (self.path.current(), self.path.positions()[self.root]);
        let history_matters =
            position.irreversible_state().is_some() && position.irreversible_state() == root.irreversible_state();
        position.key() ^ if history_matters { self.history_key } else { 0 }
    }

    /// A deeper result is a better one, though not what plain minimax would return.
    fn trusts(&self, entry: &SearchEntry, depth: u8) -> bool {
        entry.depth == depth || self.selective && (entry.depth > depth || !entry.guessed)
    }

    /// The table counts the distance to a win from its own position, the search from the root.
    fn recall(&self, key: u64) -> Option<SearchEntry> {
        let entry = self.tables.tt.probe(key)?;
        Some(SearchEntry { value: value::seen_from(entry.value, -(self.ply() as i32)), ..entry })
    }

    fn remember(&self, key: u64, entry: SearchEntry) {
        self.tables.tt.store(key, SearchEntry { value: value::seen_from(entry.value, self.ply() as i32), ..entry });
    }

    fn ply(&self) -> usize {
        self.path.plies() - self.root
    }

    fn line_at(&mut self, ply: usize) -> &mut Vec<Move> {
        if self.lines.len() <= ply {
            self.lines.resize(ply + 1, Vec::new());
        }
        &mut self.lines[ply]
    }

    /// Makes `mv`, and the line just found after it, the best line from here.
    fn extend_line(&mut self, mv: Move) {
        let ply = self.ply();
        self.line_at(ply + 1).push(mv);
        self.lines.swap(ply, ply + 1);
    }
}
