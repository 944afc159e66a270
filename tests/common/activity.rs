//! Waiting by the CPU time that a process has used. On a busy machine, a fixed sleep may give it no time at all.

use std::time::{Duration, Instant};
use std::{fs, thread};

use super::WAIT_LIMIT;

const CPU_TIME: Duration = Duration::from_millis(150);

/// Waits until the process has used [`CPU_TIME`] more, or is idle.
/// This needs Linux's `/proc`. On other systems it only sleeps.
#[track_caller]
pub fn wait_for_work(pid: u32) {
    if !cfg!(target_os = "linux") {
        return thread::sleep(CPU_TIME);
    }
    let (started, before) = (Instant::now(), cpu_time(pid));
    while cpu_time(pid) < before + CPU_TIME && !is_idle(pid) {
        assert!(started.elapsed() < WAIT_LIMIT, "the program gets no CPU time, yet is not idle");
        thread::sleep(Duration::from_millis(5));
    }
}

fn cpu_time(pid: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    Duration::from_millis(user_and_system.map(|hundredths| 10 * hundredths.parse::<u64>().unwrap()).sum())
}

/// Whether every thread sleeps. Threads are read one by one, so a second snapshot must show that none has woken
/// meanwhile.
fn is_idle(pid: u32) -> bool {
    let snapshot = || -> Option<Vec<String>> {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?;
        threads
            .map(|thread| {
                let status = fs::read_to_string(thread.ok()?.path().join("status")).ok()?;
                let switches = status.lines().filter(|line| line.contains("ctxt_switches")).collect();
                ["State:\tS", "State:\tZ"].iter().any(|state| status.contains(state)).then_some(switches)
            })
            .collect()
    };
    snapshot().is_some_and(|first| snapshot() == Some(first))
}
