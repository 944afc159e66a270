//! Notes and progress on stderr. Bars and spinners show only on a terminal.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::engine::Variant;
use crate::search::{PvLine, SearchControl};
use crate::study::review::Progress;
use crate::support::text::pluralise;

/// The spinner appears only after this time, so that a short search does not make the terminal flicker.
const SPINNER_DELAY: Duration = Duration::from_millis(400);
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);

/// A status line that shows a running search's best move so far. It is erased when the search ends.
#[derive(Default)]
pub struct SearchSpinner {
    best_move_text: Mutex<String>,
}

impl SearchSpinner {
    /// Runs `search`. If `is_wanted` holds and stderr is a terminal, another thread draws the status line meanwhile.
    pub fn show_if<R>(is_wanted: bool, control: &SearchControl, search: impl FnOnce(&Self) -> R) -> R {
        let spinner = &Self::default();
        if !is_wanted || !std::io::stderr().is_terminal() {
            return search(spinner);
        }
        std::thread::scope(|scope| {
            // Nothing is ever sent. The sender is dropped when the search returns, which wakes the drawing thread.
            let (_sender, receiver) = channel();
            scope.spawn(move || spinner.draw_until_disconnected(&receiver, control));
            search(spinner)
        })
    }

    fn draw_until_disconnected(&self, receiver: &Receiver<()>, control: &SearchControl) {
        let line = ProgressBar::new_spinner();
        line.set_style(style("{spinner} {wide_msg}"));
        let mut timeout = SPINNER_DELAY;
        while receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
            let best_move = self.best_move_text.lock().unwrap_or_else(PoisonError::into_inner);
            let nodes = HumanCount(control.nodes());
            let seconds = control.elapsed().as_secs();
            line.set_message(format!("{best_move}{nodes} nodes, {seconds} s (Ctrl-C stops)"));
            line.tick();
            timeout = REFRESH_INTERVAL;
        }
        line.finish_and_clear();
    }

    /// Call this with the lines of each finished iteration.
    pub fn update(&self, variant: &Variant, lines: &[PvLine]) {
        if let Some(line) = lines.first() {
            let text =
                format!("{} {:+.2} at depth {}, ", variant.move_name(line.first_move()), line.score(), line.depth);
            *self.best_move_text.lock().unwrap_or_else(PoisonError::into_inner) = text;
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

/// Shows a bar with `label` beside it while `work` runs. `work` reports how many steps are done, and of how many.
pub fn with_progress_bar<R>(label: &str, work: impl FnOnce(Progress) -> R) -> R {
    let bar = bar(1).with_message(label.to_owned());
    let result = work(&mut |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    result
}

/// Counts the steps of work that goes on until it is stopped.
pub fn open_ended_counter() -> ProgressBar {
    ProgressBar::no_length().with_style(style("{pos} after {elapsed} (Ctrl-C stops)"))
}

/// Counts the items of a stream, whose length is not known, and shows how fast they come.
pub struct RateCounter {
    noun: &'static str,
    count: usize,
    started: Instant,
    shown_at: Instant,
    /// On a terminal the count is redrawn in place. A log gets a line now and then instead.
    status_line: Option<ProgressBar>,
}

impl RateCounter {
    const LOG_INTERVAL: Duration = Duration::from_secs(60);

    pub fn new(noun: &'static str) -> Self {
        // Results that scroll by on the same terminal would break up a status line.
        let has_status_line = std::io::stderr().is_terminal() && !std::io::stdout().is_terminal();
        let status_line = has_status_line.then(|| ProgressBar::no_length().with_style(style("{wide_msg}")));
        Self { noun, count: 0, started: Instant::now(), shown_at: Instant::now(), status_line }
    }

    pub fn add_one(&mut self) {
        self.count += 1;
        let interval = if self.status_line.is_some() { REFRESH_INTERVAL } else { Self::LOG_INTERVAL };
        if self.shown_at.elapsed() < interval {
            return;
        }
        self.shown_at = Instant::now();
        let seconds = self.started.elapsed().as_secs_f64();
        let (items, rate) = (pluralise(self.count, self.noun), self.count as f64 / seconds);
        let text = format!("{items} in {seconds:.0} s, {rate:.1} a second");
        match &self.status_line {
            Some(line) => line.set_message(text),
            None => note(&text),
        }
    }

    /// Erases the status line, and gives the count and the time.
    pub fn finish(self) -> (usize, Duration) {
        self.status_line.inspect(ProgressBar::finish_and_clear);
        (self.count, self.started.elapsed())
    }
}

/// A bar that shows a percentage, for work whose steps mean nothing to the user. The caller must set its length.
pub fn percent_bar() -> ProgressBar {
    ProgressBar::new(1).with_style(style("{bar:24} {percent}%, {eta} left  {wide_msg}"))
}
