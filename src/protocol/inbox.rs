//! The queue between the thread that reads input and the thread that answers and searches.
//!
//! Lines are answered strictly in order. But a command such as `stop` must reach a search that is still running. So a
//! search sets a handler, which the reading thread calls with each [`Signal`] as soon as it has read the line.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Output;
use super::signal::{Response, Signal};
use crate::search::SearchControl;
use crate::support::lines::{InputLine, read_line};
use crate::support::platform;

/// Reading pauses while this many bytes are waiting.
const MAX_BYTES: usize = 8 << 20;

pub type SignalHandler = Box<dyn FnMut(Signal, &SearchControl) -> Response + Send>;

pub struct Inbox {
    output: Output,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// `None` stands for a line that a handler has already answered.
    lines: VecDeque<Option<InputLine>>,
    /// How many lines have left the queue. Lines are numbered from the first that ever came.
    taken: usize,
    /// The signals among the waiting lines, with their line numbers, so that a search need not scan every line.
    signals: VecDeque<(usize, Signal)>,
    bytes: usize,
    /// The input has ended when no writer is left.
    writers: usize,
    /// A handler's replies. They are sent after the lock is released, since the output may put a line into this inbox.
    replies: Vec<&'static str>,
    wants_prompt: bool,
    is_abandoned: bool,
    handler: Option<(SignalHandler, Arc<SearchControl>)>,
}

fn size_in_bytes(line: &InputLine) -> usize {
    line.text.capacity() + size_of::<InputLine>()
}

impl State {
    /// Calls the handler, if a search has set one. Once a search is stopped, later signals are left for the next one.
    fn dispatch(&mut self, signal: Signal) -> Response {
        let Some((handler, control)) = &mut self.handler else { return Response::Ignore };
        let response = handler(signal, control);
        match response {
            Response::Stop => {
                control.stop();
                self.handler = None;
            }
            Response::Answered(reply) => self.replies.extend(reply),
            Response::Ignore => {}
        }
        response
    }

    /// Shows a new handler the signals that were read before its search began.
    fn dispatch_pending(&mut self) {
        let mut index = 0;
        while self.handler.is_some()
            && let Some(&(number, signal)) = self.signals.get(index)
        {
            if matches!(self.dispatch(signal), Response::Answered(_)) {
                self.signals.remove(index);
                self.bytes -= self.lines[number - self.taken].take().as_ref().map_or(0, size_in_bytes);
            } else {
                index += 1;
            }
        }
        if !self.lines.is_empty() {
            self.dispatch(Signal::OtherLine);
        }
        if self.writers == 0 || self.bytes >= MAX_BYTES {
            self.dispatch(Signal::EndOfInput);
        }
    }
}

/// A handle for putting lines into an inbox. The input ends when the last one is dropped.
pub struct InboxWriter(Arc<Inbox>);

impl InboxWriter {
    pub fn of(inbox: &Arc<Inbox>) -> Self {
        inbox.lock().writers += 1;
        Self(Arc::clone(inbox))
    }

    pub fn inbox(&self) -> &Arc<Inbox> {
        &self.0
    }
}

impl Drop for InboxWriter {
    fn drop(&mut self) {
        self.0.change(|state| {
            state.writers -= 1;
            if state.writers == 0 {
                state.dispatch(Signal::EndOfInput);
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

    /// Blocks while the inbox is full, so that endless input cannot use up the memory.
    fn wait_for_room(&self) {
        drop(self.wait_while(|state| state.bytes >= MAX_BYTES));
    }

    pub fn has_room(&self) -> bool {
        self.lock().bytes < MAX_BYTES
    }

    pub fn put_all(&self, lines: &str) {
        let mut bytes = lines.as_bytes();
        while let Ok(Some(line)) = read_line(&mut bytes) {
            self.put(line);
        }
    }

    /// Waits for room, and puts the next line of `input`. It gives false at the end of the input.
    pub fn put_next(&self, input: &mut impl BufRead) -> bool {
        self.wait_for_room();
        let read = read_line(input).inspect_err(|error| log::error!("cannot read the input: {error}"));
        read.ok().flatten().map(|line| self.put(line)).is_some()
    }

    pub fn put(&self, line: InputLine) {
        log::debug!("< {}", crate::support::text::printable(&line.text));
        // A blank line or a comment is no command, so it must not stop a search.
        if line.error.is_none() && super::tokens::word(&line.text).is_err() {
            return;
        }
        let signal = Signal::of(&line);
        self.change(|state| {
            if matches!(state.dispatch(signal), Response::Answered(_)) {
                return;
            }
            if signal != Signal::OtherLine {
                state.signals.push_back((state.taken + state.lines.len(), signal));
            }
            state.bytes += size_in_bytes(&line);
            state.lines.push_back(Some(line));
            state.wants_prompt = false;
            if state.bytes >= MAX_BYTES {
                state.dispatch(Signal::EndOfInput);
            }
        });
    }

    pub fn interrupt(&self) {
        self.change(|state| {
            state.dispatch(Signal::Interrupt);
        });
    }

    /// The client has gone. Any search stops, and no further line is answered.
    pub fn abandon(&self) {
        self.change(|state| {
            state.is_abandoned = true;
            state.handler.take().inspect(|(_, control)| control.stop());
        });
    }

    /// The next line, or `None` once the input has ended.
    pub(super) fn wait_for_line(&self) -> Option<InputLine> {
        self.next_line(|state| state.lines.is_empty() && state.writers > 0)
    }

    pub(super) fn pending_line(&self) -> Option<InputLine> {
        self.next_line(|_| false)
    }

    fn next_line(&self, must_wait: fn(&mut State) -> bool) -> Option<InputLine> {
        loop {
            let mut state = self.wait_while(must_wait);
            let line = if state.is_abandoned { None } else { state.lines.pop_front() }?;
            let number = state.taken;
            state.signals.pop_front_if(|signal| signal.0 == number);
            state.taken += 1;
            if state.bytes >= MAX_BYTES {
                self.changed.notify_all();
            }
            state.bytes -= line.as_ref().map_or(0, size_in_bytes);
            if line.is_some() {
                return line;
            }
        }
    }

    pub(super) fn set_handler(&self, handler: SignalHandler, control: Arc<SearchControl>) {
        self.change(|state| {
            if state.is_abandoned {
                return control.stop();
            }
            state.handler = Some((handler, control));
            state.dispatch_pending();
        });
    }

    pub(super) fn clear_handler(&self) {
        self.lock().handler = None;
    }

    /// Waits for a condition that only a signal handler can make true.
    pub(super) fn wait_until(&self, is_done: impl Fn() -> bool) {
        drop(self.wait_while(|_| !is_done()));
    }

    /// Says that the session is waiting for a line, so that a terminal may show its prompt.
    pub(super) fn request_prompt(&self) {
        let mut state = self.lock();
        state.wants_prompt = state.lines.is_empty();
        if state.wants_prompt {
            self.changed.notify_all();
        }
    }

    pub fn wants_prompt_within(&self, time: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), time, |state| !state.wants_prompt);
        waited.unwrap_or_else(PoisonError::into_inner).0.wants_prompt
    }
}
