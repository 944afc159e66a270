//! `games.jsonl`, which holds one finished game on each line.
//!
//! Games are only ever appended, so a crash can damage nothing but the last line.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::record::jsonl::GameRecord;
use crate::support::lines::{LineError, MAX_LINE_BYTES};
use crate::support::text::pluralise;
use crate::tools::files::{cannot_write, display_path, refuse_dash};
use crate::tools::terminal::progress::note;

pub const FILE_NAME: &str = "games.jsonl";

/// Syncing limits what a power cut can lose. A process that is merely killed loses nothing that it has written.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// How a journal file ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileEnd {
    Clean,
    /// The last game is complete, but has no line ending.
    MissingNewline,
    /// An incomplete game follows the first `valid_bytes`.
    Truncated {
        valid_bytes: u64,
    },
}

/// Warnings about stored games that contradict themselves. A match still counts such games as they are written.
#[derive(Default)]
pub struct Inconsistencies {
    warnings: Vec<String>,
    count: usize,
}

impl Inconsistencies {
    const MAX_WARNINGS: usize = 10;

    pub fn check(&mut self, record: &GameRecord, path: &Path, line: u64) {
        let Err(error) = record.check() else { return };
        self.count += 1;
        if self.warnings.len() < Self::MAX_WARNINGS {
            let (file, id) = (display_path(path), record.id);
            self.warnings.push(format!("{file}:{line}: warning: game {id} is counted as written, though {error:#}"));
        }
    }

    pub fn into_warnings(mut self) -> Vec<String> {
        let unlisted = self.count - self.warnings.len();
        if unlisted > 0 {
            self.warnings.push(format!("warning: so it is with {}", pluralise(unlisted, "more game")));
        }
        self.warnings
    }
}

/// Calls `visit` with each game of a file and its line number. A missing file counts as empty.
pub fn read(path: &Path, mut visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<FileEnd> {
    let unreadable = || format!("cannot read {}", display_path(path));
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(FileEnd::Clean),
        file => file.with_context(unreadable)?,
    };
    // A runner may be appending to the file, so only the bytes that are there now are read.
    let length = file.metadata().with_context(unreadable)?.len();
    let mut reader = BufReader::new(file.take(length));
    let mut line = Vec::new();
    let mut valid_bytes = 0;
    for number in 1_u64.. {
        line.clear();
        reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).with_context(unreadable)?;
        if line.is_empty() {
            return Ok(FileEnd::Clean);
        }
        let location = || format!("{}:{number}", display_path(path));
        ensure!(line.len() <= MAX_LINE_BYTES, "{}: {}", location(), LineError::TooLong);
        let has_utf16_mark = matches!(line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        ensure!(!has_utf16_mark, "{}: this is UTF-16; save it as UTF-8", location());
        let has_newline = line.ends_with(b"\n");
        if !has_newline && is_truncated_game(&line) {
            return Ok(FileEnd::Truncated { valid_bytes });
        }
        if !line.trim_ascii().is_empty() {
            GameRecord::parse(&line).and_then(|record| visit(record, number)).with_context(location)?;
        }
        if !has_newline {
            break;
        }
        valid_bytes += line.len() as u64;
    }
    Ok(FileEnd::MissingNewline)
}

/// Whether a last line without a line ending is what a crash leaves: the start of a game, or zeros after a power cut.
/// The test is strict because such a line gets deleted. A line that starts with a complete game never passes.
fn is_truncated_game(line: &[u8]) -> bool {
    let first_value = serde_json::Deserializer::from_slice(line).into_iter::<serde::de::IgnoredAny>().next();
    matches!(line, [b'{' | 0, ..]) && first_value.is_some_and(|value| value.is_err())
}

/// Reserves a folder for one runner. The operating system releases the lock when the process ends, even by a crash.
pub struct FolderLock {
    pub folder: PathBuf,
    _lock: File,
}

impl FolderLock {
    pub fn new(folder: &Path) -> Result<Self> {
        refuse_dash(folder).with_context(|| cannot_write(folder))?;
        let cannot_write = || format!("cannot write in {}", display_path(folder));
        fs::create_dir_all(folder).with_context(cannot_write)?;
        // The user may have a file named `lock` in this folder, so the file is never truncated.
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join("lock"));
        let lock = lock.with_context(cannot_write)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("another runner is using {}", display_path(folder)),
            // A cluster's file system often has no locks.
            Err(TryLockError::Error(error)) => {
                note(&format!(
                    "warning: cannot lock {}, so start no second runner on it: {error}",
                    display_path(folder)
                ));
            }
        }
        Ok(Self { folder: folder.to_owned(), _lock: lock })
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
    last_sync: Instant,
    _lock: FolderLock,
}

impl Journal {
    /// Calls `visit` with each stored game, repairs the end of the file, and opens the file for appending.
    pub fn open(lock: FolderLock, visit: impl FnMut(GameRecord, u64) -> Result<()>) -> Result<Self> {
        let path = lock.folder.join(FILE_NAME);
        let end = read(&path, visit)?;
        let file = repair_and_open(&path, end).with_context(|| format!("cannot write {}", display_path(&path)))?;
        Ok(Self { path, file, last_sync: Instant::now(), _lock: lock })
    }

    /// After an error, the caller must not append again, because the file may end in half a line.
    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        self.file.write_all(line.as_bytes()).with_context(|| format!("cannot write {}", display_path(&self.path)))?;
        if self.last_sync.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<()> {
        self.last_sync = Instant::now();
        self.file.sync_data().with_context(|| format!("cannot write {}", display_path(&self.path)))
    }
}

fn repair_and_open(path: &Path, end: FileEnd) -> std::io::Result<File> {
    if let FileEnd::Truncated { valid_bytes } = end {
        File::options().write(true).open(path)?.set_len(valid_bytes)?;
    }
    let mut file = File::options().create(true).append(true).open(path)?;
    if end == FileEnd::MissingNewline {
        file.write_all(b"\n")?;
    }
    Ok(file)
}
