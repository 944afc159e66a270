//! The review of a game: what each move was worth, against the best one.
//!
//! Only the moves that were not played are searched. A played move is worth what the position
//! after it is, so the values are worked out from the end backwards. Then every swing of the
//! value is some move's loss, and what a search saw too late still counts against the cause.

pub mod print;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use crate::engine::{Engine, Game, Limits, Variant};
use crate::game::{Move, Side};
use crate::record::Record;
use crate::search::{Control, Line, UNIT, Value};
use crate::support::threads;

/// For each search, when no limit is set. Unlike a time, it gives the same review on any machine.
const DEFAULT_NODES: u64 = 3_000_000;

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

/// One move, and the best in its place. The values are for its mover.
pub struct Judgement {
    pub side: Side,
    pub played: Line,
    pub best: Line,
}

pub struct Total {
    pub moves: usize,
    pub best_moves: usize,
    pub loss: Value,
    pub mistakes: usize,
    pub blunders: usize,
}

pub struct Review {
    pub record: Record,
    /// One for each move, passes included.
    pub moves: Vec<Judgement>,
}

fn share(variant: &Variant, divisor: Value) -> Value {
    Value::from(variant.top_score) * UNIT / divisor
}

fn standing(line: &Line, variant: &Variant) -> Standing {
    let band = if line.is_exact { 1 } else { share(variant, LEVEL_SHARE) };
    match line.value {
        value if value >= band => Standing::Winning,
        value if value <= -band => Standing::Losing,
        _ => Standing::Level,
    }
}

impl Judgement {
    /// Where only the result counts, a move that keeps a proven one is as good as any.
    fn new(side: Side, played: Line, other: Option<Line>) -> Self {
        let are_all_exact = played.is_exact && other.as_ref().is_none_or(|other| other.is_exact);
        let mut best = match other.filter(|other| other.value > played.value) {
            // The position is lost by no more than its best defence would lose.
            Some(other) if other.is_decided() && other.value < 0 => Line { value: other.value, ..played.clone() },
            Some(other) if !played.is_decided() || played.value < 0 => other,
            _ => played.clone(),
        };
        best.is_exact = are_all_exact || best.is_decided();
        Self { side, played, best }
    }

    /// The line of the move that led to this one's position.
    fn seen_before(&self, side: Side, mv: Move) -> Line {
        let value = if side == self.side { self.best.value } else { -self.best.value };
        Line { moves: vec![mv], value, ..self.best.clone() }
    }

    pub fn is_best(&self) -> bool {
        self.played.first() == self.best.first()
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
        let is_clear = self.is_exact() || self.played.is_decided() || self.loss() >= share(variant, LEVEL_SHARE);
        (after < before && is_clear && !self.is_best()).then_some([before, after])
    }

    pub fn mark(&self, variant: &Variant) -> Option<Mark> {
        match self.loss() {
            loss if loss >= share(variant, BLUNDER_SHARE) => Some(Mark::Blunder),
            loss if loss >= share(variant, MISTAKE_SHARE) => Some(Mark::Mistake),
            _ => self.turning_point(variant).map(|_| Mark::Mistake),
        }
    }
}

impl Review {
    /// Shares the moves out among `threads` engines, and calls `progress` after each.
    pub fn of(
        record: Record,
        exact_empties: u8,
        threads: usize,
        engine: impl Fn() -> Result<Engine> + Sync,
        progress: impl Fn() + Sync,
    ) -> Result<Self> {
        let turns = record.game.turns();
        let (next, findings) = (AtomicUsize::new(0), turns.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());
        threads::run_all(threads.min(turns.len()), |_| {
            let (mut engine, mut game) = (engine()?, record.beginning());
            engine.set_option("threads", "1")?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(turn) = turns.get(index) else { return Ok(()) };
                turns[game.turns().len()..index].iter().for_each(|turn| game.push(turn.mv));
                let mut best_of = |moves| search(&mut engine, &game, moves, exact_empties);
                let other = best_of(game.alternatives_to(turn.mv))?;
                let played = best_of(if index + 1 == turns.len() { vec![turn.mv] } else { Vec::new() })?;
                findings[index].get_or_init(|| (other, played));
                progress();
            }
        })?;
        let mut moves: Vec<Judgement> = Vec::new();
        for (turn, found) in turns.iter().zip(findings).rev() {
            let (other, played) = found.into_inner().unwrap_or_default();
            let played = played.or_else(|| Some(moves.last()?.seen_before(turn.side, turn.mv)));
            moves.push(Judgement::new(turn.side, played.context("a move was not reviewed")?, other));
        }
        moves.reverse();
        Ok(Self { record, moves })
    }

    pub fn variant(&self) -> &'static Variant {
        self.record.game.variant()
    }

    /// A pass is nobody's choice, so it is not counted.
    pub fn total(&self, side: Side) -> Total {
        let own = || self.moves.iter().filter(|judged| judged.side == side && judged.played.first() != Move::PASS);
        let marked = |mark| own().filter(|judged| judged.mark(self.variant()) == Some(mark)).count();
        Total {
            moves: own().count(),
            best_moves: own().filter(|judged| judged.is_best()).count(),
            loss: own().map(Judgement::loss).sum(),
            mistakes: marked(Mark::Mistake),
            blunders: marked(Mark::Blunder),
        }
    }
}

/// The best of `moves`, if there are any.
fn search(engine: &mut Engine, game: &Game, moves: Vec<Move>, exact_empties: u8) -> Result<Option<Line>> {
    if moves.is_empty() {
        return Ok(None);
    }
    // With nothing remembered, a value does not depend on which engine was given the move.
    engine.new_game(game.variant());
    engine.set_game(game.clone());
    let discs: usize = game.score().into_iter().map(usize::from).sum();
    let is_solved = game.variant().board_size.is_some_and(|size| size * size - discs <= exact_empties.into());
    let limits = match engine.limits() {
        _ if is_solved => Limits::infinite(),
        limits @ Limits { depth: None, nodes: None, movetime: None, .. } => {
            Limits { nodes: Some(DEFAULT_NODES), ..limits }
        }
        limits => limits,
    };
    Ok(engine.analyze(&Limits { moves, ..limits }, 1, &Control::default(), &mut |_| {})?.into_iter().next())
}
