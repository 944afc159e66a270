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

/// More than any clock needs, and small enough to add and multiply without overflow.
const MAX_SECONDS: f64 = 1e9;

#[derive(Debug, PartialEq, Eq)]
pub struct SyntaxError(pub String);

pub type Parsed<'a, T> = IResult<&'a str, T, SyntaxError>;

impl ParseError<&str> for SyntaxError {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(String::new())
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// An error after which nom tries no alternative.
pub fn fail<'a, T>(message: String) -> Parsed<'a, T> {
    Err(nom::Err::Failure(SyntaxError(message)))
}

/// Turns nom's result into anyhow's.
pub fn finish<T>(parsed: Parsed<T>) -> anyhow::Result<T> {
    match parsed {
        Ok((_, value)) => Ok(value),
        Err(nom::Err::Error(SyntaxError(message)) | nom::Err::Failure(SyntaxError(message))) => {
            Err(anyhow::anyhow!(message))
        }
        Err(nom::Err::Incomplete(_)) => Err(anyhow::anyhow!("the line is incomplete")),
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control() || character == '\u{feff}'
}

/// The next word. A `#` begins a comment.
pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(is_blank), take_till1(|c| is_blank(c) || c == '#')).parse(input)
}

/// GTP's optional number before a command.
pub fn id(input: &str) -> Parsed<'_, &str> {
    verify(word, |word: &str| word.len() <= 40 && word.bytes().all(|byte| byte.is_ascii_digit())).parse(input)
}

pub fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    verify(word, move |word: &str| word.eq_ignore_ascii_case(name))
}

/// A required word. Its error says what is missing, and `opt` can still make it optional.
pub fn argument<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    move |input| word(input).map_err(|_| nom::Err::Error(SyntaxError(format!("missing {what}"))))
}

/// The rest of the line up to a comment. It must not be empty.
pub fn remainder<'a>(what: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    move |input: &'a str| {
        argument(what).parse(input)?;
        take_till(|c| c == '#').map(|text: &str| text.trim_matches(is_blank)).parse(input)
    }
}

/// The words before the keyword `stop`, or before the end.
pub fn words_until<'a>(stop: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = SyntaxError> {
    let other_word = verify(word, move |word: &str| !word.eq_ignore_ascii_case(stop));
    nom::combinator::recognize(nom::multi::many0_count(other_word)).map(|text: &str| text.trim_matches(is_blank))
}

pub fn number<'a, T>(what: &'static str, min: T, max: T) -> impl Parser<&'a str, Output = T, Error = SyntaxError>
where
    T: FromStr + PartialOrd + Display + Copy,
{
    move |input| {
        let (rest, text) = argument(what).parse(input)?;
        match text.parse() {
            Ok(value) if min <= value && value <= max => Ok((rest, value)),
            _ => fail(format!("{what} must be a number from {min} to {max}, not {}", quote(text))),
        }
    }
}

/// Seconds, with or without a fraction. A clock that has run below zero reads as zero.
pub fn seconds<'a>(what: &'static str) -> impl Parser<&'a str, Output = Duration, Error = SyntaxError> {
    number(what, -MAX_SECONDS, MAX_SECONDS)
        .map(|seconds| Duration::from_secs_f64(if seconds > 0.0 { seconds } else { 0.0 }))
}

pub fn milliseconds<'a>(what: &'static str) -> impl Parser<&'a str, Output = Duration, Error = SyntaxError> {
    let most = MAX_SECONDS as i64 * 1000;
    number(what, -most, most).map(|count| Duration::from_millis(count.max(0).unsigned_abs()))
}

/// The end of a line, where only blanks and a comment may be left.
pub fn end(input: &str) -> Parsed<'_, ()> {
    match word(input) {
        Ok((_, extra)) => fail(format!("unexpected {}", quote(extra))),
        Err(_) => Ok(("", ())),
    }
}
