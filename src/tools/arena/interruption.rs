//! A request from outside to stop a match or an event. Games that it cuts short have no result.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::tools::os::{Request, flag_on};

const GLANCE: Duration = Duration::from_millis(10);

/// Set by the signal's handler itself, so that no thread can see the signal's effects before it.
static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a request to stop does not end the process, but has another thread call `react`.
pub fn heed(react: impl FnOnce() + Send + 'static) -> Result<()> {
    flag_on(Request::AnyStop, &HAS_COME)?;
    thread::Builder::new().spawn(|| {
        if comes_within(Duration::MAX) {
            react();
        }
    })?;
    Ok(())
}

pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}

pub fn comes_within(time: Duration) -> bool {
    let since = Instant::now();
    while !has_come() && since.elapsed() < time {
        thread::sleep(GLANCE);
    }
    has_come()
}
