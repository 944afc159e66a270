//! The native commands, and the one table that parses, lists and explains them.

use std::time::Duration;

use anyhow::{Result, anyhow};
use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::character::complete::char;
use nom::combinator::{not, opt};
use nom::sequence::{preceded, terminated};

use crate::engine::TimeControl;
use crate::game::Move;
use crate::protocol::tokens::{
    Parsed, Problem, argument, end, finish, id, keyword, number, refuse, remainder, seconds, word,
};
use crate::search::MAX_DEPTH;
use crate::support::text::unknown;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command<'a> {
    Variants(Option<&'a str>),
    SetVariant(&'a str),
    NewGame(Option<&'a str>),
    Play {
        side: Option<&'a str>,
        mv: &'a str,
    },
    PlayMoves(&'a str),
    GenMove {
        side: Option<&'a str>,
        plays: bool,
    },
    Undo,
    Board,
    Legal,
    Position,
    SetPosition(&'a str),
    State,
    Analyze {
        lines: usize,
        infinite: bool,
    },
    Solve {
        all: bool,
    },
    Perft(u8),
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    Options,
    Clock(TimeControl),
    TimeLeft {
        side: &'a str,
        left: Duration,
        moves: u32,
    },
    Load {
        file: &'a str,
        game: usize,
        /// Stop before this move.
        before: Option<usize>,
    },
    Save {
        file: &'a str,
        force: bool,
    },
    Help(Option<&'a str>),
    /// A command whose answer is always the same, and that changes nothing.
    Constant(&'static str),
    IsKnown(&'a str),
    ListCommands,
    ListGames,
    SetGame(&'a str),
    BoardSize(&'a str),
    FinalScore,
    Uci,
    NBoard,
    Quit,
}

pub struct Spec {
    /// The name, then the arguments.
    pub usage: &'static str,
    pub help: &'static str,
    arguments: fn(&str) -> Parsed<Command>,
}

macro_rules! commands {
    ($($usage:literal, $help:literal => $parser:expr;)*) => {
        &[$(Spec { usage: $usage, help: $help, arguments: |input| $parser.parse(input) }),*]
    };
}

use Command::*;
use nom::combinator::success as just;

pub static COMMANDS: &[Spec] = commands! {
    "newgame [VARIANT]", "start a new game" => opt(remainder("variant")).map(NewGame);
    "variants [NAME]", "list the variants, or explain one and its options" => opt(remainder("variant")).map(Variants);
    "setvariant NAME", "start a new game of a variant" => remainder("variant").map(SetVariant);
    "play [SIDE] MOVE", "play a move" => play;
    "playmoves MOVES", "play several moves, all or none" => remainder("moves").map(PlayMoves);
    "genmove [SIDE]", "let the engine play a move" => opt(word).map(|side| GenMove { side, plays: true });
    "undo", "take back a move" => just(Undo);
    "board", "show the board" => just(Board);
    "legal", "list the legal moves" => just(Legal);
    "position", "show the position on one line" => just(Position);
    "setposition POSITION", "start a game from a position" => remainder("position").map(SetPosition);
    "state", "show all that a GUI needs, as JSON" => just(State);
    "analyze [N] [infinite]", "show the best N moves with their values" => analyze;
    "solve [all]", "prove the value of the best move, or of all" => opt(keyword("all")).map(|all| Solve { all: all.is_some() });
    "perft DEPTH", "count the leaves of the game tree" => number("depth", 0, MAX_DEPTH).map(Perft);
    "setoption NAME VALUE", "set an option" => (argument("option"), quotable("value")).map(|(name, value)| SetOption { name, value });
    "options", "list the options" => just(Options);
    "clock MAIN [INCREMENT]", "give each side a clock, in seconds" => clock;
    "stop", "make the searches asked for so far answer now" => just(Constant(""));
    "load FILE [GAME]", "go on with a game from a file" => (path, opt(ordinal("game"))).map(|(file, game)| Load { file, game: game.unwrap_or(1), before: None });
    "save FILE [force]", "save the game, in the format that the name ends in" => (path, opt(keyword("force"))).map(|(file, force)| Save { file, force: force.is_some() });
    "help [COMMAND]", "explain the commands" => opt(word).map(Help);
    "quit", "leave" => just(Quit);
    "uci", "switch to UCI" => just(Uci);
    "nboard VERSION", "switch to NBoard's protocol" => number("version", 1, 2).map(|_| NBoard);
    "protocol_version", "GTP: the version of GTP" => just(Constant("2"));
    "name", "GTP: the engine's name" => just(Constant("Sowflip"));
    "version", "GTP: the engine's version" => just(Constant(env!("CARGO_PKG_VERSION")));
    "known_command NAME", "GTP: whether a command exists" => argument("command").map(IsKnown);
    "list_commands", "GTP: list the commands" => just(ListCommands);
    "list_games", "GTP: list the games" => just(ListGames);
    "set_game GAME", "GTP: start a new game of Othello, Oware or Kalah" => remainder("game").map(SetGame);
    "boardsize SIZE", "GTP: start a new game of Othello on that board" => argument("size").map(BoardSize);
    "clear_board", "GTP: as newgame" => just(NewGame(None));
    "komi NUMBER", "GTP: ignored" => number("komi", -1e6, 1e6).map(|_| Constant(""));
    "showboard", "GTP: as board" => just(Board);
    "reg_genmove [SIDE]", "GTP: as genmove, without playing the move" => opt(word).map(|side| GenMove { side, plays: false });
    "time_settings MAIN PERIOD MOVES", "GTP: set the clocks" => time_settings;
    "time_left SIDE SECONDS MOVES", "GTP: correct a clock" => time_left;
    "loadsgf FILE [MOVE]", "GTP: as load, stopping before that move" => (path, opt(ordinal("move"))).map(|(file, before)| Load { file, game: 1, before });
    "final_score", "GTP: the result of a finished game" => just(FinalScore);
};

impl Spec {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let spec = COMMANDS.iter().find(|spec| spec.name().eq_ignore_ascii_case(name));
        spec.ok_or_else(|| anyhow!(unknown("command", name, COMMANDS.iter().map(Self::name), "'help' lists them")))
    }
}

/// A line's ID, which may be empty, and the rest of it.
pub fn split_id(line: &str) -> (&str, &str) {
    id(line).map_or(("", line), |(rest, id)| (id, rest))
}

/// The command after the ID; `None` if there are only blanks and a comment.
pub fn parse(text: &str) -> Option<Result<Command<'_>>> {
    let (arguments, name) = word(text).ok()?;
    Some(Spec::named(name).and_then(|spec| {
        finish(terminated(spec.arguments, end).parse(arguments))
            .map_err(|error| anyhow!("{error}; usage: {}", spec.usage))
    }))
}

/// One word is always a move, since `b` is both a side and one of Oware's pits.
fn play(input: &str) -> Parsed<'_, Command<'_>> {
    let command = |(first, second)| match second {
        Some(mv) => Play { side: Some(first), mv },
        None => Play { side: None, mv: first },
    };
    (argument("move"), opt(word)).map(command).parse(input)
}

/// A word, or anything in double quotes. A backslash is itself, as Windows needs.
fn quotable<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem> {
    move |input: &'a str| {
        let Some(quoted) = input.trim_start().strip_prefix('"') else { return argument(what).parse(input) };
        let closed: Parsed<&str> = terminated(take_till1(|c| c == '"'), char('"')).parse(quoted);
        closed.or_else(|_| refuse(format!("the {what} must stand between two quotes")))
    }
}

fn path(input: &str) -> Parsed<'_, &str> {
    quotable("file").parse(input)
}

fn ordinal<'a>(what: &'static str) -> impl Parser<&'a str, Output = usize, Error = Problem> {
    number(what, 1, u32::MAX as usize)
}

fn analyze(input: &str) -> Parsed<'_, Command<'_>> {
    let count = preceded(not(keyword("infinite")), number("N", 1, u32::MAX as usize));
    let (rest, (lines, infinite)) = (opt(count), opt(keyword("infinite"))).parse(input)?;
    Ok((rest, Analyze { lines: lines.unwrap_or(Move::COUNT), infinite: infinite.is_some() }))
}

fn clock(input: &str) -> Parsed<'_, Command<'_>> {
    let (rest, (main, increment)) = (seconds("main time"), opt(seconds("increment"))).parse(input)?;
    Ok((rest, Clock(TimeControl::Game { main, increment: increment.unwrap_or_default() })))
}

/// To GTP, a period without moves is no limit. Match runners mean an increment or a time per
/// move by it, and playing to their reading is safe under both.
fn time_settings(input: &str) -> Parsed<'_, Command<'_>> {
    let (rest, (main, period, moves)) =
        (seconds("main time"), seconds("period"), number("moves", 0, u32::MAX)).parse(input)?;
    let control = match (main.is_zero(), moves) {
        _ if period.is_zero() => TimeControl::sudden_death(main),
        (true, 0) => TimeControl::PerMove(period),
        (false, 0) => TimeControl::Game { main, increment: period },
        _ => TimeControl::Canadian { main, period, moves },
    };
    Ok((rest, Clock(control)))
}

fn time_left(input: &str) -> Parsed<'_, Command<'_>> {
    let (rest, (side, left, moves)) =
        (argument("side"), seconds("time"), opt(number("moves", 0, u32::MAX))).parse(input)?;
    Ok((rest, TimeLeft { side, left, moves: moves.unwrap_or(0) }))
}
