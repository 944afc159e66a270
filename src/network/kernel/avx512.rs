//! The AVX-512 kernel: as the AVX2 one, with a whole block in one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Avx512;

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
