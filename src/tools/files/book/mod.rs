//! Opening books on disk.

mod lock;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Target, replace, shown};
use crate::engine::book::{Book, Growth, MAGIC};
use lock::Lock;

/// The bytes of a sound book.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        // Opening a pipe would wait for a writer.
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let mut file = File::open(path)?;
        let mut bytes = beginning(&mut file)?;
        if bytes == MAGIC.as_bytes() {
            file.read_to_end(&mut bytes)?;
        }
        Book::checked(&bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot use the book {}", shown(path)))
}

/// What is in the file is taken in first, under a lock, so that nothing is lost that other programs add to it.
pub fn save(target: Target, growth: &mut Growth) -> Result<()> {
    let _turn = Lock::for_writing(target.path)?;
    if let Some(old) = existing(target)? {
        growth.absorb(Book::checked(&old)?).with_context(|| format!("cannot add to {}", shown(target.path)))?;
    }
    replace(target.path, &growth.file())
}

/// The book that is there to be added to, if any. Another kind of file gives way only to force.
fn existing(target: Target) -> Result<Option<Vec<u8>>> {
    let is_book = |mut file: File| anyhow::Ok(beginning(&mut file)? == MAGIC.as_bytes());
    target.check("the book would replace", |file| Ok((!is_book(file)?).then_some("is not a book")))?;
    File::open(target.path).map_or(Ok(false), is_book)?.then(|| read(target.path)).transpose()
}

fn beginning(file: &mut File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
