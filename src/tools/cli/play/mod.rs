//! `sowflip play`: a person against the engine, or two people, in the terminal.

mod advice;
mod history;
mod practice;
mod saving;
mod session;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::settings::Settings;
use super::wrong_call;
use crate::engine::{Game, Variant};
use crate::record::{Reader, Record, level_in_name};
use crate::rules::Side;
use crate::tools::files::games;
use crate::tools::machine;
use crate::tools::terminal::progress::note;
use practice::Practice;
use saving::PERSON;
use session::PlaySession;

const DEFAULT_LEVEL: &str = "3";

#[derive(clap::Args)]
pub struct Arguments {
    /// othello, othello6, othello4, othello10, oware, abapa or kalah, perhaps with options as in kalah:seeds=6
    /// [default: othello]
    #[arg(value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Your side: black or white, south or north [default: the one to move]
    #[arg(long)]
    side: Option<String>,
    /// The engine's strength, from 1 for a beginner to 10 [default: 3]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// Two people play each other
    #[arg(long, conflicts_with_all = ["side", "level"])]
    two_players: bool,
    /// Start from a random balanced opening of eight moves
    #[arg(long, visible_alias = "balanced", conflicts_with = "resume")]
    xot: bool,
    /// Practise endgames from the engine's own play, or from the file of --resume
    #[arg(long, alias = "practise", conflicts_with_all = ["side", "level", "two_players", "xot", "save"])]
    practice: bool,
    /// The empty squares or the seeds that are left in those endgames [default: 12 squares, 10 seeds]
    #[arg(long, value_name = "N", visible_aliases = ["empties", "seeds"], requires = "practice")]
    left: Option<u8>,
    /// Go on with a game from a file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Which game of that file, from 1
    #[arg(long, value_name = "N", default_value = "1", requires = "resume")]
    game: NonZeroUsize,
    /// Keep the game in this file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace whatever its file holds
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (assumed, number, mut endgames) = (arguments.variant.into(), arguments.game.get(), None);
    let record = match &arguments.resume {
        // A practice reads on in its file.
        Some(path) if arguments.practice => endgames.insert(Reader::open_file(path, assumed)?).game(number, note)?,
        Some(path) => games::load(path, number, assumed, note)?,
        None => Record::of(Game::new(arguments.variant.unwrap_or(Variant::standard()))),
    };
    let mut session = seat(arguments, record)?;
    if arguments.practice {
        session.begin_practice(Practice::new(arguments.left, endgames))?;
    } else {
        if arguments.xot {
            let opening = session.opening()?;
            session.begin(opening, session.engine_side())?;
        }
        arguments.save.iter().try_for_each(|path| session.begin_autosave(path))?;
        session.greet()?;
    }
    session.play()
}

/// Settles the level and who sits where: by the flags, or else by the names in the game.
fn seat(arguments: &Arguments, record: Record) -> Result<PlaySession<'_>> {
    let (game, details) = (record.game(), &record.details);
    let saved_engine = Side::BOTH.into_iter().find_map(|side| {
        let level = level_in_name(&details.players[side.index()])?;
        Some((side, level.to_string()))
    });
    let (variant, mover) = (game.variant(), game.mover());
    let mut engine = machine::engine(variant)?;
    if saved_engine.as_ref().is_none_or(|(_, level)| engine.set_option("level", level).is_err()) {
        engine.set_option("level", DEFAULT_LEVEL)?;
    }
    arguments.settings.apply(&mut engine)?;
    arguments.level.iter().try_for_each(|level| engine.set_option("level", level)).map_err(wrong_call)?;
    let usual_side = saved_engine.map_or(mover, |(side, _)| side.opponent());
    let side = arguments.side.as_deref().map_or(Ok(usual_side), |name| variant.side(name)).map_err(wrong_call)?;

    let were_two = details.players == [PERSON; 2] && arguments.side.is_none() && arguments.level.is_none();
    let engine_side = (!arguments.two_players && !were_two).then_some(side.opponent());
    PlaySession::new(arguments, engine, engine_side, record)
}
