//! GGF, the Othello format of NBoard and GGS: `(;GM[Othello]BO[8 CELLS *]B[d3//0.01]W[c5];)`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::{alphanumeric1, char, multispace0};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::engine::{Clock, Game, TimeControl, Variant};
use crate::game::{Move, Side};
use crate::text::quote;

/// A game, and what each side has left of the time that it was given.
pub struct TimedGame {
    pub game: Game,
    pub clocks: [Option<Clock>; 2],
}

impl TimedGame {
    /// Plays `SQUARE/VALUE/SECONDS`, of which only the square is needed.
    pub fn play(&mut self, side: Option<Side>, text: &str) -> Result<()> {
        let mut fields = text.split('/').map(str::trim);
        let square = fields.next().unwrap_or_default();
        let is_pass = square.eq_ignore_ascii_case("pa") || square.eq_ignore_ascii_case("pass");
        if is_pass && self.game.is_over() {
            return Ok(());
        }
        self.game.play(side, if is_pass { "pass" } else { square })?;
        let mover = self.game.turns().last().map_or(Side::First, |turn| turn.side);
        if let Some(clock) = &mut self.clocks[mover.index()] {
            clock.spend(fields.nth(1).and_then(parse_time).unwrap_or_default());
        }
        Ok(())
    }
}

fn properties(text: &str) -> IResult<&str, Vec<(&str, &str)>> {
    let property = (preceded(multispace0, alphanumeric1), delimited(char('['), take_till(|c| c == ']'), char(']')));
    delimited((take_till(|c| c == '('), tag("(;")), many0(property), (multispace0, tag(";)"))).parse(text)
}

/// Reads the first game of `text`.
pub fn parse(text: &str) -> Result<TimedGame> {
    let (_, properties) = properties(text).map_err(|error| match error {
        nom::Err::Error(error) if !error.input.is_empty() => anyhow!("not GGF at {}", quote(error.input)),
        _ => anyhow!("not GGF: a game is between '(;' and ';)'"),
    })?;
    let value =
        |wanted: &str| properties.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value);
    let game = value("BO").map_or(Ok(Game::new(Variant::standard())), parse_board)?;
    let clocks = ["TB", "TW"].map(|own| value(own).or(value("TI")).and_then(parse_clock));
    let mut timed = TimedGame { game, clocks };
    for (name, text) in &properties {
        if let Some(mover) = ["B", "W"].iter().position(|letter| letter.eq_ignore_ascii_case(name)) {
            let number = timed.game.turns().len() + 1;
            timed.play(Some(Side::BOTH[mover]), text).with_context(|| format!("move {number}"))?;
        }
    }
    Ok(timed)
}

fn parse_board(text: &str) -> Result<Game> {
    let (size, position) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
    let variant = size.parse().ok().and_then(Variant::with_board_size);
    Game::from_position(variant.with_context(|| format!("there is no board of size {}", quote(size)))?, position)
}

/// `MAIN/INCREMENT/GRACE`. No main time means no clock; the grace is a loss, so is never used.
fn parse_clock(text: &str) -> Option<Clock> {
    let mut times = text.split('/').map(|field| field.split(',').next().and_then(parse_time));
    let main = times.next()?.filter(|main| !main.is_zero())?;
    Some(Clock::new(TimeControl::Game { main, increment: times.next().flatten().unwrap_or_default() }))
}

/// `[[HOURS:]MINUTES:]SECONDS`, with a decimal point or comma.
fn parse_time(text: &str) -> Option<Duration> {
    let add = |total: f64, field: &str| Some(total * 60.0 + field.trim().replace(',', ".").parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok().filter(|time| time.as_secs() < 1 << 32)
}

pub fn move_name(variant: &Variant, mv: Move) -> String {
    if mv == Move::PASS { "PA".to_owned() } else { variant.move_name(mv).to_uppercase() }
}

/// A game for an engine to move in. The mover's clock is given as the game's time, all unused.
pub fn for_engine(game: &Game, clock: Option<Clock>) -> String {
    let (variant, size) = (game.variant(), game.variant().board_size.unwrap_or_default());
    let seconds = |time: Duration| format!("{:.3}", time.max(Duration::from_millis(1)).as_secs_f64());
    let time = clock.map(|clock| format!("TI[{}/{:.3}/0]", seconds(clock.left()), clock.increment().as_secs_f64()));
    let moves: String = game
        .turns()
        .iter()
        .map(|turn| format!("{}[{}]", ["B", "W"][turn.side.index()], move_name(variant, turn.mv)))
        .collect();
    format!(
        "(;GM[Othello]PC[Sowflip]{}TY[{size}]BO[{size} {}]{moves};)",
        time.unwrap_or_default(),
        game.start().replace('X', "*")
    )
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
    fn errors_name_the_place() {
        let error = |text| format!("{:#}", parse(text).err().unwrap());
        assert_eq!(error("(;B[f5]W[a1];)"), "move 2: illegal move 'a1': it flips no disc");
        assert_eq!(error("(;BO[10 - *];)"), "there is no board of size '10'");
        assert_eq!(error("(;B[f5]W[d6"), "not GGF at 'W[d6'");
    }
}
