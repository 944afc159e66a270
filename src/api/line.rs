//! A move with its value and its principal variation.

use std::fmt;

use super::game::{Move, Variant};
use crate::engine::SolvedValue;
use crate::search::{Bound, PvLine, SearchControl, Wdl, WdlRange};

/// What a search says about one move.
#[derive(Clone, Debug)]
pub struct Line {
    moves: Vec<Move>,
    score: f64,
    depth: u8,
    is_exact: bool,
    bound: Option<Bound>,
    results: WdlRange,
    nodes: u64,
}

impl Line {
    pub(super) fn of(variant: Variant, line: &PvLine, control: &SearchControl) -> Self {
        Self {
            moves: line.moves.iter().map(|&mv| variant.wrap_move(mv)).collect(),
            score: line.score(),
            depth: line.depth,
            is_exact: line.is_exact,
            bound: line.bound(),
            results: line.wdl_range(),
            nodes: control.nodes(),
        }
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

    /// What is proven about this move's true value, given its score. It is `None` for an estimate.
    pub fn bound(&self) -> Option<Bound> {
        self.bound
    }

    /// [`Proof::Win`], [`Proof::Draw`] or [`Proof::Loss`], if this move is proven to give the mover that.
    pub fn result(&self) -> Option<Proof> {
        let wdl = self.results.wdl();
        (wdl != Wdl::Unknown).then(|| Proof::of(SolvedValue::Wdl(wdl)))
    }

    /// [`Proof::Draw`], if the result is unknown but this move is proven not to lose.
    pub fn at_least(&self) -> Option<Proof> {
        (self.results == WdlRange::AT_LEAST_DRAW).then_some(Proof::Draw)
    }

    /// [`Proof::Draw`], if the result is unknown but this move is proven not to win.
    pub fn at_most(&self) -> Option<Proof> {
        (self.results == WdlRange::AT_MOST_DRAW).then_some(Proof::Draw)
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

/// As the protocol's JSON gives it: `exact`, `at-least` or `at-most`.
impl fmt::Display for Bound {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// What perfect play gives the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// The final margin, in a game that is played to the last disc or seed.
    Margin(i32),
    /// A win, in a game that stops once it is won.
    Win,
    /// A draw in such a game.
    Draw,
    /// A loss in such a game.
    Loss,
    /// Repetitions decide the game, and there are too many for a proof.
    Unknown,
}

impl Proof {
    pub(super) fn of(proven: SolvedValue) -> Self {
        match proven {
            SolvedValue::Margin(margin) => Self::Margin(margin),
            SolvedValue::Wdl(Wdl::Win) => Self::Win,
            SolvedValue::Wdl(Wdl::Draw) => Self::Draw,
            SolvedValue::Wdl(Wdl::Loss) => Self::Loss,
            SolvedValue::Wdl(Wdl::Unknown) => Self::Unknown,
        }
    }
}

/// As the protocol's `solve` gives it, such as `+4` or `win`.
impl fmt::Display for Proof {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let value = match *self {
            Self::Margin(margin) => SolvedValue::Margin(margin),
            Self::Win => SolvedValue::Wdl(Wdl::Win),
            Self::Draw => SolvedValue::Wdl(Wdl::Draw),
            Self::Loss => SolvedValue::Wdl(Wdl::Loss),
            Self::Unknown => SolvedValue::Wdl(Wdl::Unknown),
        };
        value.fmt(formatter)
    }
}
