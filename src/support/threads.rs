//! Running one job on several threads.

use std::thread;

use anyhow::{Context, Result};

/// Runs `job` on `count` threads, passing each its index, and waits for all of them. The result is the error of the
/// lowest index that failed, if any. A panic in a thread is passed on to the caller.
pub fn run_all(count: usize, job: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let job = &job;
        let handles: Vec<_> =
            (0..count).map(|index| thread::Builder::new().spawn_scoped(scope, move || job(index))).collect();
        for handle in handles {
            match handle.context("cannot start a thread")?.join() {
                Ok(result) => result?,
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        Ok(())
    })
}
