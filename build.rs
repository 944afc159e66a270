//! Decompresses the networks, books and tablebases of `weights/` into `$OUT_DIR/weights/`, where
//! `src/support/data/` includes them. They are stored compressed to keep the package under the 10 MB
//! that crates.io allows.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use ruzstd::decoding::StreamingDecoder;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=weights");

    // Start from an empty folder, so that a file deleted from `weights/` does not linger.
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?).join("weights");
    if out_dir.exists() {
        fs::remove_dir_all(&out_dir)?;
    }
    fs::create_dir(&out_dir)?;

    for entry in fs::read_dir("weights")? {
        let entry = entry?;
        let (source, destination) = (entry.path(), out_dir.join(entry.file_name()));
        unpack(&source, &destination).map_err(|error| format!("{}: {error}", source.display()))?;
    }
    Ok(())
}

/// Decompresses `NAME.zst` to `NAME`, and copies any other file. An uncompressed `NAME` takes precedence over
/// `NAME.zst`, so that a newly trained file can be tried by copying it into `weights/`.
fn unpack(source: &Path, destination: &Path) -> Result<(), Box<dyn Error>> {
    if source.extension() != Some("zst".as_ref()) {
        fs::copy(source, destination)?;
    } else if !source.with_extension("").exists() {
        let mut decoder = StreamingDecoder::new(File::open(source)?)?;
        io::copy(&mut decoder, &mut File::create(destination.with_extension(""))?)?;
    }
    Ok(())
}
