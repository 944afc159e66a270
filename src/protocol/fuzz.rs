//! Each dialect's parser, and the rules that it hands moves and positions to, on any bytes at all.
//!
//! No command is run, since one may search for ever or write a file.

use anyhow::Result;

use super::signal::Signal;
use crate::engine::{Clocks, Game, OptionSpec, Options, VARIANTS, Variant};
use crate::record::ggf::{self, TimedGame};
use crate::record::{RESIGN, ROOT, Record};

/// An error goes into a reply, where a line break or an empty text would upset the client.
fn each_line(mut bytes: &[u8], mut read: impl FnMut(&str) -> Result<()>) {
    while let Ok(Some(line)) = crate::support::lines::read_line(&mut bytes) {
        Signal::of(&line);
        if let Err(error) = read(&line.text) {
            let error = format!("{error:#}");
            assert!(!error.is_empty() && !error.contains(char::is_control), "{error:?}");
        }
    }
}

pub fn native(bytes: &[u8]) {
    use super::native::command::Command;
    use super::native::parser::{parse, split_id};
    use super::native::{json, print};
    let mut record = Record::from_game(Game::new(Variant::standard()));
    each_line(bytes, |line| {
        let variant = record.variant();
        let side_named = |side: Option<&str>| side.map(|side| variant.side(side)).transpose();
        match parse(split_id(line).1).transpose()? {
            Some(Command::SetVariant(name)) => record = Record::from_game(Game::new(Variant::named(name)?)),
            Some(Command::SetPosition(position)) => record = Record::from_game(Game::from_position(variant, position)?),
            Some(Command::Restore(snapshot)) => record = Record::of_snapshot(snapshot)?,
            Some(Command::Play { side, mv }) => record.play(|game| game.play(side_named(side)?, mv))?,
            Some(Command::PlayMoves(moves)) => record.play(|game| game.play_all(moves))?,
            Some(Command::Undo(count)) => record.undo(count),
            Some(Command::Redo(count)) => record.redo(count)?,
            Some(Command::GoTo(ply)) => record.goto(ply)?,
            Some(Command::Delete) => record.delete()?,
            Some(Command::Promote) => record.promote(),
            Some(Command::Comment(Some(text))) => record.edit_comment(&text)?,
            Some(Command::Resign(Some((side, _)))) => record.record_loss(variant.side(side)?, RESIGN)?,
            Some(Command::Resign(None)) => _ = record.resign()?,
            Some(Command::Seat(seats)) => record.set_seats(seats),
            Some(Command::Clock(control)) => record.clocks = Clocks::new(control),
            Some(Command::MakeMove(text)) => record.make_move(record.game().parse_legal(text)?)?,
            Some(Command::Elapse(time)) => record.elapse(time),
            Some(Command::TakeBack(count)) => record.take_back(count)?,
            Some(Command::GoOn) => record.resume_play(),
            Some(Command::Snapshot) => _ = record.snapshot()?,
            Some(Command::Tree) => _ = json::tree(&record, &[]),
            Some(Command::State) => _ = json::state(&record),
            Some(Command::Board) => _ = print::board(record.game()),
            Some(Command::SetOption { name, value }) => OptionSpec::named(name)?.set(&mut Options::default(), value)?,
            _ => {}
        }
        assert_eq!(record.tree().ply(record.current_node()), record.ply());
        assert_eq!(record.line_from(ROOT).last(), Some(record.main_line_end()));
        Ok(())
    });
}

pub fn uci(bytes: &[u8]) {
    use super::uci::command::{Command, parse};
    for variant in VARIANTS {
        each_line(bytes, |line| match parse(line) {
            Some(Command::Position(position)) => {
                let position = position?;
                let mut game =
                    position.start.map_or(Ok(Game::new(variant)), |start| Game::from_position(variant, start))?;
                game.play_all(position.moves)
            }
            Some(Command::SetOption(option)) => option.map(drop),
            _ => Ok(()),
        });
    }
}

pub fn nboard(bytes: &[u8]) {
    use super::nboard::command::{Command, parse};
    let mut timed = TimedGame { game: Game::new(Variant::standard()), clocks: [None; 2] };
    each_line(bytes, |line| match parse(line).transpose()? {
        Some(Command::SetGame(text)) => ggf::parse(text).map(|game| timed = game),
        Some(Command::Move(text)) => timed.play(None, text),
        _ => Ok(()),
    });
}
