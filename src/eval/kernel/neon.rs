//! The NEON kernel. NEON cannot multiply and add adjacent pairs in one instruction, so the pairs are added at the
//! end.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{BLOCK, HIDDEN, Kernel, Matrix};
use crate::support::simd::Neon;

impl Kernel for Neon {
    #[inline(always)]
    fn accumulate(self, sums: &mut [i8; BLOCK], embedding: &[u8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has NEON. Any bits are valid integers.
        unsafe {
            let [a, b]: [int8x16_t; 2] = transmute(*sums);
            let [low, high]: [int8x16_t; 2] = transmute(*embedding);
            *sums = transmute::<[int8x16_t; 2], [i8; BLOCK]>([vqaddq_s8(a, low), vqaddq_s8(b, high)]);
        }
    }

    #[inline(always)]
    fn add_squared_relu(self, activations: &mut [u16; BLOCK], sums: &[i8; BLOCK]) {
        // SAFETY: `self` exists, so the processor has NEON. Any bits are valid integers.
        unsafe {
            let halves: [int8x16_t; 2] = transmute(*sums);
            let mut totals: [[uint16x8_t; 2]; 2] = transmute(*activations);
            for ([low, high], half) in totals.iter_mut().zip(halves) {
                let half = vreinterpretq_u8_s8(vmaxq_s8(half, vdupq_n_s8(0)));
                *low = vmlal_u8(*low, vget_low_u8(half), vget_low_u8(half));
                *high = vmlal_high_u8(*high, half, half);
            }
            *activations = transmute::<[[uint16x8_t; 2]; 2], [u16; BLOCK]>(totals);
        }
    }

    #[inline(always)]
    fn multiply(self, inputs: &[i16; BLOCK], matrix: &Matrix) -> [i32; HIDDEN] {
        // SAFETY: `self` exists, so the processor has NEON. Any bits are valid integers.
        unsafe {
            let pairs: [i32; BLOCK / 2] = transmute(*inputs);
            let mut sums = [[vdupq_n_s32(0); 2]; 8];
            for (&pair, row) in pairs.iter().zip(matrix) {
                let row: [int16x8_t; 8] = transmute(*row);
                let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
                for ([low, high], part) in sums.iter_mut().zip(row) {
                    *low = vmlal_s16(*low, vget_low_s16(part), vget_low_s16(pair));
                    *high = vmlal_high_s16(*high, part, pair);
                }
            }
            transmute(sums.map(|[low, high]| vpaddq_s32(low, high)))
        }
    }
}
