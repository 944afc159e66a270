//! The value that a table stores for a position. Its type depends on the rule for repetitions.

use std::fmt::Debug;

use super::SEEDS;
use crate::rules::Margin;

/// The value of the seeds in play, for the mover. Code 0 must be the value of endless play, because retrograde
/// analysis starts from it.
pub trait TableValue: Copy + Eq + Debug + Send + Sync + 'static {
    /// With fewer seeds than this, every code fits in one byte.
    const TWO_BYTE_SEEDS: u8;

    fn encode(self) -> u16;

    /// An invalid code gives a value that is impossible, or that proves nothing.
    fn decode(code: u16) -> Self;

    fn is_possible(self, seeds: u8) -> bool;

    /// The value of a finished game, given the seeds that the mover and the opponent take from the board.
    fn terminal(taken: [u8; 2]) -> Self;

    /// The value of a move that captures `captured` seeds and leads to a position of the value `successor`.
    fn after_move(captured: u8, successor: Self) -> Self;

    /// The value of having the choice between two moves.
    fn best_of(self, other: Self) -> Self;

    /// The lower and upper bound on what the `seeds` in play will add to the mover's margin.
    fn margin_bounds(self, seeds: u8) -> (Margin, Margin);
}

/// The value under `cycle=own`: how many of the seeds in play the mover can force, and how many the opponent can.
/// The remaining seeds go wherever a repetition leaves them. That depends on the game's history, which a table
/// cannot know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    pub own: u8,
    pub other: u8,
}

impl Shares {
    /// Cantor's pairing function. It numbers the pairs in order of their sum, so that few seeds give a small code.
    const fn triangular_code(self) -> u16 {
        let sum = (self.own + self.other) as u16;
        sum * (sum + 1) / 2 + self.own as u16
    }
}

impl TableValue for Shares {
    const TWO_BYTE_SEEDS: u8 = 22;

    #[inline]
    fn encode(self) -> u16 {
        self.triangular_code()
    }

    #[inline]
    fn decode(code: u16) -> Self {
        static BY_CODE: [Shares; 2048] = {
            let mut by_code = [Shares { own: 0, other: 0 }; 2048];
            let mut pair = 0;
            while pair < 64 * 64 {
                let shares = Shares { own: (pair / 64) as u8, other: (pair % 64) as u8 };
                if shares.own + shares.other <= SEEDS {
                    by_code[shares.triangular_code() as usize] = shares;
                }
                pair += 1;
            }
            by_code
        };
        BY_CODE[usize::from(code) % BY_CODE.len()]
    }

    #[inline]
    fn is_possible(self, seeds: u8) -> bool {
        self.own + self.other <= seeds
    }

    fn terminal([own, other]: [u8; 2]) -> Self {
        Self { own, other }
    }

    #[inline]
    fn after_move(captured: u8, successor: Self) -> Self {
        Self { own: captured + successor.other, other: successor.own }
    }

    #[inline]
    fn best_of(self, other: Self) -> Self {
        Self { own: self.own.max(other.own), other: self.other.min(other.other) }
    }

    #[inline]
    fn margin_bounds(self, seeds: u8) -> (Margin, Margin) {
        let [own, other, seeds] = [self.own, self.other, seeds].map(Margin::from);
        (2 * own - seeds, seeds - 2 * other)
    }
}

/// The value under `cycle=none`: how many more of the seeds in play the mover gets than the opponent. This is
/// exact, because a repetition adds nothing to either side, wherever it occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain(pub i8);

impl TableValue for Gain {
    const TWO_BYTE_SEEDS: u8 = SEEDS + 1;

    #[inline]
    fn encode(self) -> u16 {
        self.0.cast_unsigned().into()
    }

    #[inline]
    fn decode(code: u16) -> Self {
        Self(code as i8)
    }

    #[inline]
    fn is_possible(self, seeds: u8) -> bool {
        self.0.unsigned_abs() <= seeds
    }

    fn terminal([own, other]: [u8; 2]) -> Self {
        Self(own.cast_signed() - other.cast_signed())
    }

    #[inline]
    fn after_move(captured: u8, successor: Self) -> Self {
        Self(captured.cast_signed() - successor.0)
    }

    #[inline]
    fn best_of(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    fn margin_bounds(self, _seeds: u8) -> (Margin, Margin) {
        (self.0.into(), self.0.into())
    }
}
