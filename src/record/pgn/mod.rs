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
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::draft::{Draft, Slip};
use super::lines::MAIN;
use super::moves::{Family, Written};
use super::stated::Stated;
use super::thinking::parse_seconds;
use super::{DEEPEST_NESTING, fen, if_known};
use crate::engine::Variant;
use crate::support::text::quote;

/// Where OGN has a comment on the start, since Aualé fails on one before the first move.
const OPENING_COMMENT: &str = "Comment";

/// A tag of our own: how many moves were given. PlayOK says so by the variant `xot`.
const GIVEN: &str = "Given";
const XOT_PLIES: usize = 8;

/// In a comment, before the time that a move took.
const ELAPSED: &str = "[%emt ";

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
        preceded(char(';'), line()).map(Token::Comment),
        value(Token::Open, char('(')),
        value(Token::Close, char(')')),
        value(Token::Ignored, alt((tag(","), tag("`"), preceded(char('$'), digit1), preceded(char('%'), line())))),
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
    let tokens = tokens(rest)?;
    let mut draft = from_tags(&mut tags, &tokens)?;
    let last_word = read_lines(&tokens, &mut draft)?;
    let result = take(&mut tags, "Result").as_deref().and_then(Stated::of_score);
    let explanations = [take(&mut tags, "Termination"), last_comment(&draft)];
    let result = result.or_else(|| last_word.and_then(Stated::of_score));
    draft.result =
        result.map(|result| explanations.iter().flatten().fold(result, |result, words| result.explained_by(words)));
    take(&mut tags, "Komi").into_iter().for_each(|komi| draft.leave_out_komi(&komi));
    Ok(draft)
}

fn last_comment(draft: &Draft) -> Option<String> {
    draft.details.comments.last().filter(|(written, _)| *written == draft.moves.len()).map(|(_, text)| text.clone())
}

/// Gives the result that closes the moves. A variation stands after the move that it replaces.
fn read_lines<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Result<Option<&'a str>, Slip<'a>> {
    let (mut line, mut result) = (MAIN, None);
    for &token in tokens {
        match token {
            Token::Comment(text) => read_comment(text, line, draft),
            Token::Open => {
                let after = draft.moves_of(line).len().saturating_sub(1);
                line = draft.branch(line, after);
            }
            Token::Close => line = draft.branches[line - 1].line,
            Token::Word(word) if result.is_some() && line == MAIN => {
                return Err(Slip::at(word, anyhow!("{} follows the result", quote(word))));
            }
            Token::Word("*") => result = result.or((line == MAIN).then_some("*")),
            Token::Word(word) => match read_word(word, draft.family, draft.moves_of(line)) {
                None => {}
                Some(_) if is_result(word) => result = result.or((line == MAIN).then_some(word)),
                // A move's number may lack its dot, and a line may end in a judgement such as `=` or `±`.
                Some(_) if word.bytes().all(|byte| byte.is_ascii_digit()) => {}
                Some(_) if line != MAIN && !word.contains(char::is_alphanumeric) => {}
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

fn read_comment(text: &str, line: usize, draft: &mut Draft) {
    let timed = text.strip_prefix(ELAPSED).map(|rest| ("", rest)).or_else(|| text.split_once(ELAPSED));
    let timed = timed.filter(|_| line == MAIN && !draft.moves.is_empty()).and_then(|(before, rest)| {
        let (time, after) = rest.split_once(']')?;
        Some((before, parse_seconds(time)?, after))
    });
    let Some((before, seconds, after)) = timed else { return draft.add_comment(line, text.to_owned()) };
    draft.add_thought(line, None, Some(seconds));
    if !(before.trim().is_empty() && after.trim().is_empty()) {
        draft.add_comment(line, format!("{before} {after}"));
    }
}

/// The words, comments and brackets, of which every one that opens is closed.
fn tokens(mut input: &str) -> Result<Vec<Token<'_>>, Slip<'_>> {
    let (mut tokens, mut open) = (Vec::with_capacity(192), Vec::new());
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

/// Of repeated tags the first counts.
fn take(tags: &mut [(&str, String)], wanted: &str) -> Option<String> {
    let (_, value) = tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some(std::mem::take(value))
}

fn from_tags<'a>(tags: &mut [(&str, String)], tokens: &[Token]) -> Result<Draft<'a>> {
    let mut take = |wanted: &str| take(tags, wanted);
    let (othello, oware) = ([take("Black"), take("White")], [take("South"), take("North")]);
    let (named, start) = (take("Variant").and_then(if_known), take("FEN").and_then(if_known));
    let is_xot =
        named.as_deref().is_some_and(|name| name.to_lowercase().split([' ', '-', '_']).any(|word| word == "xot"));
    let named = named.filter(|name| !is_xot && !name.eq_ignore_ascii_case("standard"));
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
    let names = othello.into_iter().zip(oware).zip(["P1", "P2"]);
    for (player, ((one, other), numbered)) in draft.details.players.iter_mut().zip(names) {
        one.or(other).or_else(|| take(numbered)).into_iter().for_each(|name| *player = name);
    }
    [draft.details.event, draft.details.site, draft.details.date] =
        ["Event", "Site", "Date"].map(|name| take(name).and_then(if_known));
    draft.details.given =
        take(GIVEN).and_then(|given| given.parse().ok()).unwrap_or(if is_xot { XOT_PLIES } else { 0 });
    take(OPENING_COMMENT).into_iter().for_each(|text| draft.add_comment(MAIN, text));
    Ok(draft)
}

/// OGN puts the game before its rule: `Oware Abapa`.
fn variant_named(name: &str) -> Result<&'static Variant> {
    let rule = name.trim().rsplit_once(' ').filter(|(game, _)| game.eq_ignore_ascii_case("oware"));
    // PlayStrategy calls Othello Flipello.
    let name = &name.replace("Flipello", "Othello");
    Variant::named(rule.map_or(name, |(_, rule)| rule))
}

fn begins_with_pit(tokens: &[Token]) -> bool {
    let words = tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None });
    let first = words.into_iter().find(|word| word.contains(char::is_alphabetic));
    // PlayStrategy's first move reaches the far half of the board, where no game on 4×4 does.
    let is_sown = |word: &str| {
        sown_pit(word).is_some_and(|pit| pit.starts_with(char::is_uppercase))
            && word.contains(['d', 'e', 'f', 'D', 'E', 'F'])
    };
    first.is_some_and(|word| is_sown(word) || Family::Oware.read_word(word, &mut Vec::new()).is_none())
}
