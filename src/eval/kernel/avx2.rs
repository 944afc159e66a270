//! The AVX2 kernel. One instruction multiplies a pair of inputs by the weights of eight units.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Avx2;

impl Kernel for Avx2 {
    #[inline(always)]
    fn accumulate(self, sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { accumulate(sums, embedding) }
    }

    #[inline(always)]
    fn add_squared_relu(self, activations: &mut [u16; BLOCK], sums: &[i8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
        unsafe {
            let sums: __m256i = transmute(*sums);
            let halves: [__m128i; 2] = transmute(_mm256_max_epi8(sums, _mm256_setzero_si256()));
            let mut totals: [__m256i; 2] = transmute(*activations);
            for part in 0..2 {
                let wide = _mm256_cvtepu8_epi16(halves[part]);
                totals[part] = _mm256_add_epi16(totals[part], _mm256_mullo_epi16(wide, wide));
            }
            *activations = transmute::<[__m256i; 2], [u16; BLOCK]>(totals);
        }
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
        unsafe {
            let zero = _mm256_setzero_si256();
            let pairs: [i32; BLOCK / 2] = transmute(*inputs);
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

#[inline]
#[target_feature(enable = "avx2")]
pub fn accumulate(sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
    // SAFETY: any bits are valid integers.
    unsafe {
        let before: __m256i = transmute(*sums);
        let embedding: __m256i = transmute(*embedding);
        *sums = transmute::<__m256i, [i8; BLOCK]>(_mm256_adds_epi8(before, embedding));
    }
}
