//! A player's total losses, in one game or over many.

use std::collections::BTreeMap;

use super::Review;
use super::judgement::{GamePhase, Judgement, Mark};
use crate::engine::Variant;
use crate::record::UNKNOWN_NAME;
use crate::rules::Side;
use crate::search::Value;

#[derive(Clone)]
pub struct WorstMove {
    pub loss: Value,
    pub number: usize,
    pub name: String,
    /// The game's file and number, if several games were reviewed.
    pub game: Option<String>,
}

/// Only moves that were chosen count. Losses are in hundredths.
#[derive(Default)]
pub struct Total {
    pub games: usize,
    pub moves: usize,
    pub best_moves: usize,
    pub loss: i64,
    pub endgame_loss: i64,
    pub mistakes: usize,
    pub blunders: usize,
    /// The first move with the largest loss, if any move lost anything.
    pub worst: Option<WorstMove>,
}

impl Total {
    pub fn of(review: &Review, side: Side) -> Self {
        let mut total = Self::default();
        total.add(review, side, None);
        total
    }

    pub(super) fn add(&mut self, review: &Review, side: Side, game: Option<&str>) {
        self.games += 1;
        for (number, judged) in review.chosen_by(side) {
            self.add_move(number, judged, review.variant(), game);
        }
    }

    pub(super) fn add_move(&mut self, number: usize, judged: &Judgement, variant: &Variant, game: Option<&str>) {
        let (loss, mark) = (judged.loss(), judged.mark(variant));
        self.moves += 1;
        self.best_moves += usize::from(judged.is_best());
        self.loss += i64::from(loss);
        self.endgame_loss += if judged.phase == GamePhase::Endgame { i64::from(loss) } else { 0 };
        self.mistakes += usize::from(mark == Some(Mark::Mistake));
        self.blunders += usize::from(mark == Some(Mark::Blunder));
        if loss > self.worst.as_ref().map_or(0, |worst| worst.loss) {
            let name = variant.move_name(judged.played.first_move());
            self.worst = Some(WorstMove { loss, number, name, game: game.map(str::to_owned) });
        }
    }

    pub fn loss_per_move(&self) -> f64 {
        self.loss as f64 / self.moves.max(1) as f64
    }
}

/// Each player's totals over many reviews. Discs and seeds cannot be added, so each variant has separate totals.
#[derive(Default)]
pub struct PlayerTotals(BTreeMap<(&'static str, String), Total>);

impl PlayerTotals {
    /// `game` is the game's file and number. A player without a name is listed under the name of their side.
    pub fn add(&mut self, review: &Review, game: &str) {
        for (side, name) in Side::BOTH.into_iter().zip(&review.record.details.players) {
            let name = if name == UNKNOWN_NAME || name.is_empty() { review.variant().side_name(side) } else { name };
            self.0.entry((review.variant().name, name.to_owned())).or_default().add(review, side, Some(game));
        }
    }

    /// The variant, name and total of each player, sorted by variant and then by loss per move.
    pub(super) fn ranked(&self) -> Vec<(&str, &str, &Total)> {
        let mut rows: Vec<_> = self.0.iter().map(|((variant, name), total)| (*variant, name.as_str(), total)).collect();
        rows.sort_by(|one, other| one.0.cmp(other.0).then(one.2.loss_per_move().total_cmp(&other.2.loss_per_move())));
        rows
    }
}
