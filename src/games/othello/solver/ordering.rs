//! What a move costs to solve, at a glance. In the middle tier that alone orders the moves.

use crate::games::othello::board::{Board, surroundings};
use crate::games::othello::kernel::{Brood, Kernel, LANES};
use crate::games::othello::parameters::{Cost, PARAMETERS};

/// The lanes of a [`Brood`], each as its cost times [`LANES`] plus itself, so that picking the
/// best is one instruction. Most nodes need only their first move, so sorting would be waste.
pub struct Queue([u16; LANES]);

impl Queue {
    const TAKEN: u16 = u16::MAX;

    #[inline(always)]
    pub fn of<K: Kernel, const N: usize>(brood: &Brood, moves: u64, odd: u64) -> Self {
        let mut keys = [Self::TAKEN; LANES];
        let groups = (moves.count_ones() as usize).div_ceil(K::AT_ONCE);
        for (group, slots) in keys.chunks_exact_mut(K::AT_ONCE).take(groups).enumerate() {
            for (offset, slot) in slots.iter_mut().enumerate() {
                let lane = group * K::AT_ONCE + offset;
                let after = Board::<N> { own: brood.own[lane], other: brood.other[lane] };
                let key = cost(after, brood.placed[lane], brood.replies[lane], odd) * LANES as u64 + lane as u64;
                *slot = if brood.placed[lane] == 0 { Self::TAKEN } else { key as u16 };
            }
        }
        Self(keys)
    }

    #[inline(always)]
    pub fn take_best(&mut self, kernel: impl Kernel) -> Option<usize> {
        let best = kernel.take_least(&mut self.0);
        (best != Self::TAKEN).then_some(usize::from(best) % LANES)
    }
}

/// Fastest first: a move that leaves few replies has a small tree, and is often good too.
/// So is one that exposes few discs, is in an `odd` quadrant, or takes a corner.
#[inline(always)]
pub fn cost<const N: usize>(after: Board<N>, placed: u64, replies: u64, odd: u64) -> u64 {
    let count = |squares: u64| u64::from(squares.count_ones());
    let penalty = |squares: u64, cost: u64| if placed & squares != 0 { cost } else { 0 };
    let (replies, corners) = (replies & Board::<N>::SQUARES, Board::<N>::CORNERS);
    let Cost { reply, exposure, even_quadrant, no_corner, beside_corner } = PARAMETERS.cost;
    reply * (count(replies) + count(replies & corners))
        + exposure * count(surroundings(after.other) & after.empties())
        + penalty(!odd, even_quadrant)
        + penalty(!corners, no_corner)
        + penalty(surroundings(corners) & !corners, beside_corner)
}
