//! The engine, and what it answers.

use std::fmt;

use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move};
use super::line::Line;
use super::search::Search;
use crate::engine::{self, Limits, NoHost, SolvedValue};
use crate::search::{TimeBudget, Wdl};

/// Thinks about games of any variant. It remembers what it has found, so keep one for a whole game.
pub struct Engine(engine::Engine);

impl Engine {
    /// An engine with the default options: full strength, one thread, and up to 64 MiB of tables.
    pub fn new() -> Result<Self, Error> {
        engine::Engine::new(engine::Variant::standard(), NoHost).map(Self).with_kind(ErrorKind::Memory)
    }

    /// Sets an option of `protocol.md`, such as `threads`, `hash`, `level` or `seed`.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), Error> {
        self.0.set_option(name, &value.to_string()).with_kind(ErrorKind::Option)
    }

    /// Forgets all that earlier searches have found, and starts the random choices again from the `seed`, so
    /// that the next search is repeatable.
    pub fn forget(&mut self) {
        self.0.restart_random();
        self.0.new_game(self.0.variant());
    }

    /// The move to play, at the set level and with the opening book.
    pub fn choose(&mut self, game: &Game, search: Search) -> Result<Line, Error> {
        self.0.set_game(game.0.clone());
        search.run(game.variant(), self.0.limits(), |limits, control, on_iteration| {
            let line = self.0.choose_move(limits, 1, control, on_iteration).with_kind(ErrorKind::GameOver)?;
            Ok(Line::of(game.variant(), &line, control))
        })
    }

    /// The best `count` moves at full strength, best first: at least one, and at most all.
    pub fn analyze(&mut self, game: &Game, count: usize, search: Search) -> Result<Vec<Line>, Error> {
        self.0.set_game(game.0.clone());
        search.run(game.variant(), self.0.limits(), |limits, control, on_iteration| {
            let lines = self.0.analyze(limits, count.max(1), control, on_iteration).with_kind(ErrorKind::GameOver)?;
            Ok(Line::all(game.variant(), &lines, control))
        })
    }

    /// The best move with its proven value. Far from the end that takes for ever, so give it a
    /// limit or a [`Stop`](crate::Stop); the options set none here.
    pub fn solve(&mut self, game: &Game, search: Search) -> Result<Solution, Error> {
        self.0.set_game(game.0.clone());
        let failure = if game.0.is_over() { ErrorKind::GameOver } else { ErrorKind::Stopped };
        let solutions = search.run(game.variant(), Limits::default(), |limits, control, on_iteration| {
            limits.nodes.inspect(|&nodes| control.limit_nodes(nodes));
            limits.movetime.inspect(|&time| control.limit_time(TimeBudget::fixed(time)));
            self.0.solve(false, control, on_iteration).with_kind(failure)
        })?;
        Ok(Solution { best: game.variant().wrap_move(solutions[0].mv), proof: Proof::of(solutions[0].value) })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Engine").field(self.0.options()).finish()
    }
}

/// A position's best move and value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    best: Move,
    proof: Proof,
}

impl Solution {
    /// A move that gets the value.
    pub fn best(self) -> Move {
        self.best
    }

    /// The value for the mover.
    pub fn proof(self) -> Proof {
        self.proof
    }
}

/// What perfect play gives the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// The final margin, in a game that is played to the last disc or seed.
    Margin(i32),
    /// A win, in a game that stops once it is won.
    Win,
    /// A draw in such a game.
    Draw,
    /// A loss in such a game.
    Loss,
    /// Repetitions decide the game, and there are too many for a proof.
    Unknown,
}

impl Proof {
    fn of(proven: SolvedValue) -> Self {
        match proven {
            SolvedValue::Margin(margin) => Self::Margin(margin),
            SolvedValue::Wdl(Wdl::Win) => Self::Win,
            SolvedValue::Wdl(Wdl::Draw) => Self::Draw,
            SolvedValue::Wdl(Wdl::Loss) => Self::Loss,
            SolvedValue::Wdl(Wdl::Unknown) => Self::Unknown,
        }
    }
}
