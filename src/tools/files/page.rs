//! The `--html FILE` option, and writing the page to that file.

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::Result;

use crate::tools::files::{self, Force, OutputPath};
use crate::tools::pages;

#[derive(clap::Args)]
pub struct PageFile {
    /// Also write a page, on which the games can be replayed
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let the page replace a file that is not an earlier page
    #[arg(long)]
    force: bool,
}

impl PageFile {
    pub fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Fails if the page may not be written. Call it early, so that the user does not wait for work that is then lost.
    pub fn check(&self) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        OutputPath { path, force: Force::from_flag(self.force) }.check_overwrite("the page would replace", |file| {
            Ok((!pages::is_ours(BufReader::new(file))?).then_some("is not one of Sowflip's pages"))
        })
    }

    /// Renders and writes the page, if one was asked for.
    pub fn write(&self, render: impl FnOnce() -> Result<String>) -> Result<()> {
        let Some(path) = &self.html else { return Ok(()) };
        let page = render()?;
        self.check()?;
        files::write_atomically(path, page.as_bytes())
    }
}
