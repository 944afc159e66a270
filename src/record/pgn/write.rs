//! Writing PGN and OGN.

use std::fmt::Write;

use anyhow::Result;

use super::{ELAPSED, GIVEN, OPENING_COMMENT, XOT_PLIES};
use crate::engine::{Game, Variant};
use crate::game::{Move, Side};
use crate::record::lines::{Lines, MAIN};
use crate::record::moves::Family;
use crate::record::stated::STATED;
use crate::record::thinking::write_seconds;
use crate::record::{NOBODY, Record, date, fen};
use crate::support::text::on_one_line;

const LINE_WIDTH: usize = 79;

pub fn write(record: &Record, family: Family, out: &mut String) -> Result<()> {
    let (details, variant, result) = (&record.details, record.game.variant(), result(record));
    let (lines, is_xot) = (Lines::of(record)?, variant == Variant::standard() && details.given == XOT_PLIES);
    let mut tag = |name: &str, value: &str| writeln!(out, "[{name} \"{}\"]", escaped(value));
    match variant.name {
        _ if is_xot => tag("Variant", "xot")?,
        _ if variant == Variant::standard() => {}
        "abapa" => tag("Variant", "Oware Abapa")?,
        "oware" => tag("Variant", "Oware")?,
        name => tag("Variant", name)?,
    }
    tag("Event", details.event.as_deref().unwrap_or(NOBODY))?;
    tag("Site", details.site.as_deref().unwrap_or(NOBODY))?;
    let unknown = ["????.??.??", NOBODY][family as usize];
    tag("Date", &details.date.as_deref().map_or(unknown.into(), date::for_pgn))?;
    tag("Round", NOBODY)?;
    for (name, player) in [["Black", "White"], ["South", "North"]][family as usize].iter().zip(&details.players) {
        tag(name, player)?;
    }
    tag("Result", &result)?;
    if let Some(start) = record.special_start() {
        tag("FEN", &variant.board_size.map_or(start.clone(), |size| fen::from_position(&start, size)))?;
    }
    if let Some(forfeit) = details.forfeit.as_ref().filter(|forfeit| forfeit.reason != STATED) {
        tag("Termination", &forfeit.reason)?;
    }
    if details.given > 0 && !is_xot {
        tag(GIVEN, &details.given.to_string())?;
    }
    record
        .comment(0)
        .filter(|_| family == Family::Oware)
        .into_iter()
        .try_for_each(|text| tag(OPENING_COMMENT, text))?;
    out.push('\n');

    let mut text = Wrapped { line_start: out.len(), out };
    record.comment(0).filter(|_| family == Family::Othello).into_iter().for_each(|words| text.add_comment(words));
    let game = (family == Family::Oware).then(|| record.beginning());
    let first = record.game.turns().first().map_or(record.game.mover(), |turn| turn.side);
    let mut moves = Moves { lines: &lines, game, first, word: String::new(), needs_number: true, text };
    moves.write_line(MAIN);
    moves.text.add(&result);
    out.push_str("\n\n");
    Ok(())
}

struct Moves<'a> {
    lines: &'a Lines<'a>,
    /// Where OGN's captures are counted.
    game: Option<Game>,
    first: Side,
    /// What is to stand on one line with the next move.
    word: String,
    needs_number: bool,
    text: Wrapped<'a>,
}

impl Moves<'_> {
    fn write_line(&mut self, line: usize) {
        let (lines, span) = (self.lines, self.lines.span(line));
        for ply in span.clone() {
            self.write_move(line, ply);
            if let Some(seconds) = lines.seconds(line, ply) {
                self.word.extend(["{", ELAPSED]);
                write_seconds(seconds, true, &mut self.word);
                self.word.push_str("]}");
                self.flush();
            }
            lines.comment(line, ply).into_iter().for_each(|words| self.text.add_comment(words));
            for other in lines.leaving(line, ply) {
                self.write_variation(other, ply, None);
                self.game.iter_mut().for_each(|game| game.push(lines.mv(line, ply)));
            }
        }
        // A variation replaces a move, so one that goes on from the end repeats the last.
        for other in lines.leaving(line, span.end) {
            let last = span.end.checked_sub(1);
            self.write_variation(other, last.unwrap_or(0), last.map(|_| line));
        }
    }

    /// Leaves the game at `ply`, where the variation begins.
    fn write_variation(&mut self, line: usize, ply: usize, repeated: Option<usize>) {
        self.go_back(ply);
        self.word.push('(');
        repeated.into_iter().for_each(|line| self.write_move(line, ply));
        self.write_line(line);
        self.text.out.push(')');
        self.go_back(ply);
    }

    fn go_back(&mut self, ply: usize) {
        self.game.iter_mut().for_each(|game| (ply..game.turns().len()).for_each(|_| game.pop()));
        self.needs_number = true;
    }

    fn write_move(&mut self, line: usize, ply: usize) {
        let (mv, half_moves) = (self.lines.mv(line, ply), ply + self.first.index());
        let side = half_moves % 2;
        if std::mem::take(&mut self.needs_number) || side == 0 {
            let _ = write!(self.word, "{}{} ", half_moves / 2 + 1, [".", "..."][side]);
        }
        self.word += &if mv == Move::PASS { "--".to_owned() } else { self.lines.record.game.variant().move_name(mv) };
        if let Some(game) = &mut self.game {
            let before = game.score()[side];
            game.push(mv);
            let captured = game.score()[side] - before;
            let _ = (captured > 0).then(|| write!(self.word, "+{captured}"));
        }
        self.flush();
    }

    fn flush(&mut self) {
        self.text.add(&self.word);
        self.word.clear();
    }
}

/// As in the WTHOR base, empty squares go to the winner.
fn result(record: &Record) -> String {
    let (game, [first, second]) = (&record.game, record.game.score());
    match (game.outcome(), &record.details.forfeit) {
        (Some(outcome), _) if game.variant().board_size.is_some() => {
            let top = u32::from(game.variant().top_score);
            let scores = [(top + outcome.margin) / 2, (top - outcome.margin) / 2];
            let [first, second] = outcome.winner.unwrap_or(Side::First).orient(scores);
            format!("{first}-{second}")
        }
        (Some(_), _) => format!("{first}-{second}"),
        (None, Some(forfeit)) => ["1-0", "0-1"][forfeit.winner.index()].to_owned(),
        (None, None) if record.is_early_draw() => "1/2-1/2".to_owned(),
        (None, None) => "*".to_owned(),
    }
}

/// Aualé ends a value at any quote before a bracket, escaped or not, so such a bracket is escaped too.
fn escaped(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    for letter in on_one_line(value).chars() {
        if matches!(letter, '\\' | '"') || letter == ']' && text.trim_end().ends_with('"') {
            text.push('\\');
        }
        text.push(letter);
    }
    text
}

struct Wrapped<'a> {
    out: &'a mut String,
    line_start: usize,
}

impl Wrapped<'_> {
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

    /// Never broken, so that no part of it can begin a line and be taken for a tag. A brace has no escape.
    fn add_comment(&mut self, text: &str) {
        self.add(&format!("{{ {} }}", on_one_line(text).replace('{', "(").replace('}', ")")));
    }
}
