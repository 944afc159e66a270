//! A child process that speaks in lines, and that can never block the runner or outlive it.
//!
//! Each of its three pipes has a thread, so the runner itself only ever waits with a deadline.

use std::io::{BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::entrant::Entrant;
use super::exchange_log::ExchangeLog;
use crate::support::lines::read_line;
use crate::support::text::quote;
use crate::tools::arena::interruption;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::suspension::{self, Moment};
use crate::tools::os::Family;

/// An engine's lines are cut to this, and only so many batches of them wait to be read.
const LONGEST_KEPT: usize = 4096;
const WAITING_BATCHES: usize = 64;
const LOGGED_STDERR_LINES: usize = 10_000;

/// Talking without answering is a hang too: after this many timeouts, or this much talk.
const TIMEOUTS_OF_TALK: u32 = 10;
const BYTES_OF_TALK: usize = 64 << 20;

/// How long an engine has to leave by itself.
const GRACE: Duration = Duration::from_millis(300);

static CHILDREN: Mutex<Vec<Weak<Mutex<Family>>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every engine, and so every wait for one. After an interruption no other can start.
pub fn kill_all() {
    lock(&CHILDREN).iter().filter_map(Weak::upgrade).for_each(|child| lock(&child).kill());
}

/// How long to wait for one answer. Time in which the runner is suspended does not count.
pub struct Patience {
    pub asked: Moment,
    /// The time for the whole answer.
    total: Duration,
    /// The time between two lines.
    silence: Duration,
    bytes_heard: usize,
}

impl Patience {
    pub fn new(entrant: &Entrant, time_allowed: Option<Duration>) -> Self {
        let timeout = entrant.silence_allowed();
        let total = time_allowed.unwrap_or(timeout * TIMEOUTS_OF_TALK);
        // An engine on a clock may think in silence, unless the user has said otherwise.
        let silence = if time_allowed.is_some() && entrant.timeout.is_none() { total } else { timeout };
        Self { asked: Moment::now(), total, silence, bytes_heard: 0 }
    }

    fn exhausted(&self) -> Fault {
        Fault::Time(format!("no answer within {:.3} s", self.total.as_secs_f64()))
    }
}

/// Lines that came together, and when.
type Batch = (Moment, Vec<String>);

pub struct Process {
    child: Arc<Mutex<Family>>,
    input: Sender<String>,
    output: Receiver<Batch>,
    /// What is left of the last batch.
    unread: std::vec::IntoIter<String>,
    last_complaint: Arc<Mutex<String>>,
    log: Log,
    /// When the last line that was handed out had arrived.
    pub last_heard: Moment,
}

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
    /// The process dies with the calling thread at the latest, where the system can see to that.
    pub fn start(entrant: &Entrant, log: Option<Arc<ExchangeLog>>) -> Result<Self> {
        let mut command = Command::new(entrant.program()?);
        command.args(&entrant.arg).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &entrant.dir {
            ensure!(dir.is_dir(), "there is no folder {}", crate::tools::files::shown(dir));
            command.current_dir(dir);
        }

        suspension::watch()?;
        let mut children = lock(&CHILDREN);
        ensure!(!interruption::has_come(), "interrupted");
        let mut child = Family::start(command)?;
        let log = Log(log.map(|log| (log, format!("{}[{}]", entrant.name, child.id()))));
        let pipes = child.take_pipes();
        let ((input, to_write), (heard, output)) = (channel::<String>(), sync_channel(WAITING_BATCHES));
        let (child, last_complaint) = (Arc::new(Mutex::new(child)), Arc::<Mutex<String>>::default());
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);

        let process = Self {
            child,
            input,
            output,
            unread: Default::default(),
            last_complaint: Arc::clone(&last_complaint),
            log: log.clone(),
            last_heard: Moment::now(),
        };
        if let Some((mut stdin, stdout, stderr)) = pipes {
            thread::Builder::new()
                .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
            thread::Builder::new().spawn(move || forward(stdout, &heard))?;
            thread::Builder::new().spawn(move || drain(stderr, &last_complaint, &log))?;
        }
        Ok(process)
    }

    /// Sends lines, in one piece. If the engine is gone, the next [`Process::receive`] says so.
    pub fn send(&self, lines: &str) {
        lines.lines().for_each(|line| self.log.record('>', line));
        let _ = self.input.send(format!("{lines}\n"));
    }

    /// Puts a remark among this engine's lines in the log.
    pub fn mark(&self, text: &str) {
        self.log.record('*', text);
    }

    pub fn receive(&mut self, patience: &mut Patience) -> Result<String, Fault> {
        if self.unread.len() == 0 {
            let (arrived, lines) = self.next_batch(patience)?;
            (self.last_heard, self.unread) = (arrived, lines.into_iter());
        }
        let line = self.unread.next().unwrap_or_default();
        self.log.record('<', &line);
        patience.bytes_heard += line.len() + 1;
        if self.last_heard.awake_since(patience.asked) > patience.total {
            return Err(patience.exhausted());
        }
        if patience.bytes_heard > BYTES_OF_TALK {
            return Err(Fault::Time("endless output without an answer".to_owned()));
        }
        Ok(line)
    }

    fn next_batch(&self, patience: &Patience) -> Result<Batch, Fault> {
        let began = Moment::now();
        let left = patience.total.saturating_sub(began.awake_since(patience.asked));
        self.wait(began, left.min(patience.silence)).map_err(|error| match error {
            _ if error == RecvTimeoutError::Disconnected || self.has_exited() => self.cause_of_death(),
            _ if left <= patience.silence => patience.exhausted(),
            _ => Fault::Time(format!("silent for {} s", patience.silence.as_secs_f64())),
        })
    }

    /// Waits on for as long as the runner has been suspended meanwhile.
    fn wait(&self, began: Moment, time: Duration) -> Result<Batch, RecvTimeoutError> {
        let mut left = time;
        loop {
            match self.output.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                heard => return heard,
            }
            left = time.saturating_sub(Moment::now().awake_since(began));
        }
    }

    /// Asks the engine to leave, and gives it a moment to do so.
    pub fn dismiss(mut self, farewell: &str) {
        self.send(farewell);
        self.input = channel().0;
        allow_grace(|| self.has_exited());
    }

    fn has_exited(&self) -> bool {
        !matches!(lock(&self.child).exit_status(), Ok(None))
    }

    fn cause_of_death(&self) -> Fault {
        // Its last words may still be in the pipe, until the thread that reads them lets go.
        allow_grace(|| self.has_exited() && Arc::strong_count(&self.last_complaint) == 1);
        let how = match lock(&self.child).exit_status() {
            Ok(Some(status)) => format!("ended ({status})"),
            _ => "closed its output".to_owned(),
        };
        Fault::Crash(match lock(&self.last_complaint).as_str() {
            "" => how,
            complaint => format!("{how} after saying {}", quote(complaint)),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // `kill_all` may hold the last reference, and the program may exit before it lets go.
        lock(&self.child).kill();
    }
}

fn allow_grace(is_done: impl Fn() -> bool) {
    let since = Instant::now();
    while !is_done() && since.elapsed() < GRACE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn next_line(pipe: &mut BufReader<impl Read>) -> Option<String> {
    let text = read_line(pipe).ok()??.text;
    Some(text[..text.floor_char_boundary(LONGEST_KEPT)].trim().to_owned())
}

/// Stamps lines as they arrive, so that a busy runner does not make an engine late. Those that come
/// together are passed on together, since waking the runner costs more than reading them.
fn forward(stdout: impl Read, heard: &SyncSender<Batch>) {
    let (mut pipe, mut lines) = (BufReader::new(stdout), Vec::new());
    while let Some(line) = next_line(&mut pipe) {
        lines.push(line);
        if !pipe.buffer().contains(&b'\n') && heard.send((Moment::now(), std::mem::take(&mut lines))).is_err() {
            return;
        }
    }
}

fn drain(stderr: impl Read, last_complaint: &Mutex<String>, log: &Log) {
    let mut pipe = BufReader::new(stderr);
    for (index, line) in std::iter::from_fn(|| next_line(&mut pipe)).filter(|line| !line.is_empty()).enumerate() {
        if index < LOGGED_STDERR_LINES {
            log.record('!', &line);
        }
        *lock(last_complaint) = line;
    }
}
