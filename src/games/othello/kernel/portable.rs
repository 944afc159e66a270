//! The kernel for every processor. It handles one axis after another in ordinary registers.

use super::{FLIPPABLE, Kernel, NO_WRAP_MASKS, RAYS, SHIFTS};
use crate::games::othello::board::Square;
use crate::support::simd::Portable;

impl Kernel for Portable {
    /// Floods from the mover's discs along the opponent's runs. An empty square just beyond a run is a legal move.
    #[inline]
    fn moves(self, own: u64, other: u64) -> u64 {
        let mut ends = 0;
        for (step, flippable) in SHIFTS.into_iter().zip(FLIPPABLE) {
            let [up, down] = runs(own, other & flippable, step);
            ends |= (up << step) | (down >> step);
        }
        ends & !(own | other)
    }

    /// Along each ray, finds the nearest blocker: a square that is not the opponent's. If the mover has a disc
    /// there, every disc before it flips.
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
    fn stable_discs(self, discs: u64, empties: u64, inner: [u64; 4]) -> u64 {
        let mut exposed = inner;
        for (axis, step) in SHIFTS.into_iter().enumerate() {
            // A Kogge-Stone fill spreads the empty squares along their whole lines, in steps of 1, 2 and 4.
            let mut in_open_line = empties;
            for (power, no_wrap) in NO_WRAP_MASKS.iter().enumerate() {
                let shift = step << power;
                in_open_line |= ((in_open_line << shift) & no_wrap[axis]) | ((in_open_line & no_wrap[axis]) >> shift);
            }
            exposed[axis] &= in_open_line;
        }
        // Each stable disc can make its neighbours stable, so repeat until the set stops growing.
        let mut stable = 0;
        loop {
            // A shift that wraps lands on the edge, which is safe along this axis anyway.
            let safe = |axis: usize| !exposed[axis] | (stable << SHIFTS[axis]) | (stable >> SHIFTS[axis]);
            let grown = discs & safe(0) & safe(1) & safe(2) & safe(3);
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// A Dumb7Fill: the discs of `through` that lie in an unbroken line from a disc of `own`, up an axis and down it. A
/// run has at most six discs.
#[inline(always)]
fn runs(own: u64, through: u64, step: u32) -> [u64; 2] {
    let mut up = through & (own << step);
    let mut down = through & (own >> step);
    for _ in 0..5 {
        up |= through & (up << step);
        down |= through & (down >> step);
    }
    [up, down]
}

/// Flipping a run is quiet if the disc next to the move borders no other empty square, and the rest of the run
/// borders none at all. Every other run makes its move loud.
#[inline(always)]
pub fn loud_moves(own: u64, other: u64, [beside_one_empty, beside_two_empties]: [u64; 2]) -> u64 {
    let mut ends = 0;
    for (step, flippable) in SHIFTS.into_iter().zip(FLIPPABLE) {
        let [up, down] = runs(own, other & flippable, step);
        let [interior_up, interior_down] = runs(own, other & flippable & !beside_one_empty, step);
        ends |= (up & (beside_two_empties | !((own | interior_up) << step))) << step;
        ends |= (down & (beside_two_empties | !((own | interior_down) >> step))) >> step;
    }
    ends
}

/// The flips along an upward ray, where the nearest blocker is the lowest bit.
#[inline(always)]
pub fn flips_up(own: u64, other: u64, ray: u64) -> u64 {
    let blockers = ray & !other;
    let nearest = blockers & blockers.wrapping_neg();
    if nearest & own != 0 { ray & (nearest - 1) } else { 0 }
}

/// The flips along a downward ray, where the nearest blocker is the highest bit. The `| 1` keeps `ilog2` defined on
/// a ray without blockers.
#[inline(always)]
pub fn flips_down(own: u64, other: u64, ray: u64) -> u64 {
    let nearest = 1 << ((ray & !other) | 1).ilog2();
    if nearest & ray & own != 0 { ray & !(nearest - 1) & other } else { 0 }
}
