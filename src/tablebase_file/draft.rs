//! A table being built. It grows a layer at a time beside its final place, so that a killed
//! build can go on, and takes that place only when it is whole.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;

use super::{HEADER_BYTES, Header, map};
use crate::files::shown;

const BLOCK_BYTES: usize = 1 << 20;

pub struct Draft {
    file: File,
    path: PathBuf,
    variant: String,
    /// Describes the layers that are safely on disk, if there are any.
    header: Option<Header>,
}

impl Draft {
    pub fn path_for(table: &Path) -> PathBuf {
        table.with_added_extension("partial")
    }

    /// Takes up what an earlier build of `table` has left, if that is sound and of use for `seeds`.
    pub fn open(table: &Path, variant: &str, seeds: u8) -> Result<Self> {
        let path = Self::path_for(table);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| format!("cannot write {}", shown(&path)))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another build is writing {}", shown(&path));
        }
        let sound = |bytes: &[u8]| Header::parse(bytes).ok().filter(|header| header.check(bytes).is_ok());
        let header = sound(&map(&file)?).filter(|header| header.variant == variant && header.seeds <= seeds);
        file.set_len(header.as_ref().map_or(0, |header| header.bytes) + HEADER_BYTES as u64)?;
        Ok(Self { file, path, variant: variant.to_owned(), header })
    }

    /// The seeds of the layer that is due.
    pub fn next_layer(&self) -> u8 {
        self.header.as_ref().map_or(0, |header| header.seeds + 1)
    }

    /// Adds the layer that `solve` makes from the values so far.
    pub fn add_layer<Layer: Iterator<Item = u8>>(&mut self, solve: impl FnOnce(&[u8]) -> Result<Layer>) -> Result<()> {
        let layer = solve(&map(&self.file)?[HEADER_BYTES..])?;
        self.append(layer).with_context(|| format!("cannot write {}", shown(&self.path)))
    }

    fn append(&mut self, mut layer: impl Iterator<Item = u8>) -> Result<()> {
        let mut checksum = Hasher::new_with_initial(self.header.as_ref().map_or(0, |header| header.checksum));
        self.file.seek(SeekFrom::End(0))?;
        while let block = layer.by_ref().take(BLOCK_BYTES).collect::<Vec<u8>>()
            && !block.is_empty()
        {
            checksum.update(&block);
            self.file.write_all(&block)?;
        }
        // The values must be on disk before a header vouches for them.
        self.file.sync_data()?;
        let bytes = self.file.stream_position()? - HEADER_BYTES as u64;
        let (variant, seeds, checksum) = (self.variant.clone(), self.next_layer(), checksum.finalize());
        self.write_header(Header { variant, seeds, bytes, checksum, is_finished: false })
    }

    fn write_header(&mut self, header: Header) -> Result<()> {
        self.file.rewind()?;
        self.file.write_all(header.line().as_bytes())?;
        self.header = Some(header);
        Ok(self.file.sync_data()?)
    }

    pub fn finish(mut self, table: &Path) -> Result<()> {
        let header = self.header.take().context("a table needs a layer")?;
        let renamed =
            self.write_header(Header { is_finished: true, ..header }).and_then(|()| Ok(fs::rename(&self.path, table)?));
        renamed.with_context(|| format!("cannot write {}", shown(table)))
    }
}
