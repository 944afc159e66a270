//! Arithmetic on a block of floats, written so that the compiler turns it into vector instructions.

use crate::eval::{BLOCK, HIDDEN};

const _: () = assert!(HIDDEN == BLOCK, "the hidden layer is one block");

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Block(pub [f32; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0.0; BLOCK]);

    /// Combines two blocks element by element.
    #[inline(always)]
    pub fn zip_with(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..BLOCK {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    /// Adds `factor * other`.
    #[inline(always)]
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        *self = self.zip_with(other, |own, other| own + factor * other);
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        self.zip_with(&self, |number, _| factor * number)
    }

    /// Zeroes the elements where `mask` is not positive. Masking a block by itself is the ReLU, and masking a
    /// gradient by the activations is the backward pass of the ReLU.
    #[inline(always)]
    pub fn masked_by(self, mask: &Self) -> Self {
        self.zip_with(mask, |number, mask| if mask > 0.0 { number } else { 0.0 })
    }

    /// The dot product. The compiler may not reorder a sum of floats, so the halves are added explicitly to let it
    /// vectorise.
    #[inline(always)]
    pub fn dot(self, other: &Self) -> f32 {
        let mut products = self.zip_with(other, |own, other| own * other).0;
        for half in [BLOCK / 2, BLOCK / 4] {
            for index in 0..half {
                products[index] += products[index + half];
            }
        }
        products[..BLOCK / 4].iter().sum()
    }

    /// The indices of the nonzero elements. After a ReLU most elements are zero, and can be skipped.
    #[inline(always)]
    fn nonzero_indices(&self) -> impl Iterator<Item = usize> {
        let mut nonzero = 0_u32;
        for index in 0..BLOCK {
            nonzero |= u32::from(self.0[index] != 0.0) << index;
        }
        std::iter::from_fn(move || {
            let index = nonzero.trailing_zeros() as usize;
            nonzero = nonzero.checked_sub(1)? & nonzero;
            Some(index)
        })
    }

    /// The product of this block, as a row vector, and the matrix with these `rows`.
    #[inline(always)]
    pub fn times_matrix(&self, rows: &[Self]) -> Self {
        let mut sum = Self::ZERO;
        for index in self.nonzero_indices() {
            sum.add_scaled(self.0[index], &rows[index]);
        }
        sum
    }

    /// Adds the outer product of this block and `other` to the matrix with these `rows`.
    #[inline(always)]
    pub fn add_outer_product(&self, other: &Self, rows: &mut [Self]) {
        for index in self.nonzero_indices() {
            rows[index].add_scaled(self.0[index], other);
        }
    }
}
