//! The AVX-512 kernel. It works as the AVX2 one does, but a whole block of 16-bit numbers fits in one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix, avx2};
use crate::support::simd::Avx512;

impl Kernel for Avx512 {
    #[inline(always)]
    fn accumulate(self, sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX-512, and with it AVX2.
        unsafe { avx2::accumulate(sums, embedding) }
    }

    #[inline(always)]
    fn add_squared_relu(self, activations: &mut [u16; BLOCK], sums: &[i8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
        unsafe {
            let sums: __m256i = transmute(*sums);
            let wide = _mm512_cvtepu8_epi16(_mm256_max_epi8(sums, _mm256_setzero_si256()));
            let before: __m512i = transmute(*activations);
            *activations = transmute::<__m512i, [u16; BLOCK]>(_mm512_add_epi16(before, _mm512_mullo_epi16(wide, wide)));
        }
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
        unsafe {
            let zero = _mm512_setzero_si512();
            let pairs: [i32; BLOCK / 2] = transmute(*inputs);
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
