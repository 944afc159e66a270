//! The review of a game: what each move was worth, against the best one.

pub mod print;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::Record;
use crate::engine::{Engine, Game, Limits, Variant};
use crate::game::{Move, Side};
use crate::search::{Control, Line, UNIT, Value};
use crate::threads;

/// For each search, when no limit is set. Unlike a time, it gives the same review on any machine.
const DEFAULT_NODES: u64 = 2_000_000;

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

/// Whether a line is a proven win or loss in a game where the margin does not matter.
pub fn is_decided(line: &Line) -> bool {
    line.plies_to_end().is_some()
}

pub fn standing(line: &Line, variant: &Variant) -> Standing {
    let band = if line.is_exact { 1 } else { share(variant, LEVEL_SHARE) };
    match line.value {
        value if value >= band => Standing::Winning,
        value if value <= -band => Standing::Losing,
        _ => Standing::Level,
    }
}

impl Judgement {
    pub fn is_exact(&self) -> bool {
        self.played.is_exact && self.best.is_exact
    }

    /// In hundredths. Where only the result counts, a move that keeps a proven one loses nothing.
    pub fn loss(&self) -> Value {
        let keeps_result =
            is_decided(&self.played) && is_decided(&self.best) && (self.played.value > 0) == (self.best.value > 0);
        if keeps_result { 0 } else { (self.best.margin() - self.played.margin()).max(0) }
    }

    /// How the mover stood before and after, if the move made that worse. A small loss across
    /// the edge of "level" is noise, unless a proof is behind it.
    pub fn turning_point(&self, variant: &Variant) -> Option<[Standing; 2]> {
        let [before, after] = [&self.best, &self.played].map(|line| standing(line, variant));
        let is_clear = self.is_exact() || is_decided(&self.played) || self.loss() >= share(variant, LEVEL_SHARE);
        (after < before && is_clear).then_some([before, after])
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
        let (next, judgements) = (AtomicUsize::new(0), turns.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());
        threads::run_all(threads.min(turns.len()), |_| {
            let (mut engine, mut game) = (engine()?, record.beginning());
            engine.set_option("threads", "1")?;
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(turn) = turns.get(index) else { return Ok(()) };
                turns[game.turns().len()..index].iter().for_each(|turn| game.push(turn.mv));
                let judgement = judge(&mut engine, &game, turn.mv, exact_empties)?;
                judgements[index].get_or_init(|| judgement);
                progress();
            }
        })?;
        let moves = judgements.into_iter().map(OnceLock::into_inner).collect::<Option<_>>();
        Ok(Self { moves: moves.context("a move was not reviewed")?, record })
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
            best_moves: own().filter(|judged| judged.loss() == 0 && judged.mark(self.variant()).is_none()).count(),
            loss: own().map(Judgement::loss).sum(),
            mistakes: marked(Mark::Mistake),
            blunders: marked(Mark::Blunder),
        }
    }
}

fn judge(engine: &mut Engine, game: &Game, mv: Move, exact_empties: u8) -> Result<Judgement> {
    // With nothing remembered, a value does not depend on which engine was given the move.
    engine.new_game(game.variant());
    engine.set_game(game.clone());
    let discs: usize = game.score().into_iter().map(usize::from).sum();
    let is_solved = game.variant().board_size.is_some_and(|size| size * size - discs <= exact_empties.into());
    let limits = match engine.limits() {
        _ if is_solved => Limits::infinite(),
        Limits { depth: None, nodes: None, movetime: None, .. } => {
            Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() }
        }
        limits => limits,
    };
    let mut search = |limits: &Limits| -> Result<Line> {
        Ok(engine.analyze(limits, 1, &Control::default(), &mut |_| {})?.swap_remove(0))
    };
    let best = search(&limits)?;
    if best.first() == mv {
        return Ok(Judgement { side: game.mover(), played: best.clone(), best });
    }
    // Values from different depths differ by more than many a mistake.
    let depth = if best.is_exact { limits.depth } else { Some(best.depth.max(1)) };
    let played = search(&Limits { moves: vec![mv], depth, ..limits })?;
    let best = if played.value >= best.value && (played.is_exact || !best.is_exact) { played.clone() } else { best };
    Ok(Judgement { side: game.mover(), played, best })
}
