//! The NEON kernel: two directions at once. Each lane has a shift of its own, and a negative one goes down.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{ENCLOSABLE, Kernel, LANES, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::{Neon, Portable};

impl Kernel for Neon {
    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has NEON.
        unsafe { moves(own, other) }
    }

    /// Reversing the bits turns the board half round, so the downward rays become upward ones.
    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let square = usize::from(square) % 64;
        // SAFETY: `self` exists, so the processor has NEON.
        unsafe {
            let turned = upward_flips(own.reverse_bits(), other.reverse_bits(), 63 - square);
            upward_flips(own, other, square) | turned.reverse_bits()
        }
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        Portable.stable(discs, empties, inner)
    }

    #[inline(always)]
    fn take_least(self, keys: &mut [u16; LANES]) -> u16 {
        // SAFETY: `self` exists, so the processor has NEON. The keys are exactly one vector.
        unsafe {
            let all = vld1q_u16(keys.as_ptr());
            let least = vminvq_u16(all);
            vst1q_u16(keys.as_mut_ptr(), vorrq_u16(all, vceqq_u16(all, vdupq_n_u16(least))));
            least
        }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn lanes([low, high]: [u64; 2]) -> uint64x2_t {
    vcombine_u64(vcreate_u64(low), vcreate_u64(high))
}

#[inline]
#[target_feature(enable = "neon")]
fn union_of_lanes(vector: uint64x2_t) -> u64 {
    vgetq_lane_u64::<0>(vector) | vgetq_lane_u64::<1>(vector)
}

/// As the portable kernel, but after the first two steps it slides over pairs of discs.
#[inline]
#[target_feature(enable = "neon")]
fn moves(own: u64, other: u64) -> u64 {
    let mut ends = vdupq_n_u64(0);
    for axis in 0..4 {
        let step = u64::from(STEPS[axis]);
        let step = vreinterpretq_s64_u64(lanes([step, step.wrapping_neg()]));
        let double = vaddq_s64(step, step);
        let singles = vdupq_n_u64(other & ENCLOSABLE[axis]);
        let pairs = vandq_u64(singles, vshlq_u64(singles, step));
        let mut runs = vandq_u64(singles, vshlq_u64(vdupq_n_u64(own), step));
        for (shift, over) in [(step, singles), (double, pairs), (double, pairs)] {
            runs = vorrq_u64(runs, vandq_u64(over, vshlq_u64(runs, shift)));
        }
        ends = vorrq_u64(ends, vshlq_u64(runs, step));
    }
    union_of_lanes(ends) & !(own | other)
}

/// Subtracting one finds the nearest stop on a ray. The run before it counts if that stop is a disc.
#[inline]
#[target_feature(enable = "neon")]
fn upward_flips(own: u64, other: u64, square: usize) -> u64 {
    let (own, other) = (vdupq_n_u64(own), vdupq_n_u64(other));
    let mut flips = vdupq_n_u64(0);
    for &rays in RAYS[square].up.as_chunks().0 {
        let ray = lanes(rays);
        let stops = vbicq_u64(ray, other);
        let through_stop = vandq_u64(ray, veorq_u64(stops, vsubq_u64(stops, vdupq_n_u64(1))));
        flips = vorrq_u64(flips, vandq_u64(vtstq_u64(through_stop, own), vandq_u64(through_stop, other)));
    }
    union_of_lanes(flips)
}
