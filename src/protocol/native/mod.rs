//! The native protocol, which contains GTP 2. `protocol.md` is its manual.

mod arguments;
pub mod command;
mod hints;
pub mod json;
mod notebook;
pub mod print;
mod records;
mod searches;
mod starts;
mod studies;
#[cfg(test)]
mod tests;

pub(super) use notebook::Notebook;

use anyhow::{Context, Result, anyhow};

use super::{Dialect, Next, Session, nboard::NBoard, uci::Uci};
use crate::engine::{Game, Variant, listed_variants};
use crate::record::Record;
use crate::support::lines::Line;
use crate::support::text::quote;
use command::{COMMANDS, Command, Spec};
use print::one_a_line;

pub(super) fn respond(session: &mut Session, line: &Line) -> Next {
    let (id, text) = command::split_id(&line.text);
    let command = match (line.flaw, command::parse(text)) {
        (Some(flaw), _) => Err(anyhow!(flaw)),
        (None, Some(command)) => command.map_err(|error| hints::explain(error, text, session.engine.game())),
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
    let Session { engine, notebook, .. } = session;
    let variant = engine.variant();
    let side_named = |name: Option<&str>| name.map(|name| variant.side(name)).transpose();
    match command {
        Command::NewGame(None) => starts::new_game(session, variant),
        Command::NewGame(Some(name)) => starts::choose_variant(session, Variant::named(name)?),
        Command::SetGame(name) => starts::choose_variant(session, starts::variant_of_game(variant, name)?),
        Command::BoardSize(size) => starts::choose_variant(session, starts::variant_of_size(size)?),
        Command::SetVariant(name) => {
            starts::choose_variant(session, Variant::named(name)?);
            return Ok(session.engine.variant().name.to_owned());
        }
        Command::SetPosition(text) => starts::go_on_from(session, Record::of(Game::from_position(variant, text)?)),
        Command::Balanced(plies) => return starts::balanced(session, plies),
        Command::Practice { left, of_this_game } => return starts::practice(session, left, of_this_game),

        Command::Play { side, mv } => {
            let side = side_named(side).with_context(|| format!("illegal move {}", quote(mv)))?;
            if side.is_some() && engine.game().is_over() && variant.is_pass(mv) {
                notebook.late_passes += 1;
            } else {
                engine.game_mut().play(side, mv)?;
                notebook.catch_up(engine.game());
            }
        }
        Command::PlayMoves(moves) => {
            engine.game_mut().play_all(moves)?;
            notebook.catch_up(engine.game());
        }
        Command::Undo(count) => notebook.undo(engine.game_mut(), count)?,
        Command::Redo(count) => notebook.redo(engine.game_mut(), count)?,
        Command::GoTo(ply) => notebook.goto(engine.game_mut(), ply)?,
        Command::Delete => notebook.delete(engine.game_mut())?,
        Command::Promote => notebook.promote(),
        Command::Comment(Some(text)) => notebook.set_comment(&text)?,
        Command::SetPlayer { side, name } => notebook.set_player(variant.side(side)?, name),
        Command::Resign { side, on_time } => {
            notebook.forfeit(variant.side(side)?, if on_time { "time" } else { "resign" }).context("cannot resign")?
        }

        Command::SetOption { name, value } => engine.set_option(name, value)?,
        Command::Clock(control) => engine.set_time_control(control),
        Command::ClockOff => engine.set_time_control(None),
        Command::TimeLeft { side, left, moves } => engine.set_time_left(variant.side(side)?, left, moves),

        Command::Load { file, game, before } => records::load(session, file, game, before)?,
        Command::Import { text, game } => records::import(session, &text, game)?,
        Command::Recall(number) => records::recall(session, number)?,
        Command::Save { file, tree, force } => return records::save(session, file, tree, force),
        Command::Export { format, tree } => return records::export(session, format, tree),

        Command::Review { scope, annotates } => return studies::review(session, scope, annotates),
        Command::Collect { bytes, piece } => return studies::collect(session, &bytes, piece),
        Command::ClearCollection => session.collection = Default::default(),
        Command::Explore { listed, side, player } => return studies::explore(session, listed, side, player.as_deref()),

        Command::GenMove { side, plays } => return searches::generate_move(session, side_named(side)?, plays),
        Command::Analyze { lines, until } => return searches::analyze(session, lines, until),
        Command::Solve { all } => return searches::solve(session, all),
        Command::Perft(depth) => return searches::perft(session, depth),
        question => return answer(session, question),
    }
    Ok(String::new())
}

/// The commands that change nothing and take no time.
fn answer(Session { engine, notebook, .. }: &Session, question: Command) -> Result<String> {
    let (game, variant, in_json) = (engine.game(), engine.variant(), engine.options().json);
    Ok(match question {
        Command::Board => print::board(game),
        Command::Legal => print::legal(game),
        Command::Position => game.position(),
        Command::State => json::state(game, engine.clocks()),
        Command::Tree => json::tree(notebook),
        Command::Comment(None) => json::line(notebook.tree().comment().unwrap_or_default().into()),
        Command::ReadClocks => print::clocks(variant, engine.clocks()),
        Command::FinalScore => print::final_score(game)?,
        Command::Book if in_json => json::book(variant, &engine.book_moves()?),
        Command::Book => print::book(variant, &engine.book_moves()?),
        Command::Options if in_json => json::options(engine.options()),
        Command::Options => print::options(engine.options()),
        Command::Variants(None) if in_json => json::variants(),
        Command::Variants(None) => listed_variants().map(|variant| variant.name).collect::<Vec<_>>().join("\n"),
        Command::Variants(Some(name)) if in_json => json::variant(Variant::named(name)?).to_string(),
        Command::Variants(Some(name)) => print::variant(Variant::named(name)?),
        Command::Help(command) => print::help(command)?,
        Command::ListGames => starts::game_names().join("\n"),
        Command::ListCommands => one_a_line(COMMANDS, |spec| spec.name().to_owned()),
        Command::IsKnown(name) => Spec::named(name).is_ok().to_string(),
        Command::Constant(text) => text.to_owned(),
        _ => String::new(),
    })
}
