//! The loop of a game by hand: whose turn it is, and what each command does.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use super::Arguments;
use super::practice::Practice;
use super::saving::Autosave;
use crate::engine::{Engine, Game, OnIteration};
use crate::record::Record;
use crate::rules::{Move, Side};
use crate::search::SearchControl;
use crate::study::{openings, practice};
use crate::support::text::{capitalised, printable};
use crate::tools::terminal::console::{Command, Console, Wish};
use crate::tools::terminal::progress::Thinking;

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

pub struct PlaySession<'a> {
    pub arguments: &'a Arguments,
    pub engine: Engine,
    pub console: Console,
    pub record: Record,
    pub autosave: Option<Autosave>,
    pub practice: Option<Practice>,
    /// The search that Ctrl-C cuts short.
    search: Arc<Mutex<Arc<SearchControl>>>,
}

impl<'a> PlaySession<'a> {
    pub fn new(arguments: &'a Arguments, engine: Engine, engine_side: Option<Side>, record: Record) -> Result<Self> {
        let (console, search) = (Console::on_stdout()?, Arc::<Mutex<Arc<SearchControl>>>::default());
        if console.is_interactive() {
            let search = Arc::clone(&search);
            crate::tools::os::on_ctrl_c(move || search.lock().unwrap_or_else(PoisonError::into_inner).stop())?;
        }
        let mut session = Self { arguments, engine, console, record, autosave: None, practice: None, search };
        session.seat(engine_side);
        Ok(session)
    }

    /// `None` when two people play.
    pub fn engine_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.record.levels()[side.index()].is_some())
    }

    pub fn greet(&mut self) -> Result<()> {
        let advice = "Type a move (* marks the legal ones), or hint, undo, save, rules, help, quit.";
        self.console.say(&format!("{} {advice}", self.seats()))
    }

    fn seats(&self) -> String {
        let Some(side) = self.engine_side() else { return "Two people play.".to_owned() };
        let own = self.record.variant().side_name(side.opponent());
        match self.practice {
            Some(_) => format!("You are {own}, against perfect play."),
            None => format!("You are {own}, against level {} of 10.", self.engine.options().level),
        }
    }

    /// The usual start, or a random balanced opening if that was asked for.
    pub fn opening(&mut self) -> Result<Record> {
        let variant = self.record.variant();
        if !self.arguments.xot {
            return Ok(Record::of(Game::new(variant)));
        }
        let (control, mut random) = (self.new_search(), self.engine.next_random());
        let mut record = Record::of(openings::balanced(variant, openings::USUAL_PLIES, &mut random, &control)?);
        record.details.given = record.ply();
        self.console.say(&format!("The opening is given: {}.", record.game().move_names().join(" ")))?;
        Ok(record)
    }

    /// Puts another game on the board.
    pub fn begin(&mut self, record: Record, engine_side: Option<Side>) -> Result<()> {
        self.end_autosave()?;
        self.engine.new_game(record.variant());
        self.record = record;
        self.seat(engine_side);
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
            let commands = &COMMANDS[..if self.engine_side().is_some() { COMMANDS.len() } else { SHARED_COMMANDS }];
            let mover = self.record.variant().side_name(self.record.game().mover());
            let prompt = format!("{}> ", if self.is_over() { "game over" } else { mover });
            let outcome = match self.console.ask(&prompt, self.record.game(), commands)? {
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
                self.begin(opening, self.engine_side()).map(|()| Next::Play)
            }
            "go" => {
                self.go_on()?;
                self.make_engine_move().map(|()| Next::Play)
            }
            "swap" => {
                self.seat(self.engine_side().map(Side::opponent));
                if !self.is_over() && !self.person_has_move(self.record.game()) {
                    self.record.go_on();
                }
                self.console.say(&self.seats()).map(|()| Next::Play)
            }
            _ => self.change_level(command, argument),
        }
    }

    pub fn tell(&mut self, text: &str) -> Result<Next> {
        self.console.say(text).map(|()| Next::Ask)
    }

    fn is_over(&self) -> bool {
        self.record.game().is_over() || self.record.result_here().is_some()
    }

    /// A game that a file says was resigned can be played on in a variation, but one that was resigned here is over.
    pub fn check_goes_on(&self) -> Result<()> {
        let is_over = self.record.game().is_over() || self.record.can_retract();
        ensure!(!is_over, "the game is over; undo or goto N takes you back into it");
        Ok(())
    }

    fn go_on(&mut self) -> Result<()> {
        self.check_goes_on()?;
        self.record.go_on();
        Ok(())
    }

    pub fn person_has_move(&self, game: &Game) -> bool {
        !game.must_pass() && Some(game.mover()) != self.engine_side()
    }

    fn resign(&mut self) -> Result<Next> {
        ensure!(!self.is_over(), "the game is over already");
        self.record.go_on();
        let loser = self.record.resign()?;
        self.keep()?;
        let [loser, winner] = [loser, loser.opponent()].map(|side| self.record.variant().side_name(side));
        self.console.say(&format!("{} resigns; {winner} wins.", capitalised(loser)))?;
        self.tell_end().map(|()| Next::Ask)
    }

    fn show(&mut self) -> Result<()> {
        let game = self.record.game();
        self.console.show_board(game)?;
        if let Some(name) = openings::name_of(game) {
            self.console.say(&format!("Opening: {name}"))?;
        }
        if self.is_over() {
            if let Some((winner, reason)) = self.record.result_here().filter(|_| !game.is_over()) {
                let result =
                    winner.map_or("a draw".to_owned(), |side| format!("{} wins", game.variant().side_name(side)));
                self.console.say(&format!("The game ended here: {result} ({}).", printable(reason)))?;
            }
            self.tell_end()
        } else if !self.person_has_move(game) {
            self.console.say("Type go to let the engine move, or make its move yourself.")
        } else {
            Ok(())
        }
    }

    fn tell_end(&mut self) -> Result<()> {
        let new = if self.practice.is_some() { "new for another endgame" } else { "new" };
        self.console.say(&format!("Type review, moves, goto N to go on from move N, {new}, or quit."))
    }

    fn try_move(&mut self, mv: Move) -> Result<Next> {
        self.check_goes_on()?;
        if !self.lets_pass(mv)? {
            return Ok(Next::Ask);
        }
        self.record.go_on();
        self.make_move(mv).map(|()| Next::Play)
    }

    /// The engine's moves and forced passes, until a person has a choice.
    fn make_automatic_moves(&mut self) -> Result<()> {
        while self.record.is_live() && !self.person_has_move(self.record.game()) {
            self.make_engine_move()?;
        }
        Ok(())
    }

    fn make_engine_move(&mut self) -> Result<()> {
        let mv = if self.record.game().must_pass() {
            Move::PASS
        } else if self.practice.is_some() {
            self.think(practice::best_move)?.mv
        } else {
            self.think(|engine, control, report| engine.choose_move(&engine.limits(), 1, control, report))?.first_move()
        };
        self.make_move(mv)
    }

    fn make_move(&mut self, mv: Move) -> Result<()> {
        self.record.make_move(mv)?;
        self.keep()?;
        self.console.announce(self.record.game())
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
        self.seat(self.engine_side());
        self.tell(&format!("The engine plays at level {} of 10.", self.engine.options().level))
    }

    /// A control that Ctrl-C stops.
    pub fn new_search(&self) -> Arc<SearchControl> {
        let control = Arc::new(SearchControl::default());
        *self.search.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&control);
        control
    }

    pub fn think<R>(&mut self, work: impl FnOnce(&mut Engine, &SearchControl, OnIteration) -> Result<R>) -> Result<R> {
        let (control, variant) = (self.new_search(), self.record.variant());
        self.engine.set_game(self.record.game().clone());
        Thinking::shown_if(true, &control, |thinking| {
            work(&mut self.engine, &control, &mut |lines| thinking.update(variant, lines))
        })
    }
}
