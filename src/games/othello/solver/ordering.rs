//! The order in which the solver tries moves. It wants one that clears the bar at the least
//! cost, which need not be the best one.

use arrayvec::ArrayVec;

use super::Solver;
use super::last::odd_quadrants;
use crate::game::Margin;
use crate::games::othello::board::{Board, Square, squares, surroundings};
use crate::games::othello::evaluation::evaluate;
use crate::games::othello::kernel::{Brood, Kernel, LANES};
use crate::games::othello::parameters::{Cost, PARAMETERS, Slope};
use crate::search::{Stopped, UNIT, Value};

/// Squares with their ranks, the best last.
pub type Order = ArrayVec<(Value, Square), 64>;

/// The lanes of a [`Brood`], each as its cost times [`LANES`] plus itself, so that picking the
/// best is one instruction. Most nodes need only their first move, so sorting would be waste.
pub struct Queue([u16; LANES]);

impl Queue {
    const TAKEN: u16 = u16::MAX;

    #[inline(always)]
    pub fn of<K: Kernel, const N: usize>(brood: &Brood, moves: u64, odd: u64) -> Self {
        let mut keys = [Self::TAKEN; LANES];
        let lanes = if K::IS_WIDE { LANES } else { moves.count_ones() as usize };
        for (lane, slot) in keys.iter_mut().enumerate().take(lanes) {
            let after = Board::<N> { own: brood.own[lane], other: brood.other[lane] };
            let key = cost(after, brood.placed[lane], brood.replies[lane], odd) * LANES as u64 + lane as u64;
            *slot = if brood.placed[lane] == 0 { Self::TAKEN } else { key as u16 };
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
fn cost<const N: usize>(after: Board<N>, placed: u64, replies: u64, odd: u64) -> u64 {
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

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// Far from the end a wrong first move costs so much that it pays to search each a little.
    #[inline(always)]
    pub(super) fn order_by_searching(&mut self, board: Board<N>, moves: u64, bar: Margin) -> Result<Order, Stopped> {
        let Slope { from, empties: step } = PARAMETERS.ordering_depth;
        let empties = board.empties().count_ones();
        let depth = (empties.saturating_sub(from) * 2 / step) as u8;
        let (low, high) = (-(bar + PARAMETERS.telling_above) * UNIT, -(bar - PARAMETERS.telling_below) * UNIT);
        let odd = odd_quadrants(board.empties());
        let is_worth_evaluating = moves.count_ones() > 1 && empties >= PARAMETERS.evaluated_empties;
        let mut order = Order::new();
        for square in squares(moves) {
            self.meter.count();
            let after = board.play(self.kernel, square);
            let for_opponent = match depth {
                _ if !is_worth_evaluating => 0,
                0 => evaluate(self.kernel, after),
                _ => self.scout(after).search(depth, low, high)?,
            };
            let cost = cost(after, 1 << square, after.moves(self.kernel), odd) as Value;
            order.push((-for_opponent - PARAMETERS.cost_worth * cost, square));
        }
        order.sort_unstable();
        Ok(order)
    }
}
