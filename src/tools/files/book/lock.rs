//! Taking turns at a file that is replaced by renaming.
//!
//! A lock on the file itself would stay with the old one, and a new file has none to take. So the
//! lock is on an empty file beside it, which its holder removes.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use same_file::Handle;

use crate::tools::files::{behind_links, existing, shown, unwritable};
use crate::tools::terminal::progress::note;

/// Windows may refuse to open a name whose file has been removed, until all have closed that.
const REMOVAL_TIME: Duration = Duration::from_secs(if cfg!(windows) { 5 } else { 0 });

/// The system lets go when the process ends, however it ends.
pub struct Lock {
    path: PathBuf,
    held: Handle,
}

impl Lock {
    /// Waits until no other program is writing the file at `place`, by whatever link.
    pub fn for_writing(place: &Path) -> Result<Self> {
        let take = || {
            existing(place)?;
            let path = behind_links(place)?.with_added_extension("lock");
            loop {
                let held = Handle::from_file(open(&path)?)?;
                if let Err(error) = held.as_file().lock() {
                    warn_of_no_locks(place, &error);
                    return Ok(Self { path, held });
                }
                // The last holder has removed the file that we waited for, unless it was killed.
                if Handle::from_path(&path).is_ok_and(|named| named == held) {
                    return anyhow::Ok(Self { path, held });
                }
            }
        };
        take().with_context(|| unwritable(place))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file of this name with anything in it is the user's.
        if self.held.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    let since = Instant::now();
    loop {
        match File::options().read(true).write(true).create(true).truncate(false).open(path) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && since.elapsed() < REMOVAL_TIME => {
                thread::sleep(Duration::from_millis(10));
            }
            file => return file,
        }
    }
}

/// A cluster's file system often has none.
fn warn_of_no_locks(place: &Path, error: &io::Error) {
    static WARNING: Once = Once::new();
    WARNING
        .call_once(|| note(&format!("warning: cannot lock {}, so let nothing else add to it: {error}", shown(place))));
}
