//! The commands that read and write games, as files or as text.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{json, new_game};
use crate::protocol::Session;
use crate::record::text::UNNAMED;
use crate::record::{Extent, Format, Reader, Record, VariantHint};
use crate::rules::Move;
use crate::support::lines::MAX_LINE_BYTES;
use crate::support::text::sanitise_json;

/// Loads a game, and stops `before` a move. That move is numbered as people do it, without counting passes.
pub fn load(session: &mut Session, file: &str, number: usize, before: Option<usize>) -> Result<()> {
    let mut notes = Vec::new();
    let record = session.frontend.load(file, number, session.record.variant(), &mut notes);
    let record = record.context("cannot load file")?;
    let moves = record.game().history().iter().enumerate().filter(|(_, played)| played.mv != Move::PASS);
    let stop = before.and_then(|number| moves.map(|(ply, _)| ply).nth(number - 1));
    adopt(session, record, notes);
    stop.map_or(Ok(()), |ply| session.record.goto(ply))
}

pub fn import(session: &mut Session, text: &str, number: usize) -> Result<()> {
    let reader = Reader::of_text(UNNAMED, text, VariantHint::Preferred(session.record.variant()));
    let mut notes = Vec::new();
    let record = reader.and_then(|mut reader| reader.game(number, |note| notes.push(note.to_owned())));
    adopt(session, record.context("cannot import")?, notes);
    Ok(())
}

pub fn recall(session: &mut Session, number: usize) -> Result<()> {
    session.collection.game(number).map(|record| adopt(session, record, Vec::new()))
}

pub fn restore(session: &mut Session, snapshot: &str) -> Result<()> {
    let record = Record::of_snapshot(snapshot).context("cannot restore")?;
    let clocks = record.clocks;
    adopt(session, record, Vec::new());
    session.record.clocks = clocks;
    Ok(())
}

fn adopt(session: &mut Session, record: Record, notes: Vec<String>) {
    notes.iter().for_each(|note| session.frontend.note(note));
    new_game::continue_from(session, record);
    (session.notes, session.has_chosen_variant) = (notes, true);
}

pub fn save(session: &mut Session, file: &str, extent: Extent, force: bool) -> Result<String> {
    let left_out = session.frontend.save(&mut session.record, file, extent, force)?;
    Ok(if left_out.is_empty() { String::new() } else { format!("left out: {}", left_out.join(", ")) })
}

pub fn export(session: &Session, format: &str, extent: Extent) -> Result<String> {
    let (text, left_out) = session.record.export(Format::named(format)?, extent)?;
    if !left_out.is_empty() {
        session.frontend.note(&format!("left out: {}", left_out.join(", ")));
    }
    check_fits_in_line("import ", json::line(text.into()))
}

pub fn convert(session: &Session, format: &str) -> Result<String> {
    let (text, left_out) = session.record.export(Format::named(format)?, Extent::AsMuchAsFits)?;
    Ok(json::line(json!({"text": text, "left_out": left_out})))
}

pub fn snapshot(session: &Session) -> Result<String> {
    check_fits_in_line("restore ", sanitise_json(session.record.snapshot()?))
}

/// Refuses an answer that could not be sent back with `command`.
fn check_fits_in_line(command: &str, answer: String) -> Result<String> {
    ensure!(command.len() + answer.len() <= MAX_LINE_BYTES, "the game is too large for a line; save it to a file");
    Ok(answer)
}
