//! The AVX2 kernel. One instruction multiplies a pair of inputs by the weights of eight units.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Avx2;

impl Kernel for Avx2 {
    #[inline(always)]
    fn add(self, sums: &mut [i16; BLOCK], vector: &[u8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
        unsafe {
            let [low, high]: [__m256i; 2] = transmute(*sums);
            let [first, second]: [__m128i; 2] = transmute(*vector);
            *sums = transmute::<[__m256i; 2], [i16; BLOCK]>([
                _mm256_add_epi16(low, _mm256_cvtepi8_epi16(first)),
                _mm256_add_epi16(high, _mm256_cvtepi8_epi16(second)),
            ]);
        }
    }

    #[inline(always)]
    fn pool(self, inputs: &mut [i16; BLOCK], sums: &[i16; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
        unsafe {
            let [low, high]: [__m256i; 2] = transmute(*inputs);
            let [first, second]: [__m256i; 2] = transmute(*sums);
            *inputs = transmute::<[__m256i; 2], [i16; BLOCK]>([
                _mm256_add_epi16(low, _mm256_max_epi16(first, _mm256_setzero_si256())),
                _mm256_add_epi16(high, _mm256_max_epi16(second, _mm256_setzero_si256())),
            ]);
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
