//! The kernel for WebAssembly's vectors of 128 bits.
//!
//! Both lanes must shift alike, and no instruction reverses bits. So one lane holds the board and
//! the other the board upside down, and going up in both covers six directions. The rows are done apart.

use std::arch::wasm32::*;

use super::portable::{flips_down, flips_up};
use super::{ENCLOSABLE, Kernel, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::{Portable, Simd128};

/// For each square and each axis but the row: the upward ray, and that on the board upside down.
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
        let (movers, others) = (both_ways_up(own), both_ways_up(other));
        let inner = v128_and(others, u64x2_splat(ENCLOSABLE[0]));
        let mut ends = u64x2_splat(0);
        for (step, singles) in [(STEPS[1], others), (STEPS[2], inner), (STEPS[3], inner)] {
            let pairs = v128_and(singles, u64x2_shl(singles, step));
            let mut runs = v128_and(singles, u64x2_shl(movers, step));
            for (shift, over) in [(step, singles), (2 * step, pairs), (2 * step, pairs)] {
                runs = v128_or(runs, v128_and(over, u64x2_shl(runs, shift)));
            }
            ends = v128_or(ends, u64x2_shl(runs, step));
        }
        (union_of_both_ways(ends) | row_ends(own, other)) & !(own | other)
    }

    /// Subtracting one finds the nearest stop on a ray. The run before it counts if that stop is a disc.
    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let square = usize::from(square) % 64;
        let (movers, others) = (both_ways_up(own), both_ways_up(other));
        let mut flips = u64x2_splat(0);
        for &ray in &RAY_PAIRS[square] {
            let stops = v128_andnot(ray, others);
            let through_stop = v128_and(ray, v128_xor(stops, u64x2_add(stops, u64x2_splat(u64::MAX))));
            let run = v128_andnot(through_stop, movers);
            flips = v128_or(flips, v128_andnot(run, u64x2_eq(run, through_stop)));
        }
        let rays = &RAYS[square];
        union_of_both_ways(flips) | flips_up(own, other, rays.up[0]) | flips_down(own, other, rays.down[0])
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        Portable.stable(discs, empties, inner)
    }
}

#[inline(always)]
fn both_ways_up(discs: u64) -> v128 {
    turn_second(u64x2_splat(discs))
}

#[inline(always)]
fn union_of_both_ways(vector: v128) -> u64 {
    let upright = turn_second(vector);
    u64x2_extract_lane::<0>(upright) | u64x2_extract_lane::<1>(upright)
}

#[inline(always)]
fn turn_second(vector: v128) -> v128 {
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8>(vector, vector)
}

/// The squares just past the runs that begin beside `own` in a row. Upward, a carry crosses each run.
#[inline(always)]
fn row_ends(own: u64, other: u64) -> u64 {
    let singles = other & ENCLOSABLE[0];
    let pairs = singles & singles >> 1;
    let mut runs = singles & own >> 1;
    for (shift, over) in [(1, singles), (2, pairs), (2, pairs)] {
        runs |= over & runs >> shift;
    }
    (singles + (singles & own << 1)) | runs >> 1
}
