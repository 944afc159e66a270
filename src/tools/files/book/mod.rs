//! Opening books on disk.

mod lock;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{OutputPath, display_path, write_atomically};
use crate::engine::book::{Book, BookBuilder, MAGIC};
use lock::Lock;

/// Reads a book, and checks that it is undamaged.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        // Opening a pipe would wait for a writer.
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let mut file = File::open(path)?;
        // A file of another kind may be huge, so the rest is read only if it starts like a book.
        let mut bytes = read_magic(&mut file)?;
        if bytes == MAGIC.as_bytes() {
            file.read_to_end(&mut bytes)?;
        }
        Book::parse(&bytes)?;
        Ok(bytes)
    };
    read().with_context(|| format!("cannot use the book {}", display_path(path)))
}

/// Saves a book. The file's current contents are merged into `builder` first, under a lock, so that several programs
/// can add to one book. `warn` is told if the file system has no locks.
pub fn save(output: OutputPath, builder: &mut BookBuilder, warn: impl FnOnce(&str)) -> Result<()> {
    let _lock = Lock::acquire(output.path, warn)?;
    if let Some(old) = read_existing(output)? {
        builder.merge(Book::parse(&old)?).with_context(|| format!("cannot add to {}", display_path(output.path)))?;
    }
    write_atomically(output.path, &builder.encode())
}

/// The book at the output path, if there is one. A file of another kind is an error, unless overwriting is forced.
fn read_existing(output: OutputPath) -> Result<Option<Vec<u8>>> {
    output.check_overwrite("the book would replace", |file| Ok((!is_book(file)?).then_some("is not a book")))?;
    let Ok(file) = File::open(output.path) else { return Ok(None) };
    if is_book(file)? { Ok(Some(read(output.path)?)) } else { Ok(None) }
}

fn is_book(mut file: File) -> Result<bool> {
    Ok(read_magic(&mut file)? == MAGIC.as_bytes())
}

/// Reads as many bytes as [`MAGIC`] has, or fewer from a shorter file.
fn read_magic(file: &mut File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
