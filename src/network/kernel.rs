//! The network's two hot operations, once for each instruction set.
#![allow(unsafe_code)]

use super::shape::Matrix;
use super::{BLOCK, HIDDEN};
use crate::support::simd::{Portable, Simd};

pub trait Kernel: Simd {
    /// Adds a block of a feature's vector, which is signed bytes.
    #[inline(always)]
    fn add(self, sums: &mut [i16; BLOCK], vector: &[u8; BLOCK]) {
        for index in 0..BLOCK {
            sums[index] += i16::from(vector[index] as i8);
        }
    }

    /// Each hidden unit's weighted sum of those inputs of a block that are above zero.
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN];
}

impl Kernel for Portable {
    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        let product = |input: i16, weight: [u8; 2]| i32::from(input.max(0)) * i32::from(i16::from_le_bytes(weight));
        let mut sums = [0; HIDDEN];
        for (&[first, second], row) in inputs.as_chunks().0.iter().zip(matrix) {
            for (sum, &[a, b, c, d]) in sums.iter_mut().zip(row.as_chunks().0) {
                *sum += product(first, [a, b]) + product(second, [c, d]);
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{BLOCK, HIDDEN, Kernel, Matrix};
    use crate::support::simd::{Avx2, Avx512};

    impl Kernel for Avx2 {
        #[inline(always)]
        fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
            // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
            unsafe {
                let [low, high]: [__m256i; 2] = transmute(*inputs);
                let zero = _mm256_setzero_si256();
                let pairs: [i32; BLOCK / 2] = transmute([_mm256_max_epi16(low, zero), _mm256_max_epi16(high, zero)]);
                let mut sums = [zero; 4];
                for (&pair, row) in pairs.iter().zip(matrix) {
                    let row: [__m256i; 4] = transmute(*row);
                    let pair = _mm256_set1_epi32(pair);
                    for part in 0..4 {
                        sums[part] = _mm256_add_epi32(sums[part], _mm256_madd_epi16(pair, row[part]));
                    }
                }
                transmute(sums)
            }
        }
    }

    impl Kernel for Avx512 {
        #[inline(always)]
        fn add(self, sums: &mut [i16; BLOCK], vector: &[u8; BLOCK]) {
            // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
            unsafe {
                let before: __m512i = transmute(*sums);
                let vector: __m256i = transmute(*vector);
                *sums = transmute::<__m512i, [i16; BLOCK]>(_mm512_add_epi16(before, _mm512_cvtepi8_epi16(vector)));
            }
        }

        #[inline(always)]
        fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
            // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
            unsafe {
                let inputs: __m512i = transmute(*inputs);
                let zero = _mm512_setzero_si512();
                let pairs: [i32; BLOCK / 2] = transmute(_mm512_max_epi16(inputs, zero));
                let mut sums = [zero; 2];
                for (&pair, row) in pairs.iter().zip(matrix) {
                    let row: [__m512i; 2] = transmute(*row);
                    let pair = _mm512_set1_epi32(pair);
                    for part in 0..2 {
                        sums[part] = _mm512_add_epi32(sums[part], _mm512_madd_epi16(pair, row[part]));
                    }
                }
                transmute(sums)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::random::Random;
    use crate::support::simd::with_each_simd;

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        let mut random = Random::new(6, 0);
        for _ in 0..200 {
            let inputs: [i16; BLOCK] = std::array::from_fn(|_| random.below(2000) as i16 - 1000);
            let vector: [u8; BLOCK] = std::array::from_fn(|_| random.bits() as u8);
            let matrix: Matrix = std::array::from_fn(|_| std::array::from_fn(|_| random.bits() as u8));
            let mut expected = inputs;
            Portable.add(&mut expected, &vector);
            with_each_simd!(|kernel| {
                let mut sums = inputs;
                kernel.add(&mut sums, &vector);
                assert_eq!((sums, kernel.multiply(&sums, &matrix)), (expected, Portable.multiply(&expected, &matrix)));
            });
        }
    }
}
