//! The files of `weights/`, which come with the program: inside it, or on the web, beside it.

#[cfg(all(target_family = "wasm", feature = "web"))]
mod fetched;
#[cfg(not(all(target_family = "wasm", feature = "web")))]
mod included;

#[cfg(all(target_family = "wasm", feature = "web"))]
pub use fetched::*;
#[cfg(not(all(target_family = "wasm", feature = "web")))]
pub use included::*;

/// The bytes of the file of this name. They start on a cache line.
macro_rules! built_in {
    ($name:expr) => {{
        static FILE: $crate::support::data::File = $crate::support::data::file_named!($name);
        FILE.bytes()
    }};
}
pub(crate) use built_in;
