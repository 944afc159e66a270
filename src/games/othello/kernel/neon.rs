//! The NEON kernel. It handles two directions at once. Each lane has its own shift count, and a negative count
//! shifts down.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{FLIPPABLE, Kernel, LANES, RAYS, SHIFTS};
use crate::games::othello::board::Square;
use crate::support::simd::{Neon, Portable};

impl Kernel for Neon {
    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has NEON.
        unsafe { moves(own, other) }
    }

    /// Reversing the bits rotates the board by 180°, which turns the downward rays into upward ones.
    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let square = usize::from(square) % 64;
        // SAFETY: `self` exists, so the processor has NEON.
        unsafe {
            let rotated = upward_flips(own.reverse_bits(), other.reverse_bits(), 63 - square);
            upward_flips(own, other, square) | rotated.reverse_bits()
        }
    }

    #[inline(always)]
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        Portable.stable_discs(discs, empties, inner)
    }

    #[inline(always)]
    fn take_min(self, keys: &mut [u16; LANES]) -> u16 {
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
fn or_lanes(vector: uint64x2_t) -> u64 {
    vgetq_lane_u64::<0>(vector) | vgetq_lane_u64::<1>(vector)
}

/// A Kogge-Stone fill with one doubling: after two single steps it crosses pairs of discs.
#[inline]
#[target_feature(enable = "neon")]
fn moves(own: u64, other: u64) -> u64 {
    let mut ends = vdupq_n_u64(0);
    for axis in 0..4 {
        let step = u64::from(SHIFTS[axis]);
        let step = vreinterpretq_s64_u64(lanes([step, step.wrapping_neg()]));
        let double = vaddq_s64(step, step);
        let flippable = vdupq_n_u64(other & FLIPPABLE[axis]);
        let pairs = vandq_u64(flippable, vshlq_u64(flippable, step));
        let mut runs = vandq_u64(flippable, vshlq_u64(vdupq_n_u64(own), step));
        for (shift, through) in [(step, flippable), (double, pairs), (double, pairs)] {
            runs = vorrq_u64(runs, vandq_u64(through, vshlq_u64(runs, shift)));
        }
        ends = vorrq_u64(ends, vshlq_u64(runs, step));
    }
    or_lanes(ends) & !(own | other)
}

/// `x ^ (x - 1)` selects the ray up to its nearest blocker. The run flips if that blocker is the mover's.
#[inline]
#[target_feature(enable = "neon")]
fn upward_flips(own: u64, other: u64, square: usize) -> u64 {
    let (own, other) = (vdupq_n_u64(own), vdupq_n_u64(other));
    let mut flips = vdupq_n_u64(0);
    for &rays in RAYS[square].up.as_chunks().0 {
        let ray = lanes(rays);
        let blockers = vbicq_u64(ray, other);
        let through_blocker = vandq_u64(ray, veorq_u64(blockers, vsubq_u64(blockers, vdupq_n_u64(1))));
        flips = vorrq_u64(flips, vandq_u64(vtstq_u64(through_blocker, own), vandq_u64(through_blocker, other)));
    }
    or_lanes(flips)
}
