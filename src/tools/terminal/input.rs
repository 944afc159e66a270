//! Parsing a line that a person types during a game, with advice for a line that makes no sense.

use anyhow::{Result, ensure};

use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::support::text::{capitalised, closest_name, quote};

/// A command's usage, such as `undo [N]`, and its description for `help`.
pub type CommandHelp = (&'static str, &'static str);

/// For each command, the other names that people know from the protocol and from other programs.
const ALIASES: [(&str, &[&str]); 11] = [
    ("quit", &["exit"]),
    ("help", &["?", "legal"]),
    ("board", &["showboard"]),
    ("undo", &["back", "takeback"]),
    ("redo", &["forward"]),
    ("values", &["analyze", "analyse", "eval", "solve"]),
    ("moves", &["history", "list"]),
    ("go", &["genmove"]),
    ("new", &["newgame", "restart"]),
    ("swap", &["switch"]),
    ("practice", &["practise"]),
];

/// Words that may come before a move, as in `play f5`.
const MOVE_VERBS: [&str; 2] = ["play", "move"];

/// Unknown input of up to this length is more likely a mistyped move than a command.
const MAX_MOVE_CHARS: usize = 3;

pub enum ParsedLine<'a> {
    Empty,
    Move(Move),
    /// The command's name, and its argument.
    Command(&'static str, &'a str),
}

pub fn command_name((usage, _): &CommandHelp) -> &'static str {
    usage.split(' ').next().unwrap_or_default()
}

fn takes_argument((usage, _): &CommandHelp) -> bool {
    usage.contains(' ')
}

fn resolve_alias(word: &str) -> &str {
    ALIASES.iter().find(|(_, aliases)| aliases.contains(&word)).map_or(word, |(name, _)| name)
}

fn split_first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Parses a line as one of `commands` or as a legal move. An error is a sentence of advice for the person.
pub fn parse_line<'a>(line: &'a str, game: &Game, commands: &[CommandHelp]) -> Result<ParsedLine<'a>, String> {
    let text = line.trim();
    if text.is_empty() {
        return Ok(ParsedLine::Empty);
    }
    let (word, argument) = split_first_word(text);
    let lowercase_word = word.to_lowercase();
    let name = resolve_alias(&lowercase_word);
    if let Some(command) = commands.iter().find(|command| command_name(command) == name) {
        if !argument.is_empty() && !takes_argument(command) && name != "help" {
            return Err(format!("Type {name} alone."));
        }
        return Ok(ParsedLine::Command(command_name(command), argument));
    }

    let as_move = |text| match parse_move(game, text) {
        Ok(mv) => Ok(ParsedLine::Move(mv)),
        Err(error) => Err(format!("{}. Type help for help.", capitalised(&format!("{error:#}")))),
    };
    if MOVE_VERBS.contains(&name) {
        return if argument.is_empty() { Err("Type the move itself, or help.".to_owned()) } else { as_move(argument) };
    }
    let variant = game.variant();
    let starts_with_side = variant.side(word).is_ok() && !argument.is_empty();
    if variant.is_move(text) || starts_with_side {
        return as_move(text);
    }

    // The line is neither a command nor a move. What remains is to choose the most useful advice.
    if variant.split_moves(word).all(|part| variant.is_move(part)) {
        Err("Type one move at a time.".to_owned())
    } else if let Some(name) = closest_name(word, commands.iter().map(command_name)) {
        Err(format!("{}? Did you mean '{name}'?", quote(word)))
    } else if text.chars().count() <= MAX_MOVE_CHARS {
        as_move(text)
    } else {
        Err(format!("{} is neither a move nor a command here. Type help for help.", quote(word)))
    }
}

/// Parses a legal move, which may follow the name of its side, as in `black f5`.
fn parse_move(game: &Game, mut text: &str) -> Result<Move> {
    let variant = game.variant();
    let (word, rest) = split_first_word(text);
    if let Ok(side) = variant.side(word)
        && !rest.is_empty()
    {
        ensure!(side == game.mover() || game.is_over(), "it is {}'s turn", variant.side_name(game.mover()));
        text = rest;
    }
    // In the sowing games, the case of a pit's letter tells whose pit it is. A player can only mean their own pit, so
    // either case is accepted.
    let is_pit = text.len() == 1 && variant.is_move(text);
    if is_pit {
        let own_pit = if game.mover() == Side::First { text.to_ascii_uppercase() } else { text.to_ascii_lowercase() };
        return game.parse_legal(&own_pit);
    }
    game.parse_legal(text)
}
