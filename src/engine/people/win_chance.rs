//! How often people win from a position of a given value. A lead is safer the less of the game is left.

use crate::engine::Game;
use crate::search::{Value, is_decided, to_score};

/// How a game stands for the mover. Both numbers are shares of all discs or seeds.
#[derive(Clone, Copy)]
pub struct Standing {
    lead: f64,
    left: f64,
}

impl Standing {
    pub fn new(game: &Game, value: Value) -> Self {
        let total = f64::from(game.variant().max_score);
        // The margin of a proven win in Oware is only the least that is sure, so it counts as a wide lead.
        let lead = if is_decided(value) { f64::from(value.signum()) / 3.0 } else { to_score(value) / total };
        let taken = game.score().map(f64::from).iter().sum::<f64>();
        Self { lead, left: (total - taken).max(1.0) / total }
    }
}

/// The parameters of a logistic curve.
#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    /// The lead that multiplies the odds by e is `spread * left * (1 - narrowing * left)`.
    pub spread: f64,
    pub narrowing: f64,
    /// Beyond about this logit, a larger lead adds less and less, since people also lose by time or by one blunder.
    pub saturation: f64,
    /// What it costs to be the next who can go wrong, as a logit.
    pub burden: f64,
}

impl WinCurve {
    /// It is fitted to tournament games of Othello, by `sowflip train othello people`.
    pub const FITTED: Self = Self { spread: 0.4, narrowing: 0.742, saturation: 3.465, burden: 0.082 };

    /// The mover's expected share of a point, in a game that is not over.
    pub fn chance(self, Standing { lead, left }: Standing) -> f64 {
        let logit = lead / (self.spread * left * (1.0 - self.narrowing * left));
        1.0 / (1.0 + (self.burden - self.saturation * (logit / self.saturation).asinh()).exp())
    }
}

/// The mover's expected share of a point between equal people, if the position has this `value`. A draw counts half.
pub fn win_chance(game: &Game, value: Value) -> f64 {
    if let Some(outcome) = game.outcome() {
        return outcome.winner.map_or(0.5, |winner| f64::from(winner == game.mover()));
    }
    WinCurve::FITTED.chance(Standing::new(game, value))
}
