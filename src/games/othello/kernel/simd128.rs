//! The kernel for WebAssembly's 128-bit vectors.
//!
//! Both lanes must shift by the same count, and no instruction reverses bits. So one lane holds the board and the
//! other holds the board upside down. Shifting up in both lanes covers six directions, and scalar code handles the
//! two horizontal ones.

use std::arch::wasm32::*;

use super::portable::{flips_down, flips_up};
use super::{FLIPPABLE, Kernel, RAYS, SHIFTS};
use crate::games::othello::board::Square;
use crate::support::simd::{Portable, Simd128};

/// For each square and each axis except the horizontal: the upward ray, and the upward ray on the upside-down
/// board.
static RAY_PAIRS: [[v128; 3]; 64] = {
    let mut pairs = [[u64x2(0, 0); 3]; 64];
    let mut index = 0;
    while index < 64 * 3 {
        let (square, axis) = (index / 3, index % 3 + 1);
        pairs[square][axis - 1] = u64x2(RAYS[square].up[axis], RAYS[square ^ 56].up[axis]);
        index += 1;
    }
    pairs
};

impl Kernel for Simd128 {
    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        let (movers, others) = (with_upside_down(own), with_upside_down(other));
        let inner = v128_and(others, u64x2_splat(FLIPPABLE[0]));
        let mut ends = u64x2_splat(0);
        for (step, flippable) in [(SHIFTS[1], others), (SHIFTS[2], inner), (SHIFTS[3], inner)] {
            let pairs = v128_and(flippable, u64x2_shl(flippable, step));
            let mut runs = v128_and(flippable, u64x2_shl(movers, step));
            for (shift, through) in [(step, flippable), (2 * step, pairs), (2 * step, pairs)] {
                runs = v128_or(runs, v128_and(through, u64x2_shl(runs, shift)));
            }
            ends = v128_or(ends, u64x2_shl(runs, step));
        }
        (or_lanes_upright(ends) | row_ends(own, other)) & !(own | other)
    }

    /// `x ^ (x - 1)` selects the ray up to its nearest blocker. The run flips if that blocker is the mover's.
    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let square = usize::from(square) % 64;
        let (movers, others) = (with_upside_down(own), with_upside_down(other));
        let mut flips = u64x2_splat(0);
        for &ray in &RAY_PAIRS[square] {
            let blockers = v128_andnot(ray, others);
            let through_blocker = v128_and(ray, v128_xor(blockers, u64x2_add(blockers, u64x2_splat(u64::MAX))));
            let run = v128_andnot(through_blocker, movers);
            flips = v128_or(flips, v128_andnot(run, u64x2_eq(run, through_blocker)));
        }
        let rays = &RAYS[square];
        or_lanes_upright(flips) | flips_up(own, other, rays.up[0]) | flips_down(own, other, rays.down[0])
    }

    #[inline(always)]
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        Portable.stable_discs(discs, empties, inner)
    }
}

#[inline(always)]
fn with_upside_down(discs: u64) -> v128 {
    mirror_second_lane(u64x2_splat(discs))
}

#[inline(always)]
fn or_lanes_upright(vector: v128) -> u64 {
    let upright = mirror_second_lane(vector);
    u64x2_extract_lane::<0>(upright) | u64x2_extract_lane::<1>(upright)
}

#[inline(always)]
fn mirror_second_lane(vector: v128) -> v128 {
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8>(vector, vector)
}

/// Includes the squares just beyond the horizontal runs that start beside `own`. Upward, the carry of an addition
/// crosses each run.
#[inline(always)]
fn row_ends(own: u64, other: u64) -> u64 {
    let flippable = other & FLIPPABLE[0];
    let pairs = flippable & flippable >> 1;
    let mut runs = flippable & own >> 1;
    for (shift, through) in [(1, flippable), (2, pairs), (2, pairs)] {
        runs |= through & runs >> shift;
    }
    (flippable + (flippable & own << 1)) | runs >> 1
}
