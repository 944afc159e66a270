//! The queue between the thread that reads input and the one that answers and searches.
//!
//! Lines are answered strictly in order. But a search can set a watcher, which sees the signals
//! among the lines behind it as soon as they are read.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Output;
use super::signal::{Response, Signal};
use crate::search::SearchControl;
use crate::support::lines::{Line, read_line};
use crate::support::platform;

/// Reading pauses while this much is waiting.
const CAPACITY: usize = 8 << 20;

pub type Watcher = Box<dyn FnMut(Signal, &SearchControl) -> Response + Send>;

pub struct Inbox {
    output: Output,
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
    /// The input has ended when there are none.
    sources: usize,
    /// What a watcher has answered. It is sent once the lock is free, since the output may send a line back.
    replies: Vec<&'static str>,
    is_inviting: bool,
    is_abandoned: bool,
    watch: Option<(Watcher, Arc<SearchControl>)>,
}

fn weight(line: &Line) -> usize {
    line.text.capacity() + size_of::<Line>()
}

impl State {
    /// Once a search is stopped, later signals are for whatever follows it.
    fn show(&mut self, signal: Signal) -> Response {
        let Some((watcher, control)) = &mut self.watch else { return Response::Ignore };
        let response = watcher(signal, control);
        match response {
            Response::Stop => {
                control.stop();
                self.watch = None;
            }
            Response::Answered(reply) => self.replies.extend(reply),
            Response::Ignore => {}
        }
        response
    }

    fn show_waiting(&mut self) {
        let mut index = 0;
        while self.watch.is_some()
            && let Some(&(number, signal)) = self.signals.get(index)
        {
            if matches!(self.show(signal), Response::Answered(_)) {
                self.signals.remove(index);
                self.bytes -= self.lines[number - self.taken].take().as_ref().map_or(0, weight);
            } else {
                index += 1;
            }
        }
        if !self.lines.is_empty() {
            self.show(Signal::Line);
        }
        if self.sources == 0 || self.bytes >= CAPACITY {
            self.show(Signal::Silence);
        }
    }
}

/// One who may still put lines in.
pub struct Source(Arc<Inbox>);

impl Source {
    pub fn of(inbox: &Arc<Inbox>) -> Self {
        inbox.lock().sources += 1;
        Self(Arc::clone(inbox))
    }

    pub fn inbox(&self) -> &Arc<Inbox> {
        &self.0
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        self.0.change(|state| {
            state.sources -= 1;
            if state.sources == 0 {
                state.show(Signal::Silence);
            }
        });
    }
}

impl Inbox {
    pub(super) fn new(output: Output) -> Self {
        Self { output, state: Mutex::default(), changed: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        platform::wait_while(&self.state, &self.changed, condition)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        change(&mut state);
        let replies = std::mem::take(&mut state.replies);
        drop(state);
        replies.into_iter().for_each(|reply| self.output.send(reply));
        self.changed.notify_all();
    }

    /// For a reader whose input may have no end.
    pub fn wait_for_room(&self) {
        drop(self.wait_while(|state| state.bytes >= CAPACITY));
    }

    pub fn has_room(&self) -> bool {
        self.lock().bytes < CAPACITY
    }

    pub fn put_all(&self, lines: &str) {
        let mut bytes = lines.as_bytes();
        while let Ok(Some(line)) = read_line(&mut bytes) {
            self.put(line);
        }
    }

    pub fn put(&self, line: Line) {
        log::debug!("< {}", crate::support::text::printable(&line.text));
        // Blanks and comments are no command, so they end no search.
        if line.flaw.is_none() && super::tokens::word(&line.text).is_err() {
            return;
        }
        let signal = Signal::of(&line);
        self.change(|state| {
            if matches!(state.show(signal), Response::Answered(_)) {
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

    pub fn interrupt(&self) {
        self.change(|state| {
            state.show(Signal::Interrupt);
        });
    }

    /// Nobody is listening any more: any search stops, and no further line is answered.
    pub fn abandon(&self) {
        self.change(|state| {
            state.is_abandoned = true;
            state.watch.take().inspect(|(_, control)| control.stop());
        });
    }

    /// The next line, waiting for it if need be; `None` after the last.
    pub(super) fn take(&self) -> Option<Line> {
        self.take_after(|state| state.lines.is_empty() && state.sources > 0)
    }

    pub(super) fn take_waiting(&self) -> Option<Line> {
        self.take_after(|_| false)
    }

    fn take_after(&self, waits: fn(&mut State) -> bool) -> Option<Line> {
        loop {
            let mut state = self.wait_while(waits);
            let line = if state.is_abandoned { None } else { state.lines.pop_front() }?;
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

    pub(super) fn watch(&self, watcher: Watcher, control: Arc<SearchControl>) {
        self.change(|state| {
            if state.is_abandoned {
                return control.stop();
            }
            state.watch = Some((watcher, control));
            state.show_waiting();
        });
    }

    pub(super) fn unwatch(&self) {
        self.lock().watch = None;
    }

    /// Waits for something that only a watcher can bring about.
    pub(super) fn wait_until(&self, is_done: impl Fn() -> bool) {
        drop(self.wait_while(|_| !is_done()));
    }

    /// Says that the next line is wanted, so that a prompt may be shown.
    pub(super) fn invite(&self) {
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
