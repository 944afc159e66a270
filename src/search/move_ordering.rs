//! Move ordering. Alpha-beta prunes the most when the best move is searched first.

use arrayvec::ArrayVec;

use super::Value;
use crate::rules::{Move, MoveSet, Side};

/// The history heuristic: a move that has caused beta cutoffs elsewhere in the tree is likely to cause one here too.
#[derive(Clone)]
pub struct HistoryTable([[i32; Move::COUNT]; 2]);

impl HistoryTable {
    /// Entries stay between this and its negative.
    const MAX_ENTRY: i32 = 1 << 13;
    /// The most that history adds to a move's ordering score.
    const MAX_SCORE: Value = 128;

    pub fn new() -> Self {
        Self([[0; Move::COUNT]; 2])
    }

    /// Moves an entry a part of the way to its limit, which is known as history gravity. Old results so fade by
    /// themselves. A deeper search takes a larger step, because its result is more reliable.
    pub fn update(&mut self, side: Side, mv: Move, depth: u8, caused_cutoff: bool) {
        let step = (i32::from(depth).pow(2) * 8).min(Self::MAX_ENTRY / 4);
        let target = if caused_cutoff { Self::MAX_ENTRY } else { -Self::MAX_ENTRY };
        let entry = &mut self.0[side.index()][mv.index()];
        *entry += (target - *entry) * step / Self::MAX_ENTRY;
    }

    pub fn score(&self, side: Side, mv: Move) -> Value {
        self.0[side.index()][mv.index()] / (Self::MAX_ENTRY / Self::MAX_SCORE)
    }
}

/// Hands out a node's moves in stages, best first. The transposition table's move often causes a cutoff, so the other
/// moves are not scored until it has been searched. They are then picked one at a time, since few are usually needed.
pub struct MovePicker {
    tt_move: Option<Move>,
    unscored: MoveSet,
    scored: ArrayVec<(Value, Move), { Move::COUNT }>,
    never_deferred: MoveSet,
}

impl MovePicker {
    /// After a hash collision `tt_move` may be illegal, and it is then ignored.
    #[inline]
    pub fn new(moves: MoveSet, tt_move: Option<Move>) -> Self {
        let tt_move = tt_move.filter(|&mv| moves.contains(mv));
        let unscored = tt_move.map_or(moves, |mv| moves.without(mv));
        Self { tt_move, unscored, scored: ArrayVec::new(), never_deferred: moves }
    }

    /// Puts a move back, behind all the others. That works only once for each move.
    pub fn defer(&mut self, mv: Move) -> bool {
        let is_first_time = self.never_deferred.contains(mv);
        if is_first_time {
            self.never_deferred = self.never_deferred.without(mv);
            self.scored.push((Value::MIN, mv));
        }
        is_first_time
    }

    #[inline]
    pub fn next(&mut self, score: impl Fn(Move) -> Value) -> Option<Move> {
        if let Some(mv) = self.tt_move.take() {
            return Some(mv);
        }
        // A single move needs no score.
        if self.scored.is_empty() && !self.unscored.has_several() {
            return self.unscored.next();
        }
        for mv in &mut self.unscored {
            self.scored.push((score(mv), mv));
        }
        let best = (0..self.scored.len()).max_by_key(|&index| self.scored[index].0)?;
        Some(self.scored.swap_remove(best).1)
    }
}
