//! Tablebase files. A file is a header, followed by the values, whose meaning only the game knows.
//!
//! This file opens a finished table. `partial` writes one, and `request` decides what it may overwrite.

mod header;
mod partial;
mod request;

pub use header::MAGIC;
pub use partial::PartialTable;
pub use request::BuildRequest;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memmap2::{Mmap, MmapMut};

use crate::engine::Variant;
use crate::search::tablebase::{HEADER_BYTES, HasLayers, Layers};
use crate::tools::files::display_path;
use header::Header;

/// A table up to this size is copied into memory, so that later changes to its file cannot harm the engine. A larger
/// one is memory-mapped, so that several engines share one copy.
const MAX_COPIED_BYTES: u64 = 64 << 20;

/// A finished table that has been checked, in memory or mapped.
pub struct TablebaseFile {
    pub path: PathBuf,
    pub header: Header,
    map: Mmap,
}

impl TablebaseFile {
    /// Opens and checks a table, which reads the whole file. If `variant` has tablebases, the table must be for it.
    pub fn open(path: &Path, variant: &Variant) -> Result<Self> {
        let open = || {
            // Opening a pipe would wait for a writer.
            ensure!(path.metadata()?.is_file(), "it is not a file");
            let map = copy_or_map(File::open(path)?)?;
            let header = Header::parse(&map)?;
            ensure!(header.is_finished, "its build is unfinished");
            header.check_variant(variant)?;
            header.check_values(&map)?;
            ensure!(header.bytes as usize + HEADER_BYTES == map.len(), "it is damaged: it is too long");
            Ok(Self { path: path.to_owned(), header, map })
        };
        open().with_context(|| format!("cannot use the tablebase {}", display_path(path)))
    }
}

impl HasLayers for TablebaseFile {
    fn layers(&self) -> Layers<'_> {
        Layers { format: self.header.format, bytes: &self.map[HEADER_BYTES..] }
    }
}

fn copy_or_map(mut file: File) -> io::Result<Mmap> {
    let length = file.metadata()?.len();
    if length > MAX_COPIED_BYTES {
        return map(&file);
    }
    let mut copy = MmapMut::map_anon(length as usize)?;
    file.read_exact(&mut copy)?;
    copy.make_read_only()
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: mapped bytes must not change. A finished table is read-only, and we replace it only by
    // renaming. A partial file is locked, and written only while it is not mapped.
    unsafe { Mmap::map(file) }
}

/// Where a variant's table is built and looked for: in the user's cache folder.
pub fn default_path(variant: &str) -> Option<PathBuf> {
    let folder = match std::env::var_os("SOWFLIP_CACHE") {
        Some(folder) => PathBuf::from(folder),
        None => dirs::cache_dir()?.join("sowflip"),
    };
    // The name of a variant with house rules has a colon, which Windows does not allow in a file name.
    Some(folder.join(format!("{}.tablebase", variant.replace([':', ',', '='], "-"))))
}
