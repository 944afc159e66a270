//! Opening the board in the user's browser, without giving its secret address away.
//!
//! Every user of a machine can read a browser's command line. So the browser gets the name of a file that only this
//! user can read, and that file redirects it to the board.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam_channel::Receiver;

/// A browser that has not come by now is not going to.
const PATIENCE: Duration = Duration::from_secs(60);

/// Starts the browser, and waits until it has `arrived`. The file is then deleted.
pub fn open_in_browser(address: &str, arrived: &Receiver<()>) -> Result<()> {
    // Ubuntu's browsers run in a sandbox, from which they see the home folder but not the temporary one.
    let folder = if cfg!(target_os = "linux") { dirs::home_dir() } else { Some(std::env::temp_dir()) };
    let folder = folder.context("there is no home folder")?;
    let mut page = tempfile::Builder::new().prefix("sowflip-").suffix(".html").tempfile_in(folder)?;
    write!(
        page,
        r#"<!doctype html><meta http-equiv="refresh" content="0;url={address}"><a href="{address}">Sowflip</a>"#
    )?;
    // A detached browser is out of reach of the Ctrl-C that ends this program.
    open::that_detached(page.path())?;
    let _ = arrived.recv_timeout(PATIENCE);
    Ok(())
}
