//! The searches of a review. Each move's are independent of the others, so they run as a batch.

use anyhow::Result;

use super::Progress;
use super::judgement::GamePhase;
use crate::engine::{Engine, Game, Limits};
use crate::record::Record;
use crate::rules::Move;
use crate::search::{PvLine, SearchControl};
use crate::study::remaining;

/// The limit of each search if the user has set none. Unlike a time limit, it gives the same review on any machine.
const DEFAULT_NODES: u64 = 750_000;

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
    engine: &mut Engine,
    control: &SearchControl,
    progress: Progress,
) -> Result<Vec<ReviewSearch>> {
    let history = record.game().history();
    let search_move = |engine: &mut Engine, (ply, (game, mv)): (usize, (Game, Move))| {
        let is_othello = game.variant().board_size.is_some();
        let endgame_size = if is_othello { exact_empties } else { game.variant().max_score / ENDGAME_DIVISOR };
        let is_endgame = remaining(&game) <= endgame_size;
        let limits =
            if is_othello && is_endgame { Limits::infinite() } else { engine.limits().or_nodes(DEFAULT_NODES) };
        let mut best_of = |moves: Vec<Move>| -> Result<Option<PvLine>> {
            if moves.is_empty() {
                return Ok(None);
            }
            let limits = Limits { moves, ..limits.clone() };
            Ok(engine.analyze_afresh(game.clone(), &limits, 1, &control.sub_search())?.pop())
        };
        let other = best_of(game.alternatives_to(mv))?;
        let played = if ply + 1 == history.len() { best_of(vec![mv])? } else { None };
        Ok(ReviewSearch { phase: if is_endgame { GamePhase::Endgame } else { GamePhase::Middle }, played, other })
    };

    let mut results = Vec::new();
    let moves = record.game().steps().enumerate().filter(|&(ply, _)| ply >= given);
    engine.run_batch(moves, search_move, |result: Result<ReviewSearch>| {
        results.push(result?);
        progress(results.len(), history.len() - given);
        Ok(())
    })?;
    Ok(results)
}
