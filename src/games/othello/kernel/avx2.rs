//! The AVX2 kernel: the four axes at once, one in each lane of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{ENCLOSABLE, Kernel, LANDINGS, LANES, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::Avx2;

impl Kernel for Avx2 {
    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { moves(own, other) }
    }

    #[inline(always)]
    fn loud_moves(self, own: u64, other: u64, touching: [u64; 2]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { loud_moves(own, other, touching) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { flips(own, other, square) }
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { stable(discs, empties, inner) }
    }

    #[inline(always)]
    fn take_least(self, keys: &mut [u16; LANES]) -> u16 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { take_least(keys) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The shifts for so many squares along each axis.
#[inline]
#[target_feature(enable = "avx2")]
pub fn steps(distance: u64) -> __m256i {
    let [a, b, c, d] = STEPS;
    lanes([a as u64 * distance, b as u64 * distance, c as u64 * distance, d as u64 * distance])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn union_of_lanes(vector: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

/// As the portable kernel, but after the first two steps it slides over pairs of discs.
#[inline]
#[target_feature(enable = "avx2")]
fn runs(own: u64, over: u64) -> [__m256i; 2] {
    let (step, double) = (steps(1), steps(2));
    let movers = lanes([own; 4]);
    let singles = _mm256_and_si256(lanes([over; 4]), lanes(ENCLOSABLE));
    let pairs_up = _mm256_and_si256(singles, _mm256_sllv_epi64(singles, step));
    let pairs_down = _mm256_srlv_epi64(pairs_up, step);

    let mut up = _mm256_and_si256(singles, _mm256_sllv_epi64(movers, step));
    let mut down = _mm256_and_si256(singles, _mm256_srlv_epi64(movers, step));
    for (shift, over_up, over_down) in
        [(step, singles, singles), (double, pairs_up, pairs_down), (double, pairs_up, pairs_down)]
    {
        up = _mm256_or_si256(up, _mm256_and_si256(over_up, _mm256_sllv_epi64(up, shift)));
        down = _mm256_or_si256(down, _mm256_and_si256(over_down, _mm256_srlv_epi64(down, shift)));
    }
    [up, down]
}

/// The squares one step beyond the runs.
#[inline]
#[target_feature(enable = "avx2")]
fn ends([up, down]: [__m256i; 2]) -> u64 {
    union_of_lanes(_mm256_or_si256(_mm256_sllv_epi64(up, steps(1)), _mm256_srlv_epi64(down, steps(1))))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn moves(own: u64, other: u64) -> u64 {
    ends(runs(own, other)) & !(own | other)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn loud_moves(own: u64, other: u64, [once, twice]: [u64; 2]) -> u64 {
    let ([up, down], [buried_up, buried_down]) = (runs(own, other), runs(own, other & !once));
    let (own, twice) = (lanes([own; 4]), lanes([twice; 4]));
    let quiet_up = _mm256_andnot_si256(twice, _mm256_sllv_epi64(_mm256_or_si256(own, buried_up), steps(1)));
    let quiet_down = _mm256_andnot_si256(twice, _mm256_srlv_epi64(_mm256_or_si256(own, buried_down), steps(1)));
    ends([_mm256_andnot_si256(quiet_up, up), _mm256_andnot_si256(quiet_down, down)])
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: u64, other: u64, square: Square) -> u64 {
    let rays = &RAYS[usize::from(square) % 64];
    let (own, other) = (lanes([own; 4]), lanes([other; 4]));

    // Upward, subtracting one finds the nearest stop. The run counts if that stop is a disc.
    let ray = lanes(rays.up);
    let stops = _mm256_andnot_si256(other, ray);
    let through_stop = _mm256_and_si256(ray, _mm256_xor_si256(stops, _mm256_add_epi64(stops, lanes([u64::MAX; 4]))));
    let run = _mm256_andnot_si256(own, through_stop);
    let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_stop), run);

    // Downward, smearing the stops hides all but the run. The nearest stop is the highest bit,
    // so it is a disc if the discs on the ray outweigh the empty squares.
    let ray = lanes(rays.down);
    let stops = _mm256_andnot_si256(other, ray);
    let mut hidden = stops;
    for distance in [1, 2, 4] {
        hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, steps(distance)));
    }
    let is_enclosed = _mm256_cmpgt_epi64(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, stops));
    let down = _mm256_and_si256(is_enclosed, _mm256_andnot_si256(hidden, ray));

    union_of_lanes(_mm256_or_si256(up, down))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn stable(discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
    let mut open = lanes([empties; 4]);
    for (distance, landings) in [(1, LANDINGS[0]), (2, LANDINGS[1]), (4, LANDINGS[2])] {
        let up = _mm256_and_si256(_mm256_sllv_epi64(open, steps(distance)), lanes(landings));
        let down = _mm256_srlv_epi64(_mm256_and_si256(open, lanes(landings)), steps(distance));
        open = _mm256_or_si256(open, _mm256_or_si256(up, down));
    }
    let exposed = _mm256_and_si256(open, lanes(inner));
    let mut stable = discs & !union_of_lanes(exposed);
    loop {
        let found = lanes([stable; 4]);
        let shielded = _mm256_or_si256(_mm256_sllv_epi64(found, steps(1)), _mm256_srlv_epi64(found, steps(1)));
        let grown = discs & !union_of_lanes(_mm256_andnot_si256(shielded, exposed));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn take_least(keys: &mut [u16; LANES]) -> u16 {
    // SAFETY: the two types are of one size, and any bits are valid in both.
    let all: __m128i = unsafe { std::mem::transmute(*keys) };
    let least = _mm_minpos_epu16(all);
    let rest = _mm_or_si128(all, _mm_cmpeq_epi16(all, _mm_broadcastw_epi16(least)));
    // SAFETY: as above.
    *keys = unsafe { std::mem::transmute::<__m128i, [u16; LANES]>(rest) };
    _mm_cvtsi128_si32(least) as u16
}
