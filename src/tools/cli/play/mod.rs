//! `sowflip play`: a person against the engine, or two people, in the terminal.
//!
//! `session` holds the state, and `commands` the main loop. `analysis`, `history` and `drilling` each add a group of
//! commands.

mod analysis;
mod autosave;
mod commands;
mod drilling;
mod history;
mod session;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::settings::Settings;
use super::usage_error;
use crate::engine::{Game, Strength, Variant};
use crate::record::{Reader, Record, strength_in_name};
use crate::rules::Side;
use crate::study::drill::Drill;
use crate::tools::files::games;
use crate::tools::machine;
use crate::tools::terminal::progress::note;
use autosave::Autosave;
use session::{PERSON, PlaySession};

const DEFAULT_STRENGTH: Strength = Strength::Level(3);

#[derive(clap::Args)]
pub struct Arguments {
    /// othello, othello6, othello4, othello10, oware, abapa or kalah, perhaps with options as in kalah:seeds=6
    /// [default: othello]
    #[arg(value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Your side: black or white, south or north [default: the one to move]
    #[arg(long)]
    side: Option<String>,
    /// The engine's strength, from 1 to 10 [default: 3]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// The same on a finer scale, from 0 for random moves; 200 suits a first game
    #[arg(long, value_name = "N", conflicts_with_all = ["level", "two_players", "practice", "drill"])]
    rating: Option<String>,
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
    /// Solve the puzzles of this file, or rehearse its repertoire; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["level", "two_players", "xot", "practice", "resume", "save"])]
    drill: Vec<PathBuf>,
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
    if !arguments.drill.is_empty() {
        return run_drill(arguments);
    }
    let assumed = arguments.variant.into();
    let number = arguments.game.get();
    // In practice the file stays open, because `new` takes the next endgame from it.
    let mut practice_file = None;
    let record = match &arguments.resume {
        Some(path) if arguments.practice => {
            practice_file.insert(Reader::open_file(path, assumed)?).game(number, note)?
        }
        Some(path) => games::load(path, number, assumed, note)?,
        None => Record::from_game(Game::new(arguments.variant.unwrap_or(Variant::standard()))),
    };
    let mut session = new_session(arguments, record)?;
    if arguments.practice {
        session.start_practice(arguments.left, practice_file)?;
    } else {
        if arguments.xot {
            session.start_new_game()?;
        }
        if let Some(path) = &arguments.save {
            session.autosave = Some(Autosave::start(path, arguments.force, &mut session.record, &mut session.console)?);
        }
        let advice = "Type a move (* marks the legal ones), or hint, undo, save, rules, help, quit.";
        session.console.print_line(&format!("{} {advice}", session.describe_players()))?;
        let has_default_opponent = session.record.seats().contains(&Some(DEFAULT_STRENGTH));
        if has_default_opponent && arguments.level.is_none() && arguments.resume.is_none() {
            let offer =
                format!("New to the game? Type {} for an opponent that a child can beat.", Strength::FIRST_GAME);
            session.console.print_line(&offer)?;
        }
    }
    session.run()
}

fn run_drill(arguments: &Arguments) -> Result<()> {
    let records = drilling::read_games(&arguments.drill, arguments.variant.into())?;
    let variant = records.first().context("there are no games to drill")?.variant();
    let side = arguments.side.as_ref().map(|name| variant.side(name)).transpose().map_err(usage_error)?;
    let drill = Drill::of_records(records, side)?;
    let mut session =
        PlaySession::new(arguments, arguments.settings.engine(variant)?, None, Record::from_game(Game::new(variant)))?;
    session.start_drill(drill)?;
    session.run()
}

/// Chooses the level and the sides. The flags come first, then the players' names in the game, and then the defaults.
fn new_session(arguments: &Arguments, record: Record) -> Result<PlaySession<'_>> {
    let variant = record.game().variant();
    let players = &record.details.players;
    let saved_engine = Side::BOTH.into_iter().find_map(|side| Some((side, strength_in_name(&players[side.index()])?)));

    let mut engine = machine::engine(variant)?;
    engine.set_strength(DEFAULT_STRENGTH);
    if let Some((name, number)) = saved_engine.map(|(_, strength)| strength.option()) {
        // A name with a number that is out of range leaves the default.
        let _ = engine.set_option(name, &number.to_string());
    }
    arguments.settings.apply(&mut engine)?;
    let chosen = [("level", &arguments.level), ("rating", &arguments.rating)];
    let chosen = chosen.into_iter().find_map(|(name, number)| Some((name, number.as_ref()?)));
    if let Some((name, number)) = chosen {
        engine.set_option(name, number).map_err(usage_error)?;
    }

    let human_side = match (&arguments.side, saved_engine) {
        (Some(name), _) => variant.side(name).map_err(usage_error)?,
        (None, Some((engine_side, _))) => engine_side.opponent(),
        (None, None) => record.game().mover(),
    };
    let resumes_two_players = *players == [PERSON; 2] && arguments.side.is_none() && chosen.is_none();
    let engine_side = if arguments.two_players || resumes_two_players { None } else { Some(human_side.opponent()) };
    PlaySession::new(arguments, engine, engine_side, record)
}
