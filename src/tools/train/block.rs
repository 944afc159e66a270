//! Arithmetic on a block of floats, written so that the compiler turns it into vector instructions.

use crate::eval::{BLOCK, HIDDEN};

const _: () = assert!(HIDDEN == BLOCK, "the hidden layer is one block");

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0.0; BLOCK]);

    /// Combines two blocks, number by number.
    #[inline(always)]
    pub fn with(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..BLOCK {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        *self = self.with(other, |own, other| own + factor * other);
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        self.with(&self, |number, _| factor * number)
    }

    /// Zero wherever `gate` is not above zero. Gating a block by itself is the ReLU.
    #[inline(always)]
    pub fn gated(self, gate: &Self) -> Self {
        self.with(gate, |number, gate| if gate > 0.0 { number } else { 0.0 })
    }

    /// Adds by halves, since the compiler may not reorder a sum of floats.
    #[inline(always)]
    pub fn dot(self, other: &Self) -> f32 {
        let mut products = self.with(other, |own, other| own * other).0;
        for half in [BLOCK / 2, BLOCK / 4] {
            for index in 0..half {
                products[index] += products[index + half];
            }
        }
        products[..BLOCK / 4].iter().sum()
    }

    /// The places of the numbers that are not zero. After a ReLU most are, and need no work.
    #[inline(always)]
    fn active(&self) -> impl Iterator<Item = usize> {
        let mut places = 0_u32;
        for index in 0..BLOCK {
            places |= u32::from(self.0[index] != 0.0) << index;
        }
        std::iter::from_fn(move || {
            let place = places.trailing_zeros() as usize;
            places = places.checked_sub(1)? & places;
            Some(place)
        })
    }

    /// The sum of `rows`, each weighted by its number in this block.
    #[inline(always)]
    pub fn times(&self, rows: &[Self]) -> Self {
        let mut sum = Self::ZERO;
        for place in self.active() {
            sum.add(self.0[place], &rows[place]);
        }
        sum
    }

    /// Adds `other` to each of `rows`, weighted by its number in this block.
    #[inline(always)]
    pub fn spread(&self, other: &Self, rows: &mut [Self]) {
        for place in self.active() {
            rows[place].add(self.0[place], other);
        }
    }
}
