//! The protocol's input thread when stdin is a terminal. It shows a prompt with line editing whenever the engine is
//! idle, and lets Ctrl-C stop a running command.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{OPTIONS, VARIANTS};
use crate::protocol::Inbox;
use crate::protocol::native::parser::{COMMANDS, CommandSpec};
use crate::record::Format;
use crate::support::lines::InputLine;
use crate::tools::terminal::editor::Editor;

const GREETING: &str = concat!("Sowflip ", env!("CARGO_PKG_VERSION"), ". Try board, genmove or help; quit leaves.");

/// How soon a line that is typed during a search, such as `stop`, is noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Passes lines to `inbox` until the input ends. A prompt would get mixed up with a search's output, so during a search
/// lines are read by `read_unedited_line`, which returns false at the end of input.
pub fn read_commands(inbox: &Arc<Inbox>, read_unedited_line: impl Fn() -> bool) -> Result<()> {
    let inbox_for_ctrl_c = Arc::clone(inbox);
    crate::tools::os::on_ctrl_c(move || inbox_for_ctrl_c.interrupt())?;
    let mut editor = Editor::new(Box::new(next_words))?;
    eprintln!("{GREETING}");
    loop {
        if inbox.wants_prompt_within(POLL_INTERVAL) {
            let Some(text) = editor.read("sowflip> ")? else {
                return Ok(());
            };
            // Pasted text may have several lines.
            for line in text.split('\n') {
                inbox.put(InputLine::valid(line.to_owned()));
            }
        } else if crate::tools::os::stdin_has_input() && !read_unedited_line() {
            return Ok(());
        }
    }
}

/// The words that Tab offers after `earlier_words`.
fn next_words(earlier_words: &[&str]) -> Vec<String> {
    let words: Vec<&str> = match earlier_words {
        [] | ["help" | "known_command"] => COMMANDS.iter().map(CommandSpec::name).collect(),
        ["setvariant" | "newgame"] => VARIANTS.iter().map(|variant| variant.name).collect(),
        ["setoption"] => OPTIONS.iter().map(|option| option.name).collect(),
        ["solve"] => vec!["all"],
        ["analyze", ..] => vec!["infinite", "live"],
        ["review", ..] => vec!["from", "exact", "annotate"],
        ["explore", ..] => vec!["list", "side", "player"],
        ["clock"] => vec!["off"],
        ["export"] => Format::ALL.map(Format::name).into(),
        ["export", _] => vec!["tree"],
        ["save", _, ..] => vec!["tree", "force"],
        _ => Vec::new(),
    };
    words.into_iter().map(str::to_owned).collect()
}
