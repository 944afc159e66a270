//! The network's hot operations, once for each instruction set.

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
    /// Adds a block of a feature's vector, which is signed bytes.
    #[inline(always)]
    fn add(self, sums: &mut [i16; BLOCK], vector: &[u8; BLOCK]) {
        for index in 0..BLOCK {
            sums[index] += i16::from(vector[index] as i8);
        }
    }

    /// Adds those of a region's `sums` that are above zero.
    #[inline(always)]
    fn pool(self, inputs: &mut [i16; BLOCK], sums: &[i16; BLOCK]) {
        for index in 0..BLOCK {
            inputs[index] += sums[index].max(0);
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
            let vector: [u8; BLOCK] = std::array::from_fn(|_| random.bits() as u8);
            let matrix: Matrix = std::array::from_fn(|_| std::array::from_fn(|_| random.bits() as u8));
            let mut expected = inputs;
            Portable.add(&mut expected, &vector);
            Portable.pool(&mut expected, &inputs);
            with_each_simd!(|kernel| {
                let mut sums = inputs;
                kernel.add(&mut sums, &vector);
                kernel.pool(&mut sums, &inputs);
                assert_eq!((sums, kernel.multiply(&sums, &matrix)), (expected, Portable.multiply(&expected, &matrix)));
            });
        }
    }
}
