//! Writing files so that a crash leaves the old one or the new one, never half of either.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::text::printable;

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Writes beside the file and renames. A link is followed, and the file's permissions are kept.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = target.as_os_str().to_owned();
    draft.push(format!(".{}.partial", std::process::id()));
    let write = || {
        let old = fs::metadata(&target).ok();
        // Renaming would go through where writing would not, and put a file in a device's place.
        ensure!(old.as_ref().is_none_or(|old| old.is_file()), "it is not an ordinary file");
        ensure!(old.as_ref().is_none_or(|old| !old.permissions().readonly()), "it is read-only");
        let mut file = File::create(&draft)?;
        old.into_iter().try_for_each(|old| file.set_permissions(old.permissions()))?;
        file.write_all(contents)?;
        file.sync_all()?;
        Ok(fs::rename(&draft, &target)?)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| format!("cannot write {}", shown(path)))
}

pub fn are_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
