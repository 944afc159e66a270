//! Variants, moves, and a game in progress.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::error::{Error, ErrorKind, WithKind};
use crate::engine::{self, VARIANTS};
use crate::protocol::native::print;
use crate::rules::{self, Ending, Side};
use crate::study::openings;
use crate::support::text::quote;

/// A game with its rules. It is parsed from a name, as `setvariant` takes it, and shown as its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant(pub(crate) &'static engine::Variant);

impl Variant {
    /// Every variant, under its usual rules.
    pub fn all() -> Vec<Self> {
        VARIANTS.iter().map(Self).collect()
    }

    /// What a side is called in this game, such as `black` or `south`.
    pub fn side_name(self, side: Side) -> &'static str {
        self.0.side_name(side)
    }

    /// Reads the name of a side.
    pub fn parse_side(self, name: &str) -> Result<Side, Error> {
        self.0.side(name).with_kind(ErrorKind::Side)
    }

    /// Reads a move for `mover`, whether or not it is legal in any position.
    pub fn parse_move(self, text: &str, mover: Side) -> Result<Move, Error> {
        let parse = || {
            let mv = self.wrap_move((self.0.parse_move)(text, mover)?);
            ensure!(mv.action() < self.0.actions, "there is no passing in {}", self.0.game);
            Ok(mv)
        };
        parse().with_context(|| format!("illegal move {}", quote(text))).with_kind(ErrorKind::Move)
    }

    /// Every move that `mover` could ever make, indexed by its [action number](Move::action).
    pub fn actions(self, mover: Side) -> Vec<Move> {
        (0..self.0.actions).map(|action| self.wrap_move((self.0.move_of_action)(action, mover))).collect()
    }

    /// The dimensions of an [observation](Game::observation).
    pub fn observation_shape(self) -> &'static [usize] {
        self.0.observation_shape
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.name.hash(hasher);
    }
}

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

    /// Its number. In Othello that is OpenSpiel's: the squares by rows from `a1`, and then the pass. In Oware and Kalah
    /// the mover's pits are 0 to 5.
    #[inline]
    pub fn action(self) -> usize {
        (self.variant.0.action)(self.inner)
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

/// As the protocol's `state` gives it, such as `no-moves`.
impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A start and the moves since. It is shown as a picture of the board. Equal games have the same variant, start and
/// moves.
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

    /// The position before the first move.
    pub fn start(&self) -> String {
        self.0.start()
    }

    /// The position as `side` sees it, in row-major order. Othello has three planes of 0 and 1, as in OpenSpiel: the
    /// empty squares, the side's discs and the opponent's. Oware and Kalah have 14 counts of seeds: the side's pits,
    /// the opponent's pits, and the captures of each.
    pub fn observation(&self, side: Side) -> Vec<u8> {
        self.0.observation(side)
    }

    /// The name of the opening that was played, if it has one.
    pub fn opening(&self) -> Option<&'static str> {
        openings::name_of(&self.0)
    }

    /// The side whose turn it is, or would be if the game went on.
    pub fn mover(&self) -> Side {
        self.0.mover()
    }

    /// A side's discs or captured seeds.
    pub fn score(&self, side: Side) -> u32 {
        self.0.score()[side.index()].into()
    }

    /// Whether the rules have ended it.
    pub fn is_over(&self) -> bool {
        self.0.is_over()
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

    /// The [numbers](Move::action) of the legal moves, in ascending order.
    #[inline]
    pub fn legal_actions(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        self.0.legal().map(self.0.variant().action)
    }

    /// Reads a move, which must be legal here.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.0.parse_legal(text).map(|mv| self.variant().wrap_move(mv)).with_kind(ErrorKind::Move)
    }

    /// The move in the form that the inner layers take, if it is legal here.
    pub(super) fn legal_move(&self, mv: Move) -> Result<rules::Move, Error> {
        self.clone().play(mv).map(|()| mv.inner)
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

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.variant() == other.variant() && self.moves() == other.moves() && self.start() == other.start()
    }
}

impl Eq for Game {}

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
