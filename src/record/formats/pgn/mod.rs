//! PGN for Othello and OGN for Oware: `[Tag "value"]` lines, then numbered moves.

mod bounds;
mod comments;
mod header;
mod write;

pub use bounds::{begins, gather, is_tag};
pub use write::write;

use anyhow::{Result, anyhow};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, space0};
use nom::combinator::{all_consuming, not, recognize, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::record::model::{Format, Tag, is_sign, is_sign_letter};
use crate::record::notation::moves::{Family, Written};
use crate::record::parsing::DEEPEST_NESTING;
use crate::record::parsing::error::Slip;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::variations::{MAIN, Note};
use crate::support::text::quote;
use header::Tags;

#[derive(Clone, Copy)]
enum Token<'a> {
    Comment(&'a str),
    Open,
    Close,
    Word(&'a str),
    /// A numbered sign, such as `$1`.
    Glyph(&'a str),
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

fn is_result(word: &str) -> bool {
    let points = || take_while1(|c: char| c.is_ascii_digit() || c == '/' || c == '½');
    let result: IResult<&str, &str> =
        all_consuming(alt((tag("*"), recognize((points(), one_of("-–:"), points()))))).parse(word);
    result.is_ok()
}

pub fn parse(text: &str) -> Result<Draft<'_>, Slip<'_>> {
    let (mut tags, mut remarks, mut rest) = (Tags::default(), Vec::new(), text.trim_start());
    while rest.starts_with(['[', '%', ';']) {
        let line = || rest.lines().next().unwrap_or(rest);
        if rest.starts_with('[') {
            let refuse = |_| Slip::at(rest, anyhow!("{} is not a tag such as [Name \"value\"]", quote(line())));
            let (after, pair) = tag_pair(rest).map_err(refuse)?;
            tags.0.push(pair);
            rest = after.trim_start();
        } else {
            remarks.push(Token::Comment(&line()[1..]));
            rest = rest[line().len()..].trim_start();
        }
    }
    let tokens = tokens(rest, remarks)?;
    let first_move = first_move(&tokens);
    let is_sown = first_move.is_some_and(is_sown);
    let is_pit = first_move.is_some_and(|word| Family::Oware.read_word(word, &mut Vec::new()).is_none());
    let mut draft = tags.begin(is_sown || is_pit, first_move.and_then(sown_pit).is_some())?;
    let last_word = read_lines(&tokens, &mut draft)?;
    let last_comment = last_comment(&draft);
    tags.finish(&mut draft, last_word, last_comment.as_deref());
    Ok(draft)
}

fn last_comment(draft: &Draft) -> Option<String> {
    let at_the_end = draft.annotations.iter().rev().filter(|it| it.line == MAIN && it.after == draft.moves.len());
    at_the_end.filter_map(|it| if let Note::Comment(text) = &it.note { Some(text.clone()) } else { None }).next()
}

/// Gives the result that closes the moves. A variation stands after the move that it replaces.
fn read_lines<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Result<Option<&'a str>, Slip<'a>> {
    let (mut line, mut result) = (MAIN, None);
    for &token in tokens {
        match token {
            Token::Comment(text) => comments::read(text, line, draft),
            Token::Open => {
                let after = draft.moves_of(line).len().saturating_sub(1);
                line = draft.branch(line, after);
            }
            Token::Close => line = draft.branches[line - 1].line,
            Token::Word(word) if result.is_some() && line == MAIN => {
                return Err(Slip::at(word, anyhow!("{} follows the result", quote(word))));
            }
            Token::Word("*") => result = result.or((line == MAIN).then_some("*")),
            Token::Glyph(sign) => add_sign(sign, line, draft),
            Token::Word(sign) if !is_plain(sign) && is_sign(sign) => add_sign(sign, line, draft),
            Token::Word(word) => match read_signed_word(word, line, draft) {
                None => {}
                Some(_) if is_result(word) && line == MAIN => result = Some(word),
                // A move's number may lack its dot.
                Some(_) if word.bytes().all(|byte| byte.is_ascii_digit()) => {}
                // A variation may end in a score or a symbol of its writer's own.
                Some(_) if line != MAIN && (is_result(word) || !word.contains(char::is_alphanumeric)) => {
                    draft.add_comment(line, word.to_owned());
                }
                Some(name) if line != MAIN => draft.moves_of(line).push(Written { side: None, name, at: Some(name) }),
                garbled => {
                    draft.garbled = garbled;
                    break;
                }
            },
            Token::Ignored => {}
        }
    }
    Ok(result)
}

/// Nearly all of a large file is squares and numbers, in which no sign need be looked for.
fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
}

fn add_sign(sign: &str, line: usize, draft: &mut Draft) {
    draft.annotate(line, Note::Tag(Tag::new(Format::Pgn, sign, "")));
}

/// As [`read_word`], and the signs that cling to its moves: `d6!?`.
fn read_signed_word<'a>(mut word: &'a str, line: usize, draft: &mut Draft<'a>) -> Option<&'a str> {
    let family = draft.family;
    while !is_plain(word)
        && let Some(start) = word.find(|letter| !"+-/".contains(letter) && is_sign_letter(letter))
    {
        // The hyphens of a pass are no part of its sign.
        let bare = word[..start].trim_end_matches(['+', '-', '/']);
        let bare = if word[bare.len()..].starts_with("--") { &word[..bare.len() + 2] } else { bare };
        let rest = word[start..].trim_start_matches(is_sign_letter);
        if let Some(garbled) = read_word(bare, family, draft.moves_of(line)) {
            return Some(garbled);
        }
        add_sign(&word[bare.len()..word.len() - rest.len()], line, draft);
        word = rest;
    }
    read_word(word, family, draft.moves_of(line))
}

/// As [`Family::read_word`], and PlayStrategy's moves too.
fn read_word<'a>(word: &'a str, family: Family, moves: &mut Vec<Written<'a>>) -> Option<&'a str> {
    let name = match (family, word.as_bytes()) {
        // The commonest words need no parser.
        (_, [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'0'..=b'9', b'.']) => return None,
        (Family::Othello, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']) => Some(word),
        (Family::Othello, _) => None,
        (Family::Oware, _) => sown_pit(word),
    };
    let Some(name) = name else { return family.read_word(word, moves) };
    moves.push(Written { side: None, name, at: Some(word) });
    None
}

/// PlayStrategy writes a pit and where its seeds end, as in `d1e2`. Its row 2 is North's, from the far end.
fn sown_pit(word: &str) -> Option<&'static str> {
    let bare = word.rsplit('.').next()?.trim_end_matches(['!', '?', '#', '+']);
    let [column, row, to, b'1' | b'2'] = *bare.as_bytes() else { return None };
    let place = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from).filter(|&place| place < 6);
    let pits = ["ABCDEF", "fedcba"].get(usize::from(row.checked_sub(b'1')?))?;
    place(to).and(place(column)).map(|place| &pits[place..=place])
}

/// The words, comments and brackets, after those that are there. Every bracket that opens is closed.
fn tokens<'a>(mut input: &'a str, mut tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>, Slip<'a>> {
    let mut open = Vec::new();
    tokens.reserve(192);
    while !input.is_empty() {
        // Nearly all of a large file is plain words.
        let plain = input.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
        if plain > 0 && input.as_bytes().get(plain).is_some_and(u8::is_ascii_whitespace) {
            tokens.push(Token::Word(&input[..plain]));
            input = input[plain + 1..].trim_start();
            continue;
        }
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
            Token::Close => _ = open.pop().ok_or_else(|| refuse("unexpected ')'"))?,
            _ => {}
        }
        tokens.push(token);
        input = rest.trim_start();
    }
    open.first().map_or(Ok(tokens), |at| Err(Slip::at(at, anyhow!("a variation is not closed"))))
}

fn first_move<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let mut words = tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None });
    words.find(|word| word.contains(char::is_alphabetic))
}

/// PlayStrategy's first move of Oware reaches the far half of the board, where no game on 4×4 does.
fn is_sown(word: &str) -> bool {
    sown_pit(word).is_some_and(|pit| pit.starts_with(char::is_uppercase))
        && word.contains(['d', 'e', 'f', 'D', 'E', 'F'])
}
