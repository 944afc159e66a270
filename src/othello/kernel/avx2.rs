//! The AVX2 kernel: the four axes at once, one in each lane of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::sync::LazyLock;

use super::{ENCLOSABLE, Kernel, RAYS, STEPS};

/// Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt")
        });
        IS_PRESENT.then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    const NAME: &'static str = "avx2";

    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { moves(own, other) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: u8) -> u64 {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { flips(own, other, square) }
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists, so the processor has each of these features.
        unsafe { with_features(work) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union_of_lanes(vector: __m256i) -> u64 {
    let halves = _mm_or_si128(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
    _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
}

/// As the portable kernel, but after the first two steps it slides over pairs of discs.
#[inline]
#[target_feature(enable = "avx2")]
fn moves(own: u64, other: u64) -> u64 {
    let (step, double) = (lanes(STEPS.map(u64::from)), lanes(STEPS.map(|step| u64::from(2 * step))));
    let movers = lanes([own; 4]);
    let singles = _mm256_and_si256(lanes([other; 4]), lanes(ENCLOSABLE));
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
    union_of_lanes(_mm256_or_si256(_mm256_sllv_epi64(up, step), _mm256_srlv_epi64(down, step))) & !(own | other)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(own: u64, other: u64, square: u8) -> u64 {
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
        hidden =
            _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, lanes(STEPS.map(|step| u64::from(step * distance)))));
    }
    let is_enclosed = _mm256_cmpgt_epi64(_mm256_and_si256(own, ray), _mm256_andnot_si256(own, stops));
    let down = _mm256_and_si256(is_enclosed, _mm256_andnot_si256(hidden, ray));

    union_of_lanes(_mm256_or_si256(up, down))
}
