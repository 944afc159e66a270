//! Long work runs on a thread of its own, and the calling thread waits for it without the GIL.
//!
//! Python handles Ctrl-C only on its main thread, and only when it is asked to. So that thread cannot do the work
//! itself. It asks between short waits, and it makes every call into Python, so no other thread needs the GIL.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sowflip::Stop;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// As much as the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

pub fn thread() -> thread::Builder {
    thread::Builder::new().name("sowflip".to_owned()).stack_size(STACK_BYTES)
}

/// The next message, or `None` once the senders are gone. Ctrl-C ends the wait with an error.
pub fn receive<T: Send>(py: Python, messages: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        if let Ok(message) = messages.try_recv() {
            return Ok(Some(message));
        }
        // A receiver may go to another thread but not be shared, so the closure takes a unique reference.
        let messages = &mut *messages;
        match py.detach(move || messages.recv_timeout(SIGNAL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}

/// Runs `work`, and calls `progress` with each report that it makes. An exception from that, or Ctrl-C, throws `stop`,
/// and is raised when the work has ended.
pub fn run<T: Send, Report: Send + for<'py> pyo3::call::PyCallArgs<'py>>(
    py: Python,
    stop: &Stop,
    progress: Option<&Bound<PyAny>>,
    work: impl FnOnce(&dyn Fn(Report)) -> T + Send,
) -> PyResult<T> {
    let (sender, mut reports) = mpsc::channel();
    let wants_reports = progress.is_some();
    let report = move |report| _ = wants_reports.then(|| sender.send(report));
    thread::scope(|scope| {
        let worker = thread().spawn_scoped(scope, move || work(&report))?;
        let mut pass_reports_on = || -> PyResult<()> {
            while let Some(report) = receive(py, &mut reports)? {
                progress.map(|progress| progress.call1(report)).transpose()?;
            }
            Ok(())
        };
        let waited = pass_reports_on().inspect_err(|_| stop.stop());
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        waited.map(|()| result)
    })
}
