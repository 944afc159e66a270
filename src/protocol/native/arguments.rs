//! The parsers of the native commands' arguments.

use base64::prelude::{BASE64_STANDARD, Engine};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_till1;
use nom::character::complete::char;
use nom::combinator::{cut, not, opt, recognize, success, value};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};

use super::command::Command::{self, *};
use super::command::{DrillStep, Until};
use crate::engine::{FULL_STRENGTH, MAX_RATING, Strength, TimeControl};
use crate::protocol::tokens::{Parsed, SyntaxError, argument, fail, keyword, number, remainder, seconds, word};
use crate::record::Extent;
use crate::rules::Move;
use crate::study::drill::puzzles::Mistakes;
use crate::study::explore::Chunk;
use crate::study::review::Scope;

const MAX_COUNT: usize = u32::MAX as usize;
const MAX_LISTED: usize = 1000;

/// One word is always a move, since `b` is both a side and one of Oware's pits.
pub fn play(input: &str) -> Parsed<'_, Command<'_>> {
    let command = |(first, second)| match second {
        Some(mv) => Play { side: Some(first), mv },
        None => Play { side: None, mv: first },
    };
    (argument("move"), opt(word)).map(command).parse(input)
}

/// A word, or anything in double quotes. A backslash is no escape, because Windows paths have them.
pub fn quotable<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    move |input: &'a str| {
        let Some(quoted) = input.trim_start().strip_prefix('"') else { return argument(what).parse(input) };
        let closed: Parsed<&str> = terminated(take_till1(|c| c == '"'), char('"')).parse(quoted);
        closed.or_else(|_| fail(format!("the {what} must stand between two quotes")))
    }
}

pub fn path(input: &str) -> Parsed<'_, &str> {
    quotable("file").parse(input)
}

pub fn ordinal<'a>(what: &'static str) -> impl Parser<&'a str, Output = usize, Error = SyntaxError> {
    number(what, 1, MAX_COUNT)
}

/// An optional count, which is 1 by default.
pub fn count(input: &str) -> Parsed<'_, usize> {
    opt(number("N", 0, MAX_COUNT)).map(|count| count.unwrap_or(1)).parse(input)
}

pub fn flag<'a>(name: &'static str) -> impl Parser<&'a str, Output = bool, Error = SyntaxError> {
    opt(keyword(name)).map(|found| found.is_some())
}

/// A JSON string, or else the rest of the line up to a comment.
pub fn text<'a>(what: &'static str) -> impl Parser<&'a str, Output = String, Error = SyntaxError> {
    move |input: &'a str| {
        let quoted = input.trim_start();
        if !quoted.starts_with('"') {
            return remainder(what).map(str::to_owned).parse(input);
        }
        let mut strings = serde_json::Deserializer::from_str(quoted).into_iter::<String>();
        match strings.next().transpose() {
            Ok(text) => Ok((&quoted[strings.byte_offset()..], text.unwrap_or_default())),
            Err(error) => fail(format!("the {what} begins with a quote, but is no JSON string: {error}")),
        }
    }
}

pub fn goto(input: &str) -> Parsed<'_, Command<'_>> {
    number("ply", 0, MAX_COUNT).map(GoTo).parse(input)
}

pub fn import(input: &str) -> Parsed<'_, Command<'_>> {
    (text("text"), opt(ordinal("game"))).map(|(text, game)| Import { text, game: game.unwrap_or(1) }).parse(input)
}

pub fn extent(input: &str) -> Parsed<'_, Extent> {
    flag("tree").map(|is_tree| if is_tree { Extent::Tree } else { Extent::Line }).parse(input)
}

pub fn seat(input: &str) -> Parsed<'_, Command<'_>> {
    let rating = || preceded(keyword("rating"), number("rating", 0, MAX_RATING)).map(Strength::Rating);
    let level = || preceded(opt(keyword("level")), number("level", 1, FULL_STRENGTH)).map(Strength::Level);
    let player = || alt((value(None, keyword("person")), rating().map(Some), level().map(Some)));
    (player(), player()).map(|(first, second)| Seat([first, second])).parse(input)
}

/// The words `tree` and `force` may come in either order.
pub fn save(input: &str) -> Parsed<'_, Command<'_>> {
    let (rest, (file, early, extent, late)) = (path, flag("force"), extent, flag("force")).parse(input)?;
    Ok((rest, Save { file, extent, force: early || late }))
}

pub fn analyze(input: &str) -> Parsed<'_, Command<'_>> {
    let endless = || alt((value(Until::Stop, keyword("infinite")), value(Until::NextCommand, keyword("live"))));
    let lines = opt(preceded((not(endless()), not(keyword("moves"))), ordinal("N")));
    let moves = named("moves", recognize((argument("moves"), many0_count(preceded(not(endless()), word)))));
    // The word that makes it endless may come before the moves or after them.
    let (rest, (lines, early, moves, late)) = (lines, opt(endless()), moves, opt(endless())).parse(input)?;
    Ok((rest, Analyze { lines: lines.unwrap_or(Move::COUNT), until: early.or(late).unwrap_or(Until::Limits), moves }))
}

/// An optional `name VALUE` pair. Once the name is there, the value is required.
fn named<'a, T>(
    name: &'static str,
    argument: impl Parser<&'a str, Output = T, Error = SyntaxError>,
) -> impl Parser<&'a str, Output = Option<T>, Error = SyntaxError> {
    opt(preceded(keyword(name), cut(argument)))
}

pub fn practice(input: &str) -> Parsed<'_, Command<'_>> {
    let left = opt(preceded(not(keyword("game")), number("LEFT", 0, u8::MAX)));
    (left, flag("game")).map(|(left, of_this_game)| Practice { left, of_this_game }).parse(input)
}

pub fn drill(input: &str) -> Parsed<'_, Command<'_>> {
    let step = alt((
        preceded(keyword("games"), opt(word)).map(DrillStep::Games),
        value(DrillStep::Off, keyword("off")),
        value(DrillStep::Next, keyword("next")),
        value(DrillStep::Skip, keyword("skip")),
        preceded(keyword("play"), cut(argument("move"))).map(DrillStep::Play),
        value(DrillStep::Hint, keyword("hint")),
        preceded(keyword("progress"), opt(remainder("progress"))).map(DrillStep::Progress),
        success(DrillStep::Status),
    ));
    step.map(Drill).parse(input)
}

pub fn puzzles(input: &str) -> Parsed<'_, Command<'_>> {
    let mistakes = alt((value(Mistakes::All, keyword("all")), success(Mistakes::WithOneSolution)));
    (opt(preceded(not(keyword("all")), word)), mistakes).map(|(side, mistakes)| Puzzles(side, mistakes)).parse(input)
}

pub fn review(input: &str) -> Parsed<'_, Command<'_>> {
    let (from, exact) = (named("from", number("ply", 0, MAX_COUNT)), named("exact", number("empties", 0, u8::MAX)));
    let (rest, (from, exact, annotates)) = (from, exact, flag("annotate")).parse(input)?;
    let scope = Scope { from, exact_empties: exact.unwrap_or(Scope::default().exact_empties) };
    Ok((rest, Review { scope, annotates }))
}

pub fn collect(input: &str) -> Parsed<'_, Command<'_>> {
    let piece = alt((
        value(Chunk::Unfinished, keyword("more")),
        value(Chunk::WthorPlayers, keyword("jou")),
        value(Chunk::WthorEvents, keyword("trn")),
        success(Chunk::Games),
    ));
    let encoded = preceded(keyword("base64"), cut((base64, piece)));
    let file = alt((encoded, text("text").map(|text| (text.into_bytes(), Chunk::Games))));
    alt((value(ClearCollection, keyword("clear")), file.map(|(bytes, piece)| Collect { bytes, piece }))).parse(input)
}

fn base64(input: &str) -> Parsed<'_, Vec<u8>> {
    let (rest, data) = argument("data").parse(input)?;
    BASE64_STANDARD.decode(data).map_or_else(|_| fail("the data is not base64".to_owned()), |bytes| Ok((rest, bytes)))
}

pub fn explore(input: &str) -> Parsed<'_, Command<'_>> {
    let arguments =
        (named("list", number("N", 0, MAX_LISTED)), named("side", argument("side")), named("player", text("name")));
    arguments.map(|(listed, side, player)| Explore { listed: listed.unwrap_or(0), side, player }).parse(input)
}

pub fn clock(input: &str) -> Parsed<'_, Command<'_>> {
    let set = (seconds("main time"), opt(seconds("increment")))
        .map(|(main, increment)| Clock(TimeControl::Game { main, increment: increment.unwrap_or_default() }));
    alt((value(ClockOff, keyword("off")), set, success(ReadClocks))).parse(input)
}

/// In GTP, a period with 0 moves means no time limit. But match runners use it for an increment or a time per move.
/// We follow the runners, which is safe under either reading.
pub fn time_settings(input: &str) -> Parsed<'_, Command<'_>> {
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

pub fn time_left(input: &str) -> Parsed<'_, Command<'_>> {
    let (rest, (side, left, moves)) =
        (argument("side"), seconds("time"), opt(number("moves", 0, u32::MAX))).parse(input)?;
    Ok((rest, TimeLeft { side, left, moves: moves.unwrap_or(0) }))
}
