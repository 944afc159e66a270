//! Limits on a search, and how its threads learn that it is over.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::support::platform::{self, Instant};

/// A thread looks at the clock after this many nodes: well within a millisecond.
const NODES_PER_LOOK: u64 = 512;

/// The search was cut short, so the value being worked on means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl std::fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("stopped")
    }
}

impl std::error::Error for Stopped {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// What a move should take on average, where the time that it saves is of use later.
    pub optimum: Option<Duration>,
    /// The search is cut off at this.
    pub maximum: Duration,
}

impl TimeBudget {
    /// The shares after which no new iteration starts: at least, at most, and if the best move
    /// last changed after one share.
    const LEAST_PATIENCE: f32 = 0.3;
    const MOST_PATIENCE: f32 = 2.0;
    const PATIENCE: f32 = 1.7;

    pub fn fixed(time: Duration) -> Self {
        Self { optimum: None, maximum: time }
    }

    pub fn min(self, other: Self) -> Self {
        Self { optimum: self.optimum.into_iter().chain(other.optimum).min(), maximum: self.maximum.min(other.maximum) }
    }

    /// No new iteration starts after this. The later the best move `changed`, the likelier it is to change again.
    fn soft(self, changed: Duration) -> Duration {
        let Some(share) = self.optimum.filter(|share| !share.is_zero()) else { return self.maximum };
        let patience = Self::PATIENCE * changed.div_duration_f32(share).cbrt();
        share.mul_f32(patience.clamp(Self::LEAST_PATIENCE, Self::MOST_PATIENCE))
    }
}

/// The handle on one search, shared by its threads and by whoever may stop it.
pub struct SearchControl {
    started: Instant,
    stopped: Arc<AtomicBool>,
    nodes: AtomicU64,
    node_limit: AtomicU64,
    budget: OnceLock<(Instant, TimeBudget)>,
}

impl Default for SearchControl {
    fn default() -> Self {
        Self {
            started: Instant::now(),
            stopped: Arc::default(),
            nodes: AtomicU64::new(0),
            node_limit: AtomicU64::new(u64::MAX),
            budget: OnceLock::new(),
        }
    }
}

impl SearchControl {
    /// For one search of several: it has limits of its own, and stops when this is stopped.
    pub fn sub_search(&self) -> Self {
        Self { stopped: Arc::clone(&self.stopped), ..Self::default() }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn limit_nodes(&self, nodes: u64) {
        self.node_limit.fetch_min(nodes, Relaxed);
    }

    /// Starts the clock, which may be in mid-search. Only the first call counts.
    pub fn limit_time(&self, budget: TimeBudget) {
        self.budget.get_or_init(|| (Instant::now(), budget));
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether someone called [`Control::stop`], as opposed to a limit being reached.
    pub fn was_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn must_stop(&self) -> bool {
        self.was_stopped()
            || self.nodes() >= self.node_limit.load(Relaxed)
            || self.budget.get().is_some_and(|(since, budget)| since.elapsed() >= budget.maximum)
    }

    /// Whether to start another iteration, when the best move has been the same for a `steady` time.
    pub fn may_go_deeper(&self, steady: Duration) -> bool {
        let has_time = |(since, budget): &(Instant, TimeBudget)| {
            since.elapsed() < budget.soft(since.elapsed().saturating_sub(steady))
        };
        !self.must_stop() && self.budget.get().is_none_or(has_time)
    }
}

/// Calls off one part of a search, and with it every part begun inside it.
pub struct AbortFlag<'a> {
    raised: AtomicBool,
    outer: Option<&'a AbortFlag<'a>>,
}

impl<'a> AbortFlag<'a> {
    pub fn new(outer: Option<&'a AbortFlag<'a>>) -> Self {
        Self { raised: AtomicBool::new(false), outer }
    }

    pub fn set(&self) {
        self.raised.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.raised.load(Relaxed) || self.outer.is_some_and(AbortFlag::is_set)
    }
}

/// One thread's count of nodes, which reports to the [`Control`] now and then.
pub struct NodeCounter<'a> {
    control: &'a SearchControl,
    pub abort: Option<&'a AbortFlag<'a>>,
    unreported: u64,
    next_look: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(control: &'a SearchControl, cancel: Option<&'a AbortFlag<'a>>) -> Self {
        Self { control, abort: cancel, unreported: 0, next_look: 1 }
    }

    /// Counts nodes and never stops, for work that must be finished.
    pub fn unlimited(control: &'a SearchControl) -> Self {
        Self { control, abort: None, unreported: 0, next_look: u64::MAX }
    }

    /// Another meter for the same search, which `cancel` calls off.
    pub fn fork<'b>(&self, cancel: Option<&'b AbortFlag<'b>>) -> NodeCounter<'b>
    where
        'a: 'b,
    {
        NodeCounter::new(self.control, cancel)
    }

    /// Counts a node at which the search cannot stop.
    #[inline(always)]
    pub fn count(&mut self) {
        self.unreported += 1;
    }

    /// Counts a node, and says whether to go on.
    #[inline(always)]
    pub fn count_and_check(&mut self) -> Result<(), Stopped> {
        self.count();
        if self.unreported < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        self.report();
        platform::take_turns();
        if self.control.must_stop() || self.abort.is_some_and(AbortFlag::is_set) {
            self.next_look = 1;
            return Err(Stopped);
        }
        let allowed = self.control.node_limit.load(Relaxed).saturating_sub(self.control.nodes());
        self.next_look = allowed.min(NODES_PER_LOOK);
        Ok(())
    }

    fn report(&mut self) {
        self.control.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_change_of_mind_gets_more_of_a_clock_but_a_fixed_time_stays() {
        let soft =
            |budget: TimeBudget| [0, 125, 1000, 4000].map(|ms| budget.soft(Duration::from_millis(ms)).as_secs_f32());
        let hundredths = |budget| soft(budget).map(|seconds| (100.0 * seconds).round() as u32);
        let fixed = TimeBudget::fixed(Duration::from_secs(5));
        assert_eq!(hundredths(fixed), [500; 4]);
        assert_eq!(hundredths(TimeBudget { optimum: Some(Duration::from_secs(1)), ..fixed }), [30, 85, 170, 200]);
    }
}
