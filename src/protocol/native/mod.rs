//! The native protocol, a superset of GTP 2. `protocol.md` is its manual.

mod analysis;
mod arguments;
pub mod command;
mod drills;
mod hints;
mod info;
pub mod json;
mod moves;
mod new_game;
pub mod parser;
pub mod print;
mod queries;
mod records;
mod studies;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::signal::Signal;
use super::{Dialect, Flow, Session, nboard::NBoard, uci::Uci};
use crate::engine::{Clocks, Game, Limits, Variant};
use crate::record::{RESIGN, Record, TIME};
use crate::rules::Side;
use crate::support::lines::InputLine;
use crate::support::platform::Instant;
use crate::support::text::quote;
use command::Command;

/// A move's first iterations take less time than waking the client to read about them. So for this long their `info`
/// lines are held back, and go out together with the next line.
const INFO_DELAY: Duration = Duration::from_millis(5);

/// Parses a line, carries the command out, and sends the reply.
pub(super) fn respond(session: &mut Session, line: &InputLine) -> Flow {
    let (id, text) = parser::split_id(&line.text);
    let command = match (line.error, parser::parse(text)) {
        (Some(flaw), _) => Err(anyhow!(flaw)),
        (None, Some(command)) => command.map_err(|error| hints::explain(error, text, session.engine.game())),
        (None, None) if id.is_empty() => return Flow::Continue,
        (None, None) => Err(anyhow!("missing command")),
    };
    let flow = match command {
        Ok(Command::Uci) => return Flow::SwitchTo(Box::new(Dialect::Uci(Uci::start(session)))),
        Ok(Command::NBoard) => return Flow::SwitchTo(Box::new(Dialect::NBoard(NBoard::start(session)))),
        Ok(Command::Quit) => Flow::Quit,
        _ => Flow::Continue,
    };

    let node_before = session.record.current_node();
    let result = command.and_then(|command| execute(session, command));
    if session.record.current_node() != node_before {
        session.late_passes = 0;
    }
    // The record owns the game. The engine only gets a copy of the current line.
    session.engine.set_game(session.record.game().clone());

    let reply = match result {
        Ok(answer) => format!("={id} {answer}\n"),
        Err(error) => format!("?{id} {error:#}\n"),
    };
    session.output.send(&(std::mem::take(&mut session.pending_info) + &reply));
    flow
}

/// Lets the engine choose a move for `side`, or else for the mover. If it `plays`, the move is made and the clock
/// charged.
fn genmove(session: &mut Session, side: Option<Side>, plays: bool) -> Result<String> {
    // A GTP controller asks for moves until both sides have passed.
    if side.is_some() && session.record.game().is_over() {
        session.late_passes += usize::from(plays);
        return Ok("pass".to_owned());
    }
    let started = Instant::now();
    let mut game = session.record.game().clone();
    let mover = side.unwrap_or(game.mover());
    game.give_turn_to(mover)?;
    session.engine.set_game(game);

    let limits = Limits { clock: session.record.clocks.of(mover), ..session.engine.limits() };
    let line = info::search(session, Signal::stops, INFO_DELAY, |engine, control, on_iteration| {
        engine.choose_move(&limits, 1, control, on_iteration)
    })?;

    if plays {
        moves::add(session, |game| game.play_move(Some(mover), line.first_move()))?;
        if let Some(clock) = session.record.clocks.of_mut(mover) {
            clock.spend(started.elapsed());
        }
        session.engine.expect_reply(session.record.game(), &line);
    }
    Ok(session.engine.variant().move_name(line.first_move()))
}

/// Gives the text of the reply.
fn execute(session: &mut Session, command: Command) -> Result<String> {
    let Session { engine, record, .. } = session;
    let variant = engine.variant();
    let side_named = |name: Option<&str>| name.map(|name| variant.side(name)).transpose();
    match command {
        Command::NewGame(None) => new_game::start(session, variant),
        Command::NewGame(Some(name)) => new_game::choose_variant(session, Variant::named(name)?),
        Command::SetGame(name) => new_game::choose_variant(session, new_game::variant_of_game(variant, name)?),
        Command::BoardSize(size) => new_game::choose_variant(session, new_game::variant_of_size(size)?),
        Command::SetVariant(name) => {
            new_game::choose_variant(session, Variant::named(name)?);
            return Ok(session.engine.variant().name.to_owned());
        }
        Command::SetPosition(text) => {
            new_game::continue_from(session, Record::from_game(Game::from_position(variant, text)?))
        }
        Command::Balanced(plies) => return new_game::balanced(session, plies),

        Command::Play { side, mv } => {
            let side = side_named(side).with_context(|| format!("illegal move {}", quote(mv)))?;
            moves::play(session, side, mv)?;
        }
        Command::PlayMoves(list) => moves::add(session, |game| game.play_all(list))?,
        Command::Undo(count) => moves::undo(session, count)?,
        Command::Redo(count) => record.redo(count)?,
        Command::GoTo(ply) => record.goto(ply)?,
        Command::Delete => record.delete()?,
        Command::Promote => record.promote(),
        Command::Comment(Some(text)) => record.edit_comment(&text)?,
        Command::SetPlayer { side, name } => record.set_player(variant.side(side)?, &name),
        Command::Resign(Some((side, on_time))) => {
            record.record_loss(variant.side(side)?, if on_time { TIME } else { RESIGN }).context("cannot resign")?
        }

        Command::Seat(seats) => record.set_seats(seats),
        Command::MakeMove(text) => record.make_move(record.game().parse_legal(text)?)?,
        Command::Elapse(time) => record.elapse(time),
        Command::TakeBack(count) => record.take_back(count)?,
        Command::GoOn => record.resume_play(),
        Command::Resign(None) => _ = record.resign().context("cannot resign")?,

        Command::SetOption { name, value } => engine.set_option(name, value)?,
        Command::Clock(control) => record.clocks = Clocks::new(control),
        Command::ClockOff => record.clocks = Clocks::default(),
        Command::TimeLeft { side, left, moves } => record.clocks.set_left(variant.side(side)?, left, moves),

        Command::Load { file, game, before } => records::load(session, file, game, before)?,
        Command::Import { text, game } => records::import(session, &text, game)?,
        Command::Recall(number) => records::recall(session, number)?,
        Command::Restore(snapshot) => records::restore(session, snapshot)?,
        Command::Save { file, extent, force } => return records::save(session, file, extent, force),
        Command::Export { format, extent } => return records::export(session, format, extent),
        Command::Convert(format) => return records::convert(session, format),
        Command::Snapshot => return records::snapshot(session),

        Command::Review { scope, annotates } => return studies::review(session, scope, annotates),
        Command::Collect { bytes, piece } => return studies::collect(session, &bytes, piece),
        Command::ClearCollection => session.collection = Default::default(),
        Command::Explore { listed, side, player } => return studies::explore(session, listed, side, player.as_deref()),

        Command::Practice { left, of_this_game } => return drills::practice(session, left, of_this_game),
        Command::Drill(step) => return drills::drill(session, step),
        Command::Puzzles(side, mistakes) => return drills::puzzles(session, side, mistakes),

        Command::GenMove { side, plays } => return genmove(session, side_named(side)?, plays),
        Command::Analyze { lines, until, moves } => return analysis::analyze(session, lines, until, moves),
        Command::Hint => return analysis::hint(session),
        Command::Predict(rating) => return analysis::predict(session, rating),
        Command::Solve { all } => return analysis::solve(session, all),
        Command::Judge(mv) => return analysis::judge(session, mv),
        Command::Perft(depth) => return analysis::perft(session, depth),
        query => return queries::answer(session, query),
    }
    Ok(String::new())
}
