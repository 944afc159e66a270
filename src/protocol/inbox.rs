//! The queue between the thread that reads input and the one that answers and searches.
//!
//! Lines are answered strictly in order. But a search can set a watcher, which sees the signals
//! among the lines behind it as soon as they are read.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::signal::{Response, Signal};
use crate::search::Control;
use crate::support::lines::{Line, read_line};

/// Reading pauses while this much is waiting.
const CAPACITY: usize = 8 << 20;

pub type Watcher = Box<dyn FnMut(Signal, &Control) -> Response + Send>;

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// `None` is a line that a watcher has answered.
    lines: VecDeque<Option<Line>>,
    /// How many lines have left the queue; a line's number counts from the first ever.
    taken: usize,
    /// The signals among the waiting lines, by number, so that no search has to scan them all.
    signals: VecDeque<(usize, Signal)>,
    bytes: usize,
    has_ended: bool,
    is_inviting: bool,
    watch: Option<(Watcher, Arc<Control>)>,
}

fn weight(line: &Line) -> usize {
    line.text.capacity() + size_of::<Line>()
}

impl State {
    /// Once a search is stopped, later signals are for whatever follows it.
    fn show(&mut self, signal: Signal) -> Response {
        let Some((watcher, control)) = &mut self.watch else { return Response::Ignore };
        let response = watcher(signal, control);
        if response == Response::Stop {
            control.stop();
            self.watch = None;
        }
        response
    }

    fn show_waiting(&mut self) {
        let mut index = 0;
        while self.watch.is_some()
            && let Some(&(number, signal)) = self.signals.get(index)
        {
            if self.show(signal) == Response::Answered {
                self.signals.remove(index);
                self.bytes -= self.lines[number - self.taken].take().as_ref().map_or(0, weight);
            } else {
                index += 1;
            }
        }
        if !self.lines.is_empty() {
            self.show(Signal::Line);
        }
        if self.has_ended || self.bytes >= CAPACITY {
            self.show(Signal::Silence);
        }
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    pub fn fill_from_stdin(&self) {
        while self.read_one_line() {}
    }

    /// Queues the next line of stdin; false at its end.
    pub fn read_one_line(&self) -> bool {
        let read =
            read_line(&mut std::io::stdin().lock()).inspect_err(|error| log::error!("cannot read stdin: {error}"));
        let line = read.ok().flatten();
        let has_more = line.is_some();
        line.map_or_else(|| self.end(), |line| self.put(line));
        has_more
    }

    pub fn put(&self, line: Line) {
        log::debug!("< {}", crate::support::text::printable(&line.text));
        let signal = Signal::of(&line);
        drop(self.wait_while(|state| state.bytes >= CAPACITY));
        self.change(|state| {
            if state.show(signal) == Response::Answered {
                return;
            }
            if signal != Signal::Line {
                state.signals.push_back((state.taken + state.lines.len(), signal));
            }
            state.bytes += weight(&line);
            state.lines.push_back(Some(line));
            state.is_inviting = false;
            if state.bytes >= CAPACITY {
                state.show(Signal::Silence);
            }
        });
    }

    pub fn end(&self) {
        self.change(|state| {
            state.has_ended = true;
            state.show(Signal::Silence);
        });
    }

    pub fn interrupt(&self) {
        self.change(|state| {
            state.show(Signal::Interrupt);
        });
    }

    /// The next line, waiting for it if need be; `None` after the last.
    pub fn take(&self) -> Option<Line> {
        loop {
            let mut state = self.wait_while(|state| state.lines.is_empty() && !state.has_ended);
            let line = state.lines.pop_front()?;
            let number = state.taken;
            state.signals.pop_front_if(|signal| signal.0 == number);
            state.taken += 1;
            if state.bytes >= CAPACITY {
                self.changed.notify_all();
            }
            state.bytes -= line.as_ref().map_or(0, weight);
            if line.is_some() {
                return line;
            }
        }
    }

    pub fn watch(&self, watcher: Watcher, control: Arc<Control>) {
        self.change(|state| {
            state.watch = Some((watcher, control));
            state.show_waiting();
        });
    }

    pub fn unwatch(&self) {
        self.lock().watch = None;
    }

    /// Waits for something that only a watcher can bring about.
    pub fn wait_until(&self, is_done: impl Fn() -> bool) {
        drop(self.wait_while(|_| !is_done()));
    }

    /// Says that the next line is wanted, so that a prompt may be shown.
    pub fn invite(&self) {
        let mut state = self.lock();
        state.is_inviting = state.lines.is_empty();
        if state.is_inviting {
            self.changed.notify_all();
        }
    }

    pub fn is_inviting_within(&self, time: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), time, |state| !state.is_inviting);
        waited.unwrap_or_else(PoisonError::into_inner).0.is_inviting
    }
}
