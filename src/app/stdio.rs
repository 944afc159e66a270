//! Writing to stdout, from the searching thread or the reading one.

use std::io::{self, ErrorKind, Write};

/// Writes `text` and a line ending in one piece, at once. Ends the process if that fails.
pub fn send(text: &str) {
    log::debug!("> {}", crate::support::text::printable(text.trim_end()));
    let mut stdout = io::stdout().lock();
    match stdout.write_all(format!("{text}\n").as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            log::error!("cannot write to stdout: {error}");
            std::process::exit(1);
        }
    }
}
