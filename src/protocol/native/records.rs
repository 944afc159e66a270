//! Games that come in and go out, as files or as text.

use anyhow::{Context, Result, ensure};

use super::{json, starts};
use crate::game::Move;
use crate::protocol::{Saving, Session};
use crate::record::{Assumed, Format, Reader, Record};
use crate::support::lines::LONGEST_LINE;

/// Stops `before` a move that is numbered as people do, without the passes.
pub fn load(session: &mut Session, file: &str, number: usize, before: Option<usize>) -> Result<()> {
    let mut notes = Vec::new();
    let record = session.frontend.load(file, number, session.engine.variant(), &mut notes);
    let record = record.context("cannot load file")?;
    let moves = record.game.turns().iter().enumerate().filter(|(_, turn)| turn.mv != Move::PASS);
    let stop = before.and_then(|number| moves.map(|(ply, _)| ply).nth(number - 1));
    take_up(session, record, notes);
    stop.map_or(Ok(()), |ply| session.notebook.goto(session.engine.game_mut(), ply))
}

pub fn import(session: &mut Session, text: &str, number: usize) -> Result<()> {
    let reader = Reader::of_text("the text", text, Assumed::Preferred(session.engine.variant()));
    let mut notes = Vec::new();
    let record = reader.and_then(|mut reader| reader.game(number, |note| notes.push(note.to_owned())));
    take_up(session, record.context("cannot import")?, notes);
    Ok(())
}

pub fn recall(session: &mut Session, number: usize) -> Result<()> {
    session.collection.game(number).map(|record| take_up(session, record, Vec::new()))
}

fn take_up(session: &mut Session, record: Record, notes: Vec<String>) {
    notes.iter().for_each(|note| session.frontend.note(note));
    starts::go_on_from(session, record.clone());
    (session.notebook.loaded, session.notebook.notes) = (Some(record), notes);
    session.has_chosen_variant = true;
}

/// Who asks for the whole tree is told of anything that the file lacks.
pub fn save(session: &mut Session, file: &str, tree: bool, force: bool) -> Result<String> {
    let (record, notebook) = (to_write(session, tree), &mut session.notebook);
    let origin = notebook.saved.get(file).or(notebook.loaded.as_ref());
    let left_out = session.frontend.save(Saving { record: &record, origin, file, tree, force })?;
    notebook.saved.insert(file.to_owned(), record);
    Ok(if tree && !left_out.is_empty() { format!("left out: {}", left_out.join(", ")) } else { String::new() })
}

pub fn export(session: &Session, format: &str, tree: bool) -> Result<String> {
    let (format, record, mut text) = (Format::named(format)?, to_write(session, tree), String::new());
    let fits = format.holds_variations() || record.details.variations.is_empty();
    ensure!(fits, "{} holds no variations; write jsonl, sgf, pgn or ogn, or leave out 'tree'", format.name());
    format.write(&record, 0, &mut text)?;
    let answer = json::line(text.into());
    ensure!(answer.len() + "import ".len() <= LONGEST_LINE, "the game is too large for a line; save it to a file");
    Ok(answer)
}

fn to_write(session: &Session, tree: bool) -> Record {
    if tree { session.notebook.tree().whole() } else { session.notebook.tree().line() }
}
