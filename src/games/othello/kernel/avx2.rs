//! The AVX2 kernel. It handles the four axes at once, one in each 64-bit lane of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{FLIPPABLE, Kernel, LANES, MoveList, NO_WRAP_MASKS, RAYS, SHIFTS};
use crate::games::othello::board::Square;
use crate::support::simd::Avx2;

impl Kernel for Avx2 {
    const PARALLEL_LANES: usize = 4;

    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { moves(own, other) }
    }

    #[inline(always)]
    fn loud_moves(self, own: u64, other: u64, neighbour_masks: [u64; 2]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { loud_moves(own, other, neighbour_masks) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { or_lanes(flips(own, other, square)) }
    }

    #[inline(always)]
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { stable_discs(discs, empties, inner) }
    }

    #[inline(always)]
    fn take_min(self, keys: &mut [u16; LANES]) -> u16 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { take_min(keys) }
    }

    /// Plays four moves at a time, one in each lane, which leaves few branches to mispredict.
    #[inline(always)]
    fn move_list(self, own: u64, other: u64, mut moves: u64) -> MoveList {
        let mut move_list = MoveList::default();
        for group in 0..LANES / 4 {
            // SAFETY: `self` exists, so the processor has AVX2. Any bits are valid integers.
            let [placed, own, other, replies]: [[u64; 4]; 4] = unsafe {
                let mut placed = [0; 4];
                let mut by_axis = [_mm256_setzero_si256(); 4];
                for lane in 0..4 {
                    placed[lane] = moves & moves.wrapping_neg();
                    by_axis[lane] = flips(own, other, moves.trailing_zeros() as Square);
                    moves &= moves.wrapping_sub(1);
                }
                let (placed, flips) = (lanes(placed), or_lanes_of_each(by_axis));
                let mover = _mm256_or_si256(_mm256_or_si256(lanes([own; 4]), placed), flips);
                let opponent = _mm256_xor_si256(lanes([other; 4]), flips);
                std::mem::transmute([placed, opponent, mover, moves_of_each(opponent, mover)])
            };
            move_list.placed.as_chunks_mut().0[group] = placed;
            move_list.own.as_chunks_mut().0[group] = own;
            move_list.other.as_chunks_mut().0[group] = other;
            move_list.replies.as_chunks_mut().0[group] = replies;
            if moves == 0 {
                break;
            }
        }
        move_list
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The shift counts that move `distance` squares along each axis.
#[inline]
#[target_feature(enable = "avx2")]
pub fn shifts(distance: u64) -> __m256i {
    let [a, b, c, d] = SHIFTS;
    lanes([a as u64 * distance, b as u64 * distance, c as u64 * distance, d as u64 * distance])
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn or_lanes(vector: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

/// Applies [`or_lanes`] to four vectors, and returns the results as the lanes of one.
#[inline]
#[target_feature(enable = "avx2")]
fn or_lanes_of_each([a, b, c, d]: [__m256i; 4]) -> __m256i {
    let pair = |one, another| _mm256_or_si256(_mm256_unpacklo_epi64(one, another), _mm256_unpackhi_epi64(one, another));
    let (low, high) = (pair(a, b), pair(c, d));
    _mm256_or_si256(_mm256_blend_epi32::<0xF0>(low, high), _mm256_permute2x128_si256::<0x21>(low, high))
}

/// Finds the runs that start beside `movers`, up and down. This is a Kogge-Stone fill with one doubling: after two
/// single steps it crosses pairs of discs, so four steps cover a run of six.
#[inline]
#[target_feature(enable = "avx2")]
fn fill_runs(movers: __m256i, flippable: __m256i, step: __m256i) -> [__m256i; 2] {
    let double = _mm256_add_epi64(step, step);
    let pairs_up = _mm256_and_si256(flippable, _mm256_sllv_epi64(flippable, step));
    let pairs_down = _mm256_srlv_epi64(pairs_up, step);

    let mut up = _mm256_and_si256(flippable, _mm256_sllv_epi64(movers, step));
    let mut down = _mm256_and_si256(flippable, _mm256_srlv_epi64(movers, step));
    for (shift, through_up, through_down) in
        [(step, flippable, flippable), (double, pairs_up, pairs_down), (double, pairs_up, pairs_down)]
    {
        up = _mm256_or_si256(up, _mm256_and_si256(through_up, _mm256_sllv_epi64(up, shift)));
        down = _mm256_or_si256(down, _mm256_and_si256(through_down, _mm256_srlv_epi64(down, shift)));
    }
    [up, down]
}

/// The runs of `through` that start beside a disc of `own`, with one axis in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn runs(own: u64, through: u64) -> [__m256i; 2] {
    fill_runs(lanes([own; 4]), _mm256_and_si256(lanes([through; 4]), lanes(FLIPPABLE)), shifts(1))
}

/// The squares one step beyond the runs.
#[inline]
#[target_feature(enable = "avx2")]
fn ends([up, down]: [__m256i; 2]) -> u64 {
    or_lanes(_mm256_or_si256(_mm256_sllv_epi64(up, shifts(1)), _mm256_srlv_epi64(down, shifts(1))))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn moves(own: u64, other: u64) -> u64 {
    ends(runs(own, other)) & !(own | other)
}

/// Computes [`moves`] for four boards, one in each lane, taking one axis after another.
#[inline]
#[target_feature(enable = "avx2")]
fn moves_of_each(own: __m256i, other: __m256i) -> __m256i {
    let mut ends = _mm256_setzero_si256();
    for axis in 0..4 {
        let step = lanes([SHIFTS[axis].into(); 4]);
        let [up, down] = fill_runs(own, _mm256_and_si256(other, lanes([FLIPPABLE[axis]; 4])), step);
        ends = _mm256_or_si256(ends, _mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step)));
    }
    _mm256_andnot_si256(_mm256_or_si256(own, other), ends)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn loud_moves(own: u64, other: u64, [beside_one_empty, beside_two_empties]: [u64; 2]) -> u64 {
    let ([up, down], [interior_up, interior_down]) = (runs(own, other), runs(own, other & !beside_one_empty));
    let own = lanes([own; 4]);
    let beside_two_empties = lanes([beside_two_empties; 4]);
    let quiet_up =
        _mm256_andnot_si256(beside_two_empties, _mm256_sllv_epi64(_mm256_or_si256(own, interior_up), shifts(1)));
    let quiet_down =
        _mm256_andnot_si256(beside_two_empties, _mm256_srlv_epi64(_mm256_or_si256(own, interior_down), shifts(1)));
    ends([_mm256_andnot_si256(quiet_up, up), _mm256_andnot_si256(quiet_down, down)])
}

/// The flipped discs, with one axis in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: u64, other: u64, square: Square) -> __m256i {
    let rays = &RAYS[usize::from(square) % 64];
    let (own, other) = (lanes([own; 4]), lanes([other; 4]));

    // Upward, `x ^ (x - 1)` selects the ray up to its nearest blocker. The run flips if that blocker is the
    // mover's.
    let ray = lanes(rays.up);
    let blockers = _mm256_andnot_si256(other, ray);
    let through_blocker =
        _mm256_and_si256(ray, _mm256_xor_si256(blockers, _mm256_add_epi64(blockers, lanes([u64::MAX; 4]))));
    let run = _mm256_andnot_si256(own, through_blocker);
    let up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_blocker), run);

    // Downward, a Kogge-Stone fill from the blockers covers everything except the run. The nearest blocker is the
    // highest bit. So it is the mover's if the mover's discs on the ray, read as a number, exceed the empty
    // squares.
    let ray = lanes(rays.down);
    let blockers = _mm256_andnot_si256(other, ray);
    let mut beyond_run = blockers;
    for distance in [1, 2, 4] {
        beyond_run = _mm256_or_si256(beyond_run, _mm256_srlv_epi64(beyond_run, shifts(distance)));
    }
    let is_outflanked = _mm256_cmpgt_epi64(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, blockers));
    let down = _mm256_and_si256(is_outflanked, _mm256_andnot_si256(beyond_run, ray));

    _mm256_or_si256(up, down)
}

/// The portable algorithm, with one axis in each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub fn stable_discs(discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
    let mut in_open_line = lanes([empties; 4]);
    for (distance, no_wrap) in [(1, NO_WRAP_MASKS[0]), (2, NO_WRAP_MASKS[1]), (4, NO_WRAP_MASKS[2])] {
        let up = _mm256_and_si256(_mm256_sllv_epi64(in_open_line, shifts(distance)), lanes(no_wrap));
        let down = _mm256_srlv_epi64(_mm256_and_si256(in_open_line, lanes(no_wrap)), shifts(distance));
        in_open_line = _mm256_or_si256(in_open_line, _mm256_or_si256(up, down));
    }
    let exposed = _mm256_and_si256(in_open_line, lanes(inner));
    let mut stable = discs & !or_lanes(exposed);
    loop {
        let found = lanes([stable; 4]);
        let shielded = _mm256_or_si256(_mm256_sllv_epi64(found, shifts(1)), _mm256_srlv_epi64(found, shifts(1)));
        let grown = discs & !or_lanes(_mm256_andnot_si256(shielded, exposed));
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn take_min(keys: &mut [u16; LANES]) -> u16 {
    // SAFETY: the two types are of one size, and any bits are valid in both.
    let all: __m128i = unsafe { std::mem::transmute(*keys) };
    let least = _mm_minpos_epu16(all);
    let rest = _mm_or_si128(all, _mm_cmpeq_epi16(all, _mm_broadcastw_epi16(least)));
    // SAFETY: as above.
    *keys = unsafe { std::mem::transmute::<__m128i, [u16; LANES]>(rest) };
    _mm_cvtsi128_si32(least) as u16
}
