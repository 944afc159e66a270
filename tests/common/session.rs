//! A running engine, driven through pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, Command};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::Value;

use super::{Output, Process, WAIT_LIMIT, activity, assert_matches, collect, is_match, sowflip};

pub struct Session {
    process: Process,
    stdin: ChildStdin,
    lines: Receiver<String>,
    stderr: JoinHandle<String>,
    /// How long to wait for each line.
    pub wait_limit: Duration,
}

impl Session {
    pub fn start(arguments: &[&str]) -> Self {
        Self::spawn(&mut sowflip(arguments))
    }

    /// A session in which the native `commands` have succeeded.
    #[track_caller]
    pub fn after(commands: &[&str]) -> Self {
        let mut session = Self::start(&[]);
        session.all(commands);
        session
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = Process::piped(command);
        let (sender, lines) = channel();
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        let (stdin, stderr) = (process.0.stdin.take().unwrap(), collect(process.0.stderr.take().unwrap()));
        Self { process, stdin, lines, stderr, wait_limit: WAIT_LIMIT }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.stdin.write_all(bytes).unwrap();
    }

    /// Sends one or more lines in one piece.
    pub fn send(&mut self, text: &str) {
        self.write(format!("{text}\n").as_bytes());
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(self.wait_limit).expect("the engine should have said more")
    }

    #[track_caller]
    pub fn expect(&mut self, pattern: &str) {
        assert_matches(pattern, &self.line());
    }

    /// Reads lines up to and including the first that matches `pattern`.
    #[track_caller]
    pub fn lines_until(&mut self, pattern: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !is_match(pattern, lines.last().unwrap()) {
            match self.lines.recv_timeout(WAIT_LIMIT) {
                Ok(line) => lines.push(line),
                Err(error) => panic!("no {pattern:?} ({error}) after {lines:#?}"),
            }
        }
        lines
    }

    /// Waits until the engine has worked for a while on its commands, or is idle.
    #[track_caller]
    pub fn wait_for_work(&self) {
        activity::wait_for_work(self.process.0.id());
    }

    /// The most memory that the engine has held so far.
    #[cfg(target_os = "linux")]
    pub fn peak_kibibytes(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Asserts that the engine says nothing even after it has had CPU time to do so.
    #[track_caller]
    pub fn expect_silence(&mut self) {
        self.wait_for_work();
        if cfg!(target_os = "linux") {
            // A line of our own in the engine's pipe comes out after all that the engine has written.
            std::fs::write(format!("/proc/{}/fd/1", self.process.0.id()), "nothing so far\n").unwrap();
            self.expect("nothing so far");
        } else {
            assert_eq!(self.lines.try_recv().ok(), None);
        }
    }

    /// The next native reply, with any `info` lines before it and without its empty line.
    #[track_caller]
    pub fn reply(&mut self) -> String {
        self.lines_until("").join("\n").trim_end_matches('\n').to_owned()
    }

    #[track_caller]
    pub fn ask(&mut self, command: &str) -> String {
        self.send(command);
        self.reply()
    }

    /// The answer to a native command that must succeed.
    #[track_caller]
    pub fn ok(&mut self, command: &str) -> String {
        let reply = self.ask(command);
        assert!(reply.starts_with("= "), "{command:?} got {reply:?}");
        reply[2..].to_owned()
    }

    #[track_caller]
    pub fn all(&mut self, commands: &[&str]) {
        for command in commands {
            self.ok(command);
        }
    }

    #[track_caller]
    pub fn state(&mut self) -> Value {
        self.json("state")
    }

    /// An answer that must be one line of JSON.
    #[track_caller]
    pub fn json(&mut self, command: &str) -> Value {
        let answer = self.ok(command);
        assert!(!answer.contains('\n'), "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    #[track_caller]
    pub fn legal(&mut self) -> Vec<String> {
        self.ok("legal").split_whitespace().map(str::to_owned).collect()
    }

    /// Lets the engine play both sides to the end, and gives the final state.
    #[track_caller]
    pub fn play_out(&mut self) -> Value {
        while self.state()["over"] == false {
            let (legal, mv) = (self.legal(), self.ok("genmove"));
            assert!(legal.contains(&mv), "{mv} is not among {legal:?}");
        }
        self.state()
    }

    /// Closes stdin, waits for the exit, and gives the output that has not been read yet.
    #[track_caller]
    pub fn finish(mut self) -> Output {
        drop(self.stdin);
        let code = self.process.exit_code();
        let stdout = self.lines.iter().map(|line| line + "\n").collect();
        Output { code, stdout, stderr: self.stderr.join().unwrap() }
    }

    /// Closes stdin, and asserts a clean exit with no further output.
    #[track_caller]
    pub fn finish_quietly(self) {
        let output = self.finish();
        assert_eq!((output.code, &*output.stdout, &*output.stderr), (Some(0), "", ""));
    }

    /// Waits for the engine to exit while its stdin is still open.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.process.exit_code()
    }
}
