//! Reading all the games of the files on a command line.

use std::path::PathBuf;

use anyhow::Result;

use crate::engine::Variant;
use crate::record::{ReadItem, Reader, Record};
use crate::tools::terminal::progress::note;

/// Calls `visit` with each game and its reader. A file or a game that cannot be read is reported and skipped, and the
/// number of those is returned. An error from `visit` ends the reading.
pub fn for_each_game(
    paths: &[PathBuf],
    variant: Option<&'static Variant>,
    mut visit: impl FnMut(Record, &Reader) -> Result<()>,
) -> Result<usize> {
    let mut failures = 0;
    let mut fail = |error: anyhow::Error| {
        failures += 1;
        note(&format!("{error:#}"));
    };
    for path in paths {
        let mut file = match Reader::open(path, "game", variant.into()) {
            Ok(file) => file,
            Err(error) => {
                fail(error);
                continue;
            }
        };
        while let Some(item) = file.next() {
            match item {
                ReadItem::Notice(text) => note(&text),
                ReadItem::Error(error) => fail(error),
                ReadItem::Game(record) => visit(record, &file)?,
            }
        }
    }
    Ok(failures)
}
