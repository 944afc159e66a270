//! Code that differs between operating systems: memory size, standard streams, renaming, child processes and signals.

use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The memory in bytes that this process may use: the machine's, or less in a container or a scheduler's job.
pub fn memory_size() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let physical = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    // `System` reports the limits of the root cgroup. A scheduler's job has a cgroup of its own, which `Process`
    // reports.
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let limits = [system.cgroup_limits(), system.process(pid).and_then(Process::cgroup_limits)];
    Some(limits.into_iter().flatten().map(|limits| limits.total_memory).fold(physical, u64::min))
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

/// On other systems a closed stdout is noticed only at the next write.
#[cfg(not(unix))]
pub fn exit_when_stdout_closes() {}

/// Whether typed input is waiting to be read.
#[cfg(unix)]
pub fn stdin_has_input() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    poll(&mut [PollFd::new(&std::io::stdin(), PollFlags::IN)], Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
}

/// A Windows console echoes and edits a line only during a read, so this is true from the first key press.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn stdin_has_input() -> bool {
    // SAFETY: this is how the C runtime declares it, and it only looks at the console's queue.
    unsafe extern "C" {
        safe fn _kbhit() -> std::ffi::c_int;
    }
    _kbhit() != 0
}

/// Renames `new` to `target`, replacing any file there. A process that has the old file open or mapped keeps it.
#[cfg(unix)]
pub fn rename_over(new: &Path, target: &Path) -> std::io::Result<()> {
    std::fs::rename(new, target)
}

/// Windows refuses to replace a file that is mapped or read-only. So such a file is moved aside, and marked to be
/// deleted when its last handle is closed.
#[cfg(windows)]
pub fn rename_over(new: &Path, target: &Path) -> std::io::Result<()> {
    use std::fs::{File, rename, set_permissions};
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    match rename(new, target) {
        Err(_) if target.is_file() => {}
        renamed => return renamed,
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let aside = tempfile::Builder::new().suffix(".replaced").tempfile_in(folder)?;
    let mut aside = aside.into_temp_path();
    rename(target, &aside)?;
    aside.disable_cleanup(true);
    rename(new, target).inspect_err(|_| _ = rename(&aside, target))?;
    let delete = || {
        let mut permissions = aside.metadata()?.permissions();
        #[allow(clippy::permissions_set_readonly_false, reason = "on Windows this gives nobody access")]
        permissions.set_readonly(false);
        set_permissions(&aside, permissions)?;
        File::options().read(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(&aside)
    };
    if let Err(error) = delete() {
        log::error!("the old file stays as {}: {error}", crate::support::text::printable(&aside.to_string_lossy()));
    }
    Ok(())
}

/// A child process and its descendants: a process group on Unix, and a job object on Windows.
///
/// Dropping this value kills them all. If our own process is killed, Windows still kills them all, and Linux
/// kills only the direct child. On other systems the child has to notice the end of its input.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// On Linux the child is killed when the calling thread ends.
    pub fn start(command: Command) -> std::io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(target_os = "linux")]
        die_with_parent(command.command_mut());
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // With `KillOnDrop` the job ends when its last handle is closed, which happens however our process ends.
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

    /// The exit status of the direct child, even if its descendants are still running.
    pub fn exit_status(&mut self) -> std::io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// Kills the child and its descendants. It is no error if they have ended already.
    pub fn kill(&mut self) {
        let _ = self.0.start_kill();
        // The child may have left its group.
        let _ = self.0.inner_mut().start_kill();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// `process_wrap` offers the same, but its version does not build with musl.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    use std::os::unix::process::CommandExt;

    // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// The signals to catch. A process may call [`flag_on`] only once, because Windows allows it only one handler.
#[derive(Clone, Copy)]
pub enum StopSignals {
    CtrlC,
    /// Every signal by which a person, a terminal or a scheduler ends a job.
    All,
}

/// From now on these signals set `flag` instead of ending the process.
#[cfg(unix)]
pub fn flag_on(signals: StopSignals, flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    // These signals stay ignored if they were ignored at the start, as under `nohup`. SIGINT and SIGQUIT are always
    // caught, because a shell ignores them for every background job of a script, whatever the user wants.
    let unless_ignored = [SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal));
    let numbers = match signals {
        StopSignals::CtrlC => vec![SIGINT],
        StopSignals::All => [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(unless_ignored).collect(),
    };
    numbers.into_iter().try_for_each(|signal| signal_hook::flag::register(signal, Arc::clone(flag)).map(drop))
}

/// On Windows both choices of signals mean Ctrl-C and Ctrl-Break.
#[cfg(windows)]
pub fn flag_on(_: StopSignals, flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    let flag = Arc::clone(flag);
    ctrlc::set_handler(move || flag.store(true, SeqCst)).map_err(std::io::Error::other)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on Ctrl-C makes another thread call `handler` instead of ending the process.
pub fn on_ctrl_c(handler: impl Fn() + Send + 'static) -> std::io::Result<()> {
    let was_pressed = Arc::default();
    flag_on(StopSignals::CtrlC, &was_pressed)?;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(std::time::Duration::from_millis(10));
            if was_pressed.swap(false, SeqCst) {
                handler();
            }
        }
    });
    Ok(())
}
