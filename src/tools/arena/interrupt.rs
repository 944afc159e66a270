//! Ctrl-C, or another signal, that asks a match or an event to stop. A game that is cut short has no result.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::tools::os::{StopSignals, flag_on};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The signal handler sets this flag directly, so that no thread sees the signal's effects before the flag.
static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a stop signal does not end the process. Instead, another thread calls `handler`.
pub fn set_handler(handler: impl FnOnce() + Send + 'static) -> Result<()> {
    flag_on(StopSignals::All, &IS_REQUESTED)?;
    thread::Builder::new().spawn(|| {
        if wait(Duration::MAX) {
            handler();
        }
    })?;
    Ok(())
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// Waits for an interrupt, and returns whether one came before the timeout.
pub fn wait(timeout: Duration) -> bool {
    let start = Instant::now();
    while !is_requested() && start.elapsed() < timeout {
        thread::sleep(POLL_INTERVAL);
    }
    is_requested()
}
