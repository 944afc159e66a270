//! The kernel for every processor.

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        let product = |input: i16, weight: [u8; 2]| i32::from(input) * i32::from(i16::from_le_bytes(weight));
        let mut sums = [0; HIDDEN];
        for (&[first, second], row) in inputs.as_chunks().0.iter().zip(matrix) {
            for (sum, &[a, b, c, d]) in sums.iter_mut().zip(row.as_chunks().0) {
                *sum += product(first, [a, b]) + product(second, [c, d]);
            }
        }
        sums
    }
}
