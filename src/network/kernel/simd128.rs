//! The kernel for WebAssembly's vectors of 128 bits.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Simd128;

impl Kernel for Simd128 {
    #[inline(always)]
    fn add(self, sums: &mut [i16; BLOCK], vector: &[u8; BLOCK]) {
        // SAFETY: each load is of a chunk of eight bytes, and needs no alignment. Any bits are valid integers.
        unsafe {
            let mut parts: [v128; 4] = transmute(*sums);
            for (part, bytes) in parts.iter_mut().zip(vector.as_chunks::<8>().0) {
                *part = i16x8_add(*part, i16x8_load_extend_i8x8(bytes.as_ptr().cast()));
            }
            *sums = transmute::<[v128; 4], [i16; BLOCK]>(parts);
        }
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        // SAFETY: any bits are valid integers.
        unsafe {
            let pairs: [i32; BLOCK / 2] = transmute(*inputs);
            let mut sums = [i32x4_splat(0); 8];
            for (&pair, row) in pairs.iter().zip(matrix) {
                let row: [v128; 8] = transmute(*row);
                let pair = i32x4_splat(pair);
                for part in 0..8 {
                    sums[part] = i32x4_add(sums[part], i32x4_dot_i16x8(pair, row[part]));
                }
            }
            transmute(sums)
        }
    }
}
