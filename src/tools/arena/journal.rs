//! `games.jsonl`: finished games, a line each, appended so that a crash can only tear the last.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::record::jsonl::GameRecord;
use crate::support::lines::{Flaw, LONGEST_LINE};
use crate::support::text::counted;
use crate::tools::files::{refuse_dash, shown, unwritable};
use crate::tools::terminal::progress::note;

pub const FILE_NAME: &str = "games.jsonl";

/// A killed process loses nothing that it has written. This bounds what a power cut can lose.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// The end of a file that has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    Clean,
    /// The last game is whole but for its line ending.
    Unended,
    /// Part of a game follows the first `whole_bytes`.
    Torn {
        whole_bytes: u64,
    },
}

/// The lines that contradict themselves. A match counts them as they are written, and names them.
#[derive(Default)]
pub struct Doubts {
    named: Vec<String>,
    count: usize,
}

impl Doubts {
    const MOST_NAMED: usize = 10;

    pub fn check(&mut self, record: &GameRecord, path: &Path, line: u64) {
        let Err(error) = record.check() else { return };
        self.count += 1;
        if self.named.len() < Self::MOST_NAMED {
            let (file, id) = (shown(path), record.id);
            self.named.push(format!("{file}:{line}: warning: game {id} is counted as written, though {error:#}"));
        }
    }

    pub fn notes(mut self) -> Vec<String> {
        let more = self.count - self.named.len();
        self.named.extend((more > 0).then(|| format!("warning: so it is with {}", counted(more, "more game"))));
        self.named
    }
}

/// Shows each game of a file to `visit`, with the number of its line. A missing file has none.
pub fn read(path: &Path, mut visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<Tail> {
    let unreadable = || format!("cannot read {}", shown(path));
    let mut file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Tail::Clean),
        file => file.with_context(unreadable)?,
    };
    let length = file.metadata().with_context(unreadable)?.len();
    let mut file = BufReader::new((&mut file).take(length));
    let (mut line, mut whole_bytes) = (Vec::new(), 0);
    for number in 1_u64.. {
        line.clear();
        file.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).with_context(unreadable)?;
        let place = || format!("{}:{number}", shown(path));
        ensure!(line.len() <= LONGEST_LINE, "{}: {}", place(), Flaw::TooLong);
        ensure!(
            !matches!(line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]),
            "{}: this is UTF-16; save it as UTF-8",
            place()
        );
        let is_ended = line.ends_with(b"\n");
        if line.is_empty() {
            return Ok(Tail::Clean);
        } else if !is_ended && is_torn(&line) {
            return Ok(Tail::Torn { whole_bytes });
        }
        if !line.trim_ascii().is_empty() {
            GameRecord::parse(&line).and_then(|record| visit(record, number)).with_context(place)?;
        }
        if !is_ended {
            break;
        }
        whole_bytes += line.len() as u64;
    }
    Ok(Tail::Unended)
}

/// Whether an unended line is what a crash leaves: the start of a game, or zeros after a power
/// cut. It will be cut off, so it must not be anything else, least of all a whole game and more.
fn is_torn(line: &[u8]) -> bool {
    let first_value = serde_json::Deserializer::from_slice(line).into_iter::<serde::de::IgnoredAny>().next();
    matches!(line, [b'{' | 0, ..]) && first_value.is_some_and(|value| value.is_err())
}

/// Holds a folder for one runner. The system lets go when the process ends, however it ends.
pub struct Claim {
    pub folder: PathBuf,
    _lock: File,
}

impl Claim {
    pub fn new(folder: &Path) -> Result<Self> {
        refuse_dash(folder).with_context(|| unwritable(folder))?;
        // The folder may be the user's, with a file of this name that is not ours to empty.
        let open = |()| File::options().write(true).create(true).truncate(false).open(folder.join("lock"));
        let lock = fs::create_dir_all(folder).and_then(open);
        let lock = lock.with_context(|| format!("cannot write in {}", shown(folder)))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("another runner is using {}", shown(folder)),
            // A cluster's file system often has no locks.
            Err(TryLockError::Error(error)) => {
                note(&format!("warning: cannot lock {}, so start no second runner on it: {error}", shown(folder)));
            }
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
    last_sync: Instant,
    _claim: Claim,
}

impl Journal {
    /// Shows the folder's games to `visit`, and mends a torn end.
    pub fn open(claim: Claim, visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<Self> {
        let path = claim.folder.join(FILE_NAME);
        let tail = read(&path, visit)?;
        let open = || {
            if let Tail::Torn { whole_bytes } = tail {
                File::options().write(true).open(&path)?.set_len(whole_bytes)?;
            }
            let mut file = File::options().create(true).append(true).open(&path)?;
            file.write_all(if tail == Tail::Unended { b"\n" } else { b"" }).map(|()| file)
        };
        let file = open().with_context(|| format!("cannot write {}", shown(&path)))?;
        Ok(Self { path, file, last_sync: Instant::now(), _claim: claim })
    }

    /// After an error nothing more may be appended, as the file may end in half a line.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        self.file.write_all(line.as_bytes()).with_context(|| format!("cannot write {}", shown(&self.path)))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.last_sync = Instant::now();
        self.file.sync_data().with_context(|| format!("cannot write {}", shown(&self.path)))
    }
}
