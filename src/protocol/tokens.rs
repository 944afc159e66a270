//! The nom parsers that every dialect is built from, with errors that name the token.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use nom::bytes::complete::{take_till, take_till1, take_while};
use nom::combinator::verify;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::support::text::quote;

/// More than any clock needs, and little enough to add and multiply safely.
const MOST_SECONDS: f64 = 1e9;

#[derive(Debug, PartialEq, Eq)]
pub struct Problem(pub String);

pub type Parsed<'a, T> = IResult<&'a str, T, Problem>;

impl ParseError<&str> for Problem {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(String::new())
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// A mistake that no other reading of the line can mend.
pub fn refuse<'a, T>(message: String) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Problem(message)))
}

/// Turns the result of a parser into ours.
pub fn finish<T>(parsed: Parsed<T>) -> anyhow::Result<T> {
    match parsed {
        Ok((_, value)) => Ok(value),
        Err(nom::Err::Error(Problem(message)) | nom::Err::Failure(Problem(message))) => Err(anyhow::anyhow!(message)),
        Err(nom::Err::Incomplete(_)) => Err(anyhow::anyhow!("the line is incomplete")),
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character.is_control() || character == '\u{feff}'
}

pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(is_gap), take_till1(|c| is_gap(c) || c == '#')).parse(input)
}

pub fn id(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| word.len() <= 40 && word.bytes().all(|byte| byte.is_ascii_digit())).parse(input)
}

pub fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(name))
}

/// A word that must be there. If it is not, `opt` may still accept that.
pub fn argument<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem> {
    move |input| word(input).map_err(|_| nom::Err::Error(Problem(format!("missing {what}"))))
}

/// All up to a comment, which must be something.
pub fn remainder<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem> {
    move |input: &'a str| {
        argument(what).parse(input)?;
        take_till(|c| c == '#').map(|text: &str| text.trim_matches(is_gap)).parse(input)
    }
}

/// The words before the keyword `stop`, or before the end.
pub fn words_until<'a>(stop: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Problem> {
    let other_word = verify(word, move |word: &str| !word.eq_ignore_ascii_case(stop));
    nom::combinator::recognize(nom::multi::many0_count(other_word)).map(|text: &str| text.trim_matches(is_gap))
}

pub fn number<'a, T>(what: &'static str, min: T, max: T) -> impl Parser<&'a str, Output = T, Error = Problem>
where
    T: FromStr + PartialOrd + Display + Copy,
{
    move |input| {
        let (rest, text) = argument(what).parse(input)?;
        match text.parse() {
            Ok(value) if min <= value && value <= max => Ok((rest, value)),
            _ => refuse(format!("{what} must be a number from {min} to {max}, not {}", quote(text))),
        }
    }
}

/// Seconds, with or without a fraction. A clock that has run below zero reads as zero.
pub fn seconds<'a>(what: &'static str) -> impl Parser<&'a str, Output = Duration, Error = Problem> {
    number(what, -MOST_SECONDS, MOST_SECONDS)
        .map(|seconds| Duration::from_secs_f64(if seconds > 0.0 { seconds } else { 0.0 }))
}

pub fn milliseconds<'a>(what: &'static str) -> impl Parser<&'a str, Output = Duration, Error = Problem> {
    let most = MOST_SECONDS as i64 * 1000;
    number(what, -most, most).map(|count| Duration::from_millis(count.max(0).unsigned_abs()))
}

/// Nothing more but blanks and a comment.
pub fn end(input: &str) -> Parsed<'_, ()> {
    match word(input) {
        Ok((_, extra)) => refuse(format!("unexpected {}", quote(extra))),
        Err(_) => Ok(("", ())),
    }
}
