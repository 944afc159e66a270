//! `sowflip play`: a person against the engine, or two people, in the terminal.

mod advice;
mod history;
mod practice;
mod saving;
mod sitting;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use super::settings::Settings;
use super::wrong_call;
use crate::app::machine;
use crate::app::terminal::progress::note;
use crate::engine::{Game, Variant};
use crate::game::Side;
use crate::record::{Reader, Record};
use practice::Practice;
use saving::{ENGINE, PERSON};
use sitting::Sitting;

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
    let open = |path: &PathBuf| Reader::open_file(path, arguments.variant.into());
    let mut file = arguments.resume.as_ref().map(open).transpose()?;
    let record = match &mut file {
        Some(file) => file.game(arguments.game.get(), note)?,
        None => Record::of(Game::new(arguments.variant.unwrap_or(Variant::standard()))),
    };
    let mut sitting = seat(arguments, record)?;
    if arguments.practice {
        sitting.begin_practice(Practice::new(arguments.left, file))?;
    } else {
        // Only a practice reads on, and the file may be about to be replaced.
        drop(file);
        if arguments.xot {
            let opening = sitting.opening()?;
            sitting.begin(opening)?;
        }
        arguments.save.iter().try_for_each(|path| sitting.claim(path))?;
        sitting.greet()?;
    }
    sitting.play()
}

/// Settles the level and who sits where: by the flags, or else by the names in the game.
fn seat(arguments: &Arguments, record: Record) -> Result<Sitting<'_>> {
    let Record { game, details } = &record;
    let saved_engine = Side::BOTH.into_iter().find_map(|side| {
        let level = details.players[side.index()].strip_prefix(ENGINE)?;
        Some((side, level))
    });
    let (variant, mover) = (game.variant(), game.mover());
    let mut engine = machine::engine(variant)?;
    if saved_engine.is_none_or(|(_, level)| engine.set_option("level", level).is_err()) {
        engine.set_option("level", DEFAULT_LEVEL)?;
    }
    arguments.settings.apply(&mut engine)?;
    arguments.level.iter().try_for_each(|level| engine.set_option("level", level)).map_err(wrong_call)?;
    let usual_side = saved_engine.map_or(mover, |(side, _)| side.opponent());
    let side = arguments.side.as_deref().map_or(Ok(usual_side), |name| variant.side(name)).map_err(wrong_call)?;

    let were_two = details.players == [PERSON; 2] && arguments.side.is_none() && arguments.level.is_none();
    let engine_side = (!arguments.two_players && !were_two).then_some(side.opponent());
    Sitting::new(arguments, engine, engine_side, record)
}
