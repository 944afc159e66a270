//! A clock that stops while the runner is suspended, as by Ctrl-Z or a closed laptop, so that no engine loses on time.
//!
//! No operating system reports every kind of suspension. So a thread reads the clock every few milliseconds, and a long
//! gap between two readings counts as a suspension.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

const TICK: Duration = Duration::from_millis(10);
const MIN_SUSPENSION: Duration = Duration::from_millis(100);

/// The time since the clock was first read, split into time awake and time suspended.
#[derive(Clone, Copy, Default)]
pub struct Timestamp {
    awake: Duration,
    suspended: Duration,
}

struct Reading {
    timestamp: Timestamp,
    monotonic: Instant,
    /// On most systems, only the wall clock keeps running while the machine sleeps.
    wall_clock: SystemTime,
}

static LAST_READING: LazyLock<Mutex<Reading>> = LazyLock::new(|| {
    Mutex::new(Reading { timestamp: Timestamp::default(), monotonic: Instant::now(), wall_clock: SystemTime::now() })
});

/// Starts the thread that reads the clock. Without that thread, any long wait would look like a suspension.
pub fn start_watching() -> std::io::Result<()> {
    static IS_WATCHED: AtomicBool = AtomicBool::new(false);
    if !IS_WATCHED.swap(true, SeqCst) {
        thread::Builder::new().spawn(|| {
            loop {
                Timestamp::now();
                thread::sleep(TICK);
            }
        })?;
    }
    Ok(())
}

impl Timestamp {
    pub fn now() -> Self {
        let mut last = LAST_READING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut timestamp = last.timestamp;
        let monotonic = Instant::now();
        let wall_clock = SystemTime::now();
        let gap = monotonic - last.monotonic;
        let longest_gap = gap.max(wall_clock.duration_since(last.wall_clock).unwrap_or_default());
        if longest_gap < MIN_SUSPENSION {
            timestamp.awake += gap;
        } else {
            // One tick counts as awake, so that timeouts still expire on a machine that stalls all the time.
            timestamp.awake += TICK;
            timestamp.suspended += longest_gap - TICK;
        }
        *last = Reading { timestamp, monotonic, wall_clock };
        timestamp
    }

    pub fn awake_since(self, earlier: Self) -> Duration {
        self.awake.saturating_sub(earlier.awake)
    }

    pub fn suspended_since(self, earlier: Self) -> Duration {
        self.suspended.saturating_sub(earlier.suspended)
    }
}
