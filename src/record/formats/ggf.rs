//! GGF, the Othello format of NBoard and GGS: `(;GM[Othello]BO[8 CELLS *]B[d3//0.01]W[c5];)`.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::brackets::{self, Property, Token, value_of};
use crate::engine::{Clock, Game, TimeControl, Variant};
use crate::record::model::{Format, ROOT, Record, Tag};
use crate::record::notation::date;
use crate::record::notation::time::{parse_seconds, write_seconds};
use crate::record::parsing::parsed_game::ParsedGame;
use crate::rules::{Move, Side};
use crate::support::text::{quote, replace_controls};

/// GGF has no escapes, so we use those of URLs. They keep a name complete, and cannot confuse another reader.
const ESCAPES: [(&str, &str); 5] = [("%", "%25"), ("[", "%5B"), ("]", "%5D"), ("\\", "%5C"), (";)", "%3B)")];

/// A game, and the time that each side has left.
pub struct TimedGame {
    pub game: Game,
    pub clocks: [Option<Clock>; 2],
}

impl TimedGame {
    /// Plays `SQUARE/VALUE/SECONDS`. The value and the seconds are optional.
    pub fn play(&mut self, side: Option<Side>, text: &str) -> Result<()> {
        let mut fields = text.split('/').map(str::trim);
        let square = fields.next().unwrap_or_default();
        let is_pass = square.eq_ignore_ascii_case("pa") || square.eq_ignore_ascii_case("pass");
        if is_pass && self.game.is_over() {
            return Ok(());
        }
        self.game.play(side, if is_pass { "pass" } else { square })?;
        let mover = self.game.history().last().map_or(Side::First, |played| played.side);
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.spend(fields.nth(1).and_then(parse_time).unwrap_or_default());
        }
        Ok(())
    }
}

/// Reads the game of NBoard's `set game`, with its clocks.
pub fn parse(text: &str) -> Result<TimedGame> {
    let mut properties = Vec::new();
    for token in brackets::tokens(&text[text.find('(').unwrap_or(text.len())..], false) {
        match token {
            Ok(Token::Property(property)) => properties.push(property),
            Ok(Token::Close) => break,
            Ok(Token::Open | Token::Node) => {}
            Err("") => bail!("not GGF: a game is between '(;' and ';)'"),
            Err(rest) => bail!("not GGF at {}", quote(rest)),
        }
    }
    let value = |name| value_of(&properties, name);
    let game = match value("BO").map(board).transpose()? {
        Some((variant, position)) => Game::from_position(variant, position)?,
        None => Game::new(Variant::standard()),
    };
    let clocks = ["TB", "TW"].map(|own| value(own).or(value("TI")).and_then(parse_clock));
    let mut timed = TimedGame { game, clocks };
    for property in &properties {
        if let Some(mover) = ["B", "W"].iter().position(|letter| property.is(letter)) {
            let number = timed.game.history().len() + 1;
            timed.play(Some(Side::BOTH[mover]), property.value).with_context(|| format!("move {number}"))?;
        }
    }
    Ok(timed)
}

fn board(text: &str) -> Result<(&'static Variant, &str)> {
    let (size, position) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
    Ok((variant_of_size(size)?, position))
}

pub fn variant_of_size(size: &str) -> Result<&'static Variant> {
    let variant = size.trim().parse().ok().and_then(Variant::with_board_size);
    variant.with_context(|| format!("there is no board of size {}", quote(size)))
}

/// Whether the game type in `TY` is anti-Othello.
fn is_anti(kind: &str) -> bool {
    kind.contains(['a', 'A'])
}

pub fn read_start(properties: &[Property], parsed: &mut ParsedGame) -> Result<()> {
    let kind = value_of(properties, "TY").unwrap_or_default();
    ensure!(!is_anti(kind), "TY {} is anti-Othello, in which the fewest discs win", quote(kind));
    if let Some((variant, position)) = value_of(properties, "BO").map(board).transpose()? {
        (parsed.stated_variant, parsed.start) = (Some(variant), Some(position.to_owned()));
    }
    Ok(())
}

pub fn unescaped(value: &str) -> String {
    ESCAPES.iter().rev().fold(value.to_owned(), |text, (plain, escape)| text.replace(escape, plain))
}

fn escaped(value: &str) -> String {
    ESCAPES.iter().fold(replace_controls(value).into_owned(), |text, (plain, escape)| text.replace(plain, escape))
}

/// Parses `MAIN/INCREMENT/GRACE`. A main time of zero means no clock. Entering the grace period loses the game, so that
/// time is ignored.
fn parse_clock(text: &str) -> Option<Clock> {
    let mut times = text.split('/').map(|field| field.split(',').next().and_then(parse_time));
    let main = times.next()?.filter(|main| !main.is_zero())?;
    Some(Clock::new(TimeControl::Game { main, increment: times.next().flatten().unwrap_or_default() }))
}

fn parse_time(text: &str) -> Option<Duration> {
    parse_seconds(text).map(Duration::from_secs_f64)
}

pub fn move_name(variant: &Variant, mv: Move) -> String {
    let mut name = if mv == Move::PASS { "PA".to_owned() } else { variant.move_name(mv) };
    name.make_ascii_uppercase();
    name
}

/// The GGF that asks another engine for a move, with the mover's clock.
///
/// `TI` can hold only whole seconds, since a point in it separates days. So the time is rounded up, and the mover's
/// earlier moves are given times that bring it down to what is really left.
pub fn for_engine(game: &Game, clock: Option<Clock>) -> String {
    let mut text = "(;GM[Othello]PC[Sowflip]".to_owned();
    let mut times = vec![Duration::ZERO; game.history().len()];
    if let Some(clock) = clock {
        let (left, increment) = (clock.left(), clock.increment().min(clock.left()).as_secs());
        let own_plies: Vec<usize> = (0..times.len()).filter(|&ply| game.history()[ply].side == game.mover()).collect();
        let rounds_up = left.subsec_nanos() > 0 && !own_plies.is_empty();
        let main = (left.as_secs() + u64::from(rounds_up)).max(1);
        // Each move uses up its increment, and the last one also uses up the rounding.
        for &ply in &own_plies {
            times[ply] = Duration::from_secs(increment);
        }
        if let Some(&ply) = own_plies.last() {
            times[ply] += Duration::from_secs(main) - left;
        }
        let _ = write!(text, "TI[{}:{:02}/{}:{:02}/0:00]", main / 60, main % 60, increment / 60, increment % 60);
    }
    let _ = write!(text, "TY[{}]", game.variant().board_size.unwrap_or_default());
    push_board(game, "", &mut text);
    for (ply, played) in game.history().iter().enumerate() {
        text.extend([["B[", "W["][played.side.index()], &move_name(game.variant(), played.mv)]);
        if !times[ply].is_zero() {
            let _ = write!(text, "//{:.3}", times[ply].as_secs_f64());
        }
        text.push(']');
    }
    text.push_str(";)");
    text
}

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let (details, game, tree) = (&record.details, record.final_game(), record.tree());
    out.push_str("(;GM[Othello]");
    let [black, white] = details.players.each_ref().map(|name| Some(name.as_str()));
    let date = details.date.as_deref().map(date::for_ggf);
    for (name, value) in [("PC", details.site.as_deref()), ("DT", date.as_deref()), ("PB", black), ("PW", white)] {
        if let Some(value) = value {
            write!(out, "{name}[{}]", escaped(value))?;
        }
    }
    // NBoard fails on an ending that it does not know, such as `:s`.
    let result = Format::Ggf.result(record).unwrap_or_default();
    let result = match result.split_once(':') {
        Some((lead, ending)) if !["r", "t", "l"].contains(&ending) => lead,
        _ => &result,
    };
    write!(out, "RE[{}]", escaped(result))?;

    let is_type = |tag: &Tag| tag.is(Format::Ggf, "TY");
    let others = details.tags.iter().filter(|tag| !tag.is_about_the_result() && !is_type(tag));
    for (name, value) in others.filter_map(|tag| tag.for_game(Format::Ggf)) {
        write!(out, "{name}[{}]", escaped(value))?;
    }
    match details.tags.iter().find(|tag| is_type(tag) && !is_anti(&tag.value)) {
        Some(tag) => write!(out, "TY[{}]", escaped(&tag.value))?,
        None => write!(out, "TY[{}]", game.variant().board_size.unwrap_or_default())?,
    }
    push_board(&game, " ", out);
    for (node, played) in record.line_from(ROOT).skip(1).zip(game.history()) {
        let notes = tree.notes(node);
        let (value, seconds) = (notes.stats.value, notes.stats.seconds);
        out.extend([["B[", "W["][played.side.index()], &move_name(game.variant(), played.mv)]);
        if value.or(seconds).is_some() {
            out.push('/');
            if let Some(value) = value {
                write!(out, "{value}")?;
            }
            out.push('/');
            if let Some(seconds) = seconds {
                write_seconds(seconds, false, out);
            }
        }
        out.push(']');
        for (name, value) in notes.tags.iter().filter_map(|tag| tag.for_move(Format::Ggf)) {
            write!(out, "{name}[{}]", escaped(value))?;
        }
    }
    out.push_str(";)\n");
    Ok(())
}

/// Writes the `BO` property: the start position, with `gap` between its rows.
fn push_board(game: &Game, gap: &str, out: &mut String) {
    let (size, start) = (game.variant().board_size.unwrap_or_default(), game.start().replace('X', "*"));
    let rows: Vec<&str> = (0..size).map(|row| &start[row * size..][..size]).collect();
    out.push_str(&format!("BO[{size} {}{}]", rows.join(gap), &start[size * size..]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_the_games_time_less_the_movers_seconds() {
        let timed = parse("(;GM[Othello]PB[a;)]TI[1:30/2/0:30]B[F5/1,5/10,5]W[d6]KB[a1]B[c3//4];)").unwrap();
        assert_eq!(timed.game.move_names(), ["f5", "d6", "c3"]);
        assert_eq!(timed.clocks.map(|clock| clock.unwrap().left().as_millis()), [79_500, 92_000]);
    }

    #[test]
    fn an_engine_is_told_whole_seconds_and_still_reads_what_is_left() {
        let game = parse("(;B[f5]W[d6]B[c3]W[d3];)").unwrap().game;
        for (left, increment, told) in
            [(60_000, 100, "TI[1:00/0:00/0:00]"), (250, 2000, "TI[0:01/0:00/"), (3_725_400, 7000, "TI[62:06/0:07/")]
        {
            let [main, increment] = [left, increment].map(Duration::from_millis);
            let text = for_engine(&game, Some(Clock::new(TimeControl::Game { main, increment })));
            assert!(text.contains(told), "{text}");
            assert_eq!(parse(&text).unwrap().clocks[0].unwrap().left(), main, "{text}");
        }
    }

    #[test]
    fn errors_name_the_place() {
        let error = |text| format!("{:#}", parse(text).err().unwrap());
        assert_eq!(error("(;B[f5]W[a1];)"), "move 2: illegal move 'a1': it flips no disc");
        assert_eq!(error("(;BO[12 - *];)"), "there is no board of size '12'");
        assert_eq!(error("(;B[f5]W[d6"), "not GGF at 'W[d6'");
    }
}
