//! The engine, and what it answers.

use std::fmt;

use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move};
use super::line::{Line, Proof};
use super::search::Search;
use crate::engine::{self, Limits, NoHost};
use crate::search::{PvLine, TimeBudget, to_score};

/// Thinks about games of any variant. It remembers what it has found, so keep one for a whole game.
pub struct Engine(pub(crate) engine::Engine);

impl Engine {
    /// An engine with the default options: full strength, one thread, and up to 64 MiB of tables.
    pub fn new() -> Result<Self, Error> {
        engine::Engine::new(engine::Variant::standard(), NoHost).map(Self).with_kind(ErrorKind::Memory)
    }

    /// Sets an option of `protocol.md`, such as `threads`, `hash`, `level`, `rating` or `seed`.
    pub fn set_option(&mut self, name: &str, value: impl fmt::Display) -> Result<(), Error> {
        self.0.set_option(name, &value.to_string()).with_kind(ErrorKind::Option)
    }

    /// Forgets all that earlier searches have found, and starts the random choices again from the `seed`, so
    /// that the next search is repeatable.
    pub fn forget(&mut self) {
        self.0.restart_random();
        self.0.new_game(self.0.variant());
    }

    /// The move to play, at the set level or rating, and with the opening book.
    pub fn choose(&mut self, game: &Game, search: Search) -> Result<Line, Error> {
        self.0.set_game(game.0.clone());
        search.run(game.variant(), self.0.limits(), |limits, control, on_iteration| {
            let line = self.0.choose_move(limits, 1, control, on_iteration).with_kind(ErrorKind::GameOver)?;
            Ok(Line::of(game.variant(), &line, control))
        })
    }

    /// The best `count` moves at full strength, best first: at least one, and at most all.
    pub fn analyze(&mut self, game: &Game, count: usize, search: Search) -> Result<Vec<Line>, Error> {
        self.analyze_moves(game, &[], count, search)
    }

    /// As [`Engine::analyze`], but among `moves` only, which must be legal. An empty list allows every move.
    pub fn analyze_moves(
        &mut self,
        game: &Game,
        moves: &[Move],
        count: usize,
        search: Search,
    ) -> Result<Vec<Line>, Error> {
        let moves = moves.iter().map(|&mv| game.legal_move(mv)).collect::<Result<_, _>>()?;
        self.0.set_game(game.0.clone());
        search.run(game.variant(), Limits { moves, ..self.0.limits() }, |limits, control, on_iteration| {
            let lines = self.0.analyze(limits, count.max(1), control, on_iteration).with_kind(ErrorKind::GameOver)?;
            Ok(Line::all(game.variant(), &lines, control))
        })
    }

    /// Analyses many games at once, one on each of the option `threads`, and gives each game's best `count` lines to
    /// `deliver` in the order of the games. A game that is over has no lines.
    ///
    /// The limits are for each game, and are a million nodes if none is set. Under a limit of depth or nodes, an answer
    /// depends neither on the other games nor on the threads. The search's progress callback is not called.
    pub fn analyze_many(
        &mut self,
        games: impl IntoIterator<Item = Game>,
        count: usize,
        search: Search,
        mut deliver: impl FnMut(Vec<Line>),
    ) -> Result<(), Error> {
        let (limits, batch) = (search.limits_or(self.0.limits()), search.stop.control());
        let job = |engine: &mut engine::Engine, game: Game| {
            let (variant, control) = (game.variant(), batch.sub_search());
            let lines = engine.analyze_afresh(game.0, &limits, count.max(1), &control);
            lines.map(|lines| Line::all(variant, &lines, &control))
        };
        let done = self.0.run_batch(games.into_iter(), job, |lines| lines.map(&mut deliver));
        done.with_kind(if batch.was_stopped() { ErrorKind::Stopped } else { ErrorKind::Memory })
    }

    /// The network's value for the mover, in discs or seeds, with no search.
    pub fn evaluate(&mut self, game: &Game) -> Result<f64, Error> {
        self.0.set_game(game.0.clone());
        self.0.evaluate().map(to_score).with_kind(ErrorKind::GameOver)
    }

    /// The best move with its proven value. Far from the end that takes for ever, so give it a
    /// limit or a [`Stop`](crate::Stop); the options set none here.
    pub fn solve(&mut self, game: &Game, search: Search) -> Result<Solution, Error> {
        self.prove(game, search).map(|(solution, _)| solution)
    }

    /// As [`Engine::solve`], but gives the best move's line. Its [result](Line::result) is `None` only where the proof
    /// is [`Proof::Unknown`].
    pub fn solve_line(&mut self, game: &Game, search: Search) -> Result<Line, Error> {
        self.prove(game, search).map(|(_, line)| line)
    }

    fn prove(&mut self, game: &Game, search: Search) -> Result<(Solution, Line), Error> {
        self.0.set_game(game.0.clone());
        let failure = if game.0.is_over() { ErrorKind::GameOver } else { ErrorKind::Stopped };
        search.run(game.variant(), Limits::default(), |limits, control, on_iteration| {
            limits.nodes.inspect(|&nodes| control.limit_nodes(nodes));
            limits.movetime.inspect(|&time| control.limit_time(TimeBudget::fixed(time)));
            let mut latest: Vec<PvLine> = Vec::new();
            let solutions = self.0.solve(false, control, &mut |lines| {
                latest = lines.to_vec();
                on_iteration(lines);
            });
            let best = solutions.with_kind(failure)?[0];
            let line = best.line(&latest).ok_or_else(|| failure.into_error("stopped"))?;
            let solution = Solution { best: game.variant().wrap_move(best.mv), proof: Proof::of(best.value) };
            Ok((solution, Line::of(game.variant(), &line, control)))
        })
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
