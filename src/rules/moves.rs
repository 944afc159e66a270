//! Moves, and sets of them.

/// A square or pit, as its game numbers them, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u8);

impl Move {
    /// A board of more than 64 squares skips this number.
    pub const PASS: Self = Self(64);
    /// Every move's number is below this.
    pub const COUNT: usize = 128;

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A bitboard of moves, which iterates in ascending order. It has two words in place of a `u128`, so that code for a
/// small board needs only the first, except for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSet {
    low: u64,
    high: u64,
}

impl MoveSet {
    pub const EMPTY: Self = Self::from_bits(0);
    pub const PASS: Self = Self::from_wide_bits(1 << Move::PASS.0);

    pub const fn from_bits(bits: u64) -> Self {
        Self { low: bits, high: 0 }
    }

    pub const fn from_wide_bits(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64 }
    }

    fn bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn len(&self) -> usize {
        self.bits().count_ones() as usize
    }

    /// Whether it has at least two moves. This is quicker than counting them.
    pub fn has_several(&self) -> bool {
        self.bits() & self.bits().wrapping_sub(1) != 0
    }

    pub fn contains(&self, mv: Move) -> bool {
        self.bits().checked_shr(mv.0.into()).is_some_and(|bits| bits & 1 == 1)
    }

    pub fn without(self, mv: Move) -> Self {
        Self::from_wide_bits(self.bits() & !(1 << mv.0))
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.low != 0 {
            return Some(Move(pop_lowest_bit(&mut self.low)));
        }
        (self.high != 0).then(|| Move(64 + pop_lowest_bit(&mut self.high)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (Self::len(self), Some(Self::len(self)))
    }
}

impl ExactSizeIterator for MoveSet {}

#[inline(always)]
fn pop_lowest_bit(word: &mut u64) -> u8 {
    let index = word.trailing_zeros() as u8;
    *word &= *word - 1;
    index
}
