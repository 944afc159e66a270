//! The commands that run a drill, and that make puzzles for one.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::command::DrillStep;
use super::{info, json, moves, new_game, studies};
use crate::engine::Engine;
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::record::Format;
use crate::search::SearchControl;
use crate::study::drill::{Drill, Progress, endgames, puzzles};

/// Every answer but the progress tells how much is left, beside whatever its step adds.
pub fn drill(session: &mut Session, step: DrillStep) -> Result<String> {
    let mut answer = json!({});
    match step {
        DrillStep::Status => {}
        DrillStep::Games(side) => {
            let side = side.map(|name| session.engine.variant().side(name)).transpose()?;
            let collection = &session.collection;
            collection.game(1).context("collect the drill's games first")?;
            let records = (1..=collection.games()).filter_map(|number| collection.game(number).ok());
            session.drill = Drill::of_records(records, side)?;
        }
        DrillStep::Off => session.drill = Drill::default(),
        DrillStep::Next => answer = next(session)?,
        DrillStep::Skip => {
            session.drill.skip(session.record.game());
            answer = next(session)?;
        }
        DrillStep::Play(text) => answer = play(session, text)?,
        DrillStep::Hint => {
            let hint = search(session, Drill::hint)?;
            answer = json!({"moves": session.engine.variant().move_names(hint.moves)});
        }
        DrillStep::Progress(None) => return Ok(session.drill.progress.to_json()),
        DrillStep::Progress(Some(text)) => {
            session.drill.progress = Progress::from_json(text).context("cannot read the progress")?;
        }
    }
    answer["left"] = session.drill.left().into();
    answer["total"] = session.drill.total().into();
    Ok(json::line(answer))
}

fn search<T>(
    session: &mut Session,
    run: impl FnOnce(&mut Drill, &mut Engine, &SearchControl) -> Result<T>,
) -> Result<T> {
    session.run_search(Signal::stops, |Session { drill, engine, .. }, control| run(drill, engine, control))
}

fn next(session: &mut Session) -> Result<Value> {
    let record = search(session, Drill::next)?;
    let is_endgame = session.drill.is_endgame(record.game());
    let answer = json!({"endgame": is_endgame, "comment": record.comment(record.current_node())});
    new_game::begin(session, record);
    Ok(answer)
}

fn play(session: &mut Session, text: &str) -> Result<Value> {
    let (mv, variant) = (session.record.game().parse_legal(text)?, session.record.variant());
    let answer = search(session, |drill, engine, control| drill.answer(mv, engine, control))?;
    moves::add(session, |game| answer.moves_played(mv).into_iter().try_for_each(|mv| game.play_move(None, mv)))?;
    Ok(json!({
        "move": variant.move_name(mv), "grade": answer.grade.name(), "retry": answer.grade.asks_for_retry(),
        "text": answer.text, "comment": answer.comment, "reply": variant.move_names(answer.reply),
        "finished": answer.is_finished,
    }))
}

/// Starts an endgame, and answers with its position. The endgames that were missed before are remembered.
pub fn practice(session: &mut Session, left: Option<u8>, of_this_game: bool) -> Result<String> {
    let mut drill = Drill::of_endgames(session.record.variant(), left)?;
    if session.drill.is_endless() {
        drill.progress = session.drill.progress.clone();
    }
    let record = if of_this_game {
        drill.begin_endgame(endgames::from_game(session.record.current_line().game(), left)?)
    } else {
        info::search(session, Signal::stops, Duration::ZERO, |engine, control, _| drill.next(engine, control))?
    };
    session.drill = drill;
    new_game::begin(session, record);
    Ok(session.record.game().position())
}

/// Answers with the current line's puzzles, as a JSON string that `collect` accepts.
pub fn puzzles(session: &mut Session, side: Option<&str>, mistakes: puzzles::Mistakes) -> Result<String> {
    let side = side.map(|name| session.record.variant().side(name)).transpose()?;
    let choices = puzzles::choices(&session.record.current_line(), |mover| side.is_none_or(|only| only == mover));
    let (mut text, total) = (String::new(), choices.len());
    let (mut done, mut written) = (0, 0);
    studies::with_progress(session, |engine, control, progress| {
        puzzles::find(choices.into_iter(), mistakes, engine, control, |found| {
            done += 1;
            progress(done, total);
            let Some(puzzle) = found else { return Ok(()) };
            written += 1;
            Format::Jsonl.write(&puzzle, written - 1, &mut text)
        })
    })?;
    Ok(json::line(text.into()))
}
