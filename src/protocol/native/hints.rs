//! What a person probably meant by a line that is no command.

use anyhow::{Error, anyhow};
use nom::Parser;

use super::parser::CommandSpec;
use crate::engine::{Game, OptionSpec};
use crate::protocol::tokens::{remainder, word};
use crate::support::text::quote;

/// The words of other programs, and ours for them.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["move", "mv", "usermove"], "play"),
    (&["go", "think"], "genmove"),
    (&["new", "init", "reset", "restart"], "newgame"),
    (&["variant"], "setvariant"),
    (&["back", "takeback"], "undo"),
    (&["forward", "next"], "redo"),
    (&["show", "display", "print"], "board"),
    (&["moves"], "legal"),
    (&["setboard", "fen"], "setposition"),
    (&["eval", "analyse", "values"], "analyze"),
    (&["xot"], "balanced"),
    (&["practise", "endgame"], "practice"),
    (&["history"], "tree"),
    (&["set"], "setoption"),
    (&["time"], "clock"),
    (&["open"], "load"),
    (&["paste"], "import"),
    (&["exit", "bye"], "quit"),
];

/// Adds advice to the parser's `error` for a line, where we can do better than suggest a similar spelling.
pub fn explain(error: Error, line: &str, game: &Game) -> Error {
    let Ok((rest, name)) = word(line) else { return error };
    let rest = remainder("arguments").parse(rest).map_or("", |(_, rest)| rest);
    let written = |words: &[&str]| quote(words.join(" ").trim_end());
    let is_command = CommandSpec::named(name).is_ok();
    let advice = if let Ok(spec) = OptionSpec::named(name) {
        let value = if rest.is_empty() { "VALUE" } else { rest };
        format!("to set that option, write {}", written(&["setoption", spec.name, value]))
    } else if is_command {
        return error;
    } else if let Some((_, ours)) = SYNONYMS.iter().find(|(words, _)| words.contains(&&*name.to_lowercase())) {
        format!("did you mean {}?", written(&[ours, rest]))
    } else if rest.is_empty() && game.variant().is_move(name) {
        format!("to play that move, write {}", written(&["play", name]))
    } else if game.clone().play_all(&format!("{name} {rest}")).is_ok() {
        format!("to play those moves, write {}", written(&["playmoves", name, rest]))
    } else {
        return error;
    };
    let cause = if is_command { error.to_string() } else { format!("unknown command {}", quote(name)) };
    anyhow!("{cause}; {advice}")
}
