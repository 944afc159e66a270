//! SGF for Othello, as Quarry and Edax save it: `(;GM[2]SZ[8];B[cd];W[ec])`.

use std::fmt::Write;

use anyhow::{Context, Result, anyhow};

use super::brackets::{self, MainLine, Property, value_of};
use super::draft::{Draft, Slip};
use super::moves::{Family, PASS, Written, is_needed, square};
use super::{NOBODY, Record, ggf, if_known};
use crate::engine::{Game, Variant};
use crate::game::Side;
use crate::support::text::{on_one_line, quote};

/// The properties that set up a board, with the cell that each puts there.
const SETUP: [(&str, u8); 3] = [("AB", b'X'), ("AW", b'O'), ("AE", b'-')];

/// Reads GGF too, which only its properties tell apart.
pub fn parse(text: &str) -> Result<Draft<'_>, Slip<'_>> {
    let MainLine { properties, has_variations } =
        brackets::main_line(text, !brackets::begins_as_ggf(text)).map_err(|rest| {
            Slip::at(
                rest,
                anyhow!("expected a property such as B[f5] at {}", quote(rest.lines().next().unwrap_or(rest))),
            )
        })?;
    let value = |name| value_of(&properties, name);
    let is_othello =
        |game: &&str| ["2", "othello", "reversi"].iter().any(|name| name.eq_ignore_ascii_case(game.trim()));
    if let Some(game) = value("GM").filter(|game| !is_othello(game)) {
        return Err(Slip::at(game, anyhow!("GM is {}, so this is no game of Othello", quote(game))));
    }
    let is_ggf = value("BO").is_some() || brackets::begins_as_ggf(text) && value("SZ").is_none();
    let as_text = |value: &str| if is_ggf { ggf::unescaped(value) } else { unescaped(value) };

    let mut draft = Draft::new(Family::Othello);
    draft.details.has_variations = has_variations;
    for property in &properties {
        if let Some(side) = Side::BOTH.into_iter().find(|side| property.is(["B", "W"][side.index()])) {
            draft.moves.push(Written { side: Some(side), name: move_name(property.value), at: Some(property.value) });
        } else if property.is("C") {
            draft.add_comment(as_text(property.value));
        } else if !draft.moves.is_empty() && SETUP.iter().any(|(name, _)| property.is(name)) {
            return Err(Slip::at(property.name, anyhow!("discs are set up in mid-game, which no move can do")));
        }
    }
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

/// What is no square is left for the replay to refuse. GGF has a value and a time after it.
fn move_name(value: &str) -> &str {
    let text = value[..value.bytes().position(|byte| byte == b'/').unwrap_or(value.len())].trim_ascii();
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

fn write_text(name: &str, value: Option<&str>, out: &mut String) -> std::fmt::Result {
    let escaped = |value| on_one_line(value).replace('\\', "\\\\").replace(']', "\\]");
    value.map_or(Ok(()), |value| write!(out, "{name}[{}]", escaped(value)))
}

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let (game, details) = (&record.game, &record.details);
    let size = game.variant().board_size.unwrap_or_default();
    writeln!(out, "(;GM[2]FF[4]CA[UTF-8]AP[Sowflip:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"))?;
    let ([black, white], result) = (details.players.each_ref().map(Some), result(record));
    let facts = [black, white, details.event.as_ref(), details.site.as_ref(), details.date.as_ref(), result.as_ref()];
    for (name, value) in ["PB", "PW", "EV", "PC", "DT", "RE"].into_iter().zip(facts) {
        write_text(name, value.map(String::as_str), out)?;
    }
    out.push('\n');
    write_setup(game, size, out);
    write_text("C", record.comment(0), out)?;
    for (index, turn) in game.turns().iter().enumerate() {
        out.push_str(if index % 12 == 0 { "\n" } else { "" });
        // Quarry has no passes in Othello.
        if is_needed(game, index) {
            out.push_str([";B[", ";W["][turn.side.index()]);
            out.extend(point(&game.variant().move_name(turn.mv)).into_iter().flat_map(letters));
            out.push(']');
        } else if record.comment(index + 1).is_some() {
            out.push(';');
        }
        write_text("C", record.comment(index + 1), out)?;
    }
    out.push_str(")\n");
    Ok(())
}

fn letters((row, column): (usize, usize)) -> [char; 2] {
    [column, row].map(|index| char::from(b'a' + index as u8))
}

/// Every disc is named, as some programs begin with an empty board; others begin with the usual four.
fn write_setup(game: &Game, size: usize, out: &mut String) {
    let (start, usual) = (game.start().into_bytes(), Game::new(game.variant()).start().into_bytes());
    for (name, cell) in SETUP {
        let squares = (0..size * size).filter(|&index| start[index] == cell && (cell != b'-' || usual[index] != cell));
        for (count, index) in squares.enumerate() {
            out.push_str(if count == 0 { name } else { "" });
            let [column, row] = letters((index / size, index % size));
            out.extend(['[', column, row, ']']);
        }
    }
    out.push_str(if start.ends_with(b"X") { "PL[B]" } else { "PL[W]" });
}

fn result(record: &Record) -> Option<String> {
    let won = |side: Side, how: &str| format!("{}+{how}", ["B", "W"][side.index()]);
    if let Some(outcome) = record.game.outcome() {
        return Some(outcome.winner.map_or("0".to_owned(), |side| won(side, &outcome.margin.to_string())));
    }
    if record.is_adjudicated_draw() {
        return Some("0".to_owned());
    }
    let forfeit = record.details.forfeit.as_ref()?;
    Some(won(
        forfeit.winner,
        match forfeit.reason.as_str() {
            "time" => "T",
            "resign" => "R",
            "adjudicated" => "",
            _ => "F",
        },
    ))
}
