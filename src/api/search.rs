//! The settings of one search: its limits, its progress callback, and the switch that stops it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::game::Variant;
use super::line::Line;
use crate::engine::{Limits, OnIteration};
use crate::search::{MAX_DEPTH, SearchControl};

/// Ends searches from another thread. Its clones are the same switch.
///
/// It stays on once it is thrown, so that a search which has yet to begin cannot miss it.
#[derive(Clone, Default)]
pub struct Stop(Arc<SearchControl>);

impl Stop {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that was given this switch answer now.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// The control for one search, which this switch stops.
    pub(super) fn control(&self) -> SearchControl {
        self.0.sub_search()
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Stop").field(&self.0.was_stopped()).finish()
    }
}

type Progress<'a> = Box<dyn FnMut(&[Line]) + 'a>;

/// The settings of one search. It ends at whichever limit comes first; one that is not set here is
/// taken from the engine's options.
#[derive(Default)]
#[must_use]
pub struct Search<'a> {
    limits: Limits,
    pub(super) stop: Stop,
    progress: Option<Progress<'a>>,
}

impl<'a> Search<'a> {
    /// With no limit at all, choosing or analysing takes about a second, and a proof as long as it needs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at most so many plies ahead: at least 1, and at most 100. A proof has no such limit.
    pub fn depth(mut self, plies: u32) -> Self {
        self.limits.depth = Some(plies.clamp(1, MAX_DEPTH.into()) as u8);
        self
    }

    /// Looks at about so many positions.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Takes at most so long.
    pub fn time(mut self, time: Duration) -> Self {
        self.limits.movetime = Some(time);
        self
    }

    /// Lets `stop` end the search. For one that only a stop ends, also give [`Duration::MAX`] as its time.
    pub fn stopped_by(mut self, stop: &Stop) -> Self {
        self.stop = stop.clone();
        self
    }

    /// Shows `progress` the best lines after each iteration, best first, on the calling thread.
    /// There is always at least one.
    pub fn on_progress(mut self, progress: impl FnMut(&[Line]) + 'a) -> Self {
        self.progress = Some(Box::new(progress));
        self
    }

    /// The limit in plies, if one is set.
    pub fn max_depth(&self) -> Option<u32> {
        self.limits.depth.map(u32::from)
    }

    /// The limit in nodes, if one is set.
    pub fn max_nodes(&self) -> Option<u64> {
        self.limits.nodes
    }

    /// The limit in time, if one is set.
    pub fn max_time(&self) -> Option<Duration> {
        self.limits.movetime
    }

    /// The settings of a search that a session asks for.
    pub(super) fn of(limits: Limits, control: &SearchControl) -> Self {
        Self { limits, stop: Stop(Arc::new(control.sub_search())), progress: None }
    }

    /// The limits that are set here, and the others from `from_options`.
    pub(super) fn limits_or(&self, from_options: Limits) -> Limits {
        Limits {
            depth: self.limits.depth.or(from_options.depth),
            nodes: self.limits.nodes.or(from_options.nodes),
            movetime: self.limits.movetime.or(from_options.movetime),
            ..from_options
        }
    }

    /// Calls `work` with these settings in the form that the inner engine takes. Missing limits come from
    /// `from_options`.
    pub(super) fn run<R>(
        mut self,
        variant: Variant,
        from_options: Limits,
        work: impl FnOnce(&Limits, &SearchControl, OnIteration) -> R,
    ) -> R {
        let (limits, control) = (self.limits_or(from_options), self.stop.control());
        work(&limits, &control, &mut |lines| {
            if let Some(progress) = &mut self.progress {
                progress(&Line::all(variant, lines, &control));
            }
        })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Limits { depth, nodes, movetime, .. } = &self.limits;
        let mut search = formatter.debug_struct("Search");
        search.field("depth", depth).field("nodes", nodes).field("time", movetime).finish_non_exhaustive()
    }
}
