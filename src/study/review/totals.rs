//! What a player lost: in one game, and over many.

use std::collections::BTreeMap;

use super::Review;
use super::judgement::{Mark, Phase};
use crate::record::NOBODY;
use crate::rules::Side;
use crate::search::Value;

#[derive(Clone)]
pub struct Worst {
    pub loss: Value,
    pub number: usize,
    pub name: String,
    /// Where the game is found, if it is one of several.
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
    /// The first of those that lost most, if any lost anything.
    pub worst: Option<Worst>,
}

impl Total {
    pub fn of(review: &Review, side: Side) -> Self {
        let mut total = Self::default();
        total.add(review, side, None);
        total
    }

    fn add(&mut self, review: &Review, side: Side, game: Option<&str>) {
        self.games += 1;
        for (number, judged) in review.numbered().filter(|(_, judged)| judged.side == side && judged.was_chosen()) {
            let (loss, mark) = (judged.loss(), judged.mark(review.variant()));
            self.moves += 1;
            self.best_moves += usize::from(judged.is_best());
            self.loss += i64::from(loss);
            self.endgame_loss += if judged.phase == Phase::Endgame { i64::from(loss) } else { 0 };
            self.mistakes += usize::from(mark == Some(Mark::Mistake));
            self.blunders += usize::from(mark == Some(Mark::Blunder));
            if loss > self.worst.as_ref().map_or(0, |worst| worst.loss) {
                let name = review.variant().move_name(judged.played.first_move());
                self.worst = Some(Worst { loss, number, name, game: game.map(str::to_owned) });
            }
        }
    }

    pub fn loss_per_move(&self) -> f64 {
        self.loss as f64 / self.moves.max(1) as f64
    }
}

/// The totals of many reviews. Discs and seeds do not add up, so each variant has its own.
#[derive(Default)]
pub struct Players(BTreeMap<(&'static str, String), Total>);

impl Players {
    /// `game` says where the game is found. A player without a name goes by their side's.
    pub fn add(&mut self, review: &Review, game: &str) {
        for (side, name) in Side::BOTH.into_iter().zip(&review.record.details.players) {
            let name = if name == NOBODY || name.is_empty() { review.variant().side_name(side) } else { name };
            self.0.entry((review.variant().name, name.to_owned())).or_default().add(review, side, Some(game));
        }
    }

    /// Each variant's players, from the least loss a move.
    pub(super) fn ranked(&self) -> Vec<(&str, &str, &Total)> {
        let mut rows: Vec<_> = self.0.iter().map(|((variant, name), total)| (*variant, name.as_str(), total)).collect();
        rows.sort_by(|one, other| one.0.cmp(other.0).then(one.2.loss_per_move().total_cmp(&other.2.loss_per_move())));
        rows
    }
}
