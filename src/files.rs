//! Writing files so that a crash leaves the old one or the new one, never half of either.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::text::printable;

/// A path as a message shows it.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".partial");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(contents)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| format!("cannot write {}", shown(path)))
}
