//! The files that training reads and writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::eval::ExternalWeights;
use crate::eval::shape::Shape;

pub fn display_path(path: &Path) -> String {
    path.display().to_string()
}

/// Replaces a file atomically: a killed process leaves either the old file or the new one.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut temporary = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        temporary.write_all(contents)?;
        temporary.as_file().sync_all()?;
        anyhow::Ok(temporary.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", display_path(path)))
}

pub fn read_weights(path: &Path, expected: Shape) -> Result<ExternalWeights> {
    let read = || ExternalWeights::new(&std::fs::read(path)?, expected);
    read().with_context(|| display_path(path))
}

/// Loads `NAME.bin` from the folder that `SOWFLIP_WEIGHTS` names, so that new weights can play without a new build.
pub fn load_external_weights(name: &str, expected: Shape) -> Option<ExternalWeights> {
    let path = PathBuf::from(std::env::var_os("SOWFLIP_WEIGHTS")?).join(format!("{name}.bin"));
    read_weights(&path, expected).inspect_err(|error| log::error!("using built-in weights, not {error:#}")).ok()
}
