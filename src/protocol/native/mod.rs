//! The native protocol, which contains GTP 2. `protocol.md` is its manual.

pub mod command;
pub mod print;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::signal::Signal;
use super::{Dialect, Next, Session, nboard::NBoard, uci::Uci};
use crate::engine::{Engine, Game, Limits, Report, VARIANTS, Variant, listed_variants};
use crate::game::{Move, Side};
use crate::record::Record;
use crate::search::Control;
use crate::support::lines::Line;
use crate::support::text::{quote, unknown};
use command::{COMMANDS, Command, Spec};
use print::one_a_line;

/// A move's first iterations take less time than it takes to wake whoever reads about them. So for this
/// long their `info` lines are saved up, and go out together with the next line.
const FIRST_ITERATIONS: Duration = Duration::from_millis(5);

pub(super) fn respond(session: &mut Session, line: &Line) -> Next {
    let (id, text) = command::split_id(&line.text);
    let command = match (line.flaw, command::parse(text)) {
        (Some(flaw), _) => Err(anyhow!(flaw)),
        (None, Some(command)) => command,
        (None, None) if id.is_empty() => return Next::Continue,
        (None, None) => Err(anyhow!("missing command")),
    };
    let next = match command {
        Ok(Command::Uci) => return Next::Switch(Box::new(Dialect::Uci(Uci::start(session)))),
        Ok(Command::NBoard) => return Next::Switch(Box::new(Dialect::NBoard(NBoard::start(session)))),
        Ok(Command::Quit) => Next::Quit,
        _ => Next::Continue,
    };
    let reply = match command.and_then(|command| execute(session, command)) {
        Ok(answer) => format!("={id} {answer}\n"),
        Err(error) => format!("?{id} {error:#}\n"),
    };
    session.output.send(&(std::mem::take(&mut session.unsent) + &reply));
    next
}

fn execute(session: &mut Session, command: Command) -> Result<String> {
    let engine = &mut session.engine;
    let variant = engine.variant();
    let side_named = |name: Option<&str>| name.map(|name| variant.side(name)).transpose();
    match command {
        Command::NewGame(None) => {
            engine.new_game(variant);
            begin(session, None);
        }
        Command::NewGame(Some(name)) => choose_variant(session, Variant::named(name)?),
        Command::SetGame(name) => choose_variant(session, variant_of_game(variant, name)?),
        Command::BoardSize(size) => {
            let sized = size.parse().ok().and_then(Variant::with_board_size);
            choose_variant(session, sized.with_context(|| format!("unacceptable size {}", quote(size)))?);
        }
        Command::SetVariant(name) => {
            choose_variant(session, Variant::named(name)?);
            return Ok(session.engine.variant().name.to_owned());
        }
        Command::Play { side, mv } => {
            let side = side_named(side).with_context(|| format!("illegal move {}", quote(mv)))?;
            if side.is_some() && engine.game().is_over() && variant.is_pass(mv) {
                session.late_passes += 1;
            } else {
                engine.game_mut().play(side, mv)?;
            }
        }
        Command::PlayMoves(moves) => engine.game_mut().play_all(moves)?,
        Command::Undo if session.late_passes > 0 => session.late_passes -= 1,
        Command::Undo => engine.game_mut().undo()?,
        Command::SetPosition(position) => {
            engine.set_game(Game::from_position(variant, position)?);
            begin(session, None);
        }
        Command::SetOption { name, value } => engine.set_option(name, value)?,
        Command::Clock(control) => engine.set_time_control(control),
        Command::TimeLeft { side, left, moves } => engine.set_time_left(variant.side(side)?, left, moves),
        Command::Load { file, game, before } => load(session, file, game, before).context("cannot load file")?,
        Command::Save { file, force } => {
            let game = engine.game();
            let record = session.loaded.as_ref().map_or_else(|| Record::of(game.clone()), |old| old.continued(game));
            session.frontend.save(&record, session.loaded.as_ref(), file, force)?;
        }

        Command::GenMove { side, plays } => return generate_move(session, side_named(side)?, plays),
        Command::Analyze { lines, infinite } => return analyze(session, lines, infinite),
        Command::Solve { all } => return solve(session, all),
        Command::Perft(depth) => {
            return think(session, Signal::stops, Duration::ZERO, |engine, control, _| {
                Ok(engine.perft(depth, control)?.to_string())
            });
        }
        question => return answer(engine, question),
    }
    Ok(String::new())
}

/// The commands that change nothing and take no time.
fn answer(engine: &Engine, question: Command) -> Result<String> {
    let game = engine.game();
    Ok(match question {
        Command::Board => print::board(game),
        Command::Legal => print::legal(game),
        Command::Position => game.position(),
        Command::State => print::state(game),
        Command::FinalScore => print::final_score(game)?,
        Command::Options => print::options(engine.options()),
        Command::Help(command) => print::help(command)?,
        Command::Variants(None) => listed_variants().map(|variant| variant.name).collect::<Vec<_>>().join("\n"),
        Command::Variants(Some(name)) => print::variant(Variant::named(name)?),
        Command::ListGames => game_names().join("\n"),
        Command::ListCommands => one_a_line(COMMANDS, |spec| spec.name().to_owned()),
        Command::IsKnown(name) => Spec::named(name).is_ok().to_string(),
        Command::Constant(text) => text.to_owned(),
        _ => String::new(),
    })
}

fn choose_variant(session: &mut Session, variant: &'static Variant) {
    session.engine.new_game(variant);
    session.has_chosen_variant = true;
    begin(session, None);
}

/// Drops what the session knew of the game before this one.
fn begin(session: &mut Session, loaded: Option<Record>) {
    (session.loaded, session.late_passes) = (loaded, 0);
}

/// Moves are numbered as people do, without the passes.
fn load(session: &mut Session, file: &str, number: usize, before: Option<usize>) -> Result<()> {
    let record = session.frontend.load(file, number, session.engine.variant())?;
    let mut game = record.game.clone();
    let moves = game.turns().iter().enumerate().filter(|(_, turn)| turn.mv != Move::PASS);
    let kept = before.and_then(|number| moves.map(|(index, _)| index).nth(number - 1));
    kept.into_iter().for_each(|kept| (kept..game.turns().len()).for_each(|_| game.pop()));
    session.engine.set_game(game);
    session.has_chosen_variant = true;
    begin(session, Some(record));
    Ok(())
}

fn game_names() -> Vec<&'static str> {
    let is_first = |variant: &&Variant| VARIANTS.iter().find(|other| other.game == variant.game) == Some(variant);
    VARIANTS.iter().filter(is_first).map(|variant| variant.game).collect()
}

/// The `current` variant if it is of that game, and otherwise the game's first.
fn variant_of_game(current: &'static Variant, game: &str) -> Result<&'static Variant> {
    let found = [current].into_iter().chain(VARIANTS).find(|variant| variant.game.eq_ignore_ascii_case(game));
    found.with_context(|| unknown("game", game, game_names(), "'list_games' lists them"))
}

fn generate_move(session: &mut Session, side: Option<Side>, plays: bool) -> Result<String> {
    if side.is_some() && session.engine.game().is_over() {
        session.late_passes += u64::from(plays);
        return Ok("pass".to_owned());
    }
    think(session, Signal::stops, FIRST_ITERATIONS, |engine, control, report| {
        let mv = if plays {
            engine.play_best(side, control, report)?
        } else {
            engine.best_for(side, control, report)?.first()
        };
        Ok(engine.variant().move_name(mv))
    })
}

fn analyze(session: &mut Session, lines: usize, infinite: bool) -> Result<String> {
    let inbox = session.inbox.clone();
    think(
        session,
        if infinite { Signal::stops_endless } else { Signal::stops },
        Duration::ZERO,
        |engine, control, report| {
            let limits = if infinite { Limits::infinite() } else { engine.limits() };
            let lines = engine.analyze(&limits, lines, control, report)?;
            inbox.wait_until(|| !infinite || control.was_stopped());
            Ok(one_a_line(&lines, |line| print::analysis(engine.variant(), line, control.nodes())))
        },
    )
}

fn solve(session: &mut Session, all: bool) -> Result<String> {
    think(session, Signal::stops, Duration::ZERO, |engine, control, report| {
        let solutions = engine.solve(all, control, report)?;
        Ok(one_a_line(&solutions, |solution| print::solution(engine.variant(), solution, control.nodes())))
    })
}

/// Runs a search, showing its thinking in `info` lines or to a person, as asked.
fn think(
    session: &mut Session,
    stops: fn(Signal) -> bool,
    quiet_for: Duration,
    work: impl FnOnce(&mut Engine, &Control, Report) -> Result<String>,
) -> Result<String> {
    session.search(stops, |Session { engine, output, frontend, unsent, .. }, control| {
        let variant = engine.variant();
        if !engine.options().info {
            return frontend.watch(variant, control, Box::new(|report| work(engine, control, report)));
        }
        work(engine, control, &mut |lines| {
            for line in lines {
                unsent.extend(["info ", &print::analysis(variant, line, control.nodes()), "\n"]);
            }
            if control.elapsed() >= quiet_for && !unsent.is_empty() {
                output.send(std::mem::take(unsent).trim_end());
            }
        })
    })
}
