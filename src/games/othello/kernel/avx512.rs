//! The AVX-512 kernel. It adds to AVX2 a count of leading zeros in each lane, masks, and room
//! for eight boards in one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{self, lanes, steps, union_of_lanes};
use super::{Brood, ENCLOSABLE, Kernel, LANES, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::Avx512;

const ALL_SQUARES: [u8; 64] = {
    let (mut squares, mut square) = ([0; 64], 0);
    while square < 64 {
        squares[square] = square as u8;
        square += 1;
    }
    squares
};

impl Kernel for Avx512 {
    const AT_ONCE: usize = LANES;

    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::moves(own, other) }
    }

    #[inline(always)]
    fn moves_of_both(self, own: u64, other: u64) -> [u64; 2] {
        // SAFETY: `self` exists, so the processor has AVX-512.
        unsafe { moves_of_both(own, other) }
    }

    #[inline(always)]
    fn loud_moves(self, own: u64, other: u64, touching: [u64; 2]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::loud_moves(own, other, touching) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX-512.
        unsafe { flips(own, other, square) }
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::stable(discs, empties, inner) }
    }

    #[inline(always)]
    fn take_least(self, keys: &mut [u16; LANES]) -> u16 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::take_least(keys) }
    }

    /// A move in each lane, and one axis after another. There is no branch to mispredict.
    #[inline(always)]
    fn brood(self, own: u64, other: u64, moves: u64) -> Brood {
        // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
        unsafe {
            let all_squares: __m512i = transmute(ALL_SQUARES);
            // A lane without a move gets a shift so long that it leaves no disc.
            let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_mask_compress_epi8(
                each(u64::MAX),
                moves,
                all_squares,
            )));
            let placed = _mm512_sllv_epi64(each(1), squares);

            let mut flips = each(0);
            for axis in 0..4 {
                let step = each(STEPS[axis].into());
                let [up, down] = runs(placed, each(other & ENCLOSABLE[axis]), step);
                flips = _mm512_mask_or_epi64(
                    flips,
                    _mm512_test_epi64_mask(up, _mm512_srlv_epi64(each(own), step)),
                    flips,
                    up,
                );
                flips = _mm512_mask_or_epi64(
                    flips,
                    _mm512_test_epi64_mask(down, _mm512_sllv_epi64(each(own), step)),
                    flips,
                    down,
                );
            }
            let (own, other) =
                (_mm512_xor_si512(each(other), flips), _mm512_or_si512(_mm512_or_si512(each(own), placed), flips));

            let mut ends = each(0);
            for axis in 0..4 {
                let step = each(STEPS[axis].into());
                let [up, down] = runs(own, _mm512_and_si512(other, each(ENCLOSABLE[axis])), step);
                ends =
                    _mm512_or_si512(ends, _mm512_or_si512(_mm512_sllv_epi64(up, step), _mm512_srlv_epi64(down, step)));
            }
            let replies = _mm512_andnot_si512(_mm512_or_si512(own, other), ends);
            let [placed, own, other, replies]: [[u64; LANES]; 4] = transmute([placed, own, other, replies]);
            Brood { placed, own, other, replies }
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn each(bits: u64) -> __m512i {
    _mm512_set1_epi64(bits as i64)
}

/// The unbroken runs of `singles` that begin next to `starts`, upward and downward.
#[inline]
#[target_feature(enable = "avx512f")]
fn runs(starts: __m512i, singles: __m512i, step: __m512i) -> [__m512i; 2] {
    let double = _mm512_add_epi64(step, step);
    let pairs_up = _mm512_and_si512(singles, _mm512_sllv_epi64(singles, step));
    let pairs_down = _mm512_srlv_epi64(pairs_up, step);
    let mut up = _mm512_and_si512(singles, _mm512_sllv_epi64(starts, step));
    let mut down = _mm512_and_si512(singles, _mm512_srlv_epi64(starts, step));
    for (shift, over_up, over_down) in
        [(step, singles, singles), (double, pairs_up, pairs_down), (double, pairs_up, pairs_down)]
    {
        up = _mm512_or_si512(up, _mm512_and_si512(over_up, _mm512_sllv_epi64(up, shift)));
        down = _mm512_or_si512(down, _mm512_and_si512(over_down, _mm512_srlv_epi64(down, shift)));
    }
    [up, down]
}

/// As in the AVX2 kernel, with a side in each half of the vector.
#[inline]
#[target_feature(enable = "avx512f")]
fn moves_of_both(own: u64, other: u64) -> [u64; 2] {
    let step = _mm512_broadcast_i64x4(steps(1));
    let (ours, theirs) = (each(own), each(other));
    let movers = _mm512_mask_blend_epi64(0xF0, ours, theirs);
    let singles =
        _mm512_and_si512(_mm512_mask_blend_epi64(0xF0, theirs, ours), _mm512_broadcast_i64x4(lanes(ENCLOSABLE)));
    let [up, down] = runs(movers, singles, step);
    let ends = _mm512_or_si512(_mm512_sllv_epi64(up, step), _mm512_srlv_epi64(down, step));
    let empties = !(own | other);
    [
        union_of_lanes(_mm512_castsi512_si256(ends)) & empties,
        union_of_lanes(_mm512_extracti64x4_epi64::<1>(ends)) & empties,
    ]
}

#[inline]
#[target_feature(enable = "avx512f,avx512vl,avx512cd")]
fn flips(own: u64, other: u64, square: Square) -> u64 {
    let rays = &RAYS[usize::from(square) % 64];
    let (own, other, ones) = (lanes([own; 4]), lanes([other; 4]), lanes([u64::MAX; 4]));

    // Upward, subtracting one finds the nearest stop. The run counts if that stop is a disc.
    let ray = lanes(rays.up);
    let stops = _mm256_andnot_si256(other, ray);
    let through_stop = _mm256_and_si256(ray, _mm256_xor_si256(stops, _mm256_add_epi64(stops, ones)));
    let up = _mm256_maskz_andnot_epi64(_mm256_test_epi64_mask(through_stop, own), own, through_stop);

    // Downward, the nearest stop is the highest bit. So it is a disc if the discs on the ray
    // outweigh the empty squares.
    let ray = lanes(rays.down);
    let stops = _mm256_andnot_si256(other, ray);
    let run = _mm256_andnot_si256(_mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(stops)), ray);
    let is_enclosed = _mm256_cmpgt_epu64_mask(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, stops));

    union_of_lanes(_mm256_mask_or_epi64(up, is_enclosed, up, run))
}
