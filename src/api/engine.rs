//! The engine, and what it answers.

use std::fmt;

use super::error::{Classify, Error, ErrorKind};
use super::game::{Game, Move, Variant};
use super::search::Search;
use crate::engine::{self, Limits, NoHost, SolvedValue};
use crate::search::{self, SearchControl, TimeBudget, Wdl};

/// Thinks about games of any variant. It remembers what it has found, so keep one for a whole game.
pub struct Engine(engine::Engine);

impl Engine {
    /// An engine with the default options: full strength, one thread, and up to 64 MiB of tables.
    pub fn new() -> Result<Self, Error> {
        engine::Engine::new(engine::Variant::standard(), NoHost).map(Self).about(ErrorKind::Memory)
    }

    /// Sets an option of `protocol.md`, such as `threads`, `hash`, `level` or `seed`.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), Error> {
        self.0.set_option(name, &value.to_string()).about(ErrorKind::Option)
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
        search.run(game.variant(), self.0.limits(), |limits, control, report| {
            let line = self.0.choose_move(limits, 1, control, report).about(ErrorKind::GameOver)?;
            Ok(Line::of(game.variant(), &line, control))
        })
    }

    /// The best `count` moves at full strength, best first: at least one, and at most all.
    pub fn analyze(&mut self, game: &Game, count: usize, search: Search) -> Result<Vec<Line>, Error> {
        self.0.set_game(game.0.clone());
        search.run(game.variant(), self.0.limits(), |limits, control, report| {
            let lines = self.0.analyze(limits, count.max(1), control, report).about(ErrorKind::GameOver)?;
            Ok(Line::all(game.variant(), &lines, control))
        })
    }

    /// The best move with its proven value. Far from the end that takes for ever, so give it a
    /// limit or a [`Stop`](crate::Stop); the options set none here.
    pub fn solve(&mut self, game: &Game, search: Search) -> Result<Solution, Error> {
        self.0.set_game(game.0.clone());
        let failure = if game.0.is_over() { ErrorKind::GameOver } else { ErrorKind::Stopped };
        let solutions = search.run(game.variant(), Limits::default(), |limits, control, report| {
            limits.nodes.inspect(|&nodes| control.limit_nodes(nodes));
            limits.movetime.inspect(|&time| control.limit_time(TimeBudget::fixed(time)));
            self.0.solve(false, control, report).about(failure)
        })?;
        Ok(Solution { best: game.variant().own(solutions[0].mv), proof: Proof::of(solutions[0].value) })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Engine").field(self.0.options()).finish()
    }
}

/// What a search says about one move.
#[derive(Clone, Debug)]
pub struct Line {
    moves: Vec<Move>,
    score: f64,
    depth: u8,
    is_exact: bool,
    nodes: u64,
}

impl Line {
    fn of(variant: Variant, line: &search::PvLine, control: &SearchControl) -> Self {
        let moves = line.moves.iter().map(|&mv| variant.own(mv)).collect();
        Self { moves, score: line.score(), depth: line.depth, is_exact: line.is_exact, nodes: control.nodes() }
    }

    pub(super) fn all(variant: Variant, lines: &[search::PvLine], control: &SearchControl) -> Vec<Self> {
        lines.iter().map(|line| Self::of(variant, line, control)).collect()
    }

    /// The move that it is about.
    pub fn first(&self) -> Move {
        self.moves[0]
    }

    /// That move, and the play that is expected after it.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The final margin that the mover can expect, in discs or seeds.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Whether the score is proven. In Oware it is the result that is proven, and the score is the
    /// least by which the winner wins.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The plies searched; 0 for a move from the book.
    pub fn depth(&self) -> u32 {
        self.depth.into()
    }

    /// The positions that the whole search had looked at by then.
    pub fn nodes(&self) -> u64 {
        self.nodes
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
