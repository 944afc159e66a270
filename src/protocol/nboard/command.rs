//! The commands of NBoard's protocol.

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, rest, value};
use nom::sequence::preceded;

use crate::protocol::tokens::{argument, finish, keyword, number, word};
use crate::protocol::uci::command::option_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Hello,
    SetGame(&'a str),
    SetDepth(u8),
    /// This and `NewGame` are Sowflip's own additions.
    SetOption((&'a str, &'a str)),
    NewGame,
    Move(&'a str),
    Ping(&'a str),
    Go,
    Hint(usize),
    Analyze,
    Learn,
    Quit,
}

/// `None` for an unknown command, which the protocol says to skip.
pub fn parse(line: &str) -> Option<Result<Command<'_>>> {
    let parsed = alt((
        value(Command::Hello, keyword("nboard")),
        preceded((keyword("set"), keyword("game")), rest).map(Command::SetGame),
        preceded((keyword("set"), keyword("depth")), cut(number("depth", 1, 60))).map(Command::SetDepth),
        preceded((keyword("set"), keyword("option")), cut((argument("option"), rest)))
            .map(|(name, rest)| Command::SetOption((name, option_value(name, rest)))),
        value(Command::NewGame, keyword("newgame")),
        preceded(keyword("move"), cut(argument("move"))).map(Command::Move),
        preceded(keyword("ping"), opt(word)).map(|number| Command::Ping(number.unwrap_or("0"))),
        value(Command::Go, keyword("go")),
        preceded(keyword("hint"), cut(number("hint", 1, u32::MAX as usize))).map(Command::Hint),
        value(Command::Analyze, keyword("analyze")),
        value(Command::Learn, keyword("learn")),
        value(Command::Quit, keyword("quit")),
    ))
    .parse(line);
    (!matches!(parsed, Err(nom::Err::Error(_)))).then(|| finish(parsed))
}
