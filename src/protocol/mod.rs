//! The line protocols: the native one (a superset of GTP), UCI and NBoard's.
//!
//! A line goes from bytes through a nom parser to a typed command, to one call on the engine,
//! and back through the dialect's printer. A dialect only translates.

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

pub use frontend::{Counted, Frontend, Headless, Search};
pub use inbox::{Inbox, Source};
pub use output::Output;

use std::sync::Arc;

use crate::engine::Engine;
use crate::record::Record;
use crate::search::SearchControl;
use crate::study::explore::Collection;
use crate::support::lines::Line;
use signal::{Response, Signal};

/// One client's exchange with an engine: lines come in by the [`Inbox`], and leave by the [`Output`].
pub struct Conversation {
    session: Session,
    /// `None` after `quit`.
    dialect: Option<Dialect>,
}

/// What every dialect works with.
struct Session {
    engine: Engine,
    inbox: Arc<Inbox>,
    output: Output,
    frontend: Box<dyn Frontend>,
    /// Whether the user has named a variant, which a dialect's own default must then not replace.
    has_chosen_variant: bool,
    /// The native dialect's game. No other dialect leads back to it.
    record: Record,
    /// What the reader skipped or assumed when that game was loaded.
    notes: Vec<String>,
    /// GTP controllers pass after the end. Those are no moves, but `undo` must match them.
    late_passes: usize,
    /// The size of the record's tree when it was loaded or last trimmed.
    trimmed_size: usize,
    /// The games that `explore` asks.
    collection: Collection,
    /// Whole lines that go out with the next reply.
    unsent: String,
}

enum Dialect {
    Native,
    Uci(uci::Uci),
    NBoard(nboard::NBoard),
}

/// What to do after a line.
enum Next {
    Continue,
    Switch(Box<Dialect>),
    Quit,
}

impl Conversation {
    pub fn new(engine: Engine, has_chosen_variant: bool, frontend: impl Frontend + 'static, output: Output) -> Self {
        let (inbox, frontend) = (Arc::new(Inbox::new(output.clone())), Box::new(frontend));
        let session = Session {
            record: Record::of(engine.game().clone()),
            engine,
            inbox,
            output,
            frontend,
            has_chosen_variant,
            notes: Vec::new(),
            late_passes: 0,
            trimmed_size: 0,
            collection: Collection::default(),
            unsent: String::new(),
        };
        Self { session, dialect: Some(Dialect::Native) }
    }

    pub fn inbox(&self) -> &Arc<Inbox> {
        &self.session.inbox
    }

    pub fn has_quit(&self) -> bool {
        self.dialect.is_none()
    }

    /// Answers lines as they come, and ponders between them, until `quit` or the end of input.
    pub fn run(&mut self) {
        while let Some(dialect) = &self.dialect {
            if matches!(dialect, Dialect::Native) {
                self.session.inbox.invite();
                if self.session.engine.wants_to_ponder() {
                    self.session.search(|_| true, |session, control| session.engine.ponder(control));
                }
            }
            let Some(line) = self.session.inbox.take() else { return };
            self.answer(&line);
        }
    }

    /// Answers the lines that are there, and waits for no more.
    pub fn catch_up(&mut self) {
        while let Some(line) = self.session.inbox.take_waiting() {
            self.answer(&line);
        }
    }

    fn answer(&mut self, line: &Line) {
        let next = match &mut self.dialect {
            Some(Dialect::Native) => native::respond(&mut self.session, line),
            Some(Dialect::Uci(uci)) => uci.respond(&mut self.session, line),
            Some(Dialect::NBoard(nboard)) => nboard.respond(&mut self.session, line),
            None => Next::Quit,
        };
        match next {
            Next::Continue => {}
            Next::Switch(other) => self.dialect = Some(*other),
            Next::Quit => self.dialect = None,
        }
    }
}

impl Session {
    /// Runs a search that is stopped by the first signal that `stops` it, even one already waiting.
    fn search<R>(&mut self, stops: fn(Signal) -> bool, work: impl FnOnce(&mut Self, &SearchControl) -> R) -> R {
        let watcher = move |signal, _: &SearchControl| if stops(signal) { Response::Stop } else { Response::Ignore };
        self.watched(watcher, work)
    }

    /// Runs a search while the reading thread shows each signal to `watcher`.
    fn watched<R>(
        &mut self,
        watcher: impl FnMut(Signal, &SearchControl) -> Response + Send + 'static,
        work: impl FnOnce(&mut Self, &SearchControl) -> R,
    ) -> R {
        let control = Arc::new(SearchControl::default());
        self.inbox.watch(Box::new(watcher), Arc::clone(&control));
        let result = work(self, &control);
        self.inbox.unwatch();
        result
    }
}
