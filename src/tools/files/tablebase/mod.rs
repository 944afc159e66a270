//! The file around a tablebase's values: a header that says what they are, with a checksum.

mod draft;
mod order;

pub use draft::Draft;
pub use order::Order;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use memmap2::{Mmap, MmapMut};

use crate::engine::Variant;
use crate::search::tablebase::HEADER_BYTES;
use crate::tools::files::shown;

/// The header is one line of text, padded with spaces:
/// `sowflip-tablebase VERSION VARIANT SEEDS BYTES CHECKSUM`, and `unfinished` in a draft.
pub const MAGIC: &str = "sowflip-tablebase";
const VERSION: u32 = 1;

/// A table up to this size is copied into memory, where nothing that befalls its file can reach it.
/// A larger one is mapped, so that engines share it.
const LARGEST_COPIED: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub variant: String,
    pub seeds: u8,
    bytes: u64,
    /// The CRC-32 of the values.
    checksum: u32,
    is_finished: bool,
}

impl Header {
    fn line(&self) -> String {
        let Self { variant, seeds, bytes, checksum, .. } = self;
        let state = if self.is_finished { "" } else { "unfinished" };
        format!(
            "{:1$}\n",
            format!("{MAGIC} {VERSION} {variant} {seeds} {bytes} {checksum:08x} {state}"),
            HEADER_BYTES - 1
        )
    }

    fn parse(file: &[u8]) -> Result<Self> {
        ensure!(file.starts_with(MAGIC.as_bytes()), "it is not a Sowflip tablebase");
        let line = String::from_utf8_lossy(file.get(..HEADER_BYTES).context("it is cut short")?);
        let words: Vec<&str> = line.split_whitespace().collect();
        if let Some(version) = newer_version(file) {
            bail!("it has format version {version}, which needs a newer Sowflip");
        }
        let header = || {
            let [_, _, variant, seeds, bytes, checksum, state @ ..] = &words[..] else { return None };
            let (seeds, bytes, checksum) =
                (seeds.parse().ok()?, bytes.parse().ok()?, u32::from_str_radix(checksum, 16).ok()?);
            let variant = variant.chars().filter(char::is_ascii_graphic).collect();
            Some(Self { variant, seeds, bytes, checksum, is_finished: state.is_empty() })
        };
        header().filter(|header| header.line() == line).context("its header is damaged")
    }

    /// The size that a table with this header has.
    fn bytes_due(&self, wanted: &Variant) -> Result<u64> {
        let known = || {
            let own = Variant::named(&self.variant).ok()?;
            own.tablebase_generator().filter(|recipe| self.seeds <= recipe.most_seeds()).map(|recipe| (own, recipe))
        };
        let (own, recipe) = known().context("it is for a game that this program does not know")?;
        ensure!(wanted.tablebase_generator().is_none() || own == wanted, "it is for {}, not {}", own.name, wanted.name);
        Ok(recipe.bytes_below(self.seeds + 1))
    }

    /// The values that follow this header in `file`, if they are all there and unchanged.
    fn check<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let found = file.len() - HEADER_BYTES;
        ensure!(found as u64 >= self.bytes, "it is cut short: {found} of {} bytes", self.bytes);
        let values = &file[HEADER_BYTES..][..self.bytes as usize];
        ensure!(crc32fast::hash(values) == self.checksum, "it is damaged: the checksum is wrong");
        Ok(values)
    }
}

/// The format version of a table that this program is too old for.
fn newer_version(file: &[u8]) -> Option<u32> {
    let line = String::from_utf8_lossy(file.get(..HEADER_BYTES)?);
    line.split_whitespace().nth(1)?.parse().ok().filter(|&version| version > VERSION)
}

/// A whole table, in memory.
pub struct TablebaseFile {
    pub path: PathBuf,
    pub header: Header,
    map: Mmap,
}

impl TablebaseFile {
    /// Reads all of the file once, for the checksum. It must be for `variant`, if that is one with tables.
    pub fn open(path: &Path, variant: &Variant) -> Result<Self> {
        let open = || {
            // Opening a pipe would wait for a writer.
            ensure!(path.metadata()?.is_file(), "it is not a file");
            let map = load(File::open(path)?)?;
            let header = Header::parse(&map)?;
            ensure!(header.is_finished, "its build is unfinished");
            ensure!(header.bytes == header.bytes_due(variant)?, "its header is damaged");
            ensure!(header.check(&map)?.len() + HEADER_BYTES == map.len(), "it is damaged: it is too long");
            Ok(Self { path: path.to_owned(), header, map })
        };
        open().with_context(|| format!("cannot use the tablebase {}", shown(path)))
    }
}

/// The values.
impl AsRef<[u8]> for TablebaseFile {
    fn as_ref(&self) -> &[u8] {
        &self.map[HEADER_BYTES..]
    }
}

fn load(mut file: File) -> io::Result<Mmap> {
    let length = file.metadata()?.len();
    if length > LARGEST_COPIED {
        return map(&file);
    }
    let mut copy = MmapMut::map_anon(length as usize)?;
    file.read_exact(&mut copy)?;
    copy.make_read_only()
}

#[allow(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: mapped bytes must not change. A finished table is read-only, and we replace it only by
    // renaming. A draft is locked, and written only while it is not mapped.
    unsafe { Mmap::map(file) }
}

/// Where a variant's table is built and looked for: in the user's cache folder.
pub fn default_path(variant: &str) -> Option<PathBuf> {
    let folder =
        std::env::var_os("SOWFLIP_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("sowflip")))?;
    // Windows has no colons in file names.
    Some(folder.join(format!("{}.tablebase", variant.replace([':', ',', '='], "-"))))
}
