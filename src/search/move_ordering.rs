//! Move ordering. Alpha-beta prunes most when the best move is tried first.

use arrayvec::ArrayVec;

use super::Value;
use crate::rules::{Move, MoveSet, Side};

/// The history heuristic: moves that refuted other lines lately are likely to refute this one.
pub struct HistoryTable([[i32; Move::COUNT]; 2]);

impl HistoryTable {
    const LIMIT: i32 = 1 << 13;
    /// At most this much is added to a move's promise.
    const WEIGHT: Value = 128;

    pub fn new() -> Self {
        Self([[0; Move::COUNT]; 2])
    }

    /// Nudges a move toward the top if it `refuted` the line, and toward the bottom if not.
    pub fn learn(&mut self, side: Side, mv: Move, depth: u8, refuted: bool) {
        let step = (i32::from(depth).pow(2) * 8).min(Self::LIMIT / 4);
        let target = if refuted { Self::LIMIT } else { -Self::LIMIT };
        let record = &mut self.0[side.index()][mv.index()];
        *record += (target - *record) * step / Self::LIMIT;
    }

    pub fn bonus(&self, side: Side, mv: Move) -> Value {
        self.0[side.index()][mv.index()] / (Self::LIMIT / Self::WEIGHT)
    }
}

/// Hands out a node's moves, best first. The table's move often ends the node, so the others
/// are not ranked until it has been tried.
pub struct MovePicker {
    favourite: Option<Move>,
    unranked: MoveSet,
    ranked: ArrayVec<(Value, Move), { Move::COUNT }>,
}

impl MovePicker {
    #[inline]
    pub fn new(moves: MoveSet, favourite: Option<Move>) -> Self {
        let favourite = favourite.filter(|&mv| moves.contains(mv));
        Self { favourite, unranked: favourite.map_or(moves, |mv| moves.without(mv)), ranked: ArrayVec::new() }
    }

    #[inline]
    pub fn next(&mut self, rank: impl Fn(Move) -> Value) -> Option<Move> {
        if let Some(mv) = self.favourite.take() {
            return Some(mv);
        }
        if self.ranked.is_empty() && !self.unranked.has_several() {
            return self.unranked.next();
        }
        for mv in &mut self.unranked {
            self.ranked.push((rank(mv), mv));
        }
        let best = (0..self.ranked.len()).max_by_key(|&index| self.ranked[index].0)?;
        Some(self.ranked.swap_remove(best).1)
    }
}
