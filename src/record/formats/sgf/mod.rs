//! SGF for Othello, as Quarry and Edax save it: `(;GM[2]SZ[8];B[cd];W[ec])`.

mod write;

pub use write::write;

use anyhow::{Context, Result, anyhow};

use super::brackets::{self, Property, Token, value_of};
use super::ggf;
use crate::engine::{Game, Variant};
use crate::record::model::{Decision, EMPTY_NODE, Format, Tag, UNKNOWN_NAME, if_known, in_microseconds};
use crate::record::notation::moves::{Family, PASS, ParsedMove, square};
use crate::record::notation::result_text::StatedResult;
use crate::record::notation::time::{parse_decimal, parse_seconds};
use crate::record::parsing::error::ReadError;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::variations::{AnnotationKind, MAIN_LINE};
use crate::rules::Side;
use crate::support::text::quote;

/// The properties that set up a board, with the cell that each puts there.
const SETUP: [(&str, u8); 3] = [("AB", b'X'), ("AW", b'O'), ("AE", b'-')];

/// A property of our own, for the number of given moves. `MT`, for a move's seconds, is also ours.
const GIVEN: &str = "GV";

/// A property of our own, for the result of a variation.
const LINE_RESULT: &str = "VR";

/// The properties of the game as a whole that we interpret. Some programs put them in a later node than the first.
const GAME_PROPERTIES: [&str; 17] =
    ["GM", "FF", "CA", "SZ", "PB", "PW", "EV", "PC", "DT", "RE", "AB", "AW", "AE", "PL", "BO", "TY", GIVEN];

/// Follows the brackets of a game, and assigns its properties to the main line and the variations.
struct TreeParser<'a> {
    parsed: ParsedGame<'a>,
    is_ggf: bool,
    /// The number of the line that is being read.
    line: usize,
    /// For each open bracket, the line that it is on and the number of that line's moves before it.
    forks: Vec<(usize, usize)>,
    /// The first bracket at a fork continues the line. A bracket that follows a closing one begins a variation.
    follows_close: bool,
    /// The annotations of the current node. They may stand before its move, so they are held until the node ends.
    notes: Vec<AnnotationKind>,
    node_has_move: bool,
    /// The first node is about the game and its start, even if it has a move.
    is_in_root: bool,
    /// The time that each side had left after its last move.
    clocks: [Option<f64>; 2],
    /// The properties of the game as a whole.
    game_properties: Vec<Property<'a>>,
}

impl<'a> TreeParser<'a> {
    fn read_token(&mut self, token: Token<'a>) -> Result<(), ReadError<'a>> {
        if let Token::Property(property) = token {
            return self.read_property(property);
        }
        self.end_node();
        match token {
            Token::Open if self.follows_close => {
                // A sibling of the subtree that has just closed begins at the same fork.
                let (line, after) = self.forks.pop().unwrap_or((self.line, self.parsed.moves_of(self.line).len()));
                self.forks.push((line, after));
                self.line = self.parsed.begin_variation(line, after);
                self.follows_close = false;
            }
            Token::Open => self.forks.push((self.line, self.parsed.moves_of(self.line).len())),
            // The subtree that closed before has no more siblings, so its fork is no longer needed.
            Token::Close if self.follows_close => _ = self.forks.pop(),
            Token::Close => self.follows_close = true,
            Token::Node | Token::Property(_) => {}
        }
        Ok(())
    }

    /// The properties of a node without a move are attached to the previous move, after an [`EMPTY_NODE`] marker.
    fn end_node(&mut self) {
        let has_tags = self.notes.iter().any(|note| matches!(note, AnnotationKind::Tag(_)));
        if has_tags && !self.node_has_move {
            self.parsed.annotate(self.line, AnnotationKind::Tag(Tag::new(Format::Sgf, EMPTY_NODE, "")));
        }
        self.notes.drain(..).for_each(|note| self.parsed.annotate(self.line, note));
        self.is_in_root = false;
        self.node_has_move = false;
    }

    fn read_property(&mut self, property: Property<'a>) -> Result<(), ReadError<'a>> {
        let Property { name, key, value } = property;
        let line = self.line;
        let side = if key[0] == b'B' { Side::First } else { Side::Second };
        let has_begun = line != MAIN_LINE || !self.parsed.moves.is_empty();
        if self.follows_close {
            return Err(ReadError::at(name, anyhow!("{} follows a variation, outside any", quote(name))));
        }
        match &key {
            b"B " | b"W " => {
                self.node_has_move = true;
                // GGF has a value and a time after the square.
                let (square, stats) =
                    value.split_at(value.bytes().position(|byte| byte == b'/').unwrap_or(value.len()));
                self.parsed.moves_of(line).push(ParsedMove {
                    side: Some(side),
                    name: move_name(square),
                    at: Some(value),
                });
                if let Some(stats) = stats.strip_prefix('/') {
                    let (value, seconds) = stats.split_once('/').unwrap_or((stats, ""));
                    self.parsed.add_stats(line, parse_decimal(value), parse_seconds(seconds));
                }
            }
            b"C " if self.is_in_root => self.parsed.add_comment(line, self.text(value)),
            b"C " => self.notes.push(AnnotationKind::Comment(self.text(value))),
            b"MT" if let Some(seconds) = parse_seconds(value) => self.parsed.add_stats(line, None, Some(seconds)),
            b"VR" if let Some(decision) = Decision::from_text(value) => {
                self.notes.push(AnnotationKind::Decision(Box::new(decision)))
            }
            b"TM" => {
                self.clocks = [parse_seconds(value); 2];
                self.keep(property);
            }
            b"BL" | b"WL" if line == MAIN_LINE => {
                let left = parse_seconds(value);
                let before = std::mem::replace(&mut self.clocks[side.index()], left);
                let used = before.zip(left).map(|(before, left)| before - left);
                if self.parsed.moves.last().is_some_and(|last| last.side == Some(side)) {
                    self.parsed.add_stats(line, None, used.filter(|&used| used >= 0.0).map(in_microseconds));
                }
                self.keep(property);
            }
            // Discs cannot be set up in a variation. The replay refuses the name as a move, which ends the variation.
            b"AB" | b"AW" | b"AE" if line != MAIN_LINE => {
                self.parsed.moves_of(line).push(ParsedMove { side: None, name, at: Some(name) });
            }
            b"AB" | b"AW" | b"AE" if has_begun => {
                return Err(ReadError::at(name, anyhow!("discs are set up in mid-game, which no move can do")));
            }
            // After the first move, the moves themselves say whose turn it is.
            b"PL" if has_begun => self.notes.push(AnnotationKind::Tag(as_tag(&property, self.is_ggf))),
            _ => self.keep(property),
        }
        Ok(())
    }

    /// Keeps a property for the game as a whole, or as a tag on the current move.
    fn keep(&mut self, property: Property<'a>) {
        // GGF has a single node, in which what follows a move is about that move.
        let is_in_header = self.is_in_root && (!self.is_ggf || self.parsed.moves.is_empty());
        if is_in_header || (self.line == MAIN_LINE && GAME_PROPERTIES.iter().any(|name| property.is(name))) {
            self.game_properties.push(property);
        } else if self.is_ggf {
            self.parsed.annotate(self.line, AnnotationKind::Tag(as_tag(&property, true)));
        } else {
            self.notes.push(AnnotationKind::Tag(as_tag(&property, false)));
        }
    }

    fn text(&self, value: &str) -> String {
        as_text(value, self.is_ggf)
    }
}

fn as_text(value: &str, is_ggf: bool) -> String {
    if is_ggf { ggf::unescaped(value) } else { unescaped(value) }
}

/// An old-style name such as `LaBel` is reduced to its capitals.
fn as_tag(Property { name, key, value }: &Property, is_ggf: bool) -> Tag {
    let short = str::from_utf8(key).map(str::trim).ok().filter(|short| !short.is_empty());
    Tag::new(if is_ggf { Format::Ggf } else { Format::Sgf }, short.unwrap_or(name), as_text(value, is_ggf))
}

/// The game's properties as tags, except those that the writer makes from the record anyway.
fn other_game_tags(properties: &[Property], is_ggf: bool) -> Vec<Tag> {
    let is_made_anew = |index: usize, property: &Property| match &property.key {
        b"GM" | b"FF" | b"CA" | b"SZ" | b"RE" | b"AB" | b"AW" | b"AE" | b"PL" | b"BO" => true,
        b"AP" => property.value.starts_with("Sowflip"),
        b"TY" => is_ggf && property.value.parse::<u8>().is_ok(),
        b"GV" => property.value.trim().parse::<usize>().is_ok(),
        // The record holds the first of a repeated property, and the others are kept as tags.
        b"PB" | b"PW" | b"EV" | b"PC" | b"DT" => {
            properties[..index].iter().rev().all(|other| other.key != property.key)
        }
        _ => false,
    };
    let others = properties.iter().enumerate().filter(|&(index, property)| !is_made_anew(index, property));
    others.map(|(_, property)| as_tag(property, is_ggf)).collect()
}

/// Parses SGF and also GGF, which has the same syntax and differs only in its properties.
pub fn parse(text: &str) -> Result<ParsedGame<'_>, ReadError<'_>> {
    let is_ggf = brackets::begins_as_ggf(text);
    let mut parser = TreeParser {
        parsed: ParsedGame::new(Family::Othello),
        is_ggf,
        line: MAIN_LINE,
        forks: Vec::new(),
        follows_close: false,
        notes: Vec::new(),
        node_has_move: false,
        is_in_root: true,
        clocks: [None; 2],
        game_properties: Vec::with_capacity(24),
    };
    for token in brackets::tokens(text, !is_ggf) {
        let token = token.map_err(|rest| {
            let found = quote(rest.lines().next().unwrap_or(rest));
            ReadError::at(rest, anyhow!("expected a property such as B[f5] at {found}"))
        })?;
        parser.read_token(token)?;
    }
    let TreeParser { mut parsed, game_properties: properties, .. } = parser;
    let value = |name| value_of(&properties, name);
    let is_othello =
        |game: &&str| ["2", "othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(game.trim()));
    if let Some(game) = value("GM").filter(|game| !is_othello(game)) {
        return Err(ReadError::at(game, anyhow!("GM is {}, so this is no game of Othello", quote(game))));
    }
    // Only GGF has `BO`, and only SGF has `SZ`. These are better evidence than `GM`.
    let is_ggf = value("BO").is_some() || (is_ggf && value("SZ").is_none());
    let as_text = |value: &str| as_text(value, is_ggf);

    parsed.result =
        value("RE").and_then(|result| StatedResult::of_sgf(result).or_else(|| StatedResult::of_ggf(result)));
    parsed.details.given = value(GIVEN).and_then(|given| given.trim().parse().ok()).unwrap_or(0);
    if let Some(komi) = value("KM") {
        parsed.warn_of_komi(komi);
    }
    parsed.result_tag = properties.iter().find(|property| property.is("RE")).map(|result| as_tag(result, is_ggf));
    parsed.details.tags = other_game_tags(&properties, is_ggf);
    parsed.details.players = ["PB", "PW"].map(|name| value(name).map_or(UNKNOWN_NAME.to_owned(), as_text));
    [parsed.details.event, parsed.details.site, parsed.details.date] =
        ["EV", "PC", "DT"].map(|name| value(name).map(as_text).and_then(if_known));
    if is_ggf {
        ggf::read_start(&properties, &mut parsed)?;
    } else {
        read_start(&properties, &mut parsed)?;
    }
    Ok(parsed)
}

fn read_start<'a>(properties: &[Property<'a>], parsed: &mut ParsedGame<'a>) -> Result<(), ReadError<'a>> {
    let size = value_of(properties, "SZ").map(|size| match size.split_once(':') {
        Some((width, height)) if width == height => width,
        _ => size,
    });
    parsed.stated_variant = size.map(ggf::variant_of_size).transpose()?;
    let cell_of = |property: &Property| SETUP.iter().find(|(name, _)| property.is(name)).map(|&(_, cell)| cell);
    let mover = value_of(properties, "PL");
    if mover.is_none() && !properties.iter().any(|property| cell_of(property).is_some()) {
        return Ok(());
    }
    // Handicap games name only the discs that they add.
    let variant = *parsed.stated_variant.get_or_insert(Variant::standard());
    let size = variant.board_size.unwrap_or_default();
    let mut cells = Game::new(variant).start().into_bytes();
    for property in properties {
        let Some(cell) = cell_of(property) else { continue };
        // The value is a square, or two corners of a rectangle.
        let value = property.value;
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let on_board = |text| point(text).filter(|&(row, column)| row < size && column < size);
        let corners = on_board(from).zip(on_board(to)).with_context(|| format!("{} is not on the board", quote(value)));
        let ((top, left), (bottom, right)) = corners.map_err(|error| ReadError::at(value, error))?;
        for row in top.min(bottom)..=top.max(bottom) {
            cells[row * size..][left.min(right)..=left.max(right)].fill(cell);
        }
    }
    let first = parsed.moves.first().and_then(|parsed_move| parsed_move.side).unwrap_or(Side::First);
    let cells = String::from_utf8_lossy(&cells[..size * size]);
    parsed.start = Some(format!("{cells} {}", mover.unwrap_or(["B", "W"][first.index()])));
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

/// A move in our notation. Text that is neither a square nor a pass is returned for the replay to refuse.
fn move_name(value: &str) -> &str {
    let text = value.trim_ascii();
    if let Some(name) = point(text).and_then(|(row, column)| square(row, column)) {
        return name;
    }
    let is_pass = ["", "tt", "pa", "ps", "--", PASS].iter().any(|pass| pass.eq_ignore_ascii_case(text));
    if is_pass { PASS } else { text }
}

fn unescaped(value: &str) -> String {
    let (mut text, mut letters) = (String::with_capacity(value.len()), value.chars());
    while let Some(letter) = letters.next() {
        text.extend(if letter == '\\' { letters.next().filter(|&next| next != '\n') } else { Some(letter) });
    }
    text
}
