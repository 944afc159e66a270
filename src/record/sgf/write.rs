//! Writing SGF.

use std::fmt::Write;

use anyhow::Result;

use super::{GIVEN, SETUP, point};
use crate::engine::Game;
use crate::game::{Move, Side};
use crate::record::lines::{Lines, MAIN};
use crate::record::stated::{RESIGN, STATED, TIME};
use crate::record::thinking::write_seconds;
use crate::record::{ADJUDICATED, Record, date};
use crate::support::text::on_one_line;

fn write_text(name: &str, value: Option<&str>, out: &mut String) -> std::fmt::Result {
    let escaped = |value| on_one_line(value).replace('\\', "\\\\").replace(']', "\\]");
    value.map_or(Ok(()), |value| write!(out, "{name}[{}]", escaped(value)))
}

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let (game, details, lines) = (&record.game, &record.details, Lines::of(record)?);
    let size = game.variant().board_size.unwrap_or_default();
    writeln!(out, "(;GM[2]FF[4]CA[UTF-8]AP[Sowflip:{}]SZ[{size}]", env!("CARGO_PKG_VERSION"))?;
    let ([black, white], result) = (details.players.each_ref().map(|name| Some(name.as_str())), result(record));
    let date = details.date.as_deref().map(date::for_sgf);
    let facts = [black, white, details.event.as_deref(), details.site.as_deref(), date.as_deref(), result.as_deref()];
    for (name, value) in ["PB", "PW", "EV", "PC", "DT", "RE"].into_iter().zip(facts) {
        write_text(name, value, out)?;
    }
    write_text(GIVEN, (details.given > 0).then(|| details.given.to_string()).as_deref(), out)?;
    out.push('\n');
    write_setup(game, size, out);
    write_text("C", record.comment(0), out)?;
    write_line(&lines, MAIN, game.turns().first().map_or(game.mover(), |turn| turn.side), out)?;
    out.push_str(")\n");
    Ok(())
}

/// At a fork the rest of the line goes into brackets, and the other lines follow it. `first` began the game.
fn write_line(lines: &Lines, line: usize, first: Side, out: &mut String) -> Result<()> {
    let (span, mut forks) = (lines.span(line), Vec::new());
    for ply in span.start..=span.end {
        let is_fork = lines.leaving(line, ply).next().is_some();
        if is_fork {
            forks.push(ply);
            out.push_str(if ply < span.end { "\n(" } else { "\n(;" });
        }
        if ply == span.end {
            break;
        }
        out.push_str(if ply % 12 == 0 && !is_fork && (line == MAIN || ply > span.start) { "\n" } else { "" });
        let (mv, comment) = (lines.mv(line, ply), lines.comment(line, ply));
        // Quarry has no passes in Othello, so they are written only where no move implies them.
        if mv != Move::PASS || ply + 1 == span.end || comment.is_some() {
            out.push_str([";B[", ";W["][(first.index() + ply) % 2]);
            out.extend(point(&lines.record.game.variant().move_name(mv)).into_iter().flat_map(letters));
            out.push(']');
            if let Some(seconds) = lines.seconds(line, ply) {
                out.push_str("MT[");
                write_seconds(seconds, false, out);
                out.push(']');
            }
            write_text("C", comment, out)?;
        }
    }
    for &ply in forks.iter().rev() {
        out.push(')');
        for other in lines.leaving(line, ply) {
            out.push_str("\n(");
            write_line(lines, other, first, out)?;
            out.push(')');
        }
    }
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
    if record.is_early_draw() {
        return Some("0".to_owned());
    }
    let forfeit = record.details.forfeit.as_ref()?;
    Some(won(
        forfeit.winner,
        match forfeit.reason.as_str() {
            TIME => "T",
            RESIGN => "R",
            ADJUDICATED | STATED => "",
            _ => "F",
        },
    ))
}
