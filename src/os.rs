//! What differs between operating systems.

use sysinfo::{MemoryRefreshKind, System};

/// The bytes of memory that this machine or container has, if the system tells.
pub fn memory_size() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let physical = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(system.cgroup_limits().map_or(physical, |limits| limits.total_memory.min(physical)))
}

/// Ends the process soon after the reader of stdout goes away, even if nothing is being written.
#[cfg(unix)]
pub fn exit_when_stdout_closes() {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    std::thread::spawn(|| {
        let stdout = std::io::stdout();
        loop {
            std::thread::sleep(std::time::Duration::from_millis(200));
            // Some systems report a hang-up only to a poll that asks for an event.
            let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
            let answered = poll(&mut watched, Some(&Timespec::default())).is_ok();
            if answered && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                std::process::exit(0);
            }
        }
    });
}

/// Elsewhere the loss shows at the next write.
#[cfg(not(unix))]
pub fn exit_when_stdout_closes() {}

/// Whether reading stdin would return at once.
#[cfg(unix)]
pub fn stdin_has_input() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    poll(&mut [PollFd::new(&std::io::stdin(), PollFlags::IN)], Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
}

/// Elsewhere what is typed during a search waits for the next prompt.
#[cfg(not(unix))]
pub fn stdin_has_input() -> bool {
    false
}
