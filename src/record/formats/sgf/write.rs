//! Writing SGF.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::{GIVEN, LINE_RESULT, SETUP, point};
use crate::engine::Game;
use crate::record::model::{EMPTY_NODE, Format, NodeId, ROOT, Record};
use crate::record::notation::date;
use crate::record::notation::time::write_seconds;
use crate::record::parsing::MAX_NESTING;
use crate::rules::{Move, Side};
use crate::support::text::replace_controls_except_newlines;

const MOVES_ON_A_LINE: usize = 12;

/// The writer makes these properties itself. A second one from a kept tag could change the game.
const GENERATED_PROPERTIES: [&str; 7] = ["GM", "FF", "CA", "SZ", "PL", "RE", "AP"];

fn write_value(value: &str, out: &mut String) {
    out.extend(["[", &replace_controls_except_newlines(value).replace('\\', "\\\\").replace(']', "\\]"), "]"]);
}

fn write_text(name: &str, value: Option<&str>, out: &mut String) {
    if let Some(value) = value {
        out.push_str(name);
        write_value(value, out);
    }
}

/// A property with several values has its name once.
fn write_properties<'a>(properties: impl Iterator<Item = (&'a str, &'a str)>, out: &mut String) {
    let mut last = "";
    for (name, value) in properties {
        if name != last {
            out.push_str(name);
        }
        if name != EMPTY_NODE {
            write_value(value, out);
        }
        last = name;
    }
}

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let (beginning, details) = (record.game_at_start(), &record.details);
    let size = record.variant().board_size.unwrap_or_default();
    out.push_str("(;GM[2]FF[4]CA[UTF-8]");
    let program = details.tags.iter().find(|tag| tag.is(Format::Sgf, "AP")).map(|tag| tag.value.as_str());
    write_text("AP", program.or(Some(concat!("Sowflip:", env!("CARGO_PKG_VERSION")))), out);
    writeln!(out, "SZ[{size}]")?;
    let [black, white] = details.players.each_ref().map(|name| Some(name.as_str()));
    let (date, result) = (details.date.as_deref().map(date::for_sgf), Format::Sgf.result(record));
    let values = [black, white, details.event.as_deref(), details.site.as_deref(), date.as_deref(), result.as_deref()];
    for (name, value) in ["PB", "PW", "EV", "PC", "DT", "RE"].into_iter().zip(values) {
        write_text(name, value, out);
    }
    write_text(GIVEN, (details.given > 0).then(|| details.given.to_string()).as_deref(), out);
    let others = details.tags.iter().filter_map(|tag| tag.for_game(Format::Sgf));
    write_properties(
        others.filter(|(name, _)| !GENERATED_PROPERTIES.iter().any(|own| own.eq_ignore_ascii_case(name))),
        out,
    );
    out.push('\n');
    write_setup(&beginning, size, out);
    write_notes(record, ROOT, out);
    MoveWriter { record, first_mover: beginning.mover(), out }.write_continuation(ROOT, 1)?;
    out.push_str(")\n");
    Ok(())
}

struct MoveWriter<'a> {
    record: &'a Record,
    first_mover: Side,
    out: &'a mut String,
}

impl MoveWriter<'_> {
    /// Writes the line after `start`, inside `depth` open brackets. At a fork, the rest of the line goes into brackets,
    /// and the variations follow it.
    fn write_continuation(&mut self, start: NodeId, depth: usize) -> Result<()> {
        let (record, mut forks) = (self.record, Vec::new());
        for node in record.line_from(start) {
            let (is_fork, next) = (record.variations_after(node).next().is_some(), record.continuation(node));
            if is_fork {
                forks.push(node);
                let is_readable = depth + forks.len() <= MAX_NESTING;
                ensure!(is_readable, "variations are nested more than {MAX_NESTING} deep; write jsonl");
                // The main line may end where a variation goes on. An empty node then stands for its rest.
                self.out.push_str(if next.is_some() { "\n(" } else { "\n(;" });
            } else if next.is_some() && record.tree().ply(node).is_multiple_of(MOVES_ON_A_LINE) {
                self.out.push('\n');
            }
            if let Some(next) = next {
                self.write_move(next, is_fork);
            }
        }
        while let Some(fork) = forks.pop() {
            self.out.push(')');
            for first in record.variations_after(fork) {
                self.out.push_str("\n(");
                self.write_move(first, true);
                self.write_continuation(first, depth + forks.len() + 1)?;
                self.out.push(')');
            }
        }
        Ok(())
    }

    fn write_move(&mut self, node: NodeId, follows_bracket: bool) {
        let (record, tree) = (self.record, self.record.tree());
        // Quarry has no passes in Othello, so they are written only where no move implies them.
        let is_implied = !follows_bracket && record.continuation(node).is_some() && tree.notes(node).is_empty();
        if tree.mv(node) == Move::PASS && is_implied {
            return;
        }
        self.out.push_str([";B[", ";W["][(self.first_mover.index() + tree.ply(node) - 1) % 2]);
        self.out.extend(point(&record.variant().move_name(tree.mv(node))).into_iter().flat_map(letters));
        self.out.push(']');
        write_notes(record, node, self.out);
    }
}

fn write_notes(record: &Record, node: NodeId, out: &mut String) {
    let notes = record.tree().notes(node);
    if let Some(seconds) = notes.stats.seconds {
        out.push_str("MT[");
        write_seconds(seconds, false, out);
        out.push(']');
    }
    let decision = notes.decision.as_ref().filter(|_| node != record.main_line_end());
    write_text(LINE_RESULT, decision.map(|decision| decision.to_text(record.variant())).as_deref(), out);
    write_text("C", notes.comment.as_deref(), out);
    write_properties(notes.tags.iter().filter_map(|tag| tag.for_move(Format::Sgf)), out);
}

fn letters((row, column): (usize, usize)) -> [char; 2] {
    [column, row].map(|index| char::from(b'a' + index as u8))
}

/// Writes the start position. Every disc is listed, since some programs begin with an empty board. An empty square is
/// listed if the usual start has a disc there, since other programs begin with the usual four.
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
