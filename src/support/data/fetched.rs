//! Files that the JavaScript host fetches when they are first read. Only their names and sizes are compiled in.

use std::sync::{Mutex, OnceLock};

use anyhow::{Error, Result, anyhow};

/// Fills a buffer with the contents of the named file, or returns an error message.
pub type FetchFn = fn(&str, &mut [u8]) -> Result<(), String>;

/// The function that fetches files. The host sets it at start-up.
pub static SOURCE: OnceLock<FetchFn> = OnceLock::new();

/// The result so far of the running [`fetch_for`], or `None` outside one.
static FETCH_RESULT: Mutex<Option<Result<()>>> = Mutex::new(None);

pub struct File {
    name: &'static str,
    size: usize,
    bytes: OnceLock<&'static [u8]>,
    /// Returned in place of the contents after a failed fetch, so that [`fetch_for`] can finish and report the error.
    zeros: OnceLock<Vec<u8>>,
}

impl File {
    pub const fn new(name: &'static str, size: usize) -> Self {
        Self { name, size, bytes: OnceLock::new(), zeros: OnceLock::new() }
    }

    pub const fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get().copied().unwrap_or_else(|| self.fetch_or_zeros())
    }

    #[cold]
    #[inline(never)]
    fn fetch_or_zeros(&self) -> &[u8] {
        match (self.fetch(), FETCH_RESULT.lock().as_deref_mut()) {
            (Ok(bytes), _) => return self.bytes.get_or_init(|| bytes),
            (Err(error), Ok(Some(result))) => *result = Err(error),
            (Err(error), _) => panic!("{error}"),
        }
        self.zeros.get_or_init(|| vec![0; self.size])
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

/// The named [`File`], as a constant expression for a static.
macro_rules! file_named {
    ($name:expr) => {
        $crate::support::data::File::new($name, include_bytes!(concat!(env!("OUT_DIR"), "/weights/", $name)).len())
    };
}
pub(crate) use file_named;

/// Fetches the files that `read_files` reads, by running it and dropping its result.
///
/// Call this before a search. A fetch that fails during a search can only panic, whereas here it returns an
/// error, and the next call tries again.
pub fn fetch_for<R>(read_files: impl FnOnce() -> R) -> Result<()> {
    let replace = |next| FETCH_RESULT.lock().ok().and_then(|mut result| std::mem::replace(&mut *result, next));
    replace(Some(Ok(())));
    read_files();
    replace(None).unwrap_or(Ok(()))
}
