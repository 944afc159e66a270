//! What a line typed at the board means, or else what would help.

use anyhow::{Result, ensure};

use super::console::Command;
use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::support::text::{capitalised, nearest, quote};

/// Words that people bring from the protocol and from other programs, and the commands that they stand for.
const OTHER_NAMES: [(&str, &[&str]); 11] = [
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

/// What may stand before a move.
const VERBS: [&str; 2] = ["play", "move"];

/// A word of no more letters than this is more likely a mistyped move than a command.
const LONGEST_MOVE: usize = 3;

pub enum Typed<'a> {
    Nothing,
    Move(Move),
    /// With what follows its name.
    Command(&'static str, &'a str),
}

pub fn name(command: &Command) -> &'static str {
    command.0.split(' ').next().unwrap_or_default()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The error is for the person to read.
pub fn understand<'a>(line: &'a str, game: &Game, commands: &[Command]) -> Result<Typed<'a>, String> {
    let text = line.trim();
    let ((word, argument), variant) = (first_word(text), game.variant());
    let lower = word.to_lowercase();
    let meant = OTHER_NAMES.iter().find(|(_, others)| others.contains(&&*lower)).map_or(&*lower, |(name, _)| name);
    let as_move = |text| {
        let advice = |error| format!("{}. Type help for help.", capitalised(&format!("{error:#}")));
        parse_move(game, text).map(Typed::Move).map_err(advice)
    };
    if let Some(command) = commands.iter().find(|command| name(command) == meant) {
        let takes_it = argument.is_empty() || command.0.contains(' ') || meant == "help";
        return takes_it
            .then_some(Typed::Command(name(command), argument))
            .ok_or_else(|| format!("Type {meant} alone."));
    }
    let looks_like_moves = variant.split_moves(word).all(|part| variant.is_move(part));
    match nearest(word, commands.iter().map(name)) {
        _ if text.is_empty() => Ok(Typed::Nothing),
        _ if VERBS.contains(&meant) && argument.is_empty() => Err("Type the move itself, or help.".to_owned()),
        _ if VERBS.contains(&meant) => as_move(argument),
        _ if variant.is_move(text) || variant.side(word).is_ok() && !argument.is_empty() => as_move(text),
        _ if looks_like_moves => Err("Type one move at a time.".to_owned()),
        Some(name) => Err(format!("{}? Did you mean '{name}'?", quote(word))),
        None if text.chars().count() <= LONGEST_MOVE => as_move(text),
        None => Err(format!("{} is neither a move nor a command here. Type help for help.", quote(word))),
    }
}

/// A move, perhaps after its side. At the board nobody can mean the opponent's pit, so case does not matter.
fn parse_move(game: &Game, mut text: &str) -> Result<Move> {
    let ((word, rest), variant) = (first_word(text), game.variant());
    if let (Ok(side), false) = (variant.side(word), rest.is_empty()) {
        ensure!(side == game.mover() || game.is_over(), "it is {}'s turn", variant.side_name(game.mover()));
        text = rest;
    }
    let in_own_case = if game.mover() == Side::First { text.to_ascii_uppercase() } else { text.to_ascii_lowercase() };
    game.parse_legal(if variant.is_move(text) && text.len() == 1 { &in_own_case } else { text })
}
