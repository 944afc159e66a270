//! A person at the terminal, as a player of an event: no hints, and no undo.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::app::arena::referee::fault::Fault;
use crate::app::arena::referee::{Answer, Player};
use crate::app::terminal::console::{Console, Wish};
use crate::engine::{Clock, Game};

pub struct Person<'a> {
    pub name: &'a str,
    pub console: Option<&'a RefCell<Console>>,
}

impl Player for Person<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn answer(&mut self, game: &Game, _clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)> {
        let mut console = self.console.context("a person needs a terminal")?.borrow_mut();
        console.show_board(game)?;
        let (asked, prompt) = (Instant::now(), format!("{} ({})> ", self.name, game.variant().side_name(game.mover())));
        let answer = loop {
            match console.ask(&prompt, game, &[("resign", "give up this game"), ("undo", "not in an event")])? {
                Wish::Move(mv) => break Answer::Move(mv, Default::default()),
                Wish::Command("resign") => break Answer::Forfeit(Fault::Resign),
                Wish::Command(_) => console.say("In an event a move is final.")?,
                Wish::Leave => break Answer::Adjourn,
            }
        };
        Ok((answer, asked.elapsed()))
    }
}
