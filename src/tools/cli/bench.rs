//! `sowflip bench`: fixed searches in every variant.

use anyhow::Result;

pub fn run() -> Result<()> {
    crate::engine::bench::run(super::print_line)?;
    Ok(())
}
