//! A move in the MTD(f) solver, with all that is known about it before it is searched.

use super::game::MtdSolvable;
use crate::rules::{Margin, Move};
use crate::search::{ScoredMove, Value};

/// A move, and the normalized position after it. Its margins are for the side that makes the move.
pub struct Child<G> {
    pub mv: Move,
    pub position: G,
    /// It is 1 if the same side moves again, and otherwise -1.
    pub sign: Margin,
    /// What normalizing has removed.
    pub lead: Margin,
    /// Bounds on the margin that need no search.
    worst: Margin,
    best: Margin,
    /// Moves with higher scores are searched first.
    pub score: Value,
}

impl<G: MtdSolvable> Child<G> {
    #[inline(always)]
    pub fn after(parent: &G, mv: Move) -> Self {
        let child = parent.play(mv);
        let sign = child.sign_for(parent.mover());
        let (lowest, highest) = child.secured_range();
        let (worst, best) = if sign > 0 { (lowest, highest) } else { (-highest, -lowest) };
        let (position, lead) = child.normalized();
        Self { mv, position, sign, lead: sign * lead, worst, best, score: 0 }
    }

    /// Turns a margin for the mover of the normalized position into one for the side that makes the move.
    #[inline(always)]
    pub fn scored(&self, margin: Margin) -> ScoredMove {
        ScoredMove { margin: self.lead + self.sign * margin, mv: self.mv }
    }

    /// The bound that answers whether the move reaches `beta`, if that needs no search.
    #[inline(always)]
    pub fn decide(&self, beta: Margin) -> Option<ScoredMove> {
        let margin = if self.worst >= beta { self.worst } else { self.best };
        (self.worst >= beta || self.best < beta).then_some(ScoredMove { margin, mv: self.mv })
    }

    /// If one side needs only a little more to answer the question, the tree is as small as that of a late position.
    #[inline(always)]
    pub fn size(&self, beta: Margin) -> u8 {
        let slack = (beta - self.worst).min(self.best + 1 - beta);
        slack.min(self.position.size().into()) as u8
    }
}
