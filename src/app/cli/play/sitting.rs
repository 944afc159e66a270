//! The loop of a game by hand: whose turn it is, and what each command does.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use super::Arguments;
use super::practice::Practice;
use super::saving::OwnFile;
use crate::app::terminal::console::{Command, Console, Wish};
use crate::app::terminal::progress::Thinking;
use crate::engine::{Engine, Game, Report};
use crate::game::{Move, Side};
use crate::record::{Record, Tree};
use crate::search::Control;
use crate::study::openings;
use crate::support::random::{Random, fresh_seed};
use crate::support::text::capitalised;

const COMMANDS: [Command; 16] = [
    ("hint", "suggest a move"),
    ("values", "show what every move is worth"),
    ("go", "let the engine make this move"),
    ("undo [N]", "take back your last move, or N of them"),
    ("redo [N]", "play again what you took back"),
    ("moves", "list the moves, with their numbers"),
    ("goto N", "go to the position after move N, to look or to go on from there"),
    ("review", "show where the game was won and lost"),
    ("resign", "give up"),
    ("new", "start again"),
    ("practice [N]", "practise an endgame with N empty squares or seeds; practice off returns to whole games"),
    ("save FILE", "save the game; sowflip play --resume FILE goes on with it"),
    ("swap", "change sides with the engine"),
    ("level [N]", "set the engine's level, from 1 to 10"),
    ("easier", "lower the engine's level"),
    ("harder", "raise the engine's level"),
];

/// So many of the commands make sense without an engine to play against.
const SHARED_COMMANDS: usize = 12;

/// What follows on a person's wish.
pub enum Next {
    Ask,
    /// The board is shown, and the engine waits even if it is its turn.
    Look,
    Play,
}

pub struct Sitting<'a> {
    pub arguments: &'a Arguments,
    pub engine: Engine,
    pub console: Console,
    /// `None` when two people play.
    pub engine_side: Option<Side>,
    /// All that was tried. It stands where the engine's game does.
    pub tree: Tree,
    /// The game as it was resumed or begun.
    pub begun_as: Record,
    /// Whether any line of the tree has come to an end.
    pub has_ended: bool,
    /// Who has resigned in this position.
    pub resigned: Option<Side>,
    pub own_file: Option<OwnFile>,
    /// What `save` has written of this game, by the file, and so may write over.
    pub saved: HashMap<PathBuf, Record>,
    pub practice: Option<Practice>,
    /// The search that Ctrl-C cuts short.
    search: Arc<Mutex<Arc<Control>>>,
    pub random: Random,
}

impl<'a> Sitting<'a> {
    pub fn new(
        arguments: &'a Arguments,
        mut engine: Engine,
        engine_side: Option<Side>,
        record: Record,
    ) -> Result<Self> {
        let (console, search) = (Console::on_stdout()?, Arc::<Mutex<Arc<Control>>>::default());
        if console.is_interactive() {
            let search = Arc::clone(&search);
            crate::app::os::on_ctrl_c(move || search.lock().unwrap_or_else(PoisonError::into_inner).stop())?;
        }
        engine.set_game(record.game.clone());
        Ok(Self {
            random: Random::new(engine.options().seed.unwrap_or_else(fresh_seed), 0),
            tree: Tree::of(&record),
            has_ended: record.winner().is_some(),
            begun_as: record,
            resigned: None,
            own_file: None,
            saved: HashMap::new(),
            practice: None,
            arguments,
            engine,
            console,
            engine_side,
            search,
        })
    }

    pub fn greet(&mut self) -> Result<()> {
        let advice = "Type a move (* marks the legal ones), or hint, undo, save, rules, help, quit.";
        self.console.say(&format!("{} {advice}", self.seats()))
    }

    fn seats(&self) -> String {
        let Some(side) = self.engine_side else { return "Two people play.".to_owned() };
        let own = self.engine.variant().side_name(side.opponent());
        match self.practice {
            Some(_) => format!("You are {own}, against perfect play."),
            None => format!("You are {own}, against level {} of 10.", self.engine.options().level),
        }
    }

    /// The usual start, or a random balanced opening if that was asked for.
    pub fn opening(&mut self) -> Result<Record> {
        let variant = self.engine.variant();
        if !self.arguments.xot {
            return Ok(Record::of(Game::new(variant)));
        }
        let control = self.new_search();
        let mut record = Record::of(openings::balanced(variant, openings::USUAL_PLIES, &mut self.random, &control)?);
        record.details.given = record.game.turns().len();
        self.console.say(&format!("The opening is given: {}.", record.game.move_names().join(" ")))?;
        Ok(record)
    }

    /// Puts another game on the board.
    pub fn begin(&mut self, record: Record) -> Result<()> {
        self.leave_own_file(&record)?;
        self.saved.clear();
        self.engine.new_game(record.game.variant());
        self.engine.set_game(record.game.clone());
        (self.tree, self.begun_as, self.has_ended, self.resigned) = (Tree::of(&record), record, false, None);
        Ok(())
    }

    pub fn play(&mut self) -> Result<()> {
        let mut next = Next::Play;
        loop {
            if matches!(next, Next::Play) {
                self.make_automatic_moves()?;
            }
            if !matches!(next, Next::Ask) {
                self.show()?;
            }
            let commands = &COMMANDS[..if self.engine_side.is_some() { COMMANDS.len() } else { SHARED_COMMANDS }];
            let mover = self.engine.variant().side_name(self.engine.game().mover());
            let prompt = format!("{}> ", if self.is_over() { "game over" } else { mover });
            let outcome = match self.console.ask(&prompt, self.engine.game(), commands)? {
                Wish::Leave => return Ok(()),
                Wish::Move(mv) => self.try_move(mv),
                Wish::Command(name) => self.obey(name, &self.console.argument.clone()),
            };
            next = match outcome {
                Ok(next) => next,
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(refusal) => self.tell(&format!("{}.", capitalised(&format!("{refusal:#}"))))?,
            };
        }
    }

    /// An error is told to the person, and has changed nothing.
    fn obey(&mut self, command: &str, argument: &str) -> Result<Next> {
        match command {
            "hint" => self.hint(),
            "values" => self.values(),
            "review" => self.review(),
            "undo" => self.undo(argument),
            "redo" => self.redo(argument),
            "goto" => self.goto(argument),
            "moves" => self.list_moves(),
            "resign" => self.resign(),
            "save" => self.save_as_asked(argument),
            "practice" if argument.eq_ignore_ascii_case("off") => {
                ensure!(self.practice.take().is_some(), "this is no practice");
                self.console.say(&self.seats()).and_then(|()| self.obey("new", ""))
            }
            "practice" => self.practise_as_asked(argument),
            "new" if self.practice.is_some() => self.next_endgame(),
            "new" => {
                let opening = self.opening()?;
                self.begin(opening)?;
                self.keep().map(|()| Next::Play)
            }
            "go" => {
                self.check_goes_on()?;
                self.make_engine_move().map(|()| Next::Play)
            }
            "swap" => {
                self.engine_side = self.engine_side.map(Side::opponent);
                self.console.say(&self.seats()).map(|()| Next::Play)
            }
            _ => self.change_level(command, argument),
        }
    }

    pub fn tell(&mut self, text: &str) -> Result<Next> {
        self.console.say(text).map(|()| Next::Ask)
    }

    fn is_over(&self) -> bool {
        self.engine.game().is_over() || self.resigned.is_some()
    }

    pub fn check_goes_on(&self) -> Result<()> {
        ensure!(!self.is_over(), "the game is over; undo or goto N takes you back into it");
        Ok(())
    }

    pub fn person_has_move(&self, game: &Game) -> bool {
        !game.must_pass() && Some(game.mover()) != self.engine_side
    }

    fn show(&mut self) -> Result<()> {
        let game = self.engine.game();
        self.console.show_board(game)?;
        if let Some(name) = openings::name_of(game) {
            self.console.say(&format!("Opening: {name}"))?;
        }
        if self.is_over() {
            self.tell_end()
        } else if !self.person_has_move(game) {
            self.console.say("Type go to let the engine move, or make its move yourself.")
        } else {
            Ok(())
        }
    }

    pub fn tell_end(&mut self) -> Result<()> {
        let new = if self.practice.is_some() { "new for another endgame" } else { "new" };
        self.console.say(&format!("Type review, moves, goto N to go on from move N, {new}, or quit."))
    }

    fn try_move(&mut self, mv: Move) -> Result<Next> {
        self.check_goes_on()?;
        if !self.lets_pass(mv)? {
            return Ok(Next::Ask);
        }
        self.engine.game_mut().push(mv);
        self.note_move().map(|()| Next::Play)
    }

    /// The engine's moves and forced passes, until a person has a choice.
    fn make_automatic_moves(&mut self) -> Result<()> {
        while !self.is_over() && !self.person_has_move(self.engine.game()) {
            self.make_engine_move()?;
        }
        Ok(())
    }

    fn make_engine_move(&mut self) -> Result<()> {
        let known =
            if self.engine.game().must_pass() { Some(Move::PASS) } else { self.perfect_move()?.map(|best| best.mv) };
        match known {
            Some(mv) => self.engine.game_mut().push(mv),
            None => drop(self.think(|engine, control, report| engine.play_best(None, control, report))?),
        }
        self.note_move()
    }

    fn note_move(&mut self) -> Result<()> {
        self.tree.follow(self.engine.game());
        self.keep()?;
        self.has_ended |= self.is_over();
        self.console.announce(self.engine.game())
    }

    fn change_level(&mut self, command: &str, argument: &str) -> Result<Next> {
        ensure!(self.practice.is_none(), "in an endgame practice the engine plays perfectly");
        let level = self.engine.options().level;
        match command {
            "level" if argument.is_empty() => {}
            "level" => self.engine.set_option("level", argument)?,
            // At either end of the range the level stays, which the answer shows.
            "harder" => drop(self.engine.set_option("level", &(level + 1).to_string())),
            _ => drop(self.engine.set_option("level", &(level - 1).to_string())),
        }
        self.tell(&format!("The engine plays at level {} of 10.", self.engine.options().level))
    }

    /// A control that Ctrl-C stops.
    pub fn new_search(&self) -> Arc<Control> {
        let control = Arc::new(Control::default());
        *self.search.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&control);
        control
    }

    pub fn think<R>(&mut self, work: impl FnOnce(&mut Engine, &Control, Report) -> Result<R>) -> Result<R> {
        let (control, variant) = (self.new_search(), self.engine.variant());
        Thinking::shown_if(true, &control, |thinking| {
            work(&mut self.engine, &control, &mut |lines| thinking.update(variant, lines))
        })
    }
}
