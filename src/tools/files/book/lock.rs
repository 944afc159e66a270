//! An exclusive lock for a file that is replaced by renaming.
//!
//! Locking the file itself would not work: after a rename the lock would belong to the old file, and at first there
//! may be no file at all. So the lock is taken on an empty `PATH.lock`, which the holder removes when it is done.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use same_file::Handle;

use crate::tools::files::{cannot_write, display_path, existing_file, resolve_symlinks};

/// How long to retry opening the lock file. Windows may refuse to open a removed file's name until every process has
/// closed that file.
const OPEN_RETRY_TIME: Duration = Duration::from_secs(if cfg!(windows) { 5 } else { 0 });

/// The operating system releases the lock when the process ends, even if it is killed.
pub struct Lock {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    /// Waits until no other program is writing `file`, under this name or through a symbolic link.
    ///
    /// A cluster's file system often has no locks. Then the work goes on without one, and `warn` is called, once in
    /// the life of the process.
    pub fn acquire(file: &Path, warn: impl FnOnce(&str)) -> Result<Self> {
        static WARNING: Once = Once::new();
        let acquire = || {
            existing_file(file)?;
            let path = resolve_symlinks(file)?.with_added_extension("lock");
            loop {
                let handle = Handle::from_file(open_lock_file(&path)?)?;
                if let Err(error) = handle.as_file().lock() {
                    let text =
                        format!("warning: cannot lock {}, so let nothing else add to it: {error}", display_path(file));
                    WARNING.call_once(|| warn(&text));
                    return Ok(Self { path, handle });
                }
                // While we waited, the previous holder may have removed the lock file. A lock on a removed file
                // excludes nobody, so in that case we try again.
                if Handle::from_path(&path).is_ok_and(|current| current == handle) {
                    return anyhow::Ok(Self { path, handle });
                }
            }
        };
        acquire().with_context(|| cannot_write(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file is always empty. A file of this name that has contents is the user's, and must stay.
        if self.handle.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open_lock_file(path: &Path) -> io::Result<File> {
    let started = Instant::now();
    loop {
        match File::options().read(true).write(true).create(true).truncate(false).open(path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && started.elapsed() < OPEN_RETRY_TIME => {
                thread::sleep(Duration::from_millis(10));
            }
            file => return file,
        }
    }
}
