//! A table being built. It grows a layer at a time beside its final place, so that a killed
//! build can go on, and takes that place only when it is whole.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;

use super::{HEADER_BYTES, Header, MAGIC, map};
use crate::app::files::{Force, Target, put_in_place, shown, unwritable};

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

    /// Refuses a build that would replace anything but a table or a draft, sound or not.
    pub fn check_place(table: &Path, force: Force) -> Result<()> {
        [table, &Self::path_for(table)].into_iter().try_for_each(|path| {
            Target { path, force }.check("the table would replace", |file| {
                // A draft that is locked is a build's, perhaps this one's, and Windows would let nobody read it.
                if path != table && matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)) {
                    return Ok(None);
                }
                let mut head = Vec::new();
                file.take(2 * HEADER_BYTES as u64).read_to_end(&mut head)?;
                // A draft has zeros for a header until its first layer, of one position, is done.
                let is_begun = head.len() <= HEADER_BYTES + 1 && head.starts_with(&[0; HEADER_BYTES]);
                Ok((!head.starts_with(MAGIC.as_bytes()) && !is_begun).then_some("is not a tablebase"))
            })
        })
    }

    /// Takes up what an earlier build of `table` has left, if that is sound and of use for `seeds`.
    pub fn open(table: &Path, variant: &str, seeds: u8) -> Result<Self> {
        let path = Self::path_for(table);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| unwritable(&path))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another build is writing {}", shown(&path));
        }
        let sound = |bytes: &[u8]| Header::parse(bytes).ok().filter(|header| header.check(bytes).is_ok());
        let header = sound(&map(&file)?).filter(|header| header.variant == variant && header.seeds <= seeds);
        // With no sound layer, no old header may stay either.
        header.is_none().then(|| file.set_len(0)).transpose()?;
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
        self.append(layer).with_context(|| unwritable(&self.path))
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
        let finished = self.write_header(Header { is_finished: true, ..header });
        finished.and_then(|()| put_in_place(&self.path, table)).with_context(|| unwritable(table))
    }
}
