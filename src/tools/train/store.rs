//! The files that training reads and writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::eval::Trial;
use crate::eval::shape::Shape;

pub fn shown(path: &Path) -> String {
    path.display().to_string()
}

/// A kill leaves the old file or the new one, never half of it.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

pub fn read_weights(path: &Path, like: Shape) -> Result<Trial> {
    let read = || Trial::new(&std::fs::read(path)?, like);
    read().with_context(|| shown(path))
}

/// `NAME.bin` in the folder that `SOWFLIP_WEIGHTS` names, so that new weights can play without a new build.
pub fn weights_on_trial(name: &str, like: Shape) -> Option<Trial> {
    let path = PathBuf::from(std::env::var_os("SOWFLIP_WEIGHTS")?).join(format!("{name}.bin"));
    read_weights(&path, like).inspect_err(|error| log::error!("using built-in weights, not {error:#}")).ok()
}
