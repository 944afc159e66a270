//! Variants, moves, and a game in progress.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, ErrorKind, WithKind};
use crate::engine::{self, VARIANTS};
use crate::protocol::native::print;
use crate::rules::{self, Ending, Side};

/// A game with its rules. It is parsed from a name, as `setvariant` takes it, and shown as its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant(pub(super) &'static engine::Variant);

impl Variant {
    /// Every variant, under its usual rules.
    pub fn all() -> Vec<Self> {
        VARIANTS.iter().map(Self).collect()
    }

    /// What a side is called in this game, such as `black` or `south`.
    pub fn side_name(self, side: Side) -> &'static str {
        self.0.side_name(side)
    }
}

impl Eq for Variant {}

/// Othello on 8×8.
impl Default for Variant {
    fn default() -> Self {
        Self(engine::Variant::standard())
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        engine::Variant::named(name).map(Self).with_kind(ErrorKind::Variant)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.0.name)
    }
}

/// A move of one variant. It is shown as in the protocol: `f5`, `pass`, `C`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    variant: Variant,
    inner: rules::Move,
}

impl Variant {
    pub(super) fn wrap_move(self, inner: rules::Move) -> Move {
        Move { variant: self, inner }
    }
}

impl Move {
    /// Whether it is the pass of a player who has no other move.
    pub fn is_pass(self) -> bool {
        self.inner == rules::Move::PASS
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.variant.0.move_name(self.inner))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome(engine::Outcome);

impl Outcome {
    /// `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        self.0.winner
    }

    /// The winner's lead. In Othello the empty squares count for the winner.
    pub fn margin(self) -> u32 {
        self.0.margin
    }

    /// The rule that ended it.
    pub fn ending(self) -> Ending {
        self.0.ending
    }
}

/// A start and the moves since. It is shown as a picture of the board.
#[derive(Clone)]
pub struct Game(pub(super) engine::Game);

impl Game {
    /// A game at the usual start.
    pub fn new(variant: Variant) -> Self {
        Self(engine::Game::new(variant.0))
    }

    /// A game that starts from a position, written as [`Game::position`] gives it.
    pub fn from_position(variant: Variant, position: &str) -> Result<Self, Error> {
        engine::Game::from_position(variant.0, position).map(Self).with_kind(ErrorKind::Position)
    }

    /// The rules that it is played by.
    pub fn variant(&self) -> Variant {
        Variant(self.0.variant())
    }

    /// The position on one line, in the notation of `protocol.md`.
    pub fn position(&self) -> String {
        self.0.position()
    }

    /// The side whose turn it is, or would be if the game went on.
    pub fn mover(&self) -> Side {
        self.0.mover()
    }

    /// A side's discs or captured seeds.
    pub fn score(&self, side: Side) -> u32 {
        self.0.score()[side.index()].into()
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    /// The moves so far, passes included.
    pub fn moves(&self) -> Vec<Move> {
        self.0.history().iter().map(|played| self.variant().wrap_move(played.mv)).collect()
    }

    /// A lone pass where that is forced, and none after the end.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal().map(|mv| self.variant().wrap_move(mv)).collect()
    }

    /// Reads a move, which must be legal here.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.0.parse_legal(text).map(|mv| self.variant().wrap_move(mv)).with_kind(ErrorKind::Move)
    }

    /// Plays one of the [legal moves](Game::legal_moves), and refuses any other.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        let played = if mv.variant == self.variant() {
            self.0.play_move(Some(self.mover()), mv.inner)
        } else {
            Err(anyhow::anyhow!("it is a move of {}", mv.variant))
        };
        played.map_err(|error| error.context(format!("illegal move '{mv}'"))).with_kind(ErrorKind::Move)
    }

    /// Plays moves that are spaced or run together: all of them, or none. Passes may be left out.
    pub fn play_moves(&mut self, text: &str) -> Result<(), Error> {
        self.0.play_all(text).with_kind(ErrorKind::Move)
    }

    /// Takes back the last move or pass, and gives it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.variant().wrap_move(self.0.history().last()?.mv);
        self.0.pop();
        Some(last)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&print::board(&self.0))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut game = formatter.debug_struct("Game");
        game.field("variant", self.0.variant()).field("start", &self.0.start()).field("moves", &self.moves()).finish()
    }
}
