//! PGN for Othello and OGN for Oware: `[Tag "value"]` lines, then numbered moves.

mod bounds;
mod write;

pub use bounds::{begins, gather, is_tag};
pub use write::write;

use anyhow::{Result, anyhow};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, space0};
use nom::combinator::{all_consuming, not, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::draft::{Draft, Slip};
use super::moves::Family;
use super::{DEEPEST_NESTING, fen, if_known};
use crate::engine::Variant;
use crate::support::text::quote;

/// Where OGN has a comment on the start, since Aualé fails on one before the first move.
const OPENING_COMMENT: &str = "Comment";

#[derive(Clone, Copy)]
enum Token<'a> {
    Comment(&'a str),
    Open,
    Close,
    Word(&'a str),
    Ignored,
}

fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn tag_name(input: &str) -> IResult<&str, &str> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    delimited((blanks, char('['), space0), name, (blanks, char('"'))).parse(input)
}

/// People leave quotes unescaped, so a value ends only at a quote before a bracket.
fn tag_pair(input: &str) -> IResult<&str, (&str, String)> {
    let end = || (char('"'), space0, char(']'));
    let letter = preceded(not(end()), alt((preceded(char('\\'), one_of("\\\"]")), none_of("\n"))));
    let text = fold_many0(letter, String::new, |mut text, letter| {
        text.push(letter);
        text
    });
    (tag_name, text, end()).map(|(name, text, _)| (name, text)).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let line = || take_till(|c| c == '\n');
    let word = take_till1(|c: char| c.is_whitespace() || matches!(c, '{' | '}' | '(' | ')' | ';' | ',' | '$' | '%'));
    alt((
        word.map(Token::Word),
        delimited(char('{'), take_till(|c| c == '}'), char('}')).map(Token::Comment),
        preceded(char(';'), line()).map(Token::Comment),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        value(Token::Ignored, alt((tag(","), preceded(char('$'), digit1), preceded(char('%'), line())))),
    ))
    .parse(input)
}

fn is_result(word: &str) -> bool {
    let points = || take_while1(|c: char| c.is_ascii_digit() || c == '/' || c == '½');
    let result: IResult<&str, &str> =
        all_consuming(alt((tag("*"), recognize((points(), one_of("-–:"), points()))))).parse(word);
    result.is_ok()
}

pub fn parse(text: &str) -> Result<Draft<'_>, Slip<'_>> {
    let (mut tags, mut rest) = (Vec::new(), text.trim_start());
    while rest.starts_with(['[', '%', ';']) {
        let line = || rest.lines().next().unwrap_or(rest);
        if rest.starts_with('[') {
            let refuse = |_| Slip::at(rest, anyhow!("{} is not a tag such as [Name \"value\"]", quote(line())));
            let (after, pair) = tag_pair(rest).map_err(refuse)?;
            tags.push(pair);
            rest = after.trim_start();
        } else {
            rest = rest[line().len()..].trim_start();
        }
    }
    let tokens = main_line(rest)?;
    let mut draft = from_tags(tags, &tokens)?;
    let mut has_result = false;
    for token in tokens {
        match token {
            Token::Comment(text) => draft.add_comment(text.to_owned()),
            Token::Word(word) if has_result => {
                return Err(Slip::at(word, anyhow!("{} follows the result", quote(word))));
            }
            Token::Word(word) => {
                let garbled = draft.family.read_word(word, &mut draft.moves);
                has_result = garbled.is_some() && is_result(word);
                // A move's number may lack its dot.
                if garbled.is_some() && !has_result && !word.bytes().all(|byte| byte.is_ascii_digit()) {
                    draft.garbled = garbled;
                    break;
                }
            }
            Token::Close => draft.details.has_variations = true,
            _ => {}
        }
    }
    Ok(draft)
}

/// The words and comments outside the variations, each of which leaves only its `Close`.
fn main_line(mut input: &str) -> Result<Vec<Token<'_>>, Slip<'_>> {
    let (mut tokens, mut open) = (Vec::with_capacity(128), Vec::new());
    while !input.is_empty() {
        let refuse = |why: &str| Slip::at(input, anyhow!("{why}"));
        let Ok((rest, token)) = token(input) else {
            let stray = recognize(anychar::<_, ()>).parse(input).map_or(input, |(_, stray)| stray);
            return Err(refuse(&if stray == "{" {
                "a comment is not closed".into()
            } else {
                format!("unexpected {}", quote(stray))
            }));
        };
        match token {
            Token::Open if open.len() == DEEPEST_NESTING => {
                return Err(refuse(&format!("variations are nested more than {DEEPEST_NESTING} deep")));
            }
            Token::Open => open.push(input),
            Token::Close => {
                open.pop().ok_or_else(|| refuse("unexpected ')'"))?;
                tokens.extend(open.is_empty().then_some(token));
            }
            _ if open.is_empty() => tokens.push(token),
            _ => {}
        }
        input = rest.trim_start();
    }
    open.first().map_or(Ok(tokens), |at| Err(Slip::at(at, anyhow!("a variation is not closed"))))
}

/// Of repeated tags the first counts.
fn from_tags<'a>(mut tags: Vec<(&str, String)>, tokens: &[Token]) -> Result<Draft<'a>> {
    let mut take = |wanted: &str| {
        let (_, value) = tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(std::mem::take(value))
    };
    let (othello, oware) = ([take("Black"), take("White")], [take("South"), take("North")]);
    let (named, start) = (take("Variant").and_then(if_known), take("FEN").and_then(if_known));
    let named = named.filter(|name| !name.eq_ignore_ascii_case("standard"));
    let variant = named.as_deref().map(variant_named).transpose()?;
    let has_pits = |start: &String| start.contains(|c: char| c.is_ascii_digit()) && !start.contains('/');
    let is_oware =
        oware.iter().any(Option::is_some) || start.as_ref().map_or_else(|| begins_with_pit(tokens), has_pits);
    let family = variant.and_then(Family::of).unwrap_or(if is_oware { Family::Oware } else { Family::Othello });

    let mut draft = Draft::new(family);
    // "Othello" names the game, and leaves the size of its board open.
    draft.stated = variant.filter(|&variant| variant != Variant::standard());
    draft.usual =
        oware.iter().flatten().next().and_then(|_| Variant::named("abapa").ok()).filter(|_| family == Family::Oware);
    draft.start = start.map(|start| fen::to_position(&start));
    for (player, (one, other)) in draft.details.players.iter_mut().zip(othello.into_iter().zip(oware)) {
        one.or(other).into_iter().for_each(|name| *player = name);
    }
    [draft.details.event, draft.details.site, draft.details.date] =
        ["Event", "Site", "Date"].map(|name| take(name).and_then(if_known));
    take(OPENING_COMMENT).into_iter().for_each(|text| draft.add_comment(text));
    Ok(draft)
}

/// OGN puts the game before its rule: `Oware Abapa`.
fn variant_named(name: &str) -> Result<&'static Variant> {
    let rule = name.trim().rsplit_once(' ').filter(|(game, _)| game.eq_ignore_ascii_case("oware"));
    Variant::named(rule.map_or(name, |(_, rule)| rule))
}

fn begins_with_pit(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None });
    let first = words.into_iter().find(|word| word.contains(char::is_alphabetic));
    first.is_some_and(|word| Family::Oware.read_word(word, &mut Vec::new()).is_none())
}
