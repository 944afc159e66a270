//! A human who plays an event's game at the terminal, without hints or undo.

use std::cell::RefCell;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::engine::{Clock, Game};
use crate::record::thinking::MoveStats;
use crate::rules::Side;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::referee::{Answer, Player};
use crate::tools::terminal::console::{CommandHelp, Console, UserInput};
use crate::tools::terminal::progress::note;

const COMMANDS: [CommandHelp; 3] =
    [("resign", "give up this game"), ("undo", "not in an event"), ("time", "show the clocks, if there are any")];
const YES_OR_NO: [CommandHelp; 4] =
    [("yes", "resign"), ("no", "play on"), ("y", "the same as yes"), ("n", "the same as no")];

pub struct HumanPlayer<'a> {
    pub name: &'a str,
    pub clock: Option<Clock>,
    pub console: Option<&'a RefCell<Console>>,
}

impl Player for HumanPlayer<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn is_human(&self) -> bool {
        true
    }

    fn initial_clock(&self) -> Option<Clock> {
        self.clock
    }

    fn request_move(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)> {
        let mut console = self.console.context("a person needs a terminal")?.borrow_mut();
        console.show_board(game)?;
        let mut prompt = MovePrompt { console: &mut console, game, clocks, started: Instant::now() };
        let time_allowed = clocks[game.mover().index()].map_or(Duration::MAX, |clock| clock.left());
        let answer = thread::scope(|scope| {
            // A waiting prompt cannot be cancelled, so another thread only announces that the time is up.
            // Dropping the sender at the end of this scope wakes that thread.
            let (_sender, answered) = channel::<()>();
            scope.spawn(move || {
                if answered.recv_timeout(time_allowed) == Err(RecvTimeoutError::Timeout) {
                    note("\r\nThe time is up. Type time to go on.\r");
                }
            });
            prompt.ask(self.name)
        });
        Ok((answer?, prompt.started.elapsed().min(time_allowed)))
    }
}

/// The dialogue in which a human is asked for one move.
struct MovePrompt<'a> {
    console: &'a mut Console,
    game: &'a Game,
    clocks: [Option<Clock>; 2],
    started: Instant,
}

impl MovePrompt<'_> {
    fn ask(&mut self, name: &str) -> Result<Answer> {
        let prompt = format!("{name} ({})> ", self.game.variant().side_name(self.game.mover()));
        if self.clocks.iter().any(Option::is_some) {
            self.show_clocks()?;
        }
        loop {
            let mut input = self.console.ask(&prompt, self.game, &COMMANDS)?;
            if input == UserInput::Command("resign") && !self.is_late() {
                input = self.console.ask("Resign this game? (yes or no)> ", self.game, &YES_OR_NO)?;
            }
            if self.is_late() {
                return Ok(Answer::Forfeit(Fault::Time("ran out of time".to_owned())));
            }
            match input {
                UserInput::Move(mv) => return Ok(Answer::Move(mv, MoveStats::default())),
                UserInput::Quit => return Ok(Answer::Adjourn),
                UserInput::Command("yes" | "y") => return Ok(Answer::Forfeit(Fault::Resign)),
                UserInput::Command("undo") => self.console.print_line("In an event a move is final.")?,
                UserInput::Command("time") => self.show_clocks()?,
                UserInput::Command(_) => {}
            }
        }
    }

    fn time_left(&self, side: Side) -> Option<Duration> {
        let running = if side == self.game.mover() { self.started.elapsed() } else { Duration::ZERO };
        Some(self.clocks[side.index()]?.left().saturating_sub(running))
    }

    fn is_late(&self) -> bool {
        self.time_left(self.game.mover()) == Some(Duration::ZERO)
    }

    fn show_clocks(&mut self) -> Result<()> {
        let [first, second] = Side::BOTH.map(|side| {
            let seconds = self.time_left(side).map(|left| left.as_secs_f64().ceil() as u64);
            let time = seconds.map_or("no limit".to_owned(), |seconds| format!("{}:{:02}", seconds / 60, seconds % 60));
            format!("{} {time}", self.game.variant().side_name(side))
        });
        self.console.print_line(&format!("Time left: {first}, {second}"))
    }
}
