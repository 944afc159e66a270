//! How far a file of weights misses its targets, by the integer arithmetic that the engine uses.

use std::fmt;

use super::games::Game;
use super::samples::Targets;
use crate::eval::{Features, Trial};
use crate::games::Learnable;
use crate::search::UNIT;
use crate::support::columns::{row, table};
use crate::support::simd::with_simd;

/// A game is close if its value is within this many discs or seeds of a draw.
const CLOSE: f32 = 12.0;

/// The root of the mean of squared errors.
#[derive(Clone, Copy, Default)]
pub struct Rms {
    count: u64,
    squares: f64,
}

impl Rms {
    pub fn add(&mut self, error: f32) {
        self.count += 1;
        self.squares += f64::from(error * error);
    }

    pub fn value(self) -> f64 {
        (self.squares / self.count as f64).sqrt()
    }
}

impl fmt::Display for Rms {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 0 { write!(formatter, "-") } else { write!(formatter, "{:.3}", self.value()) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub all: Rms,
    pub close: Rms,
    /// The other targets come from searches, and so flatter the network that searched.
    pub solved: Rms,
}

pub struct Errors {
    pub total: Tally,
    stages: Vec<Tally>,
}

pub fn measure<'a, G: Learnable>(
    weights: &Trial,
    games: impl IntoIterator<Item = &'a Game>,
    targets: Targets,
) -> Errors {
    let mut errors = Errors { total: Tally::default(), stages: vec![Tally::default(); G::View::HEADS] };
    for game in games {
        targets.label::<G>(game, |sample| {
            let view = sample.position.view();
            let value = with_simd!(|kernel| weights.evaluate(kernel, &view)) as f32 / UNIT as f32;
            let error = value + sample.position.known_margin() as f32 - sample.target;
            for tally in [&mut errors.total, &mut errors.stages[view.head()]] {
                tally.all.add(error);
                if sample.target.abs() <= CLOSE {
                    tally.close.add(error);
                }
                if sample.is_solved {
                    tally.solved.add(error);
                }
            }
        });
    }
    errors
}

impl Errors {
    pub fn by_stage(&self) -> String {
        let line = |name: String, tally: &Tally| row![name, tally.all.count, tally.all, tally.close, tally.solved];
        let stages = self.stages.iter().enumerate().map(|(stage, tally)| line(stage.to_string(), tally));
        let header = row!["stage", "positions", "error", "in close games", "where solved"];
        table(">", [header].into_iter().chain(stages).chain([line("all".to_owned(), &self.total)]))
    }
}
