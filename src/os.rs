//! What differs between operating systems.

use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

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

/// Gives a child a process group of its own, so that [`kill_family`] reaches what it starts.
/// On Linux it also dies with the calling thread, even if this process is killed outright;
/// elsewhere it is left to notice the end of its input.
#[allow(unsafe_code)]
pub fn make_dependent(_command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(_command, 0);
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe {
        use rustix::process::{Signal, set_parent_process_death_signal};
        std::os::unix::process::CommandExt::pre_exec(_command, || {
            Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
        });
    }
}

/// Kills a dependent child, and on Unix all that it has started. One that is gone is no error.
pub fn kill_family(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
    let _ = child.kill();
}

/// From now on these signals do not end the process, but have another thread call `react`.
pub fn on_signals(signals: &[i32], react: impl Fn() + Send + 'static) -> std::io::Result<()> {
    let arrived = Arc::new(AtomicBool::new(false));
    signals.iter().try_for_each(|&signal| signal_hook::flag::register(signal, Arc::clone(&arrived)).map(drop))?;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(std::time::Duration::from_millis(10));
            if arrived.swap(false, Relaxed) {
                react();
            }
        }
    });
    Ok(())
}
