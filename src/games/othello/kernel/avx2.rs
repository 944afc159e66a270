//! The AVX2 kernel: the four axes at once, one in each lane of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Brood, ENCLOSABLE, Kernel, LANDINGS, LANES, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::Avx2;

impl Kernel for Avx2 {
    const AT_ONCE: usize = 4;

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
        unsafe { union_of_lanes(flips(own, other, square)) }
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

    /// A move in each lane of a vector, so that there are few branches to mispredict.
    #[inline(always)]
    fn brood(self, own: u64, other: u64, mut moves: u64) -> Brood {
        let mut brood = Brood::default();
        for group in 0..LANES / 4 {
            // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
            let [placed, own, other, replies]: [[u64; 4]; 4] = unsafe {
                let (mut placed, mut by_axis) = ([0; 4], [_mm256_setzero_si256(); 4]);
                for lane in 0..4 {
                    placed[lane] = moves & moves.wrapping_neg();
                    by_axis[lane] = flips(own, other, moves.trailing_zeros() as Square);
                    moves &= moves.wrapping_sub(1);
                }
                let (placed, flips) = (lanes(placed), unions_of_lanes(by_axis));
                let mover = _mm256_or_si256(_mm256_or_si256(lanes([own; 4]), placed), flips);
                let opponent = _mm256_xor_si256(lanes([other; 4]), flips);
                std::mem::transmute([placed, opponent, mover, moves_of_each(opponent, mover)])
            };
            brood.placed.as_chunks_mut().0[group] = placed;
            brood.own.as_chunks_mut().0[group] = own;
            brood.other.as_chunks_mut().0[group] = other;
            brood.replies.as_chunks_mut().0[group] = replies;
            if moves == 0 {
                break;
            }
        }
        brood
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

/// The [`union_of_lanes`] of each vector.
#[inline]
#[target_feature(enable = "avx2")]
fn unions_of_lanes([a, b, c, d]: [__m256i; 4]) -> __m256i {
    let pair = |one, another| _mm256_or_si256(_mm256_unpacklo_epi64(one, another), _mm256_unpackhi_epi64(one, another));
    let (low, high) = (pair(a, b), pair(c, d));
    _mm256_or_si256(_mm256_blend_epi32::<0xF0>(low, high), _mm256_permute2x128_si256::<0x21>(low, high))
}

/// As the portable kernel, but after the first two steps it slides over pairs of discs.
#[inline]
#[target_feature(enable = "avx2")]
fn slide(movers: __m256i, singles: __m256i, step: __m256i) -> [__m256i; 2] {
    let double = _mm256_add_epi64(step, step);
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

/// Along each axis, the runs of discs `over` that begin next to one of `own`.
#[inline]
#[target_feature(enable = "avx2")]
fn runs(own: u64, over: u64) -> [__m256i; 2] {
    slide(lanes([own; 4]), _mm256_and_si256(lanes([over; 4]), lanes(ENCLOSABLE)), steps(1))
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

/// The [`moves`] of a board in each lane, one axis after another.
#[inline]
#[target_feature(enable = "avx2")]
fn moves_of_each(own: __m256i, other: __m256i) -> __m256i {
    let mut ends = _mm256_setzero_si256();
    for axis in 0..4 {
        let step = lanes([STEPS[axis].into(); 4]);
        let [up, down] = slide(own, _mm256_and_si256(other, lanes([ENCLOSABLE[axis]; 4])), step);
        ends = _mm256_or_si256(ends, _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)));
    }
    _mm256_andnot_si256(_mm256_or_si256(own, other), ends)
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

/// Those along each axis.
#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: u64, other: u64, square: Square) -> __m256i {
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

    _mm256_or_si256(up, down)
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
