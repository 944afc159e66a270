//! What differs between operating systems.

use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes of memory that this machine, container or scheduler's job has, if the system tells.
pub fn memory_size() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let physical = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    // The system's limits are those of the root group, and a job has a group of its own below that.
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
    let limits = [system.cgroup_limits(), system.process(own).and_then(Process::cgroup_limits)];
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

/// Elsewhere the loss shows at the next write.
#[cfg(not(unix))]
pub fn exit_when_stdout_closes() {}

/// Whether a person has typed something that waits to be read.
#[cfg(unix)]
pub fn stdin_has_input() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    poll(&mut [PollFd::new(&std::io::stdin(), PollFlags::IN)], Some(&Timespec::default())).is_ok_and(|ready| ready > 0)
}

/// A console shows and edits a line only while it is being read, so here the first key counts.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn stdin_has_input() -> bool {
    // SAFETY: this is how the C runtime declares it, and it only looks at the console's queue.
    unsafe extern "C" {
        safe fn _kbhit() -> std::ffi::c_int;
    }
    _kbhit() != 0
}

/// Puts a file in another's place. Whoever has the old one open or mapped keeps it.
#[cfg(unix)]
pub fn rename_over(new: &Path, place: &Path) -> std::io::Result<()> {
    std::fs::rename(new, place)
}

/// Windows will not replace a file that is mapped or read-only, but will move it aside, and delete it once it is let go.
#[cfg(windows)]
pub fn rename_over(new: &Path, place: &Path) -> std::io::Result<()> {
    use std::fs::{File, rename, set_permissions};
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    match rename(new, place) {
        Err(_) if place.is_file() => {}
        renamed => return renamed,
    }
    let aside = tempfile::Builder::new().suffix(".replaced").tempfile_in(super::files::folder_of(place))?;
    let mut aside = aside.into_temp_path();
    rename(place, &aside)?;
    aside.disable_cleanup(true);
    rename(new, place).inspect_err(|_| _ = rename(&aside, place))?;
    let delete = || {
        let mut permissions = aside.metadata()?.permissions();
        #[allow(clippy::permissions_set_readonly_false, reason = "on Windows this gives nobody access")]
        permissions.set_readonly(false);
        set_permissions(&aside, permissions)?;
        File::options().read(true).custom_flags(FILE_FLAG_DELETE_ON_CLOSE).open(&aside)
    };
    if let Err(error) = delete() {
        log::error!("the old file stays as {}: {error}", super::files::shown(&aside));
    }
    Ok(())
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

/// What a process may heed: only one of them, and only once.
#[derive(Clone, Copy)]
pub enum Request {
    CtrlC,
    /// Any way in which a person, a terminal or a scheduler ends a job.
    AnyStop,
}

/// From now on this request does not end the process, but raises `flag`.
#[cfg(unix)]
pub fn flag_on(request: Request, flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

    // These stay ignored if they were, as under `nohup`. A shell ignores SIGINT and SIGQUIT for
    // every job in a script's background, so that tells nothing of the user's wish.
    let unless_ignored = [SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal));
    let signals = match request {
        Request::CtrlC => vec![SIGINT],
        Request::AnyStop => [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(unless_ignored).collect(),
    };
    signals.into_iter().try_for_each(|signal| signal_hook::flag::register(signal, Arc::clone(flag)).map(drop))
}

/// Either request is Ctrl-C or Ctrl-Break here.
#[cfg(windows)]
pub fn flag_on(_: Request, flag: &Arc<AtomicBool>) -> std::io::Result<()> {
    let flag = Arc::clone(flag);
    ctrlc::set_handler(move || flag.store(true, SeqCst)).map_err(std::io::Error::other)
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

/// From now on Ctrl-C does not end the process, but has another thread call `react`.
pub fn on_ctrl_c(react: impl Fn() + Send + 'static) -> std::io::Result<()> {
    let arrived = Arc::default();
    flag_on(Request::CtrlC, &arrived)?;
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(std::time::Duration::from_millis(10));
            if arrived.swap(false, SeqCst) {
                react();
            }
        }
    });
    Ok(())
}
