//! The line protocols: the native one (a superset of GTP), UCI and NBoard's. Each is called a dialect.
//!
//! One thread reads lines into the [`Inbox`]. Another runs the [`Session`], which takes them out and hands each to the
//! current dialect. A dialect only translates: it parses the line with nom, calls the engine, and prints the answer.

mod frontend;
#[cfg(fuzzing)]
pub mod fuzz;
mod inbox;
pub mod native;
pub mod nboard;
mod output;
mod signal;
#[cfg(test)]
mod tests;
mod tokens;
pub mod uci;

pub use frontend::{Frontend, NoFrontend, ProgressJob, SearchJob};
pub use inbox::{Inbox, InboxWriter};
pub use output::Output;

use std::sync::Arc;

use crate::engine::Engine;
use crate::record::Record;
use crate::search::SearchControl;
use crate::study::drill::Drill;
use crate::study::explore::Collection;
use crate::support::lines::InputLine;
use signal::{Response, Signal};

/// One client's exchange with an engine. Lines come in through the [`Inbox`], and replies leave through the [`Output`].
pub struct Session {
    engine: Engine,
    inbox: Arc<Inbox>,
    output: Output,
    frontend: Box<dyn Frontend>,
    /// It is `None` after `quit`.
    dialect: Option<Dialect>,
    /// Whether the user has named a variant. If so, a dialect must not replace it with its own default.
    has_chosen_variant: bool,

    // The rest belongs to the native dialect.
    /// The game, with its variations, players and clocks.
    record: Record,
    /// What was skipped or assumed when the game was loaded.
    notes: Vec<String>,
    /// GTP controllers send passes after the end of a game. They are not moves, but `undo` must count them.
    late_passes: usize,
    /// The size of the record's tree when it was loaded or last trimmed.
    trimmed_size: usize,
    /// The games for `explore` and `drill games`.
    collection: Collection,
    drill: Drill,
    /// The `info` lines that will go out with the next output.
    pending_info: String,
}

enum Dialect {
    Native,
    Uci(uci::Uci),
    NBoard(nboard::NBoard),
}

/// What the session does after a line has been answered.
enum Flow {
    Continue,
    SwitchTo(Box<Dialect>),
    Quit,
}

impl Session {
    pub fn new(engine: Engine, has_chosen_variant: bool, frontend: impl Frontend + 'static, output: Output) -> Self {
        Self {
            record: Record::from_game(engine.game().clone()),
            engine,
            inbox: Arc::new(Inbox::new(output.clone())),
            output,
            frontend: Box::new(frontend),
            dialect: Some(Dialect::Native),
            has_chosen_variant,
            notes: Vec::new(),
            late_passes: 0,
            trimmed_size: 0,
            collection: Collection::default(),
            drill: Drill::default(),
            pending_info: String::new(),
        }
    }

    /// The main loop. It answers lines as they come, and ponders between them, until `quit` or the end of the input.
    pub fn run(&mut self) {
        while let Some(dialect) = &self.dialect {
            if matches!(dialect, Dialect::Native) {
                self.inbox.request_prompt();
                if self.engine.wants_to_ponder() {
                    self.run_search(|_| true, |session, control| session.engine.ponder(control));
                }
            }
            let Some(line) = self.inbox.wait_for_line() else { return };
            self.answer(&line);
        }
    }

    /// Answers the lines that are in the inbox, and does not wait for more.
    pub fn answer_pending(&mut self) {
        while let Some(line) = self.inbox.pending_line() {
            self.answer(&line);
        }
    }

    fn answer(&mut self, line: &InputLine) {
        let Some(mut dialect) = self.dialect.take() else { return };
        let flow = match &mut dialect {
            Dialect::Native => native::respond(self, line),
            Dialect::Uci(uci) => uci.respond(self, line),
            Dialect::NBoard(nboard) => nboard.respond(self, line),
        };
        self.dialect = match flow {
            Flow::Continue => Some(dialect),
            Flow::SwitchTo(other) => Some(*other),
            Flow::Quit => None,
        };
    }

    /// Runs a search on this thread. The first signal for which `stops` is true ends it, even one that is already
    /// waiting.
    fn run_search<R>(&mut self, stops: fn(Signal) -> bool, search: impl FnOnce(&mut Self, &SearchControl) -> R) -> R {
        let handler = move |signal, _: &SearchControl| if stops(signal) { Response::Stop } else { Response::Ignore };
        self.run_search_with_handler(handler, search)
    }

    /// Runs a search on this thread, while the reading thread calls `handler` for each signal that it reads.
    fn run_search_with_handler<R>(
        &mut self,
        handler: impl FnMut(Signal, &SearchControl) -> Response + Send + 'static,
        search: impl FnOnce(&mut Self, &SearchControl) -> R,
    ) -> R {
        let control = Arc::new(SearchControl::default());
        self.inbox.set_handler(Box::new(handler), Arc::clone(&control));
        let result = search(self, &control);
        self.inbox.clear_handler();
        result
    }

    pub fn inbox(&self) -> &Arc<Inbox> {
        &self.inbox
    }

    pub fn has_quit(&self) -> bool {
        self.dialect.is_none()
    }
}
