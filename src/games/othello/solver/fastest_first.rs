//! Fastest-first move ordering: try first the move that leaves the opponent the fewest replies.
//!
//! A null-window search needs any move that fails high, not the best one. A move with few replies has a small
//! subtree, and in Othello it is often strong too. The middle tier orders by this [`cost`] alone, and the deep tier
//! starts from it.

use crate::games::othello::board::{Board, with_neighbours};
use crate::games::othello::kernel::{Kernel, LANES, MoveList};
use crate::games::othello::parameters::{CostWeights, PARAMETERS};

/// A priority queue of the moves in a [`MoveList`]. Each key is `cost * LANES + lane`, so one SIMD minimum finds
/// both the cheapest move and its lane. Most nodes need only their first move, so a full sort would be wasted.
pub struct MoveQueue([u16; LANES]);

impl MoveQueue {
    const EMPTY: u16 = u16::MAX;

    /// `move_list` must have been made from `moves`. The loop works on whole groups of lanes, so that it
    /// vectorises.
    #[inline(always)]
    pub fn new<K: Kernel, const N: usize>(move_list: &MoveList, moves: u64, odd_quadrants: u64) -> Self {
        let mut keys = [Self::EMPTY; LANES];
        let groups = (moves.count_ones() as usize).div_ceil(K::PARALLEL_LANES);
        for (group, slots) in keys.chunks_exact_mut(K::PARALLEL_LANES).take(groups).enumerate() {
            for (offset, slot) in slots.iter_mut().enumerate() {
                let lane = group * K::PARALLEL_LANES + offset;
                let after = Board::<N> { own: move_list.own[lane], other: move_list.other[lane] };
                let cost = cost(after, move_list.placed[lane], move_list.replies[lane], odd_quadrants);
                let key = cost * LANES as u64 + lane as u64;
                *slot = if move_list.placed[lane] == 0 { Self::EMPTY } else { key as u16 };
            }
        }
        Self(keys)
    }

    /// Removes the cheapest move, and returns its lane.
    #[inline(always)]
    pub fn pop_cheapest(&mut self, kernel: impl Kernel) -> Option<usize> {
        let best = kernel.take_min(&mut self.0);
        (best != Self::EMPTY).then_some(usize::from(best) % LANES)
    }
}

/// Estimates how slow a move is to solve. `placed` is the move's square, and `after` is the board that results.
///
/// The main term is the opponent's mobility, in which a corner counts twice. Next is potential mobility: the empty
/// squares beside the mover's discs, where the opponent may get moves later. Parity and the kind of square add a
/// little.
#[inline(always)]
pub fn cost<const N: usize>(after: Board<N>, placed: u64, replies: u64, odd_quadrants: u64) -> u64 {
    let count = |squares: u64| u64::from(squares.count_ones());
    let penalty = |squares: u64, cost: u64| if placed & squares != 0 { cost } else { 0 };
    let replies = replies & Board::<N>::SQUARES;
    let corners = Board::<N>::CORNERS;
    let CostWeights { reply, potential_mobility, even_quadrant, not_corner, beside_corner } = PARAMETERS.cost;
    reply * (count(replies) + count(replies & corners))
        + potential_mobility * count(with_neighbours(after.other) & after.empties())
        + penalty(!odd_quadrants, even_quadrant)
        + penalty(!corners, not_corner)
        + penalty(with_neighbours(corners) & !corners, beside_corner)
}
