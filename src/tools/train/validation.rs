//! Measures a network's error against its targets, with the engine's own integer arithmetic.

use std::fmt;

use super::game_file::Game;
use super::samples::Targets;
use crate::eval::{ExternalWeights, Features};
use crate::games::Trainable;
use crate::search::UNIT;
use crate::support::columns::{row, table};
use crate::support::simd::with_simd;

/// A game is close if its value is within this many discs or seeds of a draw.
const CLOSE_MARGIN: f32 = 12.0;

/// A root mean square error.
#[derive(Clone, Copy, Default)]
pub struct RmsError {
    count: u64,
    sum_of_squares: f64,
}

impl RmsError {
    pub fn add(&mut self, error: f32) {
        self.count += 1;
        self.sum_of_squares += f64::from(error * error);
    }

    pub fn value(self) -> f64 {
        (self.sum_of_squares / self.count as f64).sqrt()
    }
}

impl fmt::Display for RmsError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 0 { write!(formatter, "-") } else { write!(formatter, "{:.3}", self.value()) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ErrorStats {
    pub all: RmsError,
    pub close: RmsError,
    /// The error on solved positions. The other targets come from searches, and so favour the network that those
    /// searches used.
    pub solved: RmsError,
}

pub struct ErrorReport {
    pub total: ErrorStats,
    stages: Vec<ErrorStats>,
}

pub fn measure<'a, G: Trainable>(
    weights: &ExternalWeights,
    games: impl IntoIterator<Item = &'a Game>,
    targets: Targets,
) -> ErrorReport {
    let mut errors =
        ErrorReport { total: ErrorStats::default(), stages: vec![ErrorStats::default(); G::NetworkInput::HEADS] };
    for game in games {
        targets.label::<G>(game, |sample| {
            let network_input = sample.position.network_input();
            let value = with_simd!(|kernel| weights.evaluate(kernel, &network_input)) as f32 / UNIT as f32;
            let error = value + sample.position.known_margin() as f32 - sample.target;
            for stats in [&mut errors.total, &mut errors.stages[network_input.head()]] {
                stats.all.add(error);
                if sample.target.abs() <= CLOSE_MARGIN {
                    stats.close.add(error);
                }
                if sample.is_solved {
                    stats.solved.add(error);
                }
            }
        });
    }
    errors
}

impl ErrorReport {
    pub fn by_stage(&self) -> String {
        let line = |name: String, stats: &ErrorStats| row![name, stats.all.count, stats.all, stats.close, stats.solved];
        let stages = self.stages.iter().enumerate().map(|(stage, stats)| line(stage.to_string(), stats));
        let header = row!["stage", "positions", "error", "in close games", "where solved"];
        table(">", [header].into_iter().chain(stages).chain([line("all".to_owned(), &self.total)]))
    }
}
