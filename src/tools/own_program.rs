//! How to start Sowflip again, as a match does for each engine that names no program.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

/// How Sowflip is started where it is not an executable of its own, but runs inside one such as Python.
#[derive(Clone, Debug)]
pub struct Launcher {
    program: PathBuf,
    arguments: Vec<OsString>,
    library: PathBuf,
}

static LAUNCHER: OnceLock<Launcher> = OnceLock::new();

impl Launcher {
    /// `program` with `arguments` starts Sowflip, whose own arguments follow. `library` is the file that holds its
    /// code, by which a resumed match notices a new version.
    pub fn new(program: PathBuf, arguments: Vec<OsString>, library: PathBuf) -> Self {
        Self { program, arguments, library }
    }

    pub(super) fn install(self) {
        LAUNCHER.get_or_init(|| self);
    }
}

/// The file that holds Sowflip's code.
pub fn file() -> io::Result<PathBuf> {
    LAUNCHER.get().map_or_else(std::env::current_exe, |launcher| Ok(launcher.library.clone()))
}

/// The command that runs a program's `file`. That needs the launcher if it is our own.
pub fn command_for(file: PathBuf) -> Command {
    let Some(launcher) = LAUNCHER.get().filter(|launcher| launcher.library == file) else {
        return Command::new(file);
    };
    let mut command = Command::new(&launcher.program);
    command.args(&launcher.arguments);
    command
}
