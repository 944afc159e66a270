//! The AVX2 kernel. One instruction multiplies a pair of inputs by the weights of eight units.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Avx2;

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
