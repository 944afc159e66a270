//! Waiting by the work that a process has done, since on a busy machine the clock tells nothing.

use std::time::{Duration, Instant};
use std::{fs, thread};

use super::PATIENCE;

const WORK: Duration = Duration::from_millis(150);

/// Waits until the process has had a good share of a processor, or wants none.
/// Only Linux tells that; elsewhere the clock must do.
#[track_caller]
pub fn let_work(pid: u32) {
    if !cfg!(target_os = "linux") {
        return thread::sleep(WORK);
    }
    let (started, before) = (Instant::now(), processor_time(pid));
    while processor_time(pid) < before + WORK && !is_idle(pid) {
        assert!(started.elapsed() < PATIENCE, "the program neither works nor rests");
        thread::sleep(Duration::from_millis(5));
    }
}

fn processor_time(pid: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    Duration::from_millis(user_and_system.map(|hundredths| 10 * hundredths.parse::<u64>().unwrap()).sum())
}

/// Threads are looked at one by one, so a second look must show that none has woken meanwhile.
fn is_idle(pid: u32) -> bool {
    let look = || -> Option<Vec<String>> {
        let threads = fs::read_dir(format!("/proc/{pid}/task")).ok()?;
        threads
            .map(|thread| {
                let status = fs::read_to_string(thread.ok()?.path().join("status")).ok()?;
                let switches = status.lines().filter(|line| line.contains("ctxt_switches")).collect();
                ["State:\tS", "State:\tZ"].iter().any(|state| status.contains(state)).then_some(switches)
            })
            .collect()
    };
    look().is_some_and(|first| look() == Some(first))
}
