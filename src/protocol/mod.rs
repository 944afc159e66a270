//! The line protocols: the native one (a superset of GTP), UCI and NBoard's.
//!
//! A line goes from bytes through a nom parser to a typed command, to one call on the engine,
//! and back through the dialect's printer. A dialect only translates.

#[cfg(fuzzing)]
pub mod fuzz;
pub mod inbox;
pub mod native;
pub mod nboard;
mod signal;
#[cfg(test)]
mod tests;
mod tokens;
pub mod uci;

use std::io::IsTerminal;
use std::sync::Arc;

use crate::engine::Engine;
use crate::search::Control;
use crate::support::lines::Line;
use inbox::Inbox;
use signal::{Response, Signal};

/// What every dialect works with.
struct Session {
    engine: Engine,
    inbox: Arc<Inbox>,
    /// Whether the user has named a variant, which a dialect's own default must then not replace.
    has_chosen_variant: bool,
    /// Whether a person is typing.
    is_by_hand: bool,
    /// The file's game that this one goes on from, whose names and comments `save` keeps.
    loaded: Option<crate::record::Record>,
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

/// Speaks on stdin and stdout until `quit` or the end of input.
pub fn serve(engine: Engine, has_chosen_variant: bool) {
    let inbox = Arc::new(Inbox::default());
    let is_by_hand = std::io::stdin().is_terminal();
    let reader = Arc::clone(&inbox);
    std::thread::spawn(move || {
        if is_by_hand { crate::app::terminal::prompt::read_into(reader) } else { reader.fill_from_stdin() }
    });
    crate::app::os::exit_when_stdout_closes();

    let mut session = Session { engine, inbox, has_chosen_variant, is_by_hand, loaded: None };
    let mut dialect = Dialect::Native;
    while let Some(line) = session.next_line(&dialect) {
        let next = match &mut dialect {
            Dialect::Native => native::respond(&mut session, &line),
            Dialect::Uci(uci) => uci.respond(&mut session, &line),
            Dialect::NBoard(nboard) => nboard.respond(&mut session, &line),
        };
        match next {
            Next::Continue => {}
            Next::Switch(other) => dialect = *other,
            Next::Quit => break,
        }
    }
}

impl Session {
    fn next_line(&mut self, dialect: &Dialect) -> Option<Line> {
        if matches!(dialect, Dialect::Native) {
            self.inbox.invite();
            if self.engine.wants_to_ponder() {
                self.search(|_| true, |session, control| session.engine.ponder(control));
            }
        }
        self.inbox.take()
    }

    /// Runs a search that is stopped by the first signal that `stops` it, even one already waiting.
    fn search<R>(&mut self, stops: fn(Signal) -> bool, work: impl FnOnce(&mut Self, &Control) -> R) -> R {
        let watcher = move |signal, _: &Control| if stops(signal) { Response::Stop } else { Response::Ignore };
        self.watched(watcher, work)
    }

    /// Runs a search while the reading thread shows each signal to `watcher`.
    fn watched<R>(
        &mut self,
        watcher: impl FnMut(Signal, &Control) -> Response + Send + 'static,
        work: impl FnOnce(&mut Self, &Control) -> R,
    ) -> R {
        let control = Arc::new(Control::default());
        self.inbox.watch(Box::new(watcher), Arc::clone(&control));
        let result = work(self, &control);
        self.inbox.unwatch();
        result
    }
}
