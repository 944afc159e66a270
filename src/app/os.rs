//! What differs between operating systems.

use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use process_wrap::std::{ChildWrapper, CommandWrap};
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

/// A child with all that it starts: a process group on Unix, and a job object on Windows.
///
/// Dropping it kills them all. If this process is killed outright, Windows does so too, and Linux
/// kills the child itself; elsewhere the child is left to notice the end of its input.
pub struct Family(Box<dyn ChildWrapper>);

impl Family {
    /// On Linux the child dies with the calling thread.
    pub fn start(command: Command) -> std::io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(target_os = "linux")]
        die_with_parent(command.command_mut());
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // `KillOnDrop` has the job end with its last handle, which the system closes however we die.
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    /// How the child itself has ended, whatever has become of the others.
    pub fn exit_status(&mut self) -> std::io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Those that are gone already are no error.
    pub fn kill(&mut self) {
        let _ = self.0.start_kill();
        // The child may have left its group.
        let _ = self.0.inner_mut().start_kill();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// `process_wrap` has this too, but in a form that does not build with musl.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;

    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// The signals by which a person, a terminal or a scheduler ends a job.
#[cfg(unix)]
pub fn stop_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    // These stay ignored if they were, as under `nohup`. A shell ignores SIGINT and SIGQUIT for
    // every job in a script's background, so that tells nothing of the user's wish.
    let unless_ignored = [SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal));
    [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(unless_ignored).collect()
}

#[cfg(windows)]
pub fn stop_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

    vec![SIGINT, SIGBREAK, SIGTERM]
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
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
