//! The native protocol, which contains GTP 2. `protocol.md` is its manual.

mod arguments;
pub mod command;
mod hints;
pub mod json;
mod moves;
pub mod print;
mod records;
mod searches;
mod starts;
mod studies;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, anyhow};

use super::{Dialect, Next, Session, nboard::NBoard, uci::Uci};
use crate::engine::{Clocks, Game, Variant, listed_variants};
use crate::record::{RESIGN, Record, TIME};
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
    let place = session.record.here();
    let outcome = command.and_then(|command| execute(session, command));
    if session.record.here() != place {
        session.late_passes = 0;
    }
    session.engine.set_game(session.record.game().clone());
    let reply = match outcome {
        Ok(answer) => format!("={id} {answer}\n"),
        Err(error) => format!("?{id} {error:#}\n"),
    };
    session.output.send(&(std::mem::take(&mut session.unsent) + &reply));
    next
}

fn execute(session: &mut Session, command: Command) -> Result<String> {
    let Session { engine, record, .. } = session;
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
            moves::play(session, side, mv)?;
        }
        Command::PlayMoves(list) => moves::enter(session, |game| game.play_all(list))?,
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

        Command::Seat(levels) => record.seat(levels),
        Command::MakeMove(text) => record.make_move(record.game().parse_legal(text)?)?,
        Command::Elapse(time) => record.elapse(time),
        Command::TakeBack(count) => record.take_back(count)?,
        Command::GoOn => record.go_on(),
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

        Command::GenMove { side, plays } => return searches::generate_move(session, side_named(side)?, plays),
        Command::Analyze { lines, until } => return searches::analyze(session, lines, until),
        Command::Solve { all } => return searches::solve(session, all),
        Command::Judge(mv) => return searches::judge(session, mv),
        Command::Perft(depth) => return searches::perft(session, depth),
        question => return answer(session, question),
    }
    Ok(String::new())
}

/// The commands that change nothing and take no time.
fn answer(Session { engine, record, notes, .. }: &Session, question: Command) -> Result<String> {
    let (game, variant, in_json) = (engine.game(), engine.variant(), engine.options().json);
    Ok(match question {
        Command::Board => print::board(game),
        Command::Legal => print::legal(game),
        Command::Position => game.position(),
        Command::State => json::state(record),
        Command::Tree => json::tree(record, notes),
        Command::Comment(None) => json::line(record.comment(record.here()).unwrap_or_default().into()),
        Command::ReadClocks => print::clocks(variant, record.clocks.both()),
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
