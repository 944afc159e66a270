//! One model of how people choose a move, with a rating as its input.
//!
//! A move's probability is a softmax over three things, which a [`Style`] weighs:
//!
//! - its *appeal* at first sight, such as a capture or a corner;
//! - the *habits* of tournament players, in a game that has a network fitted to them;
//! - its *value* by a search of limited length.
//!
//! The engine plays below full strength by drawing a move with these probabilities. `strength::scale` gives the style of each
//! rating and level, and `win_chance` says how often people win from a given value.

#[cfg(test)]
mod tests;
mod win_chance;

pub use win_chance::win_chance;
#[cfg(feature = "train")]
pub use win_chance::{Standing, WinCurve};

use anyhow::{Result, ensure};

use super::any_path::{AnyPath, with_path};
use super::strength::{RatingScale, Style};
use super::{Engine, Game, Limits, OnIteration};
use crate::games::Playable;
use crate::games::othello::habits;
use crate::rules::{GamePath, Move, Side};
use crate::search::{MAX_DEPTH, PvLine, SearchControl, SearchRequest, SearchTables, Value, iterative_deepening};
use crate::support::random::Random;

/// A prediction searches no more than this for any rating, so that it takes milliseconds.
const MAX_PREDICTION_NODES: u64 = 10_000;

/// The length of the searches whose values the winning chances are fitted to.
const WIN_CHANCE_NODES: u64 = 2_000;

/// The appeal of a move that wins the game on the spot. Even a beginner sees that, and does not toy with the loser.
const APPEAL_OF_WINNING: f32 = 8.0;

/// What a person would do in a position.
pub struct Prediction {
    /// Every legal move with its probability, likeliest first.
    pub moves: Vec<(Move, f32)>,
    /// The mover's expected share of a point against an equal.
    pub win_chance: f64,
}

impl Engine {
    /// What a person of this `rating` would play, or else an average one. No option changes the answer.
    pub fn predict(&mut self, rating: Option<u64>) -> Result<Prediction> {
        ensure!(!self.game.is_over(), "game over");
        self.game.fetch_data()?;
        let scale = RatingScale::of(self.variant());
        let style = scale.style(rating.unwrap_or(scale.average()));
        let (game, tables) = (&self.game, scratch_tables(&mut self.scratch_tables)?);
        let lines = search_afresh(game, Move::COUNT, style.nodes.min(MAX_PREDICTION_NODES), tables);
        let mut moves: Vec<_> =
            lines.iter().map(PvLine::first_move).zip(probabilities(game, style, &lines, tables)?).collect();
        moves.sort_by(|(one, its_probability), (other, probability)| {
            probability.total_cmp(its_probability).then(one.cmp(other))
        });
        Ok(Prediction { moves, win_chance: win_chance(game, quick_value(game, tables)) })
    }

    /// Values every move with a short search, and draws one as a person of the option `rating` would.
    pub(super) fn choose_like_a_person(
        &mut self,
        mut request: SearchRequest,
        limits: &Limits,
        control: &SearchControl,
        on_iteration: OnIteration,
        random: &mut Random,
    ) -> Result<PvLine> {
        let style = RatingScale::of(self.variant()).style(self.options.rating);
        control.limit_nodes(style.nodes);
        let shown = request.multi_pv.min(request.moves.len());
        request.multi_pv = request.moves.len();
        let mut lines = self.search(&request, None, limits, control, &mut |lines| on_iteration(&lines[..shown]));
        let probabilities = probabilities(&self.game, style, &lines, scratch_tables(&mut self.scratch_tables)?)?;
        let picked = random.pick_weighted((0..lines.len()).collect(), |&index| (probabilities[index] * 1e6) as usize);
        // A GUI takes the last report for the reason behind the move, so the picked line is reported first.
        lines[..=picked.unwrap_or(0)].rotate_right(1);
        on_iteration(&lines[..shown]);
        Ok(lines.swap_remove(0))
    }
}

/// The model has small tables of its own, which it clears at will. They are made when first needed.
fn scratch_tables(tables: &mut Option<SearchTables>) -> Result<&mut SearchTables> {
    match tables {
        Some(tables) => Ok(tables),
        None => Ok(tables.insert(SearchTables::new(1)?)),
    }
}

/// The value from which a prediction takes its winning chance.
pub fn quick_value(game: &Game, tables: &mut SearchTables) -> Value {
    search_afresh(game, 1, WIN_CHANCE_NODES, tables)[0].value
}

fn search_afresh(game: &Game, multi_pv: usize, nodes: u64, tables: &mut SearchTables) -> Vec<PvLine> {
    let (moves, depth) = (game.legal().collect(), MAX_DEPTH);
    let request = SearchRequest { moves, multi_pv, depth, solver_max_plies: depth, threads: 1, selective: true };
    let control = SearchControl::default();
    control.limit_nodes(nodes);
    tables.clear_for(nodes);
    with_path!(game.path(), |path| iterative_deepening(path, &request, tables, &control, &mut |_| {}))
}

/// The probability of the first move of each line. The lines are best first.
fn probabilities(game: &Game, style: Style, lines: &[PvLine], tables: &mut SearchTables) -> Result<Vec<f32>> {
    let habits = match game.path() {
        AnyPath::Othello8(path) if style.habit > 0.0 && lines.len() > 1 => habits::logits(path, tables)?,
        _ => Vec::new(),
    };
    let logit = |(rank, line): (usize, &PvLine)| {
        let mv = line.first_move();
        let habit = game.legal().zip(&habits).find_map(|(legal, &habit)| (legal == mv).then_some(habit));
        // A proven win is above any lead, and the rank puts the shortest way first.
        let score = match line.is_decided() {
            true => f32::from(game.variant().max_score) * line.value.signum() as f32 - rank as f32,
            false => line.score() as f32,
        };
        let appeal = with_path!(game.path(), |path| appeal(path, mv));
        style.appeal * appeal + style.habit * habit.unwrap_or(0.0) + style.precision * score
    };
    Ok(softmax(lines.iter().enumerate().map(logit).collect()))
}

fn appeal<G: Playable>(path: &GamePath<G>, mv: Move) -> f32 {
    let (before, after) = (path.current(), path.current().play(mv));
    let wins =
        after.moves().is_empty() && Side::leading(after.final_position(after.ending()).score()) == Some(before.mover());
    if wins { APPEAL_OF_WINNING + before.appeal(mv) } else { before.appeal(mv) }
}

/// Turns logits into probabilities.
pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    // Taking off the largest changes nothing, and keeps the powers in range.
    let largest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - largest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= total);
    logits
}
