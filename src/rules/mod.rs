//! The traits that a game implements: its [`Rules`], its [`Notation`] and its [`Encoding`].
//!
//! The search needs an evaluation as well, which it asks for in `search::Searchable`.

mod diagram;
mod encoding;
mod house_rules;
#[cfg(test)]
pub mod minimax;
mod moves;
mod notation;
mod path;

pub use diagram::{Diagram, SpanRole};
pub use encoding::Encoding;
pub use house_rules::{HouseRule, HouseRuleChoices};
pub use moves::{Move, MoveSet};
pub use notation::{Effect, Notation, Sweep};
pub use path::{GamePath, TYPICAL_PLIES};

use std::cmp::Ordering;
use std::fmt::Debug;

/// A lead in whole discs or seeds. A search's `Value` is in hundredths of those.
pub type Margin = i32;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Black or South.
    First,
    /// White or North.
    Second,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Turns `[first, second]` into `[this side, its opponent]`, and back.
    pub(crate) fn orient<T>(self, [one, another]: [T; 2]) -> [T; 2] {
        match self {
            Self::First => [one, another],
            Self::Second => [another, one],
        }
    }

    /// The side with the higher score.
    pub(crate) fn leading<T: Ord>([first, second]: [T; 2]) -> Option<Self> {
        match first.cmp(&second) {
            Ordering::Greater => Some(Self::First),
            Ordering::Less => Some(Self::Second),
            Ordering::Equal => None,
        }
    }
}

/// Why the rules ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No legal move is left.
    NoMoves,
    /// One side has more than half of the seeds.
    Majority,
    /// The position has stood before.
    Repetition,
}

impl Ending {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::NoMoves => "no-moves",
            Self::Majority => "majority",
            Self::Repetition => "repetition",
        }
    }
}

/// A position, with the rules of its game. Positions are small, so a move makes a new one (copy-make) and nothing has
/// to be unmade. A position knows no history. That is kept in a [`GamePath`].
pub trait Rules: Copy + Eq + Debug + Send + Sync + 'static {
    /// The fewest plies after which a position can repeat. In a game with repetitions the sides must take turns.
    const SHORTEST_CYCLE: usize = 2;

    /// The starting position under the default rules.
    fn start() -> Self;

    fn mover(&self) -> Side;

    /// The legal moves. A forced pass is the only move, and a finished game has none.
    fn moves(&self) -> MoveSet;

    /// The position after a legal move. In some games the same side moves again.
    fn play(&self, mv: Move) -> Self;

    /// A fast perft of depth 2, given the legal `moves`, for a game that can count without knowing its history.
    fn perft_2(&self, _moves: MoveSet) -> Option<u64> {
        None
    }

    /// Discs or captured seeds, the first player's first.
    fn score(&self) -> [u8; 2];

    /// The position in 128 bits. Unlike a hash key it cannot collide: positions with equal bits have the same game
    /// tree.
    fn exact_key(&self) -> [u64; 2];

    /// The exact keys of the position under each of the board's symmetries, including its own.
    fn symmetric_exact_keys(&self) -> impl Iterator<Item = [u64; 2]> {
        std::iter::once(self.exact_key())
    }

    fn is_symmetric_to(&self, other: &Self) -> bool {
        self.mover() == other.mover() && self.symmetric_exact_keys().any(|image| image == other.exact_key())
    }

    /// For a game that ends on a repetition, a number that changes with every irreversible move, such as a capture.
    /// Only positions with the same number can repeat each other, so the search for a repetition stops where it
    /// changes.
    fn irreversible_state(&self) -> Option<u8> {
        None
    }

    /// Why a position without moves is the end.
    fn ending(&self) -> Ending {
        Ending::NoMoves
    }

    /// The position at the end of the game, after whatever is left on the board has been shared out.
    fn final_position(&self, _ending: Ending) -> Self {
        *self
    }

    /// The mover's lead. In a final position it is the result of the game.
    fn margin(&self) -> Margin {
        let [own, other] = self.mover().orient(self.score());
        Margin::from(own) - Margin::from(other)
    }

    /// The lowest and the highest final margin that the mover can still get, going by the score alone.
    fn margin_range(&self) -> (Margin, Margin) {
        (Margin::MIN, Margin::MAX)
    }

    /// The factor, 1 or -1, that turns a value for this position's mover into a value for `side`.
    #[inline]
    fn sign_for(&self, side: Side) -> i32 {
        if self.mover() == side { 1 } else { -1 }
    }

    /// A hash key. It is computed from the whole position, which is so small that incremental Zobrist keys are not
    /// needed.
    fn key(&self) -> u64 {
        hash(self.exact_key())
    }

    /// A hash key that all symmetric positions share.
    fn canonical_key(&self) -> u64 {
        self.symmetric_exact_keys().map(hash).fold(u64::MAX, u64::min)
    }
}

/// Hashes an exact key by folded multiplication. The two halves of a 128-bit product together depend on every input
/// bit.
#[inline]
pub fn hash([low, high]: [u64; 2]) -> u64 {
    let fold = |one: u64, another: u64| {
        let [low, high] = crate::support::platform::wide_product(one, another);
        low ^ high
    };
    fold(fold(low ^ 0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15) ^ high, 0xD6E8_FEB8_6659_FD93)
}
