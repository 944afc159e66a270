//! A table that is being built. It grows in `PATH.partial`, one layer at a time, so that a killed build can resume.
//! A layer is all the positions with the same number of seeds. The file is renamed to `PATH` when it is complete.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;

use super::header::Header;
use super::map;
use super::request::BuildRequest;
use crate::search::tablebase::{Format, HEADER_BYTES, Layers};
use crate::tools::files::{cannot_write, display_path, rename_durably};

const BLOCK_BYTES: usize = 1 << 20;

pub struct PartialTable {
    file: File,
    path: PathBuf,
    variant: String,
    /// Describes the layers that are safely on disk, if there are any.
    header: Option<Header>,
}

impl PartialTable {
    /// Opens and locks the partial file. An earlier build's layers are kept, if they are undamaged and fit `request`.
    pub fn open(request: BuildRequest) -> Result<Self> {
        let path = request.partial_path();
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.with_context(|| cannot_write(&path))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another build is writing {}", display_path(&path));
        }
        // The earlier check skipped this file if another build had it locked. That build may have stopped since.
        request.check_locked_partial(&file)?;

        let header = resumable_header(&map(&file)?, request);
        if let Some(header) = &header {
            // This drops a layer that was only half written.
            file.set_len(header.bytes + HEADER_BYTES as u64)?;
        } else {
            // Truncating first replaces any old header with zeros.
            file.set_len(0)?;
            file.set_len(HEADER_BYTES as u64)?;
        }
        Ok(Self { file, path, variant: request.variant.to_owned(), header })
    }

    /// A build goes on in the format in which it began, so that its work is not lost.
    pub fn format(&self) -> Format {
        self.header.as_ref().map_or(Format::LATEST, |header| header.format)
    }

    /// The number of seeds in the first layer that is still missing.
    pub fn next_layer(&self) -> u8 {
        self.header.as_ref().map_or(0, |header| header.seeds + 1)
    }

    /// Appends the next layer, which `solve` computes from the values of the finished layers.
    pub fn add_layer<Layer: Iterator<Item = u8>>(&mut self, solve: impl FnOnce(Layers) -> Result<Layer>) -> Result<()> {
        let layer = solve(Layers { format: self.format(), bytes: &map(&self.file)?[HEADER_BYTES..] })?;
        self.append(layer).with_context(|| cannot_write(&self.path))
    }

    fn append(&mut self, mut layer: impl Iterator<Item = u8>) -> Result<()> {
        // A CRC can be continued from its last value, so the earlier layers need not be read again.
        let mut checksum = Hasher::new_with_initial(self.header.as_ref().map_or(0, |header| header.checksum));
        self.file.seek(SeekFrom::End(0))?;
        loop {
            let block: Vec<u8> = layer.by_ref().take(BLOCK_BYTES).collect();
            if block.is_empty() {
                break;
            }
            checksum.update(&block);
            self.file.write_all(&block)?;
        }
        // The values must be on disk before the header says that they are.
        self.file.sync_data()?;
        let header = Header {
            format: self.format(),
            variant: self.variant.clone(),
            seeds: self.next_layer(),
            bytes: self.file.stream_position()? - HEADER_BYTES as u64,
            checksum: checksum.finalize(),
            is_finished: false,
        };
        self.write_header(header)
    }

    fn write_header(&mut self, header: Header) -> Result<()> {
        self.file.rewind()?;
        self.file.write_all(header.to_line().as_bytes())?;
        self.header = Some(header);
        Ok(self.file.sync_data()?)
    }

    /// Marks the table as finished, and renames it to `destination`.
    pub fn finish(mut self, destination: &Path) -> Result<()> {
        let header = self.header.take().context("a table needs a layer")?;
        self.write_header(Header { is_finished: true, ..header }).with_context(|| cannot_write(destination))?;
        rename_durably(&self.path, destination).with_context(|| cannot_write(destination))?;
        // This comes after the rename. A build that was killed in between could not resume a read-only partial file.
        if let Err(error) = self.make_read_only() {
            log::warn!("cannot make {} read-only: {error}", display_path(destination));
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

/// The header of an earlier build's partial file, if its layers are undamaged and all belong in the requested table.
fn resumable_header(file: &[u8], request: BuildRequest) -> Option<Header> {
    let header = Header::parse(file).ok()?;
    header.check_values(file).ok()?;
    (header.variant == request.variant && header.seeds <= request.seeds).then_some(header)
}
