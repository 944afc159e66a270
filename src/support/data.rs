//! The files of `weights/`, which come with the program.

/// The bytes of the file of this name.
macro_rules! built_in {
    ($name:expr) => {{
        static BYTES: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/weights/", $name));
        BYTES
    }};
}
pub(crate) use built_in;
