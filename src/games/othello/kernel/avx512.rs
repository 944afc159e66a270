//! The AVX-512 kernel. Over AVX2 it gains a leading-zero count in each lane, mask registers, and room for eight
//! boards in one vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{self, lanes, or_lanes, shifts};
use super::{FLIPPABLE, Kernel, LANES, MoveList, RAYS, SHIFTS};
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
    const PARALLEL_LANES: usize = LANES;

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
    fn loud_moves(self, own: u64, other: u64, neighbour_masks: [u64; 2]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::loud_moves(own, other, neighbour_masks) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX-512.
        unsafe { flips(own, other, square) }
    }

    #[inline(always)]
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::stable_discs(discs, empties, inner) }
    }

    #[inline(always)]
    fn take_min(self, keys: &mut [u16; LANES]) -> u16 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { avx2::take_min(keys) }
    }

    /// Plays all eight moves at once, one in each lane, taking one axis after another. There is no branch to
    /// mispredict.
    #[inline(always)]
    fn move_list(self, own: u64, other: u64, moves: u64) -> MoveList {
        // SAFETY: `self` exists, so the processor has AVX-512. Any bits are valid integers.
        unsafe {
            let all_squares: __m512i = transmute(ALL_SQUARES);
            // Compress the moves' square numbers into the lanes. An unused lane gets 255, and shifting by that
            // gives 0.
            let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(_mm512_mask_compress_epi8(
                splat(u64::MAX),
                moves,
                all_squares,
            )));
            let placed = _mm512_sllv_epi64(splat(1), squares);

            // A run that starts beside the new disc flips if a disc of the mover lies just beyond it.
            let mut flips = splat(0);
            for axis in 0..4 {
                let step = splat(SHIFTS[axis].into());
                let [up, down] = fill_runs(placed, splat(other & FLIPPABLE[axis]), step);
                flips = _mm512_mask_or_epi64(
                    flips,
                    _mm512_test_epi64_mask(up, _mm512_srlv_epi64(splat(own), step)),
                    flips,
                    up,
                );
                flips = _mm512_mask_or_epi64(
                    flips,
                    _mm512_test_epi64_mask(down, _mm512_sllv_epi64(splat(own), step)),
                    flips,
                    down,
                );
            }
            let (own, other) =
                (_mm512_xor_si512(splat(other), flips), _mm512_or_si512(_mm512_or_si512(splat(own), placed), flips));

            // Generate the replies on each new board.
            let mut ends = splat(0);
            for axis in 0..4 {
                let step = splat(SHIFTS[axis].into());
                let [up, down] = fill_runs(own, _mm512_and_si512(other, splat(FLIPPABLE[axis])), step);
                ends =
                    _mm512_or_si512(ends, _mm512_or_si512(_mm512_sllv_epi64(up, step), _mm512_srlv_epi64(down, step)));
            }
            let replies = _mm512_andnot_si512(_mm512_or_si512(own, other), ends);
            let [placed, own, other, replies]: [[u64; LANES]; 4] = transmute([placed, own, other, replies]);
            MoveList { placed, own, other, replies }
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(bits: u64) -> __m512i {
    _mm512_set1_epi64(bits as i64)
}

/// The runs of `flippable` that start beside `starts`, up and down, by the same fill as in the AVX2 kernel.
#[inline]
#[target_feature(enable = "avx512f")]
fn fill_runs(starts: __m512i, flippable: __m512i, step: __m512i) -> [__m512i; 2] {
    let double = _mm512_add_epi64(step, step);
    let pairs_up = _mm512_and_si512(flippable, _mm512_sllv_epi64(flippable, step));
    let pairs_down = _mm512_srlv_epi64(pairs_up, step);
    let mut up = _mm512_and_si512(flippable, _mm512_sllv_epi64(starts, step));
    let mut down = _mm512_and_si512(flippable, _mm512_srlv_epi64(starts, step));
    for (shift, through_up, through_down) in
        [(step, flippable, flippable), (double, pairs_up, pairs_down), (double, pairs_up, pairs_down)]
    {
        up = _mm512_or_si512(up, _mm512_and_si512(through_up, _mm512_sllv_epi64(up, shift)));
        down = _mm512_or_si512(down, _mm512_and_si512(through_down, _mm512_srlv_epi64(down, shift)));
    }
    [up, down]
}

/// Generates moves as the AVX2 kernel does, with one player in each half of the vector.
#[inline]
#[target_feature(enable = "avx512f")]
fn moves_of_both(own: u64, other: u64) -> [u64; 2] {
    let step = _mm512_broadcast_i64x4(shifts(1));
    let (ours, theirs) = (splat(own), splat(other));
    let movers = _mm512_mask_blend_epi64(0xF0, ours, theirs);
    let flippable =
        _mm512_and_si512(_mm512_mask_blend_epi64(0xF0, theirs, ours), _mm512_broadcast_i64x4(lanes(FLIPPABLE)));
    let [up, down] = fill_runs(movers, flippable, step);
    let ends = _mm512_or_si512(_mm512_sllv_epi64(up, step), _mm512_srlv_epi64(down, step));
    let empties = !(own | other);
    [or_lanes(_mm512_castsi512_si256(ends)) & empties, or_lanes(_mm512_extracti64x4_epi64::<1>(ends)) & empties]
}

#[inline]
#[target_feature(enable = "avx512f,avx512vl,avx512cd")]
fn flips(own: u64, other: u64, square: Square) -> u64 {
    let rays = &RAYS[usize::from(square) % 64];
    let own = lanes([own; 4]);
    let other = lanes([other; 4]);
    let ones = lanes([u64::MAX; 4]);

    // Upward, `x ^ (x - 1)` selects the ray up to its nearest blocker. The run flips if that blocker is the
    // mover's.
    let ray = lanes(rays.up);
    let blockers = _mm256_andnot_si256(other, ray);
    let through_blocker = _mm256_and_si256(ray, _mm256_xor_si256(blockers, _mm256_add_epi64(blockers, ones)));
    let up = _mm256_maskz_andnot_epi64(_mm256_test_epi64_mask(through_blocker, own), own, through_blocker);

    // Downward, the nearest blocker is the highest bit. So it is the mover's if the mover's discs on the ray, read
    // as a number, exceed the empty squares.
    let ray = lanes(rays.down);
    let blockers = _mm256_andnot_si256(other, ray);
    let run = _mm256_andnot_si256(_mm256_srlv_epi64(ones, _mm256_lzcnt_epi64(blockers)), ray);
    let is_outflanked = _mm256_cmpgt_epu64_mask(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, blockers));

    or_lanes(_mm256_mask_or_epi64(up, is_outflanked, up, run))
}
