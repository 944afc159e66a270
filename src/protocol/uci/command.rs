//! UCI's commands.

use std::time::Duration;

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, recognize, success, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;

use crate::engine::{OptionKind, OptionSpec};
use crate::protocol::tokens::{
    Parsed, SyntaxError, end, fail, finish, keyword, milliseconds, number, remainder, word, words_until,
};
use crate::search::MAX_DEPTH;
use crate::support::text::quote;

const GO_WORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Debug)]
pub enum Command<'a> {
    Uci,
    IsReady,
    NewGame,
    SetOption(Result<(&'a str, &'a str)>),
    Position(Result<Position<'a>>),
    Go(Go<'a>),
    /// A command that means something only during a search, or that the engine has no use for.
    Ignored,
    Quit,
}

#[derive(Debug)]
pub struct Position<'a> {
    /// `None` for the usual start.
    pub start: Option<&'a str>,
    pub moves: &'a str,
}

#[derive(Debug, Default)]
pub struct Go<'a> {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// `wtime` and `btime`.
    pub time: [Option<Duration>; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: u32,
    pub moves: &'a str,
    pub ponder: bool,
    pub infinite: bool,
    /// The first argument that could not be parsed. The others still count, since every `go` must get a `bestmove`.
    pub mistake: Option<String>,
}

/// UCI says to skip unknown words before a command. It gives `None` if there is no command.
pub fn parse(mut line: &str) -> Option<Command<'_>> {
    loop {
        let (arguments, name) = word(line).ok()?;
        return Some(match name.to_ascii_lowercase().as_str() {
            "uci" => Command::Uci,
            "isready" => Command::IsReady,
            "ucinewgame" => Command::NewGame,
            "setoption" => Command::SetOption(finish(option(arguments))),
            "position" => Command::Position(finish(position(arguments))),
            "go" => Command::Go(go(arguments)),
            "stop" | "ponderhit" | "debug" | "register" => Command::Ignored,
            "quit" => Command::Quit,
            _ => {
                line = arguments;
                continue;
            }
        });
    }
}

fn option(input: &str) -> Parsed<'_, (&str, &str)> {
    let (input, (_, name, _)) = (keyword("name"), words_until("value"), keyword("value"))
        .parse(input)
        .or_else(|_| fail("usage: setoption name NAME value VALUE".to_owned()))?;
    Ok(("", (name, option_value(name, input))))
}

/// An option's value, from the rest of a line. UCI has no quotes, so a path takes all of the rest, including any `#`.
pub fn option_value<'a>(name: &str, rest: &'a str) -> &'a str {
    let is_path =
        |spec: &OptionSpec| !matches!(spec.kind, OptionKind::Number { .. } | OptionKind::Switch(_) | OptionKind::Seed);
    if OptionSpec::named(name).is_ok_and(is_path) {
        rest.trim()
    } else {
        finish(remainder("value").parse(rest)).unwrap_or_default()
    }
}

fn position(input: &str) -> Parsed<'_, Position<'_>> {
    let mut start = alt((keyword("startpos").map(|_| None), preceded(keyword("fen"), words_until("moves")).map(Some)));
    let (rest, start) =
        start.parse(input).or_else(|_| fail("usage: position startpos|fen POSITION [moves MOVES]".to_owned()))?;
    let (rest, (moves, ())) = (opt(preceded(keyword("moves"), opt(remainder("moves")))), end).parse(rest)?;
    Ok((rest, Position { start, moves: moves.flatten().unwrap_or_default() }))
}

fn go(mut input: &str) -> Go<'_> {
    let mut go = Go::default();
    while let Ok((rest, name)) = word(input) {
        input = match go_part(&mut go, name, rest) {
            Ok((rest, ())) => rest,
            Err(problem) => {
                go.mistake = go.mistake.or(finish::<()>(Err(problem)).err().map(|error| error.to_string()));
                rest
            }
        };
    }
    go
}

fn go_part<'a>(go: &mut Go<'a>, name: &str, input: &'a str) -> Parsed<'a, ()> {
    let count = |what| number(what, 0, u64::MAX);
    let plies = |plies: u64| Some(plies.clamp(1, MAX_DEPTH.into()) as u8);
    match name.to_ascii_lowercase().as_str() {
        "depth" => count("depth").map(|depth| go.depth = plies(depth)).parse(input),
        "mate" => count("mate").map(|moves| go.depth = plies(moves.saturating_mul(2))).parse(input),
        "nodes" => count("nodes").map(|nodes| go.nodes = Some(nodes)).parse(input),
        "movetime" => milliseconds("movetime").map(|time| go.movetime = Some(time)).parse(input),
        "wtime" => milliseconds("wtime").map(|time| go.time[0] = Some(time)).parse(input),
        "btime" => milliseconds("btime").map(|time| go.time[1] = Some(time)).parse(input),
        "winc" => milliseconds("winc").map(|time| go.increment[0] = time).parse(input),
        "binc" => milliseconds("binc").map(|time| go.increment[1] = time).parse(input),
        "movestogo" => number("movestogo", 0, u32::MAX).map(|moves| go.moves_to_go = moves).parse(input),
        "searchmoves" => move_list().map(|moves| go.moves = moves).parse(input),
        "ponder" => success(()).map(|()| go.ponder = true).parse(input),
        "infinite" => success(()).map(|()| go.infinite = true).parse(input),
        _ => fail(format!("unexpected {}", quote(name))),
    }
}

fn move_list<'a>() -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    recognize(many0_count(verify(word, |word: &str| !GO_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word)))))
}
