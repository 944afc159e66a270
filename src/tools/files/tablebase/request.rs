//! A table that a user has asked to build, and which existing files the build may overwrite.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use anyhow::Result;

use super::header::{Header, MAGIC, newer_version};
use super::map;
use crate::search::tablebase::HEADER_BYTES;
use crate::tools::files::{OutputPath, ReasonToKeep};

/// How the message begins when a file may not be overwritten.
const OVERWRITE_ACTION: &str = "the table would replace";

#[derive(Clone, Copy)]
pub struct BuildRequest<'a> {
    pub output: OutputPath<'a>,
    pub variant: &'a str,
    pub seeds: u8,
}

impl BuildRequest<'_> {
    /// The file in which the table grows until it is complete.
    pub fn partial_path(self) -> PathBuf {
        self.output.path.with_added_extension("partial")
    }

    /// Refuses a build that would destroy data, either at the output path or in the partial file.
    pub fn check_overwrites(self) -> Result<()> {
        self.output.check_overwrite(OVERWRITE_ACTION, |file| Ok(self.reason_to_keep(&map(&file)?)))?;
        let partial = OutputPath { path: &self.partial_path(), ..self.output };
        partial.check_overwrite(OVERWRITE_ACTION, |file| {
            // A locked partial file belongs to a running build, perhaps this one. Windows would not let us read it.
            if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
                return Ok(None);
            }
            Ok(self.reason_to_keep(&map(&file)?))
        })
    }

    /// Checks the partial file through a handle that holds its lock.
    pub(super) fn check_locked_partial(self, file: &File) -> Result<()> {
        let partial = OutputPath { path: &self.partial_path(), ..self.output };
        partial.check_overwrite(OVERWRITE_ACTION, |_| Ok(self.reason_to_keep(&map(file)?)))
    }

    /// A file may be overwritten only if it is a damaged table, or if the new table will have all of its values.
    fn reason_to_keep(self, old: &[u8]) -> ReasonToKeep {
        if !old.starts_with(MAGIC.as_bytes()) {
            // A partial file has zeros for a header until its first layer, which is two bytes, is done.
            let is_new_partial_file = old.len() <= HEADER_BYTES + 2 && old.starts_with(&[0; HEADER_BYTES]);
            return if is_new_partial_file { None } else { Some("is not a tablebase") };
        }
        if newer_version(old).is_some() {
            return Some("is a table of a newer Sowflip");
        }
        let Ok(header) = Header::parse(old) else { return None };
        let is_same_variant = header.variant == self.variant;
        if (is_same_variant && header.seeds <= self.seeds) || header.check_values(old).is_err() {
            return None;
        }
        Some(match (is_same_variant, header.is_finished) {
            (true, true) => "is a larger table",
            (true, false) => "is a larger unfinished build",
            (false, true) => "is a table for other rules",
            (false, false) => "is an unfinished build for other rules",
        })
    }
}
