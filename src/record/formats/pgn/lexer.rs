//! The tokens of PGN and OGN: tags, words, comments and brackets.

use anyhow::anyhow;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, space0};
use nom::combinator::{all_consuming, not, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::record::parsing::MAX_NESTING;
use crate::record::parsing::error::ReadError;
use crate::support::text::quote;

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Comment(&'a str),
    Open,
    Close,
    Word(&'a str),
    /// A numeric annotation glyph, such as `$1`.
    Glyph(&'a str),
    Ignored,
}

pub fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

pub fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    delimited((blanks, char('['), space0), name, (blanks, char('"'))).parse(input)
}

/// People leave quotes unescaped, so a value ends only at a quote before a bracket.
pub fn tag_pair(input: &str) -> IResult<&str, (&str, String)> {
    let end = || (char('"'), space0, char(']'));
    let plain = take_till(|c| matches!(c, '"' | '\\' | '\n'));
    let letter = preceded(not(end()), alt((preceded(char('\\'), one_of("\\\"]")), none_of("\n"))));
    let text = fold_many0(letter, String::new, |mut text, letter| {
        text.push(letter);
        text
    });
    let whole = (plain, end()).map(|(text, _): (&str, _)| text.to_owned());
    (tag_name, alt((whole, terminated(text, end())))).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let line = || take_till(|c| c == '\n');
    let word =
        take_till1(|c: char| c.is_whitespace() || matches!(c, '{' | '}' | '(' | ')' | ';' | ',' | '$' | '%' | '`'));
    alt((
        preceded((char('/'), char('/')), line()).map(Token::Comment),
        word.map(Token::Word),
        delimited(char('{'), take_till(|c| c == '}'), char('}')).map(Token::Comment),
        preceded(one_of(";%"), line()).map(Token::Comment),
        recognize((char('$'), digit1)).map(Token::Glyph),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        value(Token::Ignored, one_of(",`")),
    ))
    .parse(input)
}

/// Whether a word is a result that ends the moves: `*`, or a score such as `1-0`.
pub fn is_result(word: &str) -> bool {
    let points = || take_while1(|c: char| c.is_ascii_digit() || c == '/' || c == '½');
    let result: IResult<&str, &str> =
        all_consuming(alt((tag("*"), recognize((points(), one_of("-–:"), points()))))).parse(word);
    result.is_ok()
}

/// Appends the tokens of the movetext to `tokens`, and checks that its brackets are balanced.
pub fn tokens<'a>(mut input: &'a str, mut tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>, ReadError<'a>> {
    let mut open = Vec::new();
    tokens.reserve(192);
    while !input.is_empty() {
        // This shortcut serves large files, which are nearly all squares and move numbers.
        let plain = input.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
        if plain > 0 && input.as_bytes().get(plain).is_some_and(u8::is_ascii_whitespace) {
            tokens.push(Token::Word(&input[..plain]));
            input = input[plain + 1..].trim_start();
            continue;
        }
        let refuse = |why: &str| ReadError::at(input, anyhow!("{why}"));
        let Ok((rest, token)) = token(input) else {
            let stray = recognize(anychar::<_, ()>).parse(input).map_or(input, |(_, stray)| stray);
            if stray == "{" {
                return Err(refuse("a comment is not closed"));
            }
            return Err(refuse(&format!("unexpected {}", quote(stray))));
        };
        match token {
            Token::Open if open.len() == MAX_NESTING => {
                return Err(refuse(&format!("variations are nested more than {MAX_NESTING} deep")));
            }
            Token::Open => open.push(input),
            Token::Close => _ = open.pop().ok_or_else(|| refuse("unexpected ')'"))?,
            _ => {}
        }
        tokens.push(token);
        input = rest.trim_start();
    }
    match open.first() {
        Some(at) => Err(ReadError::at(at, anyhow!("a variation is not closed"))),
        None => Ok(tokens),
    }
}
