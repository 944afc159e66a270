//! The kernel for WebAssembly's vectors of 128 bits.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Simd128;

impl Kernel for Simd128 {
    #[inline(always)]
    fn accumulate(self, sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
        // SAFETY: any bits are valid integers.
        unsafe {
            let [a, b]: [v128; 2] = transmute(*sums);
            let [low, high]: [v128; 2] = transmute(*embedding);
            *sums = transmute::<[v128; 2], [i8; BLOCK]>([i8x16_add_sat(a, low), i8x16_add_sat(b, high)]);
        }
    }

    #[inline(always)]
    fn add_squared_relu(self, activations: &mut [u16; BLOCK], sums: &[i8; BLOCK]) {
        // SAFETY: any bits are valid integers.
        unsafe {
            let halves: [v128; 2] = transmute(*sums);
            let mut totals: [[v128; 2]; 2] = transmute(*activations);
            for ([low, high], half) in totals.iter_mut().zip(halves) {
                let half = i8x16_max(half, i8x16_splat(0));
                *low = u16x8_add(*low, u16x8_extmul_low_u8x16(half, half));
                *high = u16x8_add(*high, u16x8_extmul_high_u8x16(half, half));
            }
            *activations = transmute::<[[v128; 2]; 2], [u16; BLOCK]>(totals);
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
