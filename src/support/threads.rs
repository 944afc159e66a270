//! Running one job on several threads.

use std::thread;

use anyhow::{Context, Result};

/// Calls `job` with each number below `count`, all at once, and gives the first error.
pub fn run_all(count: usize, job: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let job = &job;
        let started: Vec<_> =
            (0..count).map(|index| thread::Builder::new().spawn_scoped(scope, move || job(index))).collect();
        started.into_iter().try_for_each(|thread| {
            thread.context("cannot start a thread")?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
