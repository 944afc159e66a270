//! Files that the host fetches when they are first read. The module knows only their names and sizes.

use std::sync::{Mutex, OnceLock};

use anyhow::{Error, Result, anyhow};

/// Fills a buffer with the file of a name, or says why it cannot.
pub type Source = fn(&str, &mut [u8]) -> Result<(), String>;

/// Where the host has its files.
pub static SOURCE: OnceLock<Source> = OnceLock::new();

/// How the running [`fetch_for`] has gone so far.
static ATTEMPT: Mutex<Option<Result<()>>> = Mutex::new(None);

pub struct File {
    name: &'static str,
    size: usize,
    bytes: OnceLock<&'static [u8]>,
    /// Stands in for the file during an attempt that has failed.
    blank: OnceLock<Vec<u8>>,
}

impl File {
    pub const fn new(name: &'static str, size: usize) -> Self {
        Self { name, size, bytes: OnceLock::new(), blank: OnceLock::new() }
    }

    pub const fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get().copied().unwrap_or_else(|| self.fetch_or_blank())
    }

    #[cold]
    #[inline(never)]
    fn fetch_or_blank(&self) -> &[u8] {
        match (self.fetch(), ATTEMPT.lock().as_deref_mut()) {
            (Ok(bytes), _) => return self.bytes.get_or_init(|| bytes),
            (Err(error), Ok(Some(attempt))) => *attempt = Err(error),
            (Err(error), _) => panic!("{error}"),
        }
        self.blank.get_or_init(|| vec![0; self.size])
    }

    fn fetch(&self) -> Result<&'static [u8]> {
        const CACHE_LINE: usize = 64;
        let failure = |why: &str| -> Error { anyhow!("cannot load {}: {why}", self.name) };
        let source = SOURCE.get().ok_or_else(|| failure("the host has no files"))?;
        let mut buffer = vec![0; self.size + CACHE_LINE];
        let start = buffer.as_ptr().align_offset(CACHE_LINE);
        source(self.name, &mut buffer[start..][..self.size]).map_err(|why| failure(&why))?;
        Ok(&buffer.leak()[start..][..self.size])
    }
}

/// The [`File`] of this name, to put in a static.
macro_rules! file_named {
    ($name:expr) => {
        $crate::support::data::File::new(
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name)).len(),
        )
    };
}
pub(crate) use file_named;

/// Makes sure of the files that `uses` reads, by running it and dropping its result. In mid-search
/// a failure could only end the program; here it is an error, and the next call tries again.
pub fn fetch_for<R>(uses: impl FnOnce() -> R) -> Result<()> {
    let replace = |next| ATTEMPT.lock().ok().and_then(|mut attempt| std::mem::replace(&mut *attempt, next));
    replace(Some(Ok(())));
    uses();
    replace(None).unwrap_or(Ok(()))
}
