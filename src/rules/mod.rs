//! What a game must provide: its [`Rules`] and its [`Notation`].
//!
//! The search asks for a little more; see `search::Searchable`.

mod diagram;
mod house;
#[cfg(test)]
pub mod minimax;
mod moves;
mod notation;
mod path;

pub use diagram::{Diagram, SpanRole};
pub use house::{HouseRule, HouseRuleChoices};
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

/// A position and the rules that lead on from it. It knows no history; a [`Path`] does.
pub trait Rules: Copy + Eq + Debug + Send + Sync + 'static {
    /// The start under the usual rules.
    fn start() -> Self;

    fn mover(&self) -> Side;

    /// The legal moves: a lone pass where that is forced, and none at the end.
    fn moves(&self) -> MoveSet;

    /// The position after a legal move. Its mover may be the same again.
    fn play(&self, mv: Move) -> Self;

    /// The leaves two plies down, given the legal `moves`, if the game can count them without its history.
    fn perft_2(&self, _moves: MoveSet) -> Option<u64> {
        None
    }

    /// Discs or captured seeds, the first player's first.
    fn score(&self) -> [u8; 2];

    /// Bits that are equal only for positions with the same future for their mover.
    fn exact_key(&self) -> [u64; 2];

    /// The identities of the position's mirror images, its own among them.
    fn symmetric_exact_keys(&self) -> impl Iterator<Item = [u64; 2]> {
        std::iter::once(self.exact_key())
    }

    fn is_symmetric_to(&self, other: &Self) -> bool {
        self.mover() == other.mover() && self.symmetric_exact_keys().any(|image| image == other.exact_key())
    }

    /// For a game that ends on a repetition: a number that changes for good with every move
    /// that cannot be undone. Only positions of one era can repeat each other.
    fn irreversible_state(&self) -> Option<u8> {
        None
    }

    /// Why a position without moves is the end.
    fn ending(&self) -> Ending {
        Ending::NoMoves
    }

    /// The position once what is left on the board has been shared out.
    fn final_position(&self, _ending: Ending) -> Self {
        *self
    }

    /// By how much the mover has won a settled game.
    fn margin(&self) -> Margin {
        let [own, other] = self.mover().orient(self.score());
        Margin::from(own) - Margin::from(other)
    }

    /// The least and the greatest final margin that the score so far leaves to the mover.
    fn margin_range(&self) -> (Margin, Margin) {
        (Margin::MIN, Margin::MAX)
    }

    /// 1 if the mover here is `side`, or else -1: what turns a value for the mover into one for `side`.
    #[inline]
    fn sign_for(&self, side: Side) -> i32 {
        if self.mover() == side { 1 } else { -1 }
    }

    fn key(&self) -> u64 {
        hash(self.exact_key())
    }

    /// A key that mirror images share.
    fn canonical_key(&self) -> u64 {
        self.symmetric_exact_keys().map(hash).fold(u64::MAX, u64::min)
    }
}

/// Hashes an identity; both halves of a wide product carry every input bit.
#[inline]
pub fn hash([low, high]: [u64; 2]) -> u64 {
    let fold = |one: u64, another: u64| {
        let [low, high] = crate::support::platform::wide_product(one, another);
        low ^ high
    };
    fold(fold(low ^ 0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15) ^ high, 0xD6E8_FEB8_6659_FD93)
}
