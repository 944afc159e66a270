//! Writing PGN and OGN.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::comments::{ELAPSED, RESULT, indented, with_entities};
use super::header::{GIVEN, OPENING_COMMENT, XOT_PLIES, agrees_with_record};
use super::lexer::is_result;
use crate::engine::{Game, Variant};
use crate::record::model::{Format, NodeId, ROOT, Record, STATED, UNKNOWN_NAME};
use crate::record::notation::moves::Family;
use crate::record::notation::time::write_seconds;
use crate::record::notation::{date, fen};
use crate::record::parsing::{MAX_GAME_BYTES, MAX_NESTING};
use crate::rules::{Move, Side};
use crate::support::text::replace_controls;

const LINE_WIDTH: usize = 79;

pub fn write(record: &Record, family: Family, out: &mut String) -> Result<()> {
    let (result, start) = (Format::Pgn.result(record).unwrap_or_default(), out.len());
    write_tags(record, family, &result, out)?;
    out.push('\n');

    let mut moves = MovetextWriter {
        record,
        first_mover: record.first_mover(),
        oware: (family == Family::Oware).then(|| (record.game_at_start(), ROOT)),
        depth: 0,
        word: String::new(),
        needs_number: true,
        game_start: start,
        line_start: out.len(),
        out,
    };
    moves.write_notes(ROOT);
    moves.write_continuation(ROOT)?;
    moves.add(if is_result(&result) { &result } else { "*" });
    out.push_str("\n\n");
    Ok(())
}

fn write_tags(record: &Record, family: Family, result: &str, out: &mut String) -> Result<()> {
    let (details, variant) = (&record.details, record.variant());
    let is_xot = variant == Variant::standard() && details.given == XOT_PLIES;
    let others = details.tags.iter().filter(|tag| !tag.is(Format::Pgn, "Result"));
    let mut others: Vec<(&str, &str)> = others.filter_map(|tag| tag.for_game(Format::Pgn)).collect();
    others.retain(|&(name, value)| agrees_with_record(name, value, record));
    let place = |others: &[(&str, &str)], wanted| others.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted));

    let mut tag = |name: &str, value: &str| writeln!(out, "[{name} \"{}\"]", escaped(value));
    match variant.name {
        _ if is_xot => tag("Variant", "xot")?,
        _ if variant == Variant::standard() => {}
        "abapa" => tag("Variant", "Oware Abapa")?,
        "oware" => tag("Variant", "Oware")?,
        name => tag("Variant", name)?,
    }
    tag("Event", details.event.as_deref().unwrap_or(UNKNOWN_NAME))?;
    tag("Site", details.site.as_deref().unwrap_or(UNKNOWN_NAME))?;
    let (unknown, sides) = match family {
        Family::Othello => ("????.??.??", ["Black", "White"]),
        Family::Oware => (UNKNOWN_NAME, ["South", "North"]),
    };
    tag("Date", &details.date.as_deref().map_or(unknown.into(), date::for_pgn))?;
    tag("Round", place(&others, "Round").map_or(UNKNOWN_NAME, |place| others.remove(place).1))?;
    for (name, player) in sides.iter().zip(&details.players) {
        tag(name, player)?;
    }
    tag("Result", result)?;
    if let Some(start) = record.special_start() {
        tag("FEN", &variant.board_size.map_or(start.clone(), |size| fen::from_position(&start, size)))?;
    }
    if let Some(reason) = termination(record).filter(|_| place(&others, "Termination").is_none()) {
        tag("Termination", reason)?;
    }
    if details.given > 0 && !is_xot {
        tag(GIVEN, &details.given.to_string())?;
    }
    if let Some(comment) = record.comment(ROOT).filter(|_| family == Family::Oware) {
        tag(OPENING_COMMENT, &with_entities(comment, '\n'))?;
    }
    Ok(others.into_iter().try_for_each(|(name, value)| tag(name, value))?)
}

fn termination(record: &Record) -> Option<&str> {
    let decision = record.decision().filter(|decision| decision.winner.is_some() && decision.reason != STATED)?;
    Some(&decision.reason)
}

struct MovetextWriter<'a> {
    record: &'a Record,
    first_mover: Side,
    /// Only for OGN: a game in which to count each move's captures, and the node that this game is at.
    oware: Option<(Game, NodeId)>,
    /// How many variations are open.
    depth: usize,
    /// Text that must not be broken across lines, such as a move and its number.
    word: String,
    needs_number: bool,
    out: &'a mut String,
    /// Where in `out` the game and its last line begin.
    game_start: usize,
    line_start: usize,
}

impl MovetextWriter<'_> {
    /// Writes the rest of the line that `node` is on. A variation stands after the move that it replaces.
    fn write_continuation(&mut self, mut node: NodeId) -> Result<()> {
        let record = self.record;
        while let Some(next) = record.continuation(node) {
            self.write_move(next, true);
            record.variations_after(node).try_for_each(|first| self.write_variation(node, first))?;
            node = next;
        }
        // A variation after the last move has no move to replace, so it repeats that move.
        record.variations_after(node).try_for_each(|first| self.write_variation(record.tree().parent(node), first))
    }

    /// Writes the variation that begins with `first`, and the moves that lead to it from `fork`.
    fn write_variation(&mut self, fork: NodeId, first: NodeId) -> Result<()> {
        if self.oware.is_some() {
            return self.write_unnested(fork, first);
        }
        ensure!(self.depth < MAX_NESTING, "variations are nested more than {MAX_NESTING} deep; write jsonl");
        self.open_variation(fork, first);
        self.write_move(first, true);
        self.write_continuation(first)?;
        self.close_variation();
        Ok(())
    }

    /// Aualé ends a variation at the first closing bracket, so OGN cannot nest them. Each nested variation is written
    /// separately, and repeats the moves from the main line on.
    fn write_unnested(&mut self, fork: NodeId, first: NodeId) -> Result<()> {
        let record = self.record;
        let begins_line =
            |&node: &NodeId| node == first || record.continuation(record.tree().parent(node)) != Some(node);
        for start in record.tree().preorder(first).filter(begins_line) {
            let is_too_large = start != first && self.out.len() - self.game_start > MAX_GAME_BYTES;
            ensure!(!is_too_large, "so many variations within variations take more than 1 MiB in OGN; write jsonl");
            self.open_variation(fork, start);
            record.line_from(start).for_each(|node| self.write_move(node, true));
            self.close_variation();
        }
        Ok(())
    }

    /// Opens a bracket, and repeats the moves from `fork` up to the one before `first`.
    fn open_variation(&mut self, fork: NodeId, first: NodeId) {
        let tree = self.record.tree();
        self.word.push('(');
        self.depth += 1;
        self.needs_number = true;
        tree.path(fork, tree.parent(first)).into_iter().for_each(|node| self.write_move(node, false));
    }

    fn close_variation(&mut self) {
        self.out.push(')');
        self.depth -= 1;
        self.needs_number = true;
    }

    fn write_move(&mut self, node: NodeId, with_notes: bool) {
        let tree = self.record.tree();
        let (mv, half_moves) = (tree.mv(node), tree.ply(node) - 1 + self.first_mover.index());
        let side = half_moves % 2;
        if std::mem::take(&mut self.needs_number) || side == 0 {
            let _ = write!(self.word, "{}{} ", half_moves / 2 + 1, [".", "..."][side]);
        }
        if mv == Move::PASS {
            self.word.push_str("--");
        } else {
            self.word.push_str(&self.record.variant().move_name(mv));
        }
        if let Some((game, place)) = &mut self.oware {
            tree.walk(game, *place, tree.parent(node));
            let before = game.score()[side];
            game.push(mv);
            *place = node;
            let captured = game.score()[side] - before;
            if captured > 0 {
                let _ = write!(self.word, "+{captured}");
            }
        }
        if with_notes {
            self.write_notes(node);
        }
        self.flush();
    }

    fn write_notes(&mut self, node: NodeId) {
        let (record, notes) = (self.record, self.record.tree().notes(node));
        for (index, (glyph, _)) in notes.tags.iter().filter_map(|tag| tag.for_move(Format::Pgn)).enumerate() {
            // Only a first glyph of `!` and `?` is attached to its move.
            if index > 0 || !glyph.starts_with(['!', '?']) {
                self.flush();
            }
            self.word.push_str(glyph);
        }
        self.flush();
        if let Some(seconds) = notes.stats.seconds {
            self.word.extend(["{", ELAPSED]);
            write_seconds(seconds, true, &mut self.word);
            self.word.push_str("]}");
            self.flush();
        }
        // OGN has its comment on the start in a tag.
        if node == ROOT && self.oware.is_some() {
            return;
        }
        if let Some(decision) = notes.decision.as_ref().filter(|_| node != record.main_line_end()) {
            self.add(&format!("{{{RESULT}{}]}}", decision.to_text(record.variant())));
        }
        if let Some(comment) = &notes.comment {
            self.write_comment(comment);
        }
    }

    /// A comment is not wrapped, so it keeps its own line breaks. A closing brace has no escape, so braces are
    /// replaced.
    fn write_comment(&mut self, text: &str) {
        let mut text = if text.contains('}') { text.replace('{', "(").replace('}', ")") } else { text.to_owned() };
        if self.oware.is_some() {
            // A closing bracket needs an escape only inside a variation.
            text = with_entities(&text, if self.depth > 0 { ')' } else { '}' });
        }
        self.add(&format!("{{ {} }}", indented(&text)));
    }

    /// Writes `word`, and empties it while keeping its allocation.
    fn flush(&mut self) {
        let mut word = std::mem::take(&mut self.word);
        if !word.is_empty() {
            self.add(&word);
        }
        word.clear();
        self.word = word;
    }

    /// Writes a word after a space, or on a new line if it does not fit.
    fn add(&mut self, word: &str) {
        match self.out.len() - self.line_start {
            0 => {}
            used if used + 1 + word.len() <= LINE_WIDTH => self.out.push(' '),
            _ => {
                self.out.push('\n');
                self.line_start = self.out.len();
            }
        }
        self.out.push_str(word);
    }
}

/// Aualé ends a value at any quote before a bracket, escaped or not, so such a bracket is escaped too.
fn escaped(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    for letter in replace_controls(value).chars() {
        if matches!(letter, '\\' | '"') || letter == ']' && text.trim_end().ends_with('"') {
            text.push('\\');
        }
        text.push(letter);
    }
    text
}
