//! The binary in a real pseudo-terminal, as a person would use it.

use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use pty_process::Size;
use pty_process::blocking::{Command, Pty};

use super::{BINARY, Process, WAIT_LIMIT};

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";
pub const UP: &str = "\x1b[A";

pub struct Terminal {
    process: Process,
    pty: Arc<Pty>,
    output: Receiver<Vec<u8>>,
    /// What has been shown and not yet matched, escape sequences included.
    unread: Vec<u8>,
}

impl Terminal {
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, |command| command)
    }

    /// `adjust` may set the environment, or send a stream elsewhere.
    pub fn start_with(arguments: &[&str], adjust: impl FnOnce(Command) -> Command) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(40, 120)).unwrap();
        let command = Command::new(BINARY).args(arguments).env("TERM", "xterm");
        let process = Process(adjust(command.env_remove("NO_COLOR").env_remove("RUST_LOG")).spawn(pts).unwrap());
        let (pty, (sender, output)) = (Arc::new(pty), channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Self { process, pty, output, unread: Vec::new() }
    }

    pub fn with_stdout(arguments: &[&str], stdout: impl Into<Stdio>) -> Self {
        Self::start_with(arguments, |command| command.stdout(stdout))
    }

    pub fn press(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Types a line and Enter. Wait for the prompt first: the terminal's mode changes with it.
    pub fn enter(&mut self, line: &str) {
        self.press(&format!("{line}\r"));
    }

    /// Waits until `text` is shown, and gives all output since the last wait, up to the end of `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let started = Instant::now();
        loop {
            if let Some(start) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                return String::from_utf8_lossy(self.unread.drain(..start + text.len()).as_slice()).into_owned();
            }
            match self.output.recv_timeout(WAIT_LIMIT.saturating_sub(started.elapsed())) {
                Ok(bytes) if started.elapsed() < WAIT_LIMIT => self.unread.extend(bytes),
                _ => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.process.exit_code()
    }
}
