//! Compares a played move with the best move, and classifies the difference.

use crate::engine::Variant;
use crate::rules::{Move, Side};
use crate::search::{PvLine, Value};
use crate::study::reasons::{self, Reason};

/// A principal variation grows by a move with each step backwards, up to this length. No game on 8×8 is longer.
const MAX_PV_LENGTH: usize = 80;

// The thresholds are the maximum score divided by these: 2, 4 and 8 discs on 8×8.
const LEVEL_DIVISOR: Value = 32;
const MISTAKE_DIVISOR: Value = 16;
const BLUNDER_DIVISOR: Value = 8;

/// How the game stands for a side.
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
pub enum GamePhase {
    /// The player did not choose the move, so it is not compared with any other.
    Given,
    Middle,
    Endgame,
}

/// A played move and the best move in its position. The values are from the mover's point of view.
pub struct Judgement {
    pub side: Side,
    pub phase: GamePhase,
    pub played: PvLine,
    pub best: PvLine,
    /// Why the played move is worse. Only a mistake or a blunder has any.
    pub reasons: Vec<Reason>,
    /// The mover's chance of winning between people, after the played move. A draw counts half.
    pub win_chance: f64,
}

fn standing(line: &PvLine, variant: &Variant) -> Standing {
    let band = if line.is_exact { 1 } else { variant.share(LEVEL_DIVISOR) };
    match line.value {
        value if value >= band => Standing::Winning,
        value if value <= -band => Standing::Losing,
        _ => Standing::Level,
    }
}

impl Judgement {
    /// `other` is the best of the moves that were not played. In a game that is played for the win, a move that keeps a
    /// proven result counts as best, however long it takes.
    pub(super) fn new(side: Side, phase: GamePhase, played: PvLine, other: Option<PvLine>) -> Self {
        let are_all_exact = played.is_exact && other.as_ref().is_none_or(|other| other.is_exact);
        let mut best = match other.filter(|other| other.value > played.value) {
            // Every move loses, so the played one counts as best. The position gets the value of the best defence.
            Some(other) if other.is_decided() && other.value < 0 => PvLine { value: other.value, ..played.clone() },
            Some(other) if !played.is_decided() || played.value < 0 => other,
            _ => played.clone(),
        };
        best.is_exact = are_all_exact || best.is_decided();
        Self { side, phase, played, best, reasons: Vec::new(), win_chance: 0.5 }
    }

    /// The line of the previous move, `mv` by `side`: that move, followed by the best line from this position.
    pub(super) fn line_of_previous_move(&self, side: Side, mv: Move) -> PvLine {
        let value = if side == self.side { self.best.value } else { -self.best.value };
        let moves = [mv].iter().chain(&self.best.moves).copied().take(MAX_PV_LENGTH).collect();
        PvLine { is_exact: self.best.is_exact, ..PvLine::estimate(moves, value, self.best.depth) }
    }

    /// False for a pass and for a given move.
    pub fn was_chosen(&self) -> bool {
        self.phase != GamePhase::Given && self.played.first_move() != Move::PASS
    }

    pub fn is_best(&self) -> bool {
        self.played.first_move() == self.best.first_move()
    }

    pub fn is_exact(&self) -> bool {
        self.played.is_exact && self.best.is_exact
    }

    /// How much worse the played move is than the best, in hundredths of a disc or seed.
    pub fn loss(&self) -> Value {
        if self.is_best() { 0 } else { (self.best.margin() - self.played.margin()).max(0) }
    }

    /// Whether the loss is too large to be the noise of a search.
    pub fn is_clear_loss(&self, variant: &Variant) -> bool {
        self.loss() >= variant.share(LEVEL_DIVISOR)
    }

    /// The reasons, as the rest of a sentence that begins with the move.
    pub fn why(&self, variant: &Variant) -> Option<String> {
        reasons::in_words(&self.reasons, self.played.first_move(), variant)
    }

    /// The mover's standing before and after the move, if the move made it worse. A small loss that happens to cross a
    /// threshold is ignored as noise, unless it is proven.
    pub fn turning_point(&self, variant: &Variant) -> Option<[Standing; 2]> {
        let [before, after] = [&self.best, &self.played].map(|line| standing(line, variant));
        let is_clear = self.is_exact() || self.played.is_decided() || self.is_clear_loss(variant);
        (after < before && is_clear && !self.is_best()).then_some([before, after])
    }

    pub fn mark(&self, variant: &Variant) -> Option<Mark> {
        match self.loss() {
            loss if loss >= variant.share(BLUNDER_DIVISOR) => Some(Mark::Blunder),
            loss if loss >= variant.share(MISTAKE_DIVISOR) => Some(Mark::Mistake),
            _ => self.turning_point(variant).map(|_| Mark::Mistake),
        }
    }
}
