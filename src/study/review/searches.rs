//! The searches of a review, divided among several engines.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::Progress;
use super::judgement::GamePhase;
use crate::engine::{Engine, Game, Limits};
use crate::record::Record;
use crate::rules::Move;
use crate::search::{PvLine, SearchControl, Stopped};
use crate::study::remaining;

/// The limit of each search if the user has set none. Unlike a time limit, it gives the same review on any machine.
const DEFAULT_NODES: u64 = 3_000_000;

/// Oware and Kalah are in the endgame once the seeds on the board are at most the total divided by this.
const ENDGAME_DIVISOR: u8 = 3;

/// What the searches found for one move.
pub struct ReviewSearch {
    pub phase: GamePhase,
    /// The played move's line, for the game's last move only. Any other move gets its value from the next position.
    pub played: Option<PvLine>,
    /// The best of the moves that were not played.
    pub other: Option<PvLine>,
}

pub const GIVEN: ReviewSearch = ReviewSearch { phase: GamePhase::Given, played: None, other: None };

/// Searches each move after the `given` ones.
pub fn run(
    record: &Record,
    given: usize,
    exact_empties: u8,
    engines: &mut [Engine],
    control: &SearchControl,
    progress: Progress,
) -> Result<Vec<ReviewSearch>> {
    let history = record.game().history();
    let results: Vec<_> = history[given..].iter().map(|_| OnceLock::new()).collect();
    let (next, done) = (AtomicUsize::new(given), AtomicUsize::new(0));
    let work = |engine: &mut Engine, progress: Progress| -> Result<()> {
        let mut game = record.game_at_start();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(played_move) = history.get(index) else { return Ok(()) };
            history[game.history().len()..index].iter().for_each(|played_move| game.push(played_move.mv));
            let is_othello = game.variant().board_size.is_some();
            let endgame_size = if is_othello { exact_empties } else { game.variant().max_score / ENDGAME_DIVISOR };
            let is_endgame = remaining(&game) <= endgame_size;
            let mut best_of = |moves| search(engine, &game, moves, is_othello && is_endgame, control);
            let other = best_of(game.alternatives_to(played_move.mv))?;
            let is_last_move = index + 1 == history.len();
            let played = if is_last_move { best_of(vec![played_move.mv])? } else { None };
            let phase = if is_endgame { GamePhase::Endgame } else { GamePhase::Middle };
            results[index - given].get_or_init(|| ReviewSearch { phase, played, other });
            progress(done.fetch_add(1, Relaxed) + 1, results.len());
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
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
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
    // With empty tables, a value does not depend on which engine got the move.
    engine.clear_tables();
    let lines = engine.analyze(&Limits { moves, ..limits }, 1, &control.sub_search(), &mut |_| {});
    engine.set_game(own_game);
    ensure!(!control.was_stopped(), Stopped);
    Ok(lines?.into_iter().next())
}
