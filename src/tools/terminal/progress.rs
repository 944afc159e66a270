//! Notes and progress on stderr. Bars and spinners show only on a terminal.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::engine::Variant;
use crate::search::{PvLine, SearchControl};
use crate::study::review::Progress;

/// A search that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// A line that shows a running search's best move so far, and is gone when it ends.
#[derive(Default)]
pub struct Thinking {
    best: Mutex<String>,
}

impl Thinking {
    pub fn shown_if<R>(wanted: bool, control: &SearchControl, search: impl FnOnce(&Self) -> R) -> R {
        let thinking = &Self::default();
        if !wanted || !std::io::stderr().is_terminal() {
            return search(thinking);
        }
        std::thread::scope(|scope| {
            let (_running, ended) = channel::<()>();
            scope.spawn(move || {
                let (spinner, mut wait) = (ProgressBar::new_spinner(), PATIENCE);
                spinner.set_style(style("{spinner} {wide_msg}"));
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    let best = thinking.best.lock().unwrap_or_else(PoisonError::into_inner);
                    let (nodes, seconds) = (HumanCount(control.nodes()), control.elapsed().as_secs());
                    spinner.set_message(format!("{best}{nodes} nodes, {seconds} s (Ctrl-C stops)"));
                    spinner.tick();
                    wait = REFRESH;
                }
                spinner.finish_and_clear();
            });
            search(thinking)
        })
    }

    pub fn update(&self, variant: &Variant, lines: &[PvLine]) {
        if let Some(line) = lines.first() {
            let text =
                format!("{} {:+.2} at depth {}, ", variant.move_name(line.first_move()), line.score(), line.depth);
            *self.best.lock().unwrap_or_else(PoisonError::into_inner) = text;
        }
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that fails.
pub fn note(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// A bar for `total` steps, with room for a message.
pub fn bar(total: u64) -> ProgressBar {
    ProgressBar::new(total).with_style(style("{bar:24} {pos}/{len}, {eta} left  {wide_msg}"))
}

/// Shows a bar while `work` runs, with `label` beside it.
pub fn counting<R>(label: &str, work: impl FnOnce(Progress) -> R) -> R {
    let bar = bar(1).with_message(label.to_owned());
    let result = work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result
}

/// A count of steps that has no end.
pub fn counter() -> ProgressBar {
    ProgressBar::no_length().with_style(style("{pos} after {elapsed} (Ctrl-C stops)"))
}

/// A bar for work whose steps mean nothing to the user. Its length is still to be set.
pub fn share_bar() -> ProgressBar {
    ProgressBar::new(1).with_style(style("{bar:24} {percent}%, {eta} left  {wide_msg}"))
}
