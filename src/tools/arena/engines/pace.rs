//! Noticing an engine that uses far less time than it is given, as one does that misreads its clock.

use std::time::Duration;

use super::entrant::Entrant;
use crate::support::text::quote;

/// A book and a solved ending save time too, but not this much over so many moves.
const LEAST_SHARE: f64 = 0.125;
const FEWEST_MOVES: u32 = 20;

#[derive(Clone, Default)]
pub struct Pace {
    moves: u32,
    used: Duration,
    given: Duration,
    has_warned: bool,
}

impl Pace {
    /// Counts a game in which the engine thought about so many `moves`. A warning comes only once.
    pub fn add(&mut self, entrant: &Entrant, moves: u32, used: Duration) -> Option<String> {
        // A depth or a count of nodes is meant to end a search early, and this program reads its own clocks.
        if self.has_warned || entrant.depth.or(entrant.nodes).is_some() || entrant.cmd.is_none() {
            return None;
        }
        let by_move = entrant.time_per_move().map(|time| time * moves);
        let by_clock = entrant.time_control().map(|[main, increment]| main + increment * moves);
        self.given = self.given.saturating_add(by_move.into_iter().chain(by_clock).min()?);
        (self.moves, self.used) = (self.moves.saturating_add(moves), self.used + used);
        let [used, given] = [self.used, self.given].map(|time| time.as_secs_f64());
        self.has_warned = self.moves >= FEWEST_MOVES && used < LEAST_SHARE * given;
        self.has_warned.then(|| {
            format!(
                "warning: engine {} has used only {used:.1} s of the {given:.1} s that it was given; \
                 it may be misreading its clock, or stopping at a level of its own",
                quote(&entrant.name)
            )
        })
    }
}
