//! A table being built. It grows a layer at a time beside its final place, so that a killed
//! build can go on, and takes that place only when it is whole.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;

use super::order::{DEED, Order};
use super::{HEADER_BYTES, Header, map};
use crate::tools::files::{Target, put_in_place, shown, unwritable};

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

    /// Takes up what an earlier build has left, if that is sound and of use.
    pub fn open(order: Order) -> Result<Self> {
        let Order { table, variant, seeds, .. } = order;
        let path = Self::path_for(table.path);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| unwritable(&path))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another build is writing {}", shown(&path));
        }
        // A build that was still running when the place was checked may have stopped since.
        Target { path: &path, ..table }.check(DEED, |_| Ok(order.objection_to(&map(&file)?)))?;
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
        finished.and_then(|()| put_in_place(&self.path, table)).with_context(|| unwritable(table))?;
        // A draft must stay writable until it has its name, or a build that is killed here could not go on.
        if let Err(error) = self.make_read_only() {
            log::warn!("cannot make {} read-only: {error}", shown(table));
        }
        Ok(())
    }

    /// Writing into a table, as `cp` does, would kill the engines that have it mapped.
    fn make_read_only(&self) -> std::io::Result<()> {
        let mut permissions = self.file.metadata()?.permissions();
        permissions.set_readonly(true);
        self.file.set_permissions(permissions)
    }
}
