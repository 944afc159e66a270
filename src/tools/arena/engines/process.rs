//! An engine's process, with line-based input and output. The process can neither block the runner nor outlive it.
//!
//! Stdin, stdout and stderr each have a thread, so the runner itself only ever waits with a deadline.

use std::io::{BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::config::EngineConfig;
use super::exchange_log::ExchangeLog;
use super::transcript::{Speaker, Transcript};
use crate::support::lines::read_line;
use crate::support::text::quote;
use crate::tools::arena::interrupt;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::suspension::{self, Timestamp};
use crate::tools::os::ProcessTree;
use crate::tools::own_program;

/// Longer lines from an engine are truncated.
const MAX_LINE_BYTES: usize = 4096;
/// Limits the memory that an engine can fill with output that the runner has not read yet.
const MAX_QUEUED_BATCHES: usize = 64;
const MAX_LOGGED_STDERR_LINES: usize = 10_000;

/// An engine that keeps printing but never answers has hung too. Without a time limit, an answer may take this
/// multiple of the engine's `timeout`.
const TIMEOUTS_PER_ANSWER: u32 = 10;
/// The most output that may come before an answer.
const MAX_BYTES_PER_ANSWER: usize = 64 << 20;

/// How long an engine gets to exit by itself.
const GRACE_PERIOD: Duration = Duration::from_millis(300);

/// How long an engine that is under suspicion gets to write out its buffers.
const LAST_WORDS_PERIOD: Duration = Duration::from_secs(1);
const MAX_LAST_WORDS: usize = 4;

static CHILDREN: Mutex<Vec<Weak<Mutex<ProcessTree>>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every engine, which also ends every wait for an answer. After an interrupt, no new engine can start.
pub fn kill_all() {
    for child in lock(&CHILDREN).iter().filter_map(Weak::upgrade) {
        lock(&child).kill();
    }
}

/// How long to wait for one answer. Time in which the runner is suspended does not count.
pub struct Deadline {
    pub asked_at: Timestamp,
    /// The time for the whole answer.
    total: Duration,
    /// The longest time between two lines.
    silence: Duration,
    bytes_read: usize,
}

impl Deadline {
    pub fn new(config: &EngineConfig, time_allowed: Option<Duration>) -> Self {
        let timeout = config.silence_timeout();
        let total = time_allowed.unwrap_or(timeout * TIMEOUTS_PER_ANSWER);
        // An engine with a time limit may think in silence, unless the user has set a `timeout`.
        let silence = if time_allowed.is_some() && config.timeout.is_none() { total } else { timeout };
        Self { asked_at: Timestamp::now(), total, silence, bytes_read: 0 }
    }

    fn expired(&self) -> Fault {
        Fault::Time(format!("no answer within {:.3} s", self.total.as_secs_f64()))
    }
}

/// Lines that arrived together, with their time of arrival.
type LineBatch = (Timestamp, Vec<String>);

pub struct Process {
    child: Arc<Mutex<ProcessTree>>,
    input: Sender<String>,
    output: Receiver<LineBatch>,
    /// The lines of the last batch that `receive` has not returned yet.
    unread: std::vec::IntoIter<String>,
    transcript: Arc<Mutex<Transcript>>,
    stderr_reader: Option<JoinHandle<()>>,
    log: Log,
    has_hung: bool,
    /// When the line that `receive` last returned had arrived.
    pub last_line_at: Timestamp,
}

/// The `--log` file, if there is one, and this engine's label in it.
#[derive(Clone)]
struct Log(Option<(Arc<ExchangeLog>, String)>);

impl Log {
    fn record(&self, direction: char, text: &str) {
        if let Some((log, engine)) = &self.0 {
            log.record(engine, direction, text);
        }
    }
}

impl Process {
    /// Where the operating system supports it, the process is killed when the calling thread ends.
    pub fn start(config: &EngineConfig, log: Option<Arc<ExchangeLog>>) -> Result<Self> {
        let mut command = own_program::command_for(config.program()?);
        command.args(&config.arg).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &config.dir {
            ensure!(dir.is_dir(), "there is no folder {}", crate::tools::files::display_path(dir));
            command.current_dir(dir);
        }

        suspension::start_watching()?;
        // The list stays locked until the child is in it, so that `kill_all` cannot miss the child.
        let mut children = lock(&CHILDREN);
        ensure!(!interrupt::is_requested(), "interrupted");
        let mut child = ProcessTree::start(command)?;
        let log = Log(log.map(|log| (log, format!("{}[{}]", config.name, child.id()))));
        let pipes = child.take_pipes();
        let (input, stdin_queue) = channel::<String>();
        let (stdout_sender, output) = sync_channel(MAX_QUEUED_BATCHES);
        let child = Arc::new(Mutex::new(child));
        let transcript = Arc::<Mutex<Transcript>>::default();
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);

        let mut process = Self {
            child,
            input,
            output,
            unread: Default::default(),
            transcript: Arc::clone(&transcript),
            stderr_reader: None,
            log: log.clone(),
            has_hung: false,
            last_line_at: Timestamp::now(),
        };
        if let Some((mut stdin, stdout, stderr)) = pipes {
            thread::Builder::new()
                .spawn(move || stdin_queue.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
            thread::Builder::new().spawn(move || read_stdout(stdout, &stdout_sender))?;
            process.stderr_reader = Some(thread::Builder::new().spawn(move || read_stderr(stderr, &transcript, &log))?);
        }
        Ok(process)
    }

    /// Sends one or more lines in a single write. If the engine has died, the next [`Process::receive`] reports it.
    pub fn send(&self, lines: &str) {
        for line in lines.lines() {
            self.transcript().add(Speaker::Runner, line);
        }
        self.send_untranscribed(lines);
    }

    /// For a caller that adds each line to the transcript itself, just before the line's reply.
    pub fn send_untranscribed(&self, lines: &str) {
        for line in lines.lines() {
            self.log.record('>', line);
        }
        let _ = self.input.send(format!("{lines}\n"));
    }

    pub fn transcript(&self) -> MutexGuard<'_, Transcript> {
        lock(&self.transcript)
    }

    /// Writes a remark among this engine's lines in the log.
    pub fn log_remark(&self, text: &str) {
        self.log.record('*', text);
    }

    pub fn receive(&mut self, deadline: &mut Deadline) -> Result<String, Fault> {
        if self.unread.len() == 0 {
            let (arrived, lines) = self.next_batch(deadline)?;
            self.last_line_at = arrived;
            self.unread = lines.into_iter();
        }
        let line = self.unread.next().unwrap_or_default();
        self.log.record('<', &line);
        self.transcript().add(Speaker::Engine, &line);
        deadline.bytes_read += line.len() + 1;
        if self.last_line_at.awake_since(deadline.asked_at) > deadline.total {
            return Err(deadline.expired());
        }
        if deadline.bytes_read > MAX_BYTES_PER_ANSWER {
            return Err(Fault::Time("endless output without an answer".to_owned()));
        }
        Ok(line)
    }

    fn next_batch(&mut self, deadline: &Deadline) -> Result<LineBatch, Fault> {
        let start = Timestamp::now();
        let time_left = deadline.total.saturating_sub(start.awake_since(deadline.asked_at));
        self.wait_for_output(start, time_left.min(deadline.silence)).map_err(|error| {
            if error == RecvTimeoutError::Disconnected || self.has_exited() {
                self.crash_fault()
            } else if time_left <= deadline.silence {
                deadline.expired()
            } else {
                self.has_hung = true;
                Fault::Time(format!("silent for {} s", deadline.silence.as_secs_f64()))
            }
        })
    }

    /// Waits for a batch. The timeout is extended by any time in which the runner is suspended.
    fn wait_for_output(&self, start: Timestamp, timeout: Duration) -> Result<LineBatch, RecvTimeoutError> {
        let mut time_left = timeout;
        loop {
            match self.output.recv_timeout(time_left) {
                Err(RecvTimeoutError::Timeout) if !time_left.is_zero() => {}
                result => return result,
            }
            time_left = timeout.saturating_sub(Timestamp::now().awake_since(start));
        }
    }

    /// Whether the engine has been silent for its whole `timeout`, which is more than being late.
    pub fn has_hung(&self) -> bool {
        self.has_hung
    }

    fn close_input(&mut self) {
        // Dropping the only sender closes the engine's stdin.
        self.input = channel().0;
    }

    /// Closes the input of an engine that has fallen silent, and returns whether that makes it write anything.
    pub fn speaks_once_input_is_closed(&mut self) -> bool {
        self.close_input();
        let Ok((_, lines)) = self.output.recv_timeout(LAST_WORDS_PERIOD) else { return false };
        let mut transcript = self.transcript();
        transcript.add(Speaker::Narrator, "nothing more, until its input is closed");
        for line in lines.iter().take(MAX_LAST_WORDS) {
            transcript.add(Speaker::Engine, line);
        }
        true
    }

    /// Asks the engine to quit, and kills it if it is still running after the grace period.
    pub fn quit(mut self) {
        self.send("quit");
        self.close_input();
        self.wait_for_exit(GRACE_PERIOD);
    }

    /// `None` if the engine is still running after `limit`.
    pub fn wait_for_exit(&self, limit: Duration) -> Option<ExitStatus> {
        wait_until(limit, || self.has_exited());
        let status = lock(&self.child).exit_status().ok()??;
        // The last lines of stderr may still be in the pipe.
        wait_until(GRACE_PERIOD, || self.stderr_reader.as_ref().is_none_or(JoinHandle::is_finished));
        Some(status)
    }

    fn has_exited(&self) -> bool {
        !matches!(lock(&self.child).exit_status(), Ok(None))
    }

    fn crash_fault(&self) -> Fault {
        let status = self.wait_for_exit(GRACE_PERIOD);
        let how = status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"));
        Fault::Crash(match self.transcript().stderr.back() {
            None => how,
            Some(line) => format!("{how} after saying {}", quote(line.trim_start())),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Dropping `child` is not enough: `kill_all` may hold another reference to it until after the program exits.
        lock(&self.child).kill();
    }
}

fn wait_until(limit: Duration, is_done: impl Fn() -> bool) {
    let since = Instant::now();
    while !is_done() && since.elapsed() < limit {
        thread::sleep(Duration::from_millis(1));
    }
}

fn next_line(pipe: &mut BufReader<impl Read>) -> Option<String> {
    let text = read_line(pipe).ok()??.text;
    Some(text[..text.floor_char_boundary(MAX_LINE_BYTES)].trim_end().to_owned())
}

/// Timestamps lines as they arrive, so that a busy runner does not make an engine look late. Lines that arrive
/// together are sent as one batch, because waking the runner costs more than reading a line.
fn read_stdout(stdout: impl Read, sender: &SyncSender<LineBatch>) {
    let mut pipe = BufReader::new(stdout);
    let mut lines = Vec::new();
    while let Some(mut line) = next_line(&mut pipe) {
        line.drain(..line.len() - line.trim_start().len());
        lines.push(line);
        let is_next_line_ready = pipe.buffer().contains(&b'\n');
        if !is_next_line_ready && sender.send((Timestamp::now(), std::mem::take(&mut lines))).is_err() {
            return;
        }
    }
}

fn read_stderr(stderr: impl Read, transcript: &Mutex<Transcript>, log: &Log) {
    let mut pipe = BufReader::new(stderr);
    for (index, line) in std::iter::from_fn(|| next_line(&mut pipe)).filter(|line| !line.is_empty()).enumerate() {
        if index < MAX_LOGGED_STDERR_LINES {
            log.record('!', &line);
        }
        lock(transcript).add_stderr(&line);
    }
}
