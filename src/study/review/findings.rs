//! The searches of a review, shared out among engines.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::Progress;
use super::judgement::Phase;
use crate::engine::{Engine, Game, Limits};
use crate::record::Record;
use crate::rules::Move;
use crate::search::{PvLine, SearchControl, Stopped};
use crate::study::left_in;

/// For each search, when no limit is set. Unlike a time, it gives the same review on any machine.
const DEFAULT_NODES: u64 = 3_000_000;

/// A game of seeds is in its endgame once only this share of them is on the board.
const ENDGAME_SHARE: u8 = 3;

pub struct Finding {
    pub phase: Phase,
    /// Only the last move is searched; any other has the value of what follows it.
    pub played: Option<PvLine>,
    /// The best of the moves that were not played.
    pub other: Option<PvLine>,
}

pub const GIVEN: Finding = Finding { phase: Phase::Given, played: None, other: None };

/// One finding for each move after the `given` ones.
pub fn of(
    record: &Record,
    given: usize,
    exact_empties: u8,
    engines: &mut [Engine],
    control: &SearchControl,
    progress: Progress,
) -> Result<Vec<Finding>> {
    let turns = record.game().history();
    let findings: Vec<_> = turns[given..].iter().map(|_| OnceLock::new()).collect();
    let (next, done) = (AtomicUsize::new(given), AtomicUsize::new(0));
    let work = |engine: &mut Engine, progress: Progress| -> Result<()> {
        let mut game = record.beginning();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(turn) = turns.get(index) else { return Ok(()) };
            turns[game.history().len()..index].iter().for_each(|turn| game.push(turn.mv));
            let (is_board, left) = (game.variant().board_size.is_some(), left_in(&game));
            let is_endgame = left <= if is_board { exact_empties } else { game.variant().max_score / ENDGAME_SHARE };
            let mut best_of = |moves| search(engine, &game, moves, is_board && is_endgame, control);
            let other = best_of(game.alternatives_to(turn.mv))?;
            let played = best_of(if index + 1 == turns.len() { vec![turn.mv] } else { Vec::new() })?;
            let phase = if is_endgame { Phase::Endgame } else { Phase::Middle };
            findings[index - given].get_or_init(|| Finding { phase, played, other });
            progress(done.fetch_add(1, Relaxed) + 1, findings.len());
        }
    };
    let (own, others) = engines.split_first_mut().context("a review needs an engine")?;
    thread::scope(|scope| {
        let start = |engine| thread::Builder::new().spawn_scoped(scope, || work(engine, &mut |_, _| {}));
        let helpers: Vec<_> = others.iter_mut().map(start).collect();
        work(own, progress)?;
        helpers.into_iter().try_for_each(|helper| {
            helper.context("cannot start a thread")?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })?;
    Ok(findings.into_iter().filter_map(OnceLock::into_inner).collect())
}

/// The best of `moves`, if there are any.
fn search(
    engine: &mut Engine,
    game: &Game,
    moves: Vec<Move>,
    solves: bool,
    control: &SearchControl,
) -> Result<Option<PvLine>> {
    if moves.is_empty() {
        return Ok(None);
    }
    let limits = match engine.limits() {
        _ if solves => Limits::infinite(),
        limits @ Limits { depth: None, nodes: None, movetime: None, .. } => {
            Limits { nodes: Some(DEFAULT_NODES), ..limits }
        }
        limits => limits,
    };
    let own_game = engine.game().clone();
    engine.set_game(game.clone());
    // With nothing remembered, a value does not depend on which engine was given the move.
    engine.clear_tables();
    let lines = engine.analyze(&Limits { moves, ..limits }, 1, &control.sub_search(), &mut |_| {});
    engine.set_game(own_game);
    ensure!(!control.was_stopped(), Stopped);
    Ok(lines?.into_iter().next())
}
