//! What ends a search. Of several limits, the first one reached does.

use std::time::Duration;

use super::{Clock, Options};
use crate::rules::Move;
use crate::search::TimeBudget;

/// With no limit at all, a move takes at most a second, the way there and back included.
const DEFAULT_TIME: Duration = Duration::from_millis(950);

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// No time limit runs unless someone starts one in mid-search.
    pub is_infinite: bool,
    /// The open-ended search is for a move that may be played.
    pub is_pondering: bool,
    /// How many plies beyond `depth` the end may be, and still be solved.
    pub solver_extra_plies: u8,
    /// The moves to choose among; all, if empty.
    pub moves: Vec<Move>,
}

impl Limits {
    pub fn from_options(options: &Options) -> Self {
        let limit = |value: u64| (value > 0).then_some(value);
        Self {
            depth: limit(options.depth).map(|depth| depth as u8),
            nodes: limit(options.nodes),
            movetime: limit(options.movetime).map(Duration::from_millis),
            ..Self::default()
        }
    }

    pub fn infinite() -> Self {
        Self { is_infinite: true, ..Self::default() }
    }

    pub(super) fn budget(&self, moves_to_go: u32, overhead: Duration) -> Option<TimeBudget> {
        let from_clock = self.clock.map(|clock| clock.budget(moves_to_go, overhead));
        let by_default = (self.depth.is_none() && self.nodes.is_none()).then_some(TimeBudget::fixed(DEFAULT_TIME));
        from_clock.into_iter().chain(self.movetime.map(TimeBudget::fixed)).reduce(TimeBudget::min).or(by_default)
    }
}
