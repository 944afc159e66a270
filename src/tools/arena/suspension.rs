//! A clock that stands still while the runner does, as under Ctrl-Z or a laptop's lid.
//!
//! No system tells of every such pause. So a thread reads the clock all the time, and a long gap
//! between two readings is one.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

const TICK: Duration = Duration::from_millis(10);
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);

/// The time that has passed since the first reading, in two parts.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    awake: Duration,
    suspended: Duration,
}

struct Reading {
    moment: Moment,
    steady: Instant,
    /// On most systems only this goes on while the machine sleeps.
    calendar: SystemTime,
}

static LAST: LazyLock<Mutex<Reading>> = LazyLock::new(|| {
    Mutex::new(Reading { moment: Moment::default(), steady: Instant::now(), calendar: SystemTime::now() })
});

/// Starts the thread, without which any long wait would pass for a pause.
pub fn watch() -> std::io::Result<()> {
    static IS_WATCHED: AtomicBool = AtomicBool::new(false);
    if !IS_WATCHED.swap(true, SeqCst) {
        thread::Builder::new().spawn(|| {
            loop {
                Moment::now();
                thread::sleep(TICK);
            }
        })?;
    }
    Ok(())
}

impl Moment {
    pub fn now() -> Self {
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut moment, steady, calendar) = (last.moment, Instant::now(), SystemTime::now());
        let gap = steady - last.steady;
        let longest_gap = gap.max(calendar.duration_since(last.calendar).unwrap_or_default());
        if longest_gap < SHORTEST_PAUSE {
            moment.awake += gap;
        } else {
            // A tick still counts, so that every wait ends even on a machine that is starved throughout.
            moment.awake += TICK;
            moment.suspended += longest_gap - TICK;
        }
        *last = Reading { moment, steady, calendar };
        moment
    }

    pub fn awake_since(self, earlier: Self) -> Duration {
        self.awake.saturating_sub(earlier.awake)
    }

    pub fn suspended_since(self, earlier: Self) -> Duration {
        self.suspended.saturating_sub(earlier.suspended)
    }
}
