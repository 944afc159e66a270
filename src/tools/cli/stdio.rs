//! The protocol on stdin and stdout, with this machine's files behind it.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;

use crate::engine::{Engine, Variant};
use crate::protocol::{Conversation, Counted, Frontend, Inbox, Output, Search, Source};
use crate::record::{Assumed, Extent, Record};
use crate::search::SearchControl;
use crate::support::lines::read_line;
use crate::tools::files::games::{self, SAVE_BY_FORCE};
use crate::tools::files::{Force, Target};
use crate::tools::terminal::progress::{self, Thinking};
use crate::tools::terminal::prompt;

/// Speaks until `quit` or the end of input.
pub fn serve(engine: Engine, has_chosen_variant: bool) {
    let is_by_hand = io::stdin().is_terminal();
    let mut conversation = Conversation::new(engine, has_chosen_variant, Desk { is_by_hand }, Output::new(write));
    let source = Source::of(conversation.inbox());
    std::thread::spawn(move || {
        let inbox = source.inbox();
        if is_by_hand {
            let Err(error) = prompt::converse(inbox, || read_into(inbox)) else { return };
            log::warn!("reading on without a prompt: {error:#}");
        }
        while read_into(inbox) {}
    });
    crate::tools::os::exit_when_stdout_closes();
    conversation.run();
}

/// Queues the next line of stdin; false at its end.
fn read_into(inbox: &Inbox) -> bool {
    inbox.wait_for_room();
    let read = read_line(&mut io::stdin().lock()).inspect_err(|error| log::error!("cannot read stdin: {error}"));
    read.ok().flatten().map(|line| inbox.put(line)).is_some()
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

struct Desk {
    /// Whether a person is typing.
    is_by_hand: bool,
}

impl Frontend for Desk {
    fn load(&self, file: &str, number: usize, likely: &'static Variant, notes: &mut Vec<String>) -> Result<Record> {
        games::load(Path::new(file), number, Assumed::Preferred(likely), |text| notes.push(text.to_owned()))
    }

    fn save(&self, record: &mut Record, file: &str, extent: Extent, force: bool) -> Result<Vec<String>> {
        let target = Target { path: Path::new(file), force: Force::by(SAVE_BY_FORCE, force) };
        let left_out = games::save(record, target, extent)?;
        games::forget_other_files(record, [target.path]);
        Ok(left_out)
    }

    fn watch(&self, variant: &Variant, control: &SearchControl, search: Search) {
        Thinking::shown_if(self.is_by_hand, control, |thinking| search(&mut |lines| thinking.update(variant, lines)));
    }

    fn count(&self, work: Counted) {
        if self.is_by_hand { progress::counting("Ctrl-C stops", work) } else { work(&mut |_, _| {}) }
    }

    fn note(&self, text: &str) {
        if self.is_by_hand { progress::note(text) } else { log::info!("{text}") }
    }
}
