//! The protocol on stdin and stdout, with this machine's files behind it.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;

use crate::engine::{Engine, Variant};
use crate::protocol::{Frontend, InboxWriter, Output, ProgressJob, SearchJob, Session};
use crate::record::{Extent, Record, VariantHint};
use crate::search::SearchControl;
use crate::tools::files::games::{self, FORCE_SAVE_HINT};
use crate::tools::files::{Force, OutputPath};
use crate::tools::terminal::progress::{self, SearchSpinner};
use crate::tools::terminal::prompt;

/// Runs a session until `quit` or the end of the input. A second thread reads stdin, so that `stop` can reach a search.
pub fn serve(engine: Engine, has_chosen_variant: bool) {
    let is_interactive = io::stdin().is_terminal();
    let mut session = Session::new(engine, has_chosen_variant, LocalFrontend { is_interactive }, Output::new(write));
    let writer = InboxWriter::of(session.inbox());
    std::thread::spawn(move || {
        let inbox = writer.inbox();
        let read_line = || inbox.put_next(&mut io::stdin().lock());
        if is_interactive {
            let Err(error) = prompt::read_commands(inbox, read_line) else { return };
            log::warn!("reading on without a prompt: {error:#}");
        }
        while read_line() {}
    });
    crate::tools::os::exit_when_stdout_closes();
    session.run();
}

/// Writes `text` and a line ending in one piece, at once. Ends the process if that fails.
fn write(text: &str) {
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

struct LocalFrontend {
    /// Whether a person is typing.
    is_interactive: bool,
}

impl Frontend for LocalFrontend {
    fn load(&self, file: &str, number: usize, likely: &'static Variant, notes: &mut Vec<String>) -> Result<Record> {
        games::load(Path::new(file), number, VariantHint::Preferred(likely), |text| notes.push(text.to_owned()))
    }

    fn save(&self, record: &mut Record, file: &str, extent: Extent, force: bool) -> Result<Vec<String>> {
        let target = OutputPath { path: Path::new(file), force: Force::new(FORCE_SAVE_HINT, force) };
        let left_out = games::save(record, target, extent)?;
        games::forget_other_files(record, [target.path]);
        Ok(left_out)
    }

    fn show_search(&self, variant: &Variant, control: &SearchControl, search: SearchJob) {
        SearchSpinner::show_if(self.is_interactive, control, |thinking| {
            search(&mut |lines| thinking.update(variant, lines))
        });
    }

    fn show_progress(&self, work: ProgressJob) {
        if self.is_interactive { progress::with_progress_bar("Ctrl-C stops", work) } else { work(&mut |_, _| {}) }
    }

    fn note(&self, text: &str) {
        if self.is_interactive { progress::note(text) } else { log::info!("{text}") }
    }
}
