//! Each dialect's parser, and the rules that it hands moves and positions to, on any bytes at all.
//!
//! No command is run, since one may search for ever or write a file.

use anyhow::Result;

use super::signal::Signal;
use crate::engine::{Game, Options, Setting, VARIANTS, Variant};
use crate::record::Record;
use crate::record::ggf::{self, TimedGame};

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
    use super::native::command::{Command, parse, split_id};
    use super::native::{Notebook, json, print};
    let notebook_of = |game: &Game| Notebook::of(&Record::of(game.clone()));
    let mut game = Game::new(Variant::standard());
    let mut notebook = notebook_of(&game);
    each_line(bytes, |line| {
        let variant = game.variant();
        match parse(split_id(line).1).transpose()? {
            Some(Command::SetVariant(name)) => {
                game = Game::new(Variant::named(name)?);
                notebook = notebook_of(&game);
            }
            Some(Command::SetPosition(position)) => {
                game = Game::from_position(variant, position)?;
                notebook = notebook_of(&game);
            }
            Some(Command::Play { side, mv }) => game.play(side.map(|side| variant.side(side)).transpose()?, mv)?,
            Some(Command::PlayMoves(moves)) => game.play_all(moves)?,
            Some(Command::Undo(count)) => notebook.undo(&mut game, count)?,
            Some(Command::Redo(count)) => notebook.redo(&mut game, count)?,
            Some(Command::GoTo(ply)) => notebook.goto(&mut game, ply)?,
            Some(Command::Delete) => notebook.delete(&mut game)?,
            Some(Command::Resign { side, .. }) => notebook.forfeit(variant.side(side)?, "resign")?,
            Some(Command::Promote) => notebook.promote(),
            Some(Command::Comment(Some(text))) => notebook.set_comment(&text)?,
            Some(Command::Tree) => _ = json::tree(&notebook),
            Some(Command::State) => _ = json::state(&game, [None; 2]),
            Some(Command::Board) => _ = print::board(&game),
            Some(Command::SetOption { name, value }) => Setting::named(name)?.set(&mut Options::default(), value)?,
            _ => {}
        }
        notebook.catch_up(&game);
        assert_eq!(notebook.tree().game().move_names(), game.move_names());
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
