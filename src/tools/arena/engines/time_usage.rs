//! A warning about an engine that uses far less time than it is given, which suggests that it misreads its clock.

use std::time::Duration;

use super::config::EngineConfig;
use crate::support::text::quote;

/// An opening book and a solved endgame save time too, but not this much over this many moves.
const MIN_SHARE_USED: f64 = 0.125;
const MIN_MOVES: u32 = 20;

#[derive(Clone, Default)]
pub struct TimeUsage {
    moves: u32,
    used: Duration,
    given: Duration,
    has_warned: bool,
}

impl TimeUsage {
    /// `has_warned` is for an engine that is already known not to keep to its limits.
    pub fn new(has_warned: bool) -> Self {
        Self { has_warned, ..Self::default() }
    }

    /// Adds a game in which the engine searched `moves` moves. Returns a warning at most once for each engine.
    pub fn add_game(&mut self, config: &EngineConfig, moves: u32, used: Duration) -> Option<String> {
        // A depth or node limit is meant to end a search early, and Sowflip itself is known to read its clock.
        if self.has_warned || config.depth.is_some() || config.nodes.is_some() || config.cmd.is_none() {
            return None;
        }
        let by_movetime = config.time_per_move().map(|time| time * moves);
        let by_clock = config.time_control().map(|[main, increment]| main + increment * moves);
        let given = [by_movetime, by_clock].into_iter().flatten().min()?;
        self.given = self.given.saturating_add(given);
        self.moves = self.moves.saturating_add(moves);
        self.used += used;

        let (used, given) = (self.used.as_secs_f64(), self.given.as_secs_f64());
        self.has_warned = self.moves >= MIN_MOVES && used < MIN_SHARE_USED * given;
        self.has_warned.then(|| {
            format!(
                "warning: engine {} has used only {used:.1} s of the {given:.1} s that it was given; \
                 it may be misreading its clock, or stopping at a level of its own",
                quote(&config.name)
            )
        })
    }
}
