//! A table that a user has asked for, and what it may take the place of.

use std::fs::TryLockError;
use std::path::Path;

use anyhow::Result;

use super::{Draft, HEADER_BYTES, Header, MAGIC, map, newer_version};
use crate::tools::files::{Objection, Target};

pub(super) const DEED: &str = "the table would replace";

#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub table: Target<'a>,
    pub variant: &'a str,
    pub seeds: u8,
}

impl Order<'_> {
    /// Refuses a build that would lose anything, in the table's place or in its draft's.
    pub fn check_place(self) -> Result<()> {
        let check = |path: &Path| {
            Target { path, ..self.table }.check(DEED, |file| {
                // A draft that is locked is a build's, perhaps this one's, and Windows would let nobody read it.
                if path != self.table.path && matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
                    return Ok(None);
                }
                Ok(self.objection_to(&map(&file)?))
            })
        };
        check(self.table.path).and_then(|()| check(&Draft::path_for(self.table.path)))
    }

    /// Only a damaged table gives way, or one whose values will all be in the new one.
    pub(super) fn objection_to(self, old: &[u8]) -> Objection {
        // A draft has zeros for a header until its first layer, of one position, is done.
        let is_begun = old.len() <= HEADER_BYTES + 1 && old.starts_with(&[0; HEADER_BYTES]);
        if !old.starts_with(MAGIC.as_bytes()) {
            return (!is_begun).then_some("is not a tablebase");
        }
        if newer_version(old).is_some() {
            return Some("is a table of a newer Sowflip");
        }
        let header = Header::parse(old).ok()?;
        let objection = match (header.variant == self.variant, header.is_finished) {
            (true, _) if header.seeds <= self.seeds => return None,
            (true, true) => "is a larger table",
            (true, false) => "is a larger unfinished build",
            (false, true) => "is a table for other rules",
            (false, false) => "is an unfinished build for other rules",
        };
        header.check(old).is_ok().then_some(objection)
    }
}
