//! Where a game of PGN begins and ends. Only its result marks the end, and that may be missing.

use anyhow::Result;
use nom::Parser;
use nom::bytes::complete::{tag, take_till1};
use nom::sequence::preceded;

use super::{blanks, is_result, tag_name};
use crate::record::find::prose;
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;

pub fn is_tag(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// `1. f5`, but not `1... d6`, nor `1. f5d6c3` in a numbered list of games.
fn is_first_move(line: &str) -> bool {
    preceded((blanks, tag("1."), blanks), take_till1(char::is_whitespace)).parse(line).is_ok_and(|(_, word)| {
        Family::BOTH.into_iter().any(|family| {
            let mut moves = Vec::new();
            !word.starts_with('.') && family.read_word(word, &mut moves).is_none() && moves.len() == 1
        })
    })
}

pub fn begins(line: &str) -> bool {
    is_tag(line) || is_first_move(line)
}

/// Words below a game that has no result to end it.
fn is_footer(line: &str) -> bool {
    let line = line.trim();
    let is_like_moves = match line.as_bytes() {
        [] | [b'{' | b'(' | b';' | b'%' | b'$' | b'[', ..] | [b'/', b'/', ..] => true,
        [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9', ..]
        | [b'0'..=b'9', b'.', ..]
        | [b'0'..=b'9', b'0'..=b'9', b'.', ..] => true,
        _ => line.contains(['{', '}']) || line.split_whitespace().next_back().is_some_and(is_result) && line.len() < 12,
    };
    !is_like_moves && prose::is_mostly_words(line.split(';').next().unwrap_or(line))
}

#[derive(Default)]
struct Scan {
    first_tag: Option<String>,
    has_moves: bool,
    follows_blank: bool,
    is_in_comment: bool,
    depth: usize,
}

impl Scan {
    fn is_next_game(&self, line: &str) -> bool {
        match tag_name(line) {
            // An open comment may quote a tag, but must not swallow the games after it.
            Ok(_) if self.is_in_comment => self.follows_blank && line.starts_with('['),
            Ok((_, name)) => self.has_moves || self.follows_blank && self.first_tag.as_deref() == Some(name),
            Err(_) => {
                self.has_moves && !self.is_in_comment && self.depth == 0 && (is_first_move(line) || is_footer(line))
            }
        }
    }

    /// Follows a line; true if it ends the game.
    fn pass_over(&mut self, line: &str) -> bool {
        let mut rest = line.trim();
        self.follows_blank = rest.is_empty();
        if !self.has_moves && rest.starts_with('[') {
            self.first_tag = self.first_tag.take().or_else(|| tag_name(rest).ok().map(|(_, name)| name.to_owned()));
            rest = std::iter::successors(Some(rest), |rest| Some(super::tag_pair(rest).ok()?.0)).last().unwrap_or("");
            rest = if rest.trim_start().starts_with('[') { "" } else { rest };
        }
        let mut bare = 0..rest.len();
        for (index, byte) in rest.bytes().enumerate() {
            match byte {
                b'}' => (self.is_in_comment, bare.start) = (false, index + 1),
                _ if self.is_in_comment => {}
                b'{' => self.is_in_comment = true,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b'/' if !rest[index..].starts_with("//") => {}
                b';' | b'%' | b'/' => {
                    bare.end = index;
                    break;
                }
                _ => self.has_moves |= byte.is_ascii_alphanumeric(),
            }
        }
        !self.is_in_comment && self.depth == 0 && rest[bare].split_whitespace().next_back().is_some_and(is_result)
    }
}

/// Takes one game's lines. `begins_other` tells a line that begins a game of another format.
pub fn gather(cursor: &mut Cursor, begins_other: fn(&str) -> bool) -> Result<Result<()>> {
    let mut scan = Scan::default();
    while let Some(line) = cursor.peek()? {
        if scan.is_next_game(line) || !scan.is_in_comment && begins_other(line) {
            break;
        }
        let is_last = scan.pass_over(line);
        cursor.take_line();
        if is_last || cursor.check_size().is_err() {
            break;
        }
    }
    Ok(cursor.check_size())
}
