//! Where a game of PGN begins and ends. Only its result marks the end, and that may be missing.

use anyhow::Result;
use nom::Parser;
use nom::bytes::complete::{tag, take_till1};
use nom::sequence::preceded;

use super::lexer::{blanks, is_result, tag_name, tag_pair};
use crate::record::find::prose;
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;

pub fn is_tag(line: &str) -> bool {
    tag_name(line).is_ok()
}

/// Whether a line begins like `1. f5`. Neither `1... d6` counts, nor `1. f5d6c3` in a numbered list of games.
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

/// Whether a line is ordinary text below a game that has no result to end it.
fn is_footer(line: &str) -> bool {
    let line = line.trim();
    let is_short_result = || line.len() < 12 && line.split_whitespace().next_back().is_some_and(is_result);
    let is_movetext = match line.as_bytes() {
        // A comment, a variation, a glyph or a tag.
        [] | [b'{' | b'(' | b';' | b'%' | b'$' | b'[', ..] | [b'/', b'/', ..] => true,
        // A square.
        [b'a'..=b'j' | b'A'..=b'J', b'0'..=b'9', ..] => true,
        // A move number.
        [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', b'0'..=b'9', b'.', ..] => true,
        _ => line.contains(['{', '}']) || is_short_result(),
    };
    !is_movetext && prose::is_mostly_words(line.split(';').next().unwrap_or(line))
}

/// What the lines of the current game have held so far.
#[derive(Default)]
struct GameScanner {
    first_tag: Option<String>,
    has_moves: bool,
    follows_blank: bool,
    is_in_comment: bool,
    /// The number of open variations.
    depth: usize,
}

impl GameScanner {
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

    /// Updates the state with a line. True if the line ends the game.
    fn scan_line(&mut self, line: &str) -> bool {
        let mut rest = line.trim();
        self.follows_blank = rest.is_empty();
        if !self.has_moves && rest.starts_with('[') {
            if self.first_tag.is_none() {
                self.first_tag = tag_name(rest).ok().map(|(_, name)| name.to_owned());
            }
            while let Ok((after, _)) = tag_pair(rest) {
                rest = after;
            }
            // The words of a broken tag are not moves.
            if rest.trim_start().starts_with('[') {
                rest = "";
            }
        }
        // The last part of the line that is outside comments, where a result may stand.
        let mut outside_comments = 0..rest.len();
        for (index, byte) in rest.bytes().enumerate() {
            match byte {
                b'}' => (self.is_in_comment, outside_comments.start) = (false, index + 1),
                _ if self.is_in_comment => {}
                b'{' => self.is_in_comment = true,
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b'/' if !rest[index..].starts_with("//") => {}
                b';' | b'%' | b'/' => {
                    outside_comments.end = index;
                    break;
                }
                _ => self.has_moves |= byte.is_ascii_alphanumeric(),
            }
        }
        !self.is_in_comment
            && self.depth == 0
            && rest[outside_comments].split_whitespace().next_back().is_some_and(is_result)
    }
}

/// Takes the lines of one game. `begins_other` recognises a line that begins a game in another format. The outer error
/// means that the file is unreadable, and the inner one that only this game is.
pub fn take_game(cursor: &mut Cursor, begins_other: fn(&str) -> bool) -> Result<Result<()>> {
    let mut scanner = GameScanner::default();
    while let Some(line) = cursor.peek()? {
        if scanner.is_next_game(line) || !scanner.is_in_comment && begins_other(line) {
            break;
        }
        let is_last = scanner.scan_line(line);
        cursor.take_line();
        if is_last || cursor.check_size().is_err() {
            break;
        }
    }
    Ok(cursor.check_size())
}
