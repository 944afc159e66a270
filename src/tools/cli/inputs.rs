//! Reading all the games of the files on a command line.

use std::path::PathBuf;
use std::slice;

use crate::engine::Variant;
use crate::record::{ReadItem, Reader, Record};
use crate::tools::terminal::progress::note;

/// The games of some files, in order. A file or a game that cannot be read is reported and skipped.
pub struct GameFiles<'a> {
    paths: slice::Iter<'a, PathBuf>,
    variant: Option<&'static Variant>,
    file: Option<Reader<'static>>,
    /// The number of files and games that have been skipped.
    pub failures: usize,
}

impl<'a> GameFiles<'a> {
    pub fn new(paths: &'a [PathBuf], variant: Option<&'static Variant>) -> Self {
        Self { paths: paths.iter(), variant, file: None, failures: 0 }
    }

    /// The next game, and the reader that knows where it came from.
    pub fn next_game(&mut self) -> Option<(Record, &Reader<'static>)> {
        loop {
            match self.file.as_mut().and_then(Reader::next) {
                Some(ReadItem::Game(record)) => return Some((record, self.file.as_ref()?)),
                Some(ReadItem::Notice(text)) => note(&text),
                Some(ReadItem::Error(error)) => self.fail(&error),
                None => {
                    let opened = Reader::open(self.paths.next()?, "game", self.variant.into());
                    self.file = opened.inspect_err(|error| self.fail(error)).ok();
                }
            }
        }
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.failures += 1;
        note(&format!("{error:#}"));
    }
}
