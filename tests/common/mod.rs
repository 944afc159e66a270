//! Ways to drive the real binary. Every wait is bounded, so that a hang fails instead of blocking.
#![allow(dead_code, reason = "each test binary uses a part")]

pub mod activity;
pub mod rng;
pub mod session;
#[cfg(unix)]
pub mod terminal;

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sowflip");

/// The limit on every wait. It is far more than any test needs, even on a busy machine.
pub const WAIT_LIMIT: Duration = Duration::from_secs(90);

pub fn sowflip(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    // A tablebase that the developer has built must not reach the tests.
    command.args(arguments).env_remove("RUST_LOG").env("SOWFLIP_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// A child process that is killed when its test ends.
pub struct Process(pub Child);

impl Process {
    pub fn piped(command: &mut Command) -> Self {
        Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Waits for the process to exit. Gives `None` if a signal ended it.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.code();
            }
            assert!(started.elapsed() < WAIT_LIMIT, "the program did not exit");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the binary to its end, with `input` on stdin.
#[track_caller]
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    run_command(&mut sowflip(arguments), input)
}

#[track_caller]
pub fn run_command(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut process = Process::piped(command);
    let (mut stdin, input) = (process.0.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may rightly exit without reading it all.
    thread::spawn(move || stdin.write_all(&input));
    let (stdout, stderr) = (collect(process.0.stdout.take().unwrap()), collect(process.0.stderr.take().unwrap()));
    Output { code: process.exit_code(), stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap() }
}

/// Reads on a thread of its own, so that the pipe never fills.
pub fn collect(mut source: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut text = String::new();
        source.read_to_string(&mut text).unwrap();
        text
    })
}

/// Whether all of `text` matches `pattern`, in which `…` is a wildcard.
pub fn is_match(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == text };
    let Some(rest) = text.strip_prefix(head) else { return false };
    (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|rest| is_match(tail, rest))
}

#[track_caller]
pub fn assert_matches(pattern: &str, text: &str) {
    assert!(is_match(pattern, text), "expected {pattern:?}\n   found {text:?}");
}
