//! The line protocol, without a process.

use std::fmt;
use std::io::BufRead;

use anyhow::anyhow;

use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move, Variant};
use super::search::Search;
use crate::engine::{self, Bot, Engine, NoHost};
use crate::protocol::{self, InboxWriter, NoFrontend, Output};
use crate::search::SearchControl;
use crate::support::text::printable;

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
        Self::start(None, None, output)
    }

    /// A session in which `choose` makes the moves, so that a function can play in `sowflip match` or in a GUI.
    ///
    /// It is given a game that is not over, and the client's limits, with a share of any clock as the time. Its error,
    /// or an illegal move, becomes an error reply. Commands that analyse still use Sowflip's search.
    pub fn with_bot<E: fmt::Display>(
        name: &str,
        variant: Option<Variant>,
        mut choose: impl FnMut(&Game, Search) -> Result<Move, E> + Send + 'static,
        output: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let choose = move |game: &engine::Game, limits, control: &SearchControl| {
            let game = Game(game.clone());
            let chosen = choose(&game, Search::of(limits, control));
            Ok(game.legal_move(chosen.map_err(|error| anyhow!(printable(&error.to_string())))?)?)
        };
        Self::start(variant, Some(Bot { name: printable(name), choose: Box::new(choose) }), output)
    }

    fn start(
        variant: Option<Variant>,
        bot: Option<Bot>,
        output: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let mut engine = Engine::new(variant.unwrap_or_default().0, NoHost).with_kind(ErrorKind::Memory)?;
        if let Some(bot) = bot {
            engine.set_bot(bot);
        }
        let output = Output::new(move |text| text.split('\n').for_each(&output));
        Ok(Self(protocol::Session::new(engine, variant.is_some(), NoFrontend, output)))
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

    /// Sends each line of `input` as it comes, until the input ends or fails. It waits while the session is far behind.
    pub fn send_all(&self, mut input: impl BufRead) {
        while self.0.inbox().put_next(&mut input) {}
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
