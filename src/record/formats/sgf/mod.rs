//! SGF for Othello, as Quarry and Edax save it: `(;GM[2]SZ[8];B[cd];W[ec])`.

mod write;

pub use write::write;

use anyhow::{Context, Result, anyhow};

use super::brackets::{self, Property, Token, value_of};
use super::ggf;
use crate::engine::{Game, Variant};
use crate::record::model::{Decision, EMPTY_NODE, Format, NOBODY, Tag, if_known, in_microseconds};
use crate::record::notation::moves::{Family, PASS, Written, square};
use crate::record::notation::result_text::Stated;
use crate::record::notation::time::{parse_decimal, parse_seconds};
use crate::record::parsing::error::Slip;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::variations::{MAIN, Note};
use crate::rules::Side;
use crate::support::text::quote;

/// The properties that set up a board, with the cell that each puts there.
const SETUP: [(&str, u8); 3] = [("AB", b'X'), ("AW", b'O'), ("AE", b'-')];

/// A property of our own, as `MT` is for a move's seconds: how many moves were given.
const GIVEN: &str = "GV";

/// Another of our own: the result of a line that is not the main one.
const LINE_RESULT: &str = "VR";

/// The properties that the record acts on, which some programs put in a later node than the first.
const FACTS: [&str; 17] =
    ["GM", "FF", "CA", "SZ", "PB", "PW", "EV", "PC", "DT", "RE", "AB", "AW", "AE", "PL", "BO", "TY", GIVEN];

/// Follows the brackets of a game, and sorts its properties into lines.
struct Walk<'a> {
    draft: Draft<'a>,
    is_ggf: bool,
    line: usize,
    /// Where each open bracket stands: a line, and the number of its moves.
    forks: Vec<(usize, usize)>,
    /// After a closing bracket, the next opening one begins another line.
    follows_close: bool,
    /// A node's notes may stand before its move, so they wait for its end.
    notes: Vec<Note>,
    node_has_move: bool,
    /// The first node is about the game and its start, even if it has a move.
    is_in_root: bool,
    /// What each side had left when it last moved.
    clocks: [Option<f64>; 2],
    /// The properties of the game as a whole.
    facts: Vec<Property<'a>>,
}

impl<'a> Walk<'a> {
    fn step(&mut self, token: Token<'a>) -> Result<(), Slip<'a>> {
        if let Token::Property(property) = token {
            return self.read(property);
        }
        self.end_node();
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

    /// The properties of a node without a move go to the move before it, but stay apart from that move's own.
    fn end_node(&mut self) {
        let has_tags = self.notes.iter().any(|note| matches!(note, Note::Tag(_)));
        if has_tags && !self.node_has_move {
            self.draft.annotate(self.line, Note::Tag(Tag::new(Format::Sgf, EMPTY_NODE, "")));
        }
        self.notes.drain(..).for_each(|note| self.draft.annotate(self.line, note));
        (self.is_in_root, self.node_has_move) = (false, false);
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
                self.node_has_move = true;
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
            b"C " => self.notes.push(Note::Comment(self.text(value))),
            b"MT" if let Some(seconds) = parse_seconds(value) => self.draft.add_thought(line, None, Some(seconds)),
            b"VR" if let Some(decision) = Decision::of_note(value) => {
                self.notes.push(Note::Decision(Box::new(decision)))
            }
            b"TM" => {
                self.clocks = [parse_seconds(value); 2];
                self.keep(property);
            }
            b"BL" | b"WL" if line == MAIN => {
                let left = parse_seconds(value);
                let used =
                    std::mem::replace(&mut self.clocks[side.index()], left).zip(left).map(|(had, has)| had - has);
                if self.draft.moves.last().is_some_and(|last| last.side == Some(side)) {
                    self.draft.add_thought(line, None, used.filter(|&used| used >= 0.0).map(in_microseconds));
                }
                self.keep(property);
            }
            // No move is written so, which ends the variation there.
            b"AB" | b"AW" | b"AE" if line != MAIN => {
                self.draft.moves_of(line).push(Written { side: None, name, at: Some(name) });
            }
            b"AB" | b"AW" | b"AE" if has_begun => {
                return Err(Slip::at(name, anyhow!("discs are set up in mid-game, which no move can do")));
            }
            // Later on, the moves themselves say whose turn it is.
            b"PL" if has_begun => self.notes.push(Note::Tag(as_tag(&property, self.is_ggf))),
            _ => self.keep(property),
        }
        Ok(())
    }

    fn keep(&mut self, property: Property<'a>) {
        // GGF has a single node, in which what follows a move is about that move.
        let is_in_header = self.is_in_root && (!self.is_ggf || self.draft.moves.is_empty());
        if is_in_header || self.line == MAIN && FACTS.iter().any(|name| property.is(name)) {
            self.facts.push(property);
        } else if self.is_ggf {
            self.draft.annotate(self.line, Note::Tag(as_tag(&property, true)));
        } else {
            self.notes.push(Note::Tag(as_tag(&property, false)));
        }
    }

    fn text(&self, value: &str) -> String {
        as_text(value, self.is_ggf)
    }
}

fn as_text(value: &str, is_ggf: bool) -> String {
    if is_ggf { ggf::unescaped(value) } else { unescaped(value) }
}

/// An old name such as `LaBel` becomes its capitals.
fn as_tag(Property { name, key, value }: &Property, is_ggf: bool) -> Tag {
    let short = str::from_utf8(key).map(str::trim).ok().filter(|short| !short.is_empty());
    Tag::new(if is_ggf { Format::Ggf } else { Format::Sgf }, short.unwrap_or(name), as_text(value, is_ggf))
}

/// The game's properties that the writer does not make from the record.
fn other_facts(properties: &[Property], is_ggf: bool) -> Vec<Tag> {
    let is_made_anew = |index: usize, property: &Property| match &property.key {
        b"GM" | b"FF" | b"CA" | b"SZ" | b"RE" | b"AB" | b"AW" | b"AE" | b"PL" | b"BO" => true,
        b"AP" => property.value.starts_with("Sowflip"),
        b"TY" => is_ggf && property.value.parse::<u8>().is_ok(),
        b"GV" => property.value.trim().parse::<usize>().is_ok(),
        // Of repeated ones the first counts.
        b"PB" | b"PW" | b"EV" | b"PC" | b"DT" => {
            properties[..index].iter().rev().all(|other| other.key != property.key)
        }
        _ => false,
    };
    let others = properties.iter().enumerate().filter(|&(index, property)| !is_made_anew(index, property));
    others.map(|(_, property)| as_tag(property, is_ggf)).collect()
}

/// Reads GGF too, which only its properties tell apart.
pub fn parse(text: &str) -> Result<Draft<'_>, Slip<'_>> {
    let is_ggf = brackets::begins_as_ggf(text);
    let (draft, facts) = (Draft::new(Family::Othello), Vec::with_capacity(24));
    let (forks, notes, clocks, follows_close, node_has_move) = Default::default();
    let mut walk =
        Walk { draft, is_ggf, line: MAIN, forks, follows_close, notes, node_has_move, is_in_root: true, clocks, facts };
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
    let as_text = |value: &str| as_text(value, is_ggf);

    draft.result = value("RE").and_then(|result| Stated::of_sgf(result).or_else(|| Stated::of_ggf(result)));
    draft.details.given = value(GIVEN).and_then(|given| given.trim().parse().ok()).unwrap_or(0);
    value("KM").into_iter().for_each(|komi| draft.warn_of_komi(komi));
    draft.result_tag = properties.iter().find(|property| property.is("RE")).map(|result| as_tag(result, is_ggf));
    draft.details.tags = other_facts(&properties, is_ggf);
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
