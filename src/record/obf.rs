//! OBF: a position a line, then perhaps its moves' scores, as in `CELLS X; G8:+18; H1:+12;`.

use anyhow::{Result, anyhow};
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::{char, i32 as integer, space0};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::engine::{Game, VARIANTS, Variant};

pub enum Entry {
    /// An empty line or a comment.
    Nothing,
    /// Words with no trace of a board, such as a title.
    Prose,
    /// A position, and the best score that the file gives for it.
    Position(Game, Option<i32>),
}

fn fields(line: &str) -> IResult<&str, (&str, Option<i32>)> {
    let scored_move = preceded((char(';'), take_till1(|c| ":;%".contains(c)), char(':'), space0), integer);
    (take_till(|c| ";%#".contains(c)), opt(scored_move)).parse(line)
}

/// Undoes what a spreadsheet does: quotes, and commas or tabs for the semicolons.
fn with_semicolons(line: &str) -> String {
    let mut line = line.replace('"', "").trim_start_matches(',').replace(',', ";");
    // A tab may also stand before the mover, so only the one before a scored move counts.
    let before_score = line.split_once(':').map(|(before, _)| before).filter(|before| !before.contains(';'));
    if let Some(tab) = before_score.and_then(|before| before.rfind('\t')).filter(|&tab| tab > 0) {
        line.replace_range(tab..=tab, ";");
    }
    line
}

/// Reads a line as a position of `variant`, or else of the first variant that it fits.
pub fn parse_line(line: &str, variant: Option<&'static Variant>) -> Result<Entry> {
    let line = with_semicolons(line);
    let (_, (position, score)) = fields(&line).map_err(|_| anyhow!("not a position"))?;
    let position = position.trim();
    if position.is_empty() {
        return Ok(Entry::Nothing);
    }
    let variant = variant.unwrap_or_else(|| likeliest_variant(position));
    match Game::from_position(variant, position) {
        Ok(game) => Ok(Entry::Position(game, score.filter(|score| score.unsigned_abs() <= variant.top_score.into()))),
        Err(_) if is_prose(position) => Ok(Entry::Prose),
        Err(error) => Err(error),
    }
}

/// The variant that reads the position, or else the one whose positions look most like it.
fn likeliest_variant(position: &str) -> &'static Variant {
    let looks = |text: &str| (text.contains(|c: char| c.is_ascii_digit()), text.len());
    let unlikeness = |variant: &&'static Variant| {
        let (typical, given) = (looks(&Game::new(variant).position()), looks(position));
        (Game::from_position(variant, position).is_err(), typical.0 != given.0, typical.1.abs_diff(given.1))
    };
    VARIANTS.iter().min_by_key(unlikeness).unwrap_or(Variant::standard())
}

fn is_prose(text: &str) -> bool {
    let is_of_a_board = |c: char| c.is_ascii_digit() || "XOxo-.*".contains(c);
    text.chars().filter(|&c| is_of_a_board(c)).count() * 2 < text.chars().count() || text.len() < 8
}
