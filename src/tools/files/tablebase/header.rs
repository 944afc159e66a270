//! The header of a tablebase file: one line of text, padded with spaces to a fixed size.
//!
//! The line is `sowflip-tablebase VERSION VARIANT SEEDS BYTES CHECKSUM`. In a partial file, `unfinished` follows.

use anyhow::{Context, Result, bail, ensure};

use crate::engine::Variant;
use crate::search::tablebase::{Format, HEADER_BYTES};

pub const MAGIC: &str = "sowflip-tablebase";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub format: Format,
    pub variant: String,
    /// The table has every position with up to this many seeds on the board.
    pub seeds: u8,
    /// The size of the values that follow the header.
    pub(super) bytes: u64,
    /// The CRC-32 of the values.
    pub(super) checksum: u32,
    pub(super) is_finished: bool,
}

impl Header {
    pub(super) fn to_line(&self) -> String {
        let Self { format, variant, seeds, bytes, checksum, .. } = self;
        let state = if self.is_finished { "" } else { "unfinished" };
        let text = format!("{MAGIC} {} {variant} {seeds} {bytes} {checksum:08x} {state}", *format as u32);
        format!("{text:width$}\n", width = HEADER_BYTES - 1)
    }

    pub(super) fn parse(file: &[u8]) -> Result<Self> {
        ensure!(file.starts_with(MAGIC.as_bytes()), "it is not a Sowflip tablebase");
        let line = String::from_utf8_lossy(file.get(..HEADER_BYTES).context("it is cut short")?);
        if let Some(version) = newer_version(file) {
            bail!("it has format version {version}, which needs a newer Sowflip");
        }
        // Writing the header again and comparing catches damage to the parts that `parse_fields` skips.
        Self::parse_fields(&line).filter(|header| header.to_line() == line).context("its header is damaged")
    }

    fn parse_fields(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_magic, version, variant, seeds, bytes, checksum, state @ ..] = &words[..] else { return None };
        Some(Self {
            format: Format::of_version(version.parse().ok()?)?,
            variant: variant.chars().filter(char::is_ascii_graphic).collect(),
            seeds: seeds.parse().ok()?,
            bytes: bytes.parse().ok()?,
            checksum: u32::from_str_radix(checksum, 16).ok()?,
            is_finished: state.is_empty(),
        })
    }

    /// Checks that the table is for a known variant, and has the size that its seeds call for. It must also be for
    /// `wanted`, unless that variant has no tablebases: an engine may be given a table before it switches to Oware.
    pub(super) fn check_variant(&self, wanted: &Variant) -> Result<()> {
        const UNKNOWN_GAME: &str = "it is for a game that this program does not know";
        let variant = Variant::named(&self.variant).ok().context(UNKNOWN_GAME)?;
        let generator = variant.tablebase_generator().context(UNKNOWN_GAME)?;
        ensure!(self.seeds <= generator.most_seeds(), UNKNOWN_GAME);
        if wanted.tablebase_generator().is_some() {
            ensure!(variant == wanted, "it is for {}, not {}", variant.name, wanted.name);
        }
        ensure!(self.bytes == generator.bytes_below(self.format, self.seeds + 1), "its header is damaged");
        Ok(())
    }

    /// Checks that `file` has all the values that this header describes, with the right checksum. More may follow.
    pub(super) fn check_values(&self, file: &[u8]) -> Result<()> {
        let body = &file[HEADER_BYTES..];
        ensure!(body.len() as u64 >= self.bytes, "it is cut short: {} of {} bytes", body.len(), self.bytes);
        ensure!(crc32fast::hash(&body[..self.bytes as usize]) == self.checksum, "it is damaged: the checksum is wrong");
        Ok(())
    }
}

/// The file's format version, if it is newer than this program can read.
pub fn newer_version(file: &[u8]) -> Option<u32> {
    let line = String::from_utf8_lossy(file.get(..HEADER_BYTES)?);
    line.split_whitespace().nth(1)?.parse().ok().filter(|&version| version > Format::LATEST as u32)
}
