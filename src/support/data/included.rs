//! Files inside the binary. They are used in place, so they cost nothing to load.

use anyhow::Result;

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

/// The [`File`] of this name, to put in a static.
macro_rules! file_named {
    ($name:expr) => {{
        use $crate::support::data::{Aligned, File};
        static BYTES: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name)));
        File(BYTES)
    }};
}
pub(crate) use file_named;

/// Makes sure of the files that `uses` would read. Here they cannot be missing.
pub fn fetch_for<R>(_uses: impl FnOnce() -> R) -> Result<()> {
    Ok(())
}
