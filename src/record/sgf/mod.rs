//! SGF for Othello, as Quarry and Edax save it: `(;GM[2]SZ[8];B[cd];W[ec])`.

mod write;

pub use write::write;

use anyhow::{Context, Result, anyhow};

use super::brackets::{self, Property, Token, value_of};
use super::draft::{Draft, Slip};
use super::lines::MAIN;
use super::moves::{Family, PASS, Written, square};
use super::stated::Stated;
use super::thinking::{in_microseconds, parse_decimal, parse_seconds};
use super::{NOBODY, ggf, if_known};
use crate::engine::{Game, Variant};
use crate::game::Side;
use crate::support::text::quote;

/// The properties that set up a board, with the cell that each puts there.
const SETUP: [(&str, u8); 3] = [("AB", b'X'), ("AW", b'O'), ("AE", b'-')];

/// A property of our own, as `MT` is for a move's seconds: how many moves were given.
const GIVEN: &str = "GV";

/// Follows the brackets of a game, and sorts its properties into lines.
struct Walk<'a> {
    draft: Draft<'a>,
    is_ggf: bool,
    line: usize,
    /// Where each open bracket stands: a line, and the number of its moves.
    forks: Vec<(usize, usize)>,
    /// After a closing bracket, the next opening one begins another line.
    follows_close: bool,
    /// A node's comment may stand before its move. The first node's is about the start.
    comment: Option<String>,
    is_in_root: bool,
    /// What each side had left when it last moved.
    clocks: [Option<f64>; 2],
    /// The main line's other properties.
    facts: Vec<Property<'a>>,
}

impl<'a> Walk<'a> {
    fn step(&mut self, token: Token<'a>) -> Result<(), Slip<'a>> {
        if let Token::Property(property) = token {
            return self.read(property);
        }
        self.comment.take().into_iter().for_each(|text| self.draft.add_comment(self.line, text));
        self.is_in_root = false;
        match token {
            Token::Open => {
                let here = (self.line, self.draft.moves_of(self.line).len());
                let fork = if self.follows_close { self.forks.pop().unwrap_or(here) } else { here };
                self.forks.push(fork);
                if self.follows_close {
                    self.line = self.draft.branch(fork.0, fork.1);
                }
            }
            // The fork of the line that has just closed is needed only by a line that follows at once.
            Token::Close if self.follows_close => _ = self.forks.pop(),
            _ => {}
        }
        self.follows_close = matches!(token, Token::Close) || self.follows_close && matches!(token, Token::Node);
        Ok(())
    }

    fn read(&mut self, property: Property<'a>) -> Result<(), Slip<'a>> {
        let (Property { name, key, value }, line) = (property, self.line);
        let side = if key[0] == b'B' { Side::First } else { Side::Second };
        let has_begun = line != MAIN || !self.draft.moves.is_empty();
        if self.follows_close {
            return Err(Slip::at(name, anyhow!("{} follows a variation, outside any", quote(name))));
        }
        match &key {
            b"B " | b"W " => {
                // GGF has a value and a time after the square.
                let (square, figures) =
                    value.split_at(value.bytes().position(|byte| byte == b'/').unwrap_or(value.len()));
                self.draft.moves_of(line).push(Written { side: Some(side), name: move_name(square), at: Some(value) });
                if let Some(figures) = figures.strip_prefix('/') {
                    let (value, seconds) = figures.split_once('/').unwrap_or((figures, ""));
                    self.draft.add_thought(line, parse_decimal(value), parse_seconds(seconds));
                }
            }
            b"C " if self.is_in_root => self.draft.add_comment(line, self.text(value)),
            b"C " => {
                let text = self.text(value);
                self.comment.get_or_insert_default().extend([" ", &text]);
            }
            b"MT" => self.draft.add_thought(line, None, parse_seconds(value)),
            b"TM" => self.clocks = [parse_seconds(value); 2],
            b"BL" | b"WL" => {
                let left = parse_seconds(value);
                let used =
                    std::mem::replace(&mut self.clocks[side.index()], left).zip(left).map(|(had, has)| had - has);
                if self.draft.moves.last().is_some_and(|last| last.side == Some(side)) {
                    self.draft.add_thought(line, None, used.filter(|&used| used >= 0.0).map(in_microseconds));
                }
            }
            // No move is written so, which ends the variation there.
            b"AB" | b"AW" | b"AE" if line != MAIN => {
                self.draft.moves_of(line).push(Written { side: None, name, at: Some(name) });
            }
            b"AB" | b"AW" | b"AE" if has_begun => {
                return Err(Slip::at(name, anyhow!("discs are set up in mid-game, which no move can do")));
            }
            // Later on, the moves themselves say whose turn it is.
            b"PL" if has_begun => {}
            _ => self.facts.extend((line == MAIN).then_some(property)),
        }
        Ok(())
    }

    fn text(&self, value: &str) -> String {
        if self.is_ggf { ggf::unescaped(value) } else { unescaped(value) }
    }
}

/// Reads GGF too, which only its properties tell apart.
pub fn parse(text: &str) -> Result<Draft<'_>, Slip<'_>> {
    let is_ggf = brackets::begins_as_ggf(text);
    let (draft, facts) = (Draft::new(Family::Othello), Vec::with_capacity(24));
    let (forks, comment, clocks) = Default::default();
    let mut walk =
        Walk { draft, is_ggf, line: MAIN, forks, follows_close: false, comment, is_in_root: true, clocks, facts };
    for token in brackets::tokens(text, !is_ggf) {
        walk.step(token.map_err(|rest| {
            let found = quote(rest.lines().next().unwrap_or(rest));
            Slip::at(rest, anyhow!("expected a property such as B[f5] at {found}"))
        })?)?;
    }
    let Walk { mut draft, facts: properties, .. } = walk;
    let value = |name| value_of(&properties, name);
    let is_othello =
        |game: &&str| ["2", "othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(game.trim()));
    if let Some(game) = value("GM").filter(|game| !is_othello(game)) {
        return Err(Slip::at(game, anyhow!("GM is {}, so this is no game of Othello", quote(game))));
    }
    let is_ggf = value("BO").is_some() || is_ggf && value("SZ").is_none();
    let as_text = |value: &str| if is_ggf { ggf::unescaped(value) } else { unescaped(value) };

    draft.result = value("RE").and_then(|result| Stated::of_sgf(result).or_else(|| Stated::of_ggf(result)));
    draft.details.given = value(GIVEN).and_then(|given| given.trim().parse().ok()).unwrap_or(0);
    value("KM").into_iter().for_each(|komi| draft.leave_out_komi(komi));
    draft.details.players = ["PB", "PW"].map(|name| value(name).map_or(NOBODY.to_owned(), as_text));
    [draft.details.event, draft.details.site, draft.details.date] =
        ["EV", "PC", "DT"].map(|name| value(name).map(as_text).and_then(if_known));
    if is_ggf {
        ggf::read_start(&properties, &mut draft)?;
    } else {
        read_start(&properties, &mut draft)?;
    }
    Ok(draft)
}

fn read_start<'a>(properties: &[Property<'a>], draft: &mut Draft<'a>) -> Result<(), Slip<'a>> {
    let size =
        value_of(properties, "SZ").map(|size| size.split_once(':').filter(|(a, b)| a == b).map_or(size, |pair| pair.0));
    draft.stated = size.map(ggf::variant_of_size).transpose()?;
    let cell_of = |property: &Property| SETUP.iter().find(|(name, _)| property.is(name)).map(|&(_, cell)| cell);
    let mover = value_of(properties, "PL");
    if mover.is_none() && !properties.iter().any(|property| cell_of(property).is_some()) {
        return Ok(());
    }
    // Handicap games name only the discs that they add.
    let variant = *draft.stated.get_or_insert(Variant::standard());
    let size = variant.board_size.unwrap_or_default();
    let mut cells = Game::new(variant).start().into_bytes();
    for (cell, Property { value, .. }) in properties.iter().filter_map(|property| Some((cell_of(property)?, property)))
    {
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let on_board = |text| point(text).filter(|&(row, column)| row < size && column < size);
        let corners = on_board(from).zip(on_board(to)).with_context(|| format!("{} is not on the board", quote(value)));
        let ((top, left), (bottom, right)) = corners.map_err(|error| Slip::at(value, error))?;
        for row in top.min(bottom)..=top.max(bottom) {
            cells[row * size..][left.min(right)..=left.max(right)].fill(cell);
        }
    }
    let first = draft.moves.first().and_then(|written| written.side).unwrap_or(Side::First);
    let cells = String::from_utf8_lossy(&cells[..size * size]);
    draft.start = Some(format!("{cells} {}", mover.unwrap_or(["B", "W"][first.index()])));
    Ok(())
}

/// A row and a column, from `cd`, `c4` or `c10`.
fn point(text: &str) -> Option<(usize, usize)> {
    let (column, row) = match *text.trim_ascii().as_bytes() {
        [column, row] => (column, row),
        [column, b'1', b'0'] => (column, b'j'),
        _ => return None,
    };
    let letter = |byte: u8| byte.to_ascii_lowercase().checked_sub(b'a');
    Some((letter(row).or(row.checked_sub(b'1'))?.into(), letter(column)?.into()))
}

/// What is no square is left for the replay to refuse.
fn move_name(value: &str) -> &str {
    let text = value.trim_ascii();
    let is_pass = || ["", "tt", "pa", "ps", "--", PASS].iter().any(|pass| pass.eq_ignore_ascii_case(text));
    point(text).and_then(|(row, column)| square(row, column)).unwrap_or_else(|| if is_pass() { PASS } else { text })
}

fn unescaped(value: &str) -> String {
    let (mut text, mut letters) = (String::with_capacity(value.len()), value.chars());
    while let Some(letter) = letters.next() {
        text.extend(if letter == '\\' { letters.next().filter(|&next| next != '\n') } else { Some(letter) });
    }
    text
}
