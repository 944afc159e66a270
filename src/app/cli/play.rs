//! `sowflip play`: a person against the engine, or two people, in the terminal.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};

use super::settings::Settings;
use super::wrong_call;
use crate::app::files::games::{self, SAVE_BY_FORCE};
use crate::app::files::{self, Force, Target, shown};
use crate::app::machine;
use crate::app::terminal::console::{Command, Console, Wish};
use crate::app::terminal::progress::{Thinking, note};
use crate::engine::{Engine, Game, Report, Variant};
use crate::game::{Move, Side};
use crate::record::{Format, NOBODY, Reader, Record};
use crate::search::Control;

const DEFAULT_LEVEL: &str = "3";

/// A saved game's names tell who sat where, and at which level, in any format that has names.
const ENGINE: &str = "Sowflip level ";
const PERSON: &str = "Person";

const COMMANDS: [Command; 6] = [
    ("hint", "suggest a move"),
    ("undo", "take back your last move"),
    ("new", "start again"),
    ("save FILE", "save the game; sowflip play --resume FILE goes on with it"),
    ("easier", "lower the engine's level"),
    ("harder", "raise the engine's level"),
];

/// So many of the commands make sense without an engine to play against.
const SHARED_COMMANDS: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// othello, othello6, othello4, othello10, oware, abapa or kalah, perhaps with options as in kalah:seeds=6 [default: othello]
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

struct Sitting {
    engine: Engine,
    console: Console,
    /// `None` when two people play.
    engine_side: Option<Side>,
    /// The search that Ctrl-C cuts short.
    search: Arc<Mutex<Arc<Control>>>,
    /// Where the game is kept after every move.
    file: Option<PathBuf>,
    /// What that file may hold, until the game has first been saved in it.
    force: Force,
    /// Has the names and comments of a game that was resumed.
    begun_as: Record,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let begun_as = match &arguments.resume {
        Some(path) => Reader::open_file(path, arguments.variant.into())?.game(arguments.game.get(), note)?,
        None => Record::of(Game::new(arguments.variant.unwrap_or(Variant::standard()))),
    };
    let Record { game, details } = &begun_as;
    let saved_engine = Side::BOTH.into_iter().find_map(|side| {
        let level = details.players[side.index()].strip_prefix(ENGINE)?;
        Some((side, level))
    });
    let (variant, mover) = (game.variant(), game.mover());
    let mut engine = machine::engine(variant)?;
    engine.set_game(game.clone());
    if saved_engine.is_none_or(|(_, level)| engine.set_option("level", level).is_err()) {
        engine.set_option("level", DEFAULT_LEVEL)?;
    }
    arguments.settings.apply(&mut engine)?;
    arguments.level.iter().try_for_each(|level| engine.set_option("level", level)).map_err(wrong_call)?;
    let usual_side = saved_engine.map_or(mover, |(side, _)| side.opponent());
    let side = arguments.side.as_deref().map_or(Ok(usual_side), |name| variant.side(name)).map_err(wrong_call)?;

    let were_two = details.players == [PERSON; 2] && arguments.side.is_none() && arguments.level.is_none();
    let engine_side = (!arguments.two_players && !were_two).then_some(side.opponent());
    let (console, file) = (Console::on_stdout()?, arguments.save.clone());
    let force = Force::by_flag(arguments.force);
    let mut sitting = Sitting { engine, console, engine_side, search: Arc::default(), file, force, begun_as };
    arguments.save.iter().try_for_each(|path| sitting.claim(path, arguments.resume.as_deref()))?;
    let search = Arc::clone(&sitting.search);
    if sitting.console.is_interactive() {
        crate::app::os::on_ctrl_c(move || search.lock().unwrap_or_else(PoisonError::into_inner).stop())?;
    }
    let players = match engine_side {
        Some(_) => {
            format!("You are {}, against level {} of 10.", variant.side_name(side), sitting.engine.options().level)
        }
        None => "Two people play.".to_owned(),
    };
    sitting
        .console
        .say(&format!("{players} Type a move (* marks the legal ones), or hint, undo, save, rules, help, quit."))?;
    sitting.play()
}

impl Sitting {
    fn play(&mut self) -> Result<()> {
        loop {
            self.make_automatic_moves()?;
            self.keep()?;
            self.console.show_board(self.engine.game())?;
            if self.engine.game().is_over() || !self.take_turn()? {
                return Ok(());
            }
        }
    }

    /// The engine's moves and forced passes, until a person has a choice.
    fn make_automatic_moves(&mut self) -> Result<()> {
        while !self.engine.game().is_over() && !self.person_has_move() {
            if self.engine.game().must_pass() {
                self.engine.game_mut().push(Move::PASS);
            } else {
                self.think(|engine, control, report| engine.play_best(None, control, report))?;
            }
            self.console.announce(self.engine.game())?;
        }
        Ok(())
    }

    fn person_has_move(&self) -> bool {
        let game = self.engine.game();
        !game.must_pass() && Some(game.mover()) != self.engine_side
    }

    /// Deals with the person until the board changes; false if they leave.
    fn take_turn(&mut self) -> Result<bool> {
        let commands = &COMMANDS[..if self.engine_side.is_some() { COMMANDS.len() } else { SHARED_COMMANDS }];
        let prompt = format!("{}> ", self.engine.variant().side_name(self.engine.game().mover()));
        loop {
            match self.console.ask(&prompt, self.engine.game(), commands)? {
                Wish::Leave => return Ok(false),
                Wish::Move(mv) => {
                    self.engine.game_mut().push(mv);
                    self.keep()?;
                    self.console.announce(self.engine.game())?;
                    return Ok(true);
                }
                Wish::Command("new") => {
                    self.engine.new_game(self.engine.variant());
                    self.begun_as = Record::of(self.engine.game().clone());
                    return Ok(true);
                }
                Wish::Command("undo") if self.undo() => return Ok(true),
                Wish::Command("undo") => self.console.say("There is no move of yours to take back.")?,
                Wish::Command("save") => self.save_as_asked()?,
                Wish::Command("hint") => self.hint()?,
                Wish::Command(change) => self.change_level(if change == "harder" { 1 } else { -1 })?,
            }
        }
    }

    fn save(&self, target: Target) -> Result<()> {
        let mut record = self.begun_as.continued(self.engine.game());
        for (side, name) in Side::BOTH.into_iter().zip(&mut record.details.players) {
            if Some(side) == self.engine_side {
                *name = format!("{ENGINE}{}", self.engine.options().level);
            } else if name == NOBODY || name.starts_with(ENGINE) {
                *name = PERSON.to_owned();
            }
        }
        games::save(&record, Some(&self.begun_as), target)
    }

    /// Finds out before the game whether it can be kept, and at no other game's cost.
    fn claim(&mut self, path: &Path, resumed: Option<&Path>) -> Result<()> {
        let target = Target { path, force: self.force };
        games::check_save(Some(&self.begun_as), target)?;
        // Nobody has asked to save yet, so even a single game stays unless it is this one.
        if !resumed.is_some_and(|resumed| files::are_same(resumed, path)) {
            target.check("the game would replace", |_| Ok(Some("holds another game, for --resume to go on with")))?;
        }
        self.save_in_own_file()
    }

    fn save_in_own_file(&mut self) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        // A transcript has to wait for the first move.
        if !self.engine.game().turns().is_empty() || games::format_of(path)? != Format::Transcript {
            self.save(Target { path, force: self.force })?;
            self.force = Force::Withheld(SAVE_BY_FORCE);
        }
        Ok(())
    }

    /// A failure is told, but must not end the game.
    fn keep(&mut self) -> Result<()> {
        self.save_in_own_file().or_else(|error| self.console.say(&format!("Not saved: {error:#}.")))
    }

    fn save_as_asked(&mut self) -> Result<()> {
        let argument = self.console.argument.as_str();
        let forced = argument.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case("force"));
        let path = Path::new(forced.map_or(argument, |(name, _)| name.trim_end()).trim_matches('"'));
        let saved = if path == "" {
            Err(anyhow!("name a file, as in save game.jsonl"))
        } else {
            self.save(Target { path, force: Force::by(SAVE_BY_FORCE, forced.is_some()) })
        };
        let answer = match saved {
            Ok(()) => format!("Saved in {}.", shown(path)),
            Err(error) => format!("Not saved: {error:#}."),
        };
        self.console.say(&answer)
    }

    /// Goes back to the last time that a person had a choice, if there was one.
    fn undo(&mut self) -> bool {
        let game = self.engine.game_mut();
        let chosen = game.turns().iter().rposition(|turn| turn.mv != Move::PASS && Some(turn.side) != self.engine_side);
        chosen.inspect(|&plies| (plies..game.turns().len()).for_each(|_| game.pop())).is_some()
    }

    fn hint(&mut self) -> Result<()> {
        let best =
            self.think(|engine, control, report| engine.analyze(&engine.limits(), 1, control, report))?.swap_remove(0);
        let (variant, certainty) =
            (self.engine.variant(), if best.is_exact { "with best play" } else { "by my guess" });
        let name = variant.move_name(best.first());
        self.console.say(&format!(
            "Hint: {name}, which leaves you at {:+.1} {}s {certainty}.",
            best.score(),
            variant.counter
        ))
    }

    fn change_level(&mut self, step: i64) -> Result<()> {
        // At either end of the range the level stays, which the answer shows.
        let _ = self.engine.set_option("level", &self.engine.options().level.saturating_add_signed(step).to_string());
        self.console.say(&format!("The engine plays at level {} of 10.", self.engine.options().level))
    }

    fn think<R>(&mut self, work: impl FnOnce(&mut Engine, &Control, Report) -> Result<R>) -> Result<R> {
        let (control, variant) = (Arc::new(Control::default()), self.engine.variant());
        *self.search.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&control);
        Thinking::shown_if(true, &control, |thinking| {
            work(&mut self.engine, &control, &mut |lines| thinking.update(variant, lines))
        })
    }
}
