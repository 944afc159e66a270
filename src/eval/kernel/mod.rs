//! The network's hot operations, with one implementation for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use super::shape::Matrix;
use super::{BLOCK, HIDDEN};
use crate::support::simd::Simd;

pub trait Kernel: Simd {
    /// Adds one block of an embedding, which holds signed bytes, to an accumulator. The `sums` are saturating bytes
    /// too, so nothing needs widening. Training models the same saturation.
    #[inline(always)]
    fn accumulate(self, sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
        for index in 0..BLOCK {
            sums[index] = sums[index].saturating_add(embedding[index] as i8);
        }
    }

    /// Adds the squared ReLU of a region's `sums` to `activations`.
    #[inline(always)]
    fn add_squared_relu(self, activations: &mut [u16; BLOCK], sums: &[i8; BLOCK]) {
        for index in 0..BLOCK {
            activations[index] += (sums[index].max(0) as u16).pow(2);
        }
    }

    /// Each hidden unit's weighted sum of a block of inputs.
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN];
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;
    use crate::support::simd::{Portable, with_each_simd};

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        let mut random = Random::new(6, 0);
        for _ in 0..200 {
            let inputs: [i16; BLOCK] = std::array::from_fn(|_| random.below(2000) as i16 - 1000);
            let [first, second]: [[u8; BLOCK]; 2] = [(); 2].map(|()| std::array::from_fn(|_| random.bits() as u8));
            let matrix: Matrix = std::array::from_fn(|_| std::array::from_fn(|_| random.bits() as u8));
            let expected = (activate_after_each(Portable, [first, second]), Portable.multiply(&inputs, &matrix));
            with_each_simd!(|kernel| {
                assert_eq!((activate_after_each(kernel, [first, second]), kernel.multiply(&inputs, &matrix)), expected);
            });
        }
    }

    #[test]
    fn a_sum_stops_at_its_limits() {
        with_each_simd!(|kernel| {
            let activations = activate_after_each(kernel, [100, 100, -120_i8].map(|number| [number as u8; BLOCK]));
            assert_eq!(activations, [100 * 100 + 127 * 127 + 7 * 7; BLOCK]);
        });
    }

    /// Accumulates the embeddings, and adds the squared ReLU after each one.
    fn activate_after_each<const N: usize>(kernel: impl Kernel, embeddings: [[u8; BLOCK]; N]) -> [u16; BLOCK] {
        let (mut sums, mut activations) = ([0; BLOCK], [0; BLOCK]);
        for embedding in &embeddings {
            kernel.accumulate(&mut sums, embedding);
            kernel.add_squared_relu(&mut activations, &sums);
        }
        activations
    }
}
