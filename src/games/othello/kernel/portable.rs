//! The kernel for every processor: one axis after another.

use super::{ENCLOSABLE, Kernel, LANDINGS, RAYS, STEPS};
use crate::games::othello::board::Square;
use crate::support::simd::Portable;

impl Kernel for Portable {
    /// Slides the mover's discs along runs of the opponent's; an empty square at the end is a move.
    #[inline]
    fn moves(self, own: u64, other: u64) -> u64 {
        let mut ends = 0;
        for (step, enclosable) in STEPS.into_iter().zip(ENCLOSABLE) {
            let [up, down] = runs(own, other & enclosable, step);
            ends |= up << step | down >> step;
        }
        ends & !(own | other)
    }

    /// Along each ray, finds the nearest square that is not the opponent's. If it is the
    /// mover's, all before it flip.
    #[inline]
    fn flips(self, own: u64, other: u64, square: Square) -> u64 {
        let rays = &RAYS[usize::from(square) % 64];
        let mut flips = 0;
        for ray in rays.up {
            flips |= flips_up(own, other, ray);
        }
        for ray in rays.down {
            flips |= flips_down(own, other, ray);
        }
        flips
    }

    #[inline]
    fn stable(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        let mut exposed = inner;
        for (axis, step) in STEPS.into_iter().enumerate() {
            let mut open = empties;
            for (power, landings) in LANDINGS.iter().enumerate() {
                open |= open << (step << power) & landings[axis] | (open & landings[axis]) >> (step << power);
            }
            exposed[axis] &= open;
        }
        let mut stable = 0;
        loop {
            // A step that wraps lands on the rim, which is safe anyway.
            let safe = |axis: usize| !exposed[axis] | stable << STEPS[axis] | stable >> STEPS[axis];
            let grown = discs & safe(0) & safe(1) & safe(2) & safe(3);
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// The discs of `over` that lie in an unbroken line from one of `own`, up an axis and down it.
#[inline(always)]
fn runs(own: u64, over: u64, step: u32) -> [u64; 2] {
    let (mut up, mut down) = (over & own << step, over & own >> step);
    for _ in 0..5 {
        up |= over & up << step;
        down |= over & down >> step;
    }
    [up, down]
}

/// A run is quiet if its last disc touches only the move's square, and those before it no empty one.
#[inline(always)]
pub fn loud_moves(own: u64, other: u64, [once, twice]: [u64; 2]) -> u64 {
    let mut ends = 0;
    for (step, enclosable) in STEPS.into_iter().zip(ENCLOSABLE) {
        let [up, down] = runs(own, other & enclosable, step);
        let [buried_up, buried_down] = runs(own, other & enclosable & !once, step);
        ends |= (up & (twice | !((own | buried_up) << step))) << step;
        ends |= (down & (twice | !((own | buried_down) >> step))) >> step;
    }
    ends
}

#[inline(always)]
pub fn flips_up(own: u64, other: u64, ray: u64) -> u64 {
    let stops = ray & !other;
    let nearest = stops & stops.wrapping_neg();
    if nearest & own != 0 { ray & (nearest - 1) } else { 0 }
}

#[inline(always)]
pub fn flips_down(own: u64, other: u64, ray: u64) -> u64 {
    let nearest = 1 << (ray & !other | 1).ilog2();
    if nearest & ray & own != 0 { ray & !(nearest - 1) & other } else { 0 }
}
