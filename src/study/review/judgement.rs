//! One move against the best in its place, and the words for the difference.

use crate::engine::Variant;
use crate::rules::{Move, Side};
use crate::search::{PvLine, Value};

/// Lines grow as they are worked back. No game of Othello on the usual board has a longer one.
const LONGEST_LINE: usize = 80;

// Margins as shares of the top score: 2, 4 and 8 discs on the usual board.
const LEVEL_SHARE: Value = 32;
const MISTAKE_SHARE: Value = 16;
const BLUNDER_SHARE: Value = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Losing,
    Level,
    Winning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Mistake,
    Blunder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The move was not its player's choice, so no other is weighed against it.
    Given,
    Middle,
    Endgame,
}

/// The values are for the mover.
pub struct Judgement {
    pub side: Side,
    pub phase: Phase,
    pub played: PvLine,
    pub best: PvLine,
}

fn standing(line: &PvLine, variant: &Variant) -> Standing {
    let band = if line.is_exact { 1 } else { variant.share(LEVEL_SHARE) };
    match line.value {
        value if value >= band => Standing::Winning,
        value if value <= -band => Standing::Losing,
        _ => Standing::Level,
    }
}

impl Judgement {
    /// Where only the result counts, a move that keeps a proven one is as good as any.
    pub(super) fn new(side: Side, phase: Phase, played: PvLine, other: Option<PvLine>) -> Self {
        let are_all_exact = played.is_exact && other.as_ref().is_none_or(|other| other.is_exact);
        let mut best = match other.filter(|other| other.value > played.value) {
            // The position is lost by no more than its best defence would lose.
            Some(other) if other.is_decided() && other.value < 0 => PvLine { value: other.value, ..played.clone() },
            Some(other) if !played.is_decided() || played.value < 0 => other,
            _ => played.clone(),
        };
        best.is_exact = are_all_exact || best.is_decided();
        Self { side, phase, played, best }
    }

    /// The line of the move that led to this one's position.
    pub(super) fn seen_before(&self, side: Side, mv: Move) -> PvLine {
        let value = if side == self.side { self.best.value } else { -self.best.value };
        let moves = [mv].iter().chain(&self.best.moves).copied().take(LONGEST_LINE).collect();
        PvLine { is_exact: self.best.is_exact, ..PvLine::estimate(moves, value, self.best.depth) }
    }

    /// Nobody chooses a pass, or a move that was given.
    pub fn was_chosen(&self) -> bool {
        self.phase != Phase::Given && self.played.first_move() != Move::PASS
    }

    pub fn is_best(&self) -> bool {
        self.played.first_move() == self.best.first_move()
    }

    pub fn is_exact(&self) -> bool {
        self.played.is_exact && self.best.is_exact
    }

    /// In hundredths.
    pub fn loss(&self) -> Value {
        if self.is_best() { 0 } else { (self.best.margin() - self.played.margin()).max(0) }
    }

    /// How the mover stood before and after, if the move made that worse. A small loss across
    /// the edge of "level" is noise, unless a proof is behind it.
    pub fn turning_point(&self, variant: &Variant) -> Option<[Standing; 2]> {
        let [before, after] = [&self.best, &self.played].map(|line| standing(line, variant));
        let is_clear = self.is_exact() || self.played.is_decided() || self.loss() >= variant.share(LEVEL_SHARE);
        (after < before && is_clear && !self.is_best()).then_some([before, after])
    }

    pub fn mark(&self, variant: &Variant) -> Option<Mark> {
        match self.loss() {
            loss if loss >= variant.share(BLUNDER_SHARE) => Some(Mark::Blunder),
            loss if loss >= variant.share(MISTAKE_SHARE) => Some(Mark::Mistake),
            _ => self.turning_point(variant).map(|_| Mark::Mistake),
        }
    }
}
