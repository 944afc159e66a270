//! Files that are included in the binary. They are used in place, so they cost nothing to load.

use anyhow::Result;

/// Aligns the bytes to a cache line, so that no row of a network touches more lines than it must.
#[repr(align(64))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

pub struct File(pub &'static Aligned<[u8]>);

impl File {
    pub const fn size(&self) -> usize {
        self.0.0.len()
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0.0
    }
}

/// The named [`File`], as a constant expression for a static.
macro_rules! file_named {
    ($name:expr) => {{
        use $crate::support::data::{Aligned, File};
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/weights/", $name)));
        File(BYTES)
    }};
}
pub(crate) use file_named;

/// Does nothing, since included files need no fetching. `fetched.rs` has the version for the web.
pub fn fetch_for<R>(_read_files: impl FnOnce() -> R) -> Result<()> {
    Ok(())
}
