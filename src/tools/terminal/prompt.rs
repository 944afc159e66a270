//! The reading thread when a person is typing: a prompt between commands, Ctrl-C during them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{OPTIONS, VARIANTS};
use crate::protocol::Inbox;
use crate::protocol::native::command::{COMMANDS, Spec};
use crate::record::Format;
use crate::support::lines::Line;
use crate::tools::terminal::editor::Editor;

const GREETING: &str = concat!("Sowflip ", env!("CARGO_PKG_VERSION"), ". Try board, genmove or help; quit leaves.");

/// How soon a line that is typed during a search, such as `stop`, is noticed.
const GLANCE: Duration = Duration::from_millis(5);

/// Goes on until the input ends. During a search `read_plainly` takes a line, and says if there was one.
pub fn converse(inbox: &Arc<Inbox>, read_plainly: impl Fn() -> bool) -> Result<()> {
    let interrupted = Arc::clone(inbox);
    crate::tools::os::on_ctrl_c(move || interrupted.interrupt())?;
    let mut editor = Editor::new(Box::new(vocabulary))?;
    eprintln!("{GREETING}");
    loop {
        if inbox.is_inviting_within(GLANCE) {
            let Some(text) = editor.read("sowflip> ")? else {
                return Ok(());
            };
            text.split('\n').for_each(|line| inbox.put(Line::whole(line.to_owned())));
        } else if crate::tools::os::stdin_has_input() && !read_plainly() {
            return Ok(());
        }
    }
}

fn vocabulary(before: &[&str]) -> Vec<String> {
    let words: Vec<&str> = match before {
        [] | ["help" | "known_command"] => COMMANDS.iter().map(Spec::name).collect(),
        ["setvariant" | "newgame"] => VARIANTS.iter().map(|variant| variant.name).collect(),
        ["setoption"] => OPTIONS.iter().map(|setting| setting.name).collect(),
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
