//! A move with its value and its principal variation.

use super::game::{Move, Variant};
use crate::search::{PvLine, SearchControl};

/// What a search says about one move.
#[derive(Clone, Debug)]
pub struct Line {
    moves: Vec<Move>,
    score: f64,
    depth: u8,
    is_exact: bool,
    nodes: u64,
}

impl Line {
    pub(super) fn of(variant: Variant, line: &PvLine, control: &SearchControl) -> Self {
        let moves = line.moves.iter().map(|&mv| variant.wrap_move(mv)).collect();
        Self { moves, score: line.score(), depth: line.depth, is_exact: line.is_exact, nodes: control.nodes() }
    }

    pub(super) fn all(variant: Variant, lines: &[PvLine], control: &SearchControl) -> Vec<Self> {
        lines.iter().map(|line| Self::of(variant, line, control)).collect()
    }

    /// The move that the line begins with.
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// That move, and the play that is expected after it.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The final margin that the mover can expect, in discs or seeds.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Whether the score is proven. In Oware it is the result that is proven, and the score is the
    /// least by which the winner wins.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The plies searched; 0 for a move from the book.
    pub fn depth(&self) -> u32 {
        self.depth.into()
    }

    /// The positions that the whole search had looked at by then.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
