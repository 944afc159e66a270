//! The limits of one search. It ends at whichever limit it reaches first.

use std::time::Duration;

use super::{Clock, Options};
use crate::rules::Move;
use crate::search::TimeBudget;

/// With no limit at all, a move takes at most a second, including the time for the command and the reply to travel.
const DEFAULT_TIME: Duration = Duration::from_millis(950);

/// More than the branching factor that alpha-beta leaves in any of the games.
const MOVES_PER_PLY: u64 = 8;

#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// The mover's clock.
    pub clock: Option<Clock>,
    /// No clock runs, unless a ponder hit starts it in the middle of the search.
    pub is_infinite: bool,
    /// Whether an infinite search is pondering, so that its move may be played.
    pub is_pondering: bool,
    /// The solver may take over if the end of the game is at most this many plies beyond `depth`.
    pub solver_extra_plies: u8,
    /// The root moves to search. An empty list allows all of them.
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

    /// These limits, or a limit of `nodes` if they set none.
    pub fn or_nodes(self, nodes: u64) -> Self {
        let has_limit = self.depth.is_some() || self.nodes.is_some() || self.movetime.is_some() || self.is_infinite;
        if has_limit { self } else { Self { nodes: Some(nodes), ..self } }
    }

    /// A generous estimate of the nodes that a search under these limits takes.
    pub(super) fn most_nodes(&self) -> u64 {
        let by_depth = self.depth.map(|depth| MOVES_PER_PLY.saturating_pow((depth + self.solver_extra_plies).into()));
        self.nodes.into_iter().chain(by_depth).min().unwrap_or(u64::MAX)
    }

    pub(super) fn time_budget(&self, moves_to_go: u32, overhead: Duration) -> Option<TimeBudget> {
        let from_clock = self.clock.map(|clock| clock.budget(moves_to_go, overhead));
        let by_default = (self.depth.is_none() && self.nodes.is_none()).then_some(TimeBudget::fixed(DEFAULT_TIME));
        from_clock.into_iter().chain(self.movetime.map(TimeBudget::fixed)).reduce(TimeBudget::min).or(by_default)
    }
}
