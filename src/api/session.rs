//! The line protocol, without a process.

use std::fmt;

use super::error::{Error, ErrorKind, WithKind};
use crate::engine::{Engine, NoHost, Variant};
use crate::protocol::{self, InboxWriter, NoFrontend, Output};

/// An engine that speaks the protocols of `protocol.md`, except that it opens no files.
///
/// Call [`Session::send`] for one line after another. Or, as a GUI would, give it a thread:
///
/// ```
/// let (sender, lines) = std::sync::mpsc::channel();
/// let session = sowflip::Session::new(move |line| _ = sender.send(line.to_owned()))?;
/// let remote = session.remote();
/// std::thread::spawn(|| session.run());
///
/// remote.send("uci\ngo infinite");
/// assert!(lines.iter().any(|line| line.starts_with("info depth 5")));
/// remote.send("stop");
/// assert!(lines.iter().any(|line| line.starts_with("bestmove")));
/// # Ok::<(), sowflip::Error>(())
/// ```
pub struct Session(protocol::Session);

impl Session {
    /// `output` is given each line of the engine's, without its ending, as soon as there is one.
    pub fn new(output: impl Fn(&str) + Send + Sync + 'static) -> Result<Self, Error> {
        let engine = Engine::new(Variant::standard(), NoHost).with_kind(ErrorKind::Memory)?;
        let output = Output::new(move |text| text.split('\n').for_each(&output));
        Ok(Self(protocol::Session::new(engine, false, NoFrontend, output)))
    }

    /// Answers a line, or several, and any that a [`Remote`] has sent, before it returns.
    ///
    /// A search without a limit waits for a `stop` only as long as there is a remote to send one.
    pub fn send(&mut self, lines: &str) {
        self.0.inbox().put_all(lines);
        self.0.answer_pending();
    }

    /// A way to send lines from other threads, or from `output`.
    pub fn remote(&self) -> Remote {
        Remote(InboxWriter::of(self.0.inbox()))
    }

    /// Answers what the remotes send, until `quit` or until all of them are dropped. Only here does
    /// the engine ponder.
    pub fn run(mut self) {
        self.0.run();
    }

    /// After `quit`, nothing more is answered.
    pub fn has_quit(&self) -> bool {
        self.0.has_quit()
    }
}

/// Sends lines to a [`Session`] that may be busy.
pub struct Remote(InboxWriter);

impl Remote {
    /// Never waits. A running search heeds `stop` and the like at once; other lines wait their turn.
    pub fn send(&self, lines: &str) {
        self.0.inbox().put_all(lines);
    }
}

impl Clone for Remote {
    fn clone(&self) -> Self {
        Self(InboxWriter::of(self.0.inbox()))
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Session").field("has_quit", &self.has_quit()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Remote {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Remote").finish_non_exhaustive()
    }
}
