//! The book's file format: a line of text, and then a fixed-size record for each position, sorted by key.
//!
//! `docs/books.md` describes it for users.

use anyhow::{Context, Result, ensure};

use crate::search::Value;

pub const MAGIC: &str = "sowflip book";
const VERSION: u32 = 2;

/// How far after [`MAGIC`] the version number is looked for. Any `u32` and its spaces fit.
const VERSION_FIELD_BYTES: usize = 12;

/// One position in the file: its key (8 bytes), value (2), leaf value (2), leaf (1) and depth (1), all little-endian.
pub type PackedEntry = [u8; 14];

/// What a book stores about one position. Values are from the view of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// The negamax value: the best value among the links and the leaf.
    pub value: Value,
    pub leaf_value: Value,
    /// The leaf's index among the legal moves, when they are sorted by the keys of the positions that they lead to.
    /// Unlike the move itself, this index is the same in every symmetric copy of the position.
    pub leaf: u8,
    /// The depth of the search that found the leaf.
    pub depth: u8,
}

impl BookEntry {
    /// The `leaf` of a position in which every move is a link.
    pub(super) const NO_LEAF: u8 = u8::MAX;
    /// The `depth` of a leaf whose value is proven.
    pub(super) const PROVEN: u8 = u8::MAX - 1;
    /// The `depth` of a leaf that is proven to keep the game-theoretic value. The position's links are then ignored.
    pub const PERFECT: u8 = u8::MAX;

    fn pack(self, key: u64) -> PackedEntry {
        let mut bytes = PackedEntry::default();
        bytes[0..8].copy_from_slice(&key.to_le_bytes());
        bytes[8..10].copy_from_slice(&(self.value as i16).to_le_bytes());
        bytes[10..12].copy_from_slice(&(self.leaf_value as i16).to_le_bytes());
        bytes[12] = self.leaf;
        bytes[13] = self.depth;
        bytes
    }

    pub(super) fn unpack(bytes: &PackedEntry) -> Self {
        Self {
            value: i16::from_le_bytes([bytes[8], bytes[9]]).into(),
            leaf_value: i16::from_le_bytes([bytes[10], bytes[11]]).into(),
            leaf: bytes[12],
            depth: bytes[13],
        }
    }
}

pub fn key_of(bytes: &PackedEntry) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| bytes[index]))
}

/// The bytes of a book's file. `entries` must be sorted by key.
pub fn encode(variant: &str, entries: impl Iterator<Item = (u64, BookEntry)>) -> Vec<u8> {
    let body: Vec<u8> = entries.flat_map(|(key, entry)| entry.pack(key)).collect();
    [header(variant, &body).as_bytes(), &body].concat()
}

fn header(variant: &str, body: &[u8]) -> String {
    let positions = body.len() / size_of::<PackedEntry>();
    let checksum = crc32fast::hash(body);
    format!("{MAGIC} {VERSION} {variant} {positions} {checksum:08x}\n")
}

/// Splits a file into its variant's name and its records, without checking them.
pub fn split(file: &[u8]) -> Option<(&str, &[PackedEntry])> {
    let header_end = memchr::memchr(b'\n', file)?;
    let header = str::from_utf8(&file[..header_end]).ok()?;
    // The variant follows the two words of `MAGIC` and the version.
    let variant = header.split(' ').nth(3)?;
    let (records, _) = file[header_end + 1..].as_chunks();
    Some((variant, records))
}

/// As [`split`], but checks the version, the length, the checksum and the order of the keys.
pub fn split_checked(file: &[u8]) -> Result<(&str, &[PackedEntry])> {
    let after_magic = file.strip_prefix(MAGIC.as_bytes()).context("it is not a Sowflip book")?;
    let version_field = String::from_utf8_lossy(&after_magic[..after_magic.len().min(VERSION_FIELD_BYTES)]);
    if let Some(version) = version_field.split_whitespace().next().and_then(|word| word.parse::<u32>().ok()) {
        ensure!(version <= VERSION, "it has format version {version}, which needs a newer Sowflip");
    }
    split(file).filter(|(variant, records)| is_intact(file, variant, records)).context("it is damaged or cut short")
}

/// A header holds the count and the checksum of its records, so rebuilding it and comparing checks both.
fn is_intact(file: &[u8], variant: &str, records: &[PackedEntry]) -> bool {
    let body = records.as_flattened();
    file.strip_prefix(header(variant, body).as_bytes()) == Some(body)
        && records.is_sorted_by(|record, next| key_of(record) < key_of(next))
}
