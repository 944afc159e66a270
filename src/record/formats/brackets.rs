//! The syntax that SGF and GGF share: `(;NAME[value]NAME[value];…)`, with variations in brackets.

use anyhow::{Result, anyhow};
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_while};
use nom::character::complete::{alpha1, alphanumeric1, anychar, char};
use nom::combinator::{eof, recognize};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::record::model::property_key;
use crate::record::parsing::MAX_NESTING;
use crate::record::parsing::cursor::Cursor;

/// One value of a property, with its escapes not yet decoded. A property with several values gives one of these each.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub name: &'a str,
    /// The name as [`property_key`] normalises it.
    pub key: [u8; 2],
    pub value: &'a str,
}

impl Property<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.key == property_key(name)
    }
}

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

pub fn value_of<'a>(properties: &[Property<'a>], name: &str) -> Option<&'a str> {
    let key = property_key(name);
    properties.iter().find(|property| property.key == key).map(|property| property.value)
}

fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(char::is_whitespace).parse(input)
}

/// Parses the `(;` that opens a game. GGS puts a count before it.
fn opening(input: &str) -> IResult<&str, &str> {
    let count = take_while(|c: char| c.is_whitespace() || c.is_ascii_digit());
    preceded((count, char('('), blanks), alt((recognize((char(';'), blanks)), eof))).parse(input)
}

pub fn begins(line: &str) -> bool {
    opening(line).is_ok()
}

/// Whether a line begins with a property that only a game's first node has, and so cannot be a variation.
pub fn surely_begins(line: &str) -> bool {
    let name = alt((tag_no_case("GM["), tag_no_case("FF["), tag_no_case("GaMe[")));
    (opening, name, alphanumeric1, char(']')).parse(line).is_ok()
}

/// GGF has the game's name in `GM`, where SGF has a number. The difference matters because GGF has no escapes.
pub fn begins_as_ggf(text: &str) -> bool {
    (opening, tag_no_case("GM["), alpha1).parse(text).is_ok()
}

/// Takes the text of one game, up to its closing bracket or to the start of the next game. The outer error means that
/// the file is unreadable, and the inner one that only this game is.
pub fn take_game(cursor: &mut Cursor) -> Result<Result<()>> {
    let has_escapes = !cursor.peek()?.is_some_and(begins_as_ggf);
    let (mut depth, mut is_in_value) = (0, false);
    while let Some(line) = cursor.peek()?.filter(|line| depth == 0 || !surely_begins(line)) {
        let mut is_escaped = false;
        let end = line.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if is_in_value => is_escaped = has_escapes,
                b']' => is_in_value = false,
                _ if is_in_value => {}
                b'[' => is_in_value = true,
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            depth > MAX_NESTING || depth == 0 && byte == b')'
        });
        if depth > MAX_NESTING {
            cursor.take_line();
            return Ok(Err(anyhow!("variations are nested more than {MAX_NESTING} deep")));
        } else if let Some(end) = end {
            cursor.take(end + 1);
            return Ok(cursor.check_size());
        }
        cursor.take_line();
        if let Err(error) = cursor.check_size() {
            return Ok(Err(error));
        }
    }
    Ok(Err(anyhow!("the game is cut short: no ')' closes it")))
}

fn value(has_escapes: bool) -> impl Fn(&str) -> IResult<&str, &str> {
    move |input| {
        let plain = move || take_till(move |c| c == ']' || c == '\\' && has_escapes);
        let escaped = recognize((plain(), many0_count((char('\\'), anychar, plain()))));
        // The first alternative is only a shortcut, since most values have no escape.
        let text = alt((terminated(plain(), char(']')), terminated(escaped, char(']'))));
        preceded(char('['), text).parse(input.trim_start())
    }
}

/// The tokens after a game's opening `(;`, up to its closing bracket. An error holds the text that cannot be parsed.
pub fn tokens(text: &str, has_escapes: bool) -> impl Iterator<Item = Result<Token<'_>, &str>> {
    let mut rest = opening(text).map(|(rest, _)| rest).map_err(|_| text);
    let (mut depth, mut name) = (1_usize, None);
    std::iter::from_fn(move || {
        let input = match rest {
            _ if depth == 0 => return None,
            Ok(rest) => rest.trim_start(),
            Err(text) => return Some(Err(text)),
        };
        let token = match input.bytes().next() {
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            _ => {
                let (new_name, after) = input.split_at(input.bytes().take_while(u8::is_ascii_alphanumeric).count());
                // A value without a name is another value of the previous property.
                if !new_name.is_empty() {
                    name = Some(new_name);
                }
                let (Some(name), Ok((after, value))) = (name, value(has_escapes)(after)) else {
                    return Some(Err(input));
                };
                rest = Ok(after);
                return Some(Ok(Token::Property(Property { name, key: property_key(name), value })));
            }
        };
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        rest = Ok(&input[1..]);
        name = None;
        Some(Ok(token))
    })
}
