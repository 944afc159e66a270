//! What a table holds for a position, which depends on the rule for repetitions.

use std::fmt::Debug;

use super::SEEDS;
use crate::rules::Margin;

/// What the seeds in play are worth to the mover. Code 0 is the worth of play that never ends.
pub trait Worth: Copy + Eq + Debug + Send + Sync + 'static {
    /// With fewer seeds than this, every code fits in one byte.
    const TWO_BYTE_SEEDS: u8;

    fn code(self) -> u16;

    /// A code that no table should hold gives a worth that is impossible, or proves nothing.
    fn of(code: u16) -> Self;

    fn is_possible(self, seeds: u8) -> bool;

    /// The worth of a finished game, given what the mover and the opponent take from the board.
    fn at_end(taken: [u8; 2]) -> Self;

    /// The worth of a move, given that of the position after it.
    fn of_move(captured: u8, reply: Self) -> Self;

    /// The worth of a choice between two moves.
    fn or(self, other: Self) -> Self;

    /// The least and the greatest margin that the `seeds` in play will add for the mover.
    fn margins(self, seeds: u8) -> (Margin, Margin);
}

/// Under `cycle=own`: how many of the seeds in play the mover can force, and how many the opponent
/// can. The rest go wherever a repetition leaves them, which depends on a history that no table knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    pub own: u8,
    pub other: u8,
}

impl Shares {
    /// Shares are numbered in order of their sum, so that few seeds give small numbers.
    const fn number(self) -> u16 {
        let sum = (self.own + self.other) as u16;
        sum * (sum + 1) / 2 + self.own as u16
    }
}

impl Worth for Shares {
    const TWO_BYTE_SEEDS: u8 = 22;

    #[inline]
    fn code(self) -> u16 {
        self.number()
    }

    #[inline]
    fn of(code: u16) -> Self {
        static BY_CODE: [Shares; 2048] = {
            let mut by_code = [Shares { own: 0, other: 0 }; 2048];
            let mut pair = 0;
            while pair < 64 * 64 {
                let shares = Shares { own: (pair / 64) as u8, other: (pair % 64) as u8 };
                if shares.own + shares.other <= SEEDS {
                    by_code[shares.number() as usize] = shares;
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

    fn at_end([own, other]: [u8; 2]) -> Self {
        Self { own, other }
    }

    #[inline]
    fn of_move(captured: u8, reply: Self) -> Self {
        Self { own: captured + reply.other, other: reply.own }
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self { own: self.own.max(other.own), other: self.other.min(other.other) }
    }

    #[inline]
    fn margins(self, seeds: u8) -> (Margin, Margin) {
        let [own, other, seeds] = [self.own, self.other, seeds].map(Margin::from);
        (2 * own - seeds, seeds - 2 * other)
    }
}

/// Under `cycle=none`: how many more of the seeds in play the mover gets than the opponent. It is
/// exact, since a repetition adds nothing wherever it comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain(pub i8);

impl Worth for Gain {
    const TWO_BYTE_SEEDS: u8 = SEEDS + 1;

    #[inline]
    fn code(self) -> u16 {
        self.0.cast_unsigned().into()
    }

    #[inline]
    fn of(code: u16) -> Self {
        Self(code as i8)
    }

    #[inline]
    fn is_possible(self, seeds: u8) -> bool {
        self.0.unsigned_abs() <= seeds
    }

    fn at_end([own, other]: [u8; 2]) -> Self {
        Self(own.cast_signed() - other.cast_signed())
    }

    #[inline]
    fn of_move(captured: u8, reply: Self) -> Self {
        Self(captured.cast_signed() - reply.0)
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    fn margins(self, _seeds: u8) -> (Margin, Margin) {
        (self.0.into(), self.0.into())
    }
}
