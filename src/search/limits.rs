//! The limits on a search, its time management, and how its threads learn that it is over.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::support::platform::{self, Instant};

/// Reading the clock is slow, so a thread checks the limits only once in this many nodes. That is well under a
/// millisecond.
const NODES_PER_CHECK: u64 = 512;

/// The search was cut short, so the value that it was working on means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl std::fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("stopped")
    }
}

impl std::error::Error for Stopped {}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBudget {
    /// What a move should take on average. It is `None` if time that is saved cannot be used later.
    pub optimum: Option<Duration>,
    /// The hard limit, at which the search is stopped even in the middle of an iteration.
    pub maximum: Duration,
}

impl TimeBudget {
    /// The soft limit as a multiple of the optimum, if the best move last changed at the optimum time.
    const SOFT_FACTOR: f32 = 1.7;
    const MIN_SOFT_FACTOR: f32 = 0.3;
    const MAX_SOFT_FACTOR: f32 = 2.0;

    pub fn fixed(time: Duration) -> Self {
        Self { optimum: None, maximum: time }
    }

    /// About what the move will take.
    pub fn expected(self) -> Duration {
        self.optimum.map_or(self.maximum, |optimum| optimum.min(self.maximum))
    }

    /// A budget that keeps within both.
    pub fn min(self, other: Self) -> Self {
        Self { optimum: self.optimum.into_iter().chain(other.optimum).min(), maximum: self.maximum.min(other.maximum) }
    }

    /// No new iteration starts after the soft limit. It follows the stability of the best move: the later that move
    /// changed, the likelier it is to change again, and the more a deeper search is worth.
    fn soft_limit(self, best_move_changed_at: Duration) -> Duration {
        let Some(optimum) = self.optimum.filter(|optimum| !optimum.is_zero()) else { return self.maximum };
        let factor = Self::SOFT_FACTOR * best_move_changed_at.div_duration_f32(optimum).cbrt();
        optimum.mul_f32(factor.clamp(Self::MIN_SOFT_FACTOR, Self::MAX_SOFT_FACTOR))
    }
}

/// The stop flag, the limits and the node count of one search. Its threads share it with whoever may stop it.
pub struct SearchControl {
    started: Instant,
    stopped: Arc<AtomicBool>,
    nodes: AtomicU64,
    node_limit: AtomicU64,
    /// With the moment from which it counts.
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
    /// The control for one search in a series. It has limits of its own, and shares the stop flag.
    pub fn sub_search(&self) -> Self {
        Self { stopped: Arc::clone(&self.stopped), ..Self::default() }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn limit_nodes(&self, nodes: u64) {
        self.node_limit.fetch_min(nodes, Relaxed);
    }

    /// Starts the clock. On a ponder hit that happens in the middle of the search. Only the first call counts.
    pub fn limit_time(&self, budget: TimeBudget) {
        self.budget.get_or_init(|| (Instant::now(), budget));
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether someone has called [`Self::stop`]. Reaching a limit does not count.
    pub fn was_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn must_stop(&self) -> bool {
        self.was_stopped()
            || self.nodes() >= self.node_limit.load(Relaxed)
            || self.budget.get().is_some_and(|(since, budget)| since.elapsed() >= budget.maximum)
    }

    /// Whether there is time for another iteration, if the best move has been `stable_for` so long.
    pub fn may_start_iteration(&self, stable_for: Duration) -> bool {
        if self.must_stop() {
            return false;
        }
        let Some((since, budget)) = self.budget.get() else { return true };
        let used = since.elapsed();
        used < budget.soft_limit(used.saturating_sub(stable_for))
    }
}

/// Aborts the threads that work on one part of a search, and on every part within it.
pub struct AbortFlag<'a> {
    is_set: AtomicBool,
    parent: Option<&'a AbortFlag<'a>>,
}

impl<'a> AbortFlag<'a> {
    pub fn new(parent: Option<&'a AbortFlag<'a>>) -> Self {
        Self { is_set: AtomicBool::new(false), parent }
    }

    pub fn set(&self) {
        self.is_set.store(true, Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.is_set.load(Relaxed) || self.parent.is_some_and(AbortFlag::is_set)
    }
}

/// One thread's count of nodes. It adds to the shared count only when it checks the limits, so that threads do not
/// contend for one cache line.
pub struct NodeCounter<'a> {
    control: &'a SearchControl,
    pub abort: Option<&'a AbortFlag<'a>>,
    unflushed: u64,
    next_check: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(control: &'a SearchControl, abort: Option<&'a AbortFlag<'a>>) -> Self {
        Self { control, abort, unflushed: 0, next_check: 1 }
    }

    /// A counter that never stops the search, for work that must be finished.
    pub fn unlimited(control: &'a SearchControl) -> Self {
        Self { control, abort: None, unflushed: 0, next_check: u64::MAX }
    }

    /// Another counter for the same search, with another abort flag.
    pub fn fork<'b>(&self, abort: Option<&'b AbortFlag<'b>>) -> NodeCounter<'b>
    where
        'a: 'b,
    {
        NodeCounter::new(self.control, abort)
    }

    /// Counts a node at which the search cannot stop.
    #[inline(always)]
    pub fn count(&mut self) {
        self.unflushed += 1;
    }

    /// Counts a node, and fails if the search must stop.
    #[inline(always)]
    pub fn count_and_check(&mut self) -> Result<(), Stopped> {
        self.count();
        if self.unflushed < self.next_check { Ok(()) } else { self.check_limits() }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Stopped> {
        self.flush();
        platform::poll_host();
        if self.control.must_stop() || self.abort.is_some_and(AbortFlag::is_set) {
            self.next_check = 1;
            return Err(Stopped);
        }
        let nodes_left = self.control.node_limit.load(Relaxed).saturating_sub(self.control.nodes());
        self.next_check = nodes_left.min(NODES_PER_CHECK);
        Ok(())
    }

    fn flush(&mut self) {
        self.control.nodes.fetch_add(std::mem::take(&mut self.unflushed), Relaxed);
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_change_of_best_move_extends_the_soft_limit_but_not_a_fixed_time() {
        let soft = |budget: TimeBudget| {
            [0, 125, 1000, 4000].map(|ms| budget.soft_limit(Duration::from_millis(ms)).as_secs_f32())
        };
        let hundredths = |budget| soft(budget).map(|seconds| (100.0 * seconds).round() as u32);
        let fixed = TimeBudget::fixed(Duration::from_secs(5));
        assert_eq!(hundredths(fixed), [500; 4]);
        assert_eq!(hundredths(TimeBudget { optimum: Some(Duration::from_secs(1)), ..fixed }), [30, 85, 170, 200]);
    }
}
