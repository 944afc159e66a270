//! The commands that change nothing and need no search.

use anyhow::Result;

use super::command::Command;
use super::parser::{COMMANDS, CommandSpec};
use super::print::{self, one_per_line};
use super::{json, new_game};
use crate::engine::{Variant, listed_variants};
use crate::protocol::Session;
use crate::search::to_score;

pub fn answer(Session { engine, record, notes, .. }: &Session, query: Command) -> Result<String> {
    let (game, variant, in_json) = (engine.game(), engine.variant(), engine.options().json);
    Ok(match query {
        Command::Board => print::board(game),
        Command::Legal => print::legal(game),
        Command::Position => game.position(),
        Command::State => json::state(record),
        Command::Tree => json::tree(record, notes),
        Command::Comment(None) => json::line(record.comment(record.current_node()).unwrap_or_default().into()),
        Command::ReadClocks => print::clocks(variant, record.clocks.both()),
        Command::FinalScore => print::final_score(game)?,
        Command::Evaluate if in_json => serde_json::json!({"score": to_score(engine.evaluate()?)}).to_string(),
        Command::Evaluate => format!("{:+.2}", to_score(engine.evaluate()?)),
        Command::Book if in_json => json::book(variant, &engine.book_moves()?),
        Command::Book => print::book(variant, &engine.book_moves()?),
        Command::Options if in_json => json::options(engine.options()),
        Command::Options => print::options(engine.options()),
        Command::Variants(None) if in_json => json::variants(),
        Command::Variants(None) => listed_variants().map(|variant| variant.name).collect::<Vec<_>>().join("\n"),
        Command::Variants(Some(name)) if in_json => json::variant(Variant::named(name)?).to_string(),
        Command::Variants(Some(name)) => print::variant(Variant::named(name)?),
        Command::Help(command) => print::help(command)?,
        Command::ListGames => new_game::game_names().join("\n"),
        Command::ListCommands => one_per_line(COMMANDS, |spec| spec.name().to_owned()),
        Command::IsKnown(name) => CommandSpec::named(name).is_ok().to_string(),
        Command::Constant(text) => text.to_owned(),
        _ => String::new(),
    })
}
