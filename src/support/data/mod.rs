//! The built-in networks, books and tablebases. `build.rs` decompresses them from `weights/`.
//!
//! They are normally included in the binary. The WebAssembly module for the web fetches each file on first use
//! instead, so that a page downloads only the games that it plays.

#[cfg(all(target_family = "wasm", feature = "web"))]
mod fetched;
#[cfg(not(all(target_family = "wasm", feature = "web")))]
mod included;

#[cfg(all(target_family = "wasm", feature = "web"))]
pub use fetched::*;
#[cfg(not(all(target_family = "wasm", feature = "web")))]
pub use included::*;

/// The contents of the named file, aligned to a cache line.
macro_rules! built_in {
    ($name:expr) => {{
        static FILE: $crate::support::data::File = $crate::support::data::file_named!($name);
        FILE.bytes()
    }};
}
pub(crate) use built_in;
