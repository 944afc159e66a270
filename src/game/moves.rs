//! Moves, and sets of them.

/// A square or pit, numbered below 64 by its game, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u8);

impl Move {
    pub const PASS: Self = Self(64);
    /// How many different moves there can be.
    pub const COUNT: usize = 65;

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of moves, which iterates in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSet {
    bits: u64,
    pass: bool,
}

impl MoveSet {
    pub const NONE: Self = Self::of(0);
    pub const PASS: Self = Self { bits: 0, pass: true };

    pub const fn of(bits: u64) -> Self {
        Self { bits, pass: false }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn len(&self) -> usize {
        self.bits.count_ones() as usize + usize::from(self.pass)
    }

    pub fn contains(&self, mv: Move) -> bool {
        if mv >= Move::PASS { self.pass && mv == Move::PASS } else { self.bits >> mv.0 & 1 == 1 }
    }

    pub fn without(self, mv: Move) -> Self {
        if mv == Move::PASS { Self::of(self.bits) } else { Self { bits: self.bits & !(1 << mv.0), ..self } }
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.bits == 0 {
            return std::mem::take(&mut self.pass).then_some(Move::PASS);
        }
        let lowest = Move(self.bits.trailing_zeros() as u8);
        self.bits &= self.bits - 1;
        Some(lowest)
    }
}
