//! The order in which the solver tries moves. It wants one that clears the bar at the least
//! cost, which need not be the best one.

use arrayvec::ArrayVec;

use super::last::odd_quadrants;
use crate::othello::board::{Board, squares, surroundings};
use crate::othello::evaluation::{evaluate, square_worth};
use crate::othello::kernel::Kernel;
use crate::search::Value;

/// From this many empty squares up, the evaluation has a say.
const EVALUATED_EMPTIES: u32 = 14;

#[derive(Clone, Copy)]
pub struct Candidate<const N: usize> {
    pub after: Board<N>,
    pub replies: u64,
    pub square: u8,
    rank: Value,
}

pub struct Candidates<const N: usize>(ArrayVec<Candidate<N>, 64>);

impl<const N: usize> Candidates<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Fastest first: a move that leaves few replies has a small tree, and is often good too.
    #[inline(always)]
    pub fn fastest_first(&mut self, kernel: impl Kernel, board: Board<N>, moves: u64) {
        let odd = odd_quadrants(board.empties());
        for square in squares(moves) {
            let after = board.play(kernel, square);
            let replies = after.moves(kernel);
            let mobility = replies.count_ones() + (replies & Board::<N>::CORNERS).count_ones();
            let frontier = (surroundings(after.other) & after.empties()).count_ones();
            let rank = square_worth::<N>(square) + 60 * (odd >> square & 1) as Value
                - (200 * mobility + 30 * frontier) as Value;
            self.0.push(Candidate { after, replies, square, rank });
        }
    }

    /// Far from the end, a wrong first move costs so much that it pays to look closer.
    #[inline(always)]
    pub fn weigh(&mut self, kernel: impl Kernel, empties: u32) {
        if empties >= EVALUATED_EMPTIES {
            for candidate in &mut self.0 {
                candidate.rank -= evaluate(kernel, candidate.after);
            }
        }
    }

    #[inline(always)]
    pub fn put_first(&mut self, square: u8) {
        for candidate in self.0.iter_mut().filter(|candidate| candidate.square == square) {
            candidate.rank = Value::MAX;
        }
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Candidate<N>] {
        &self.0
    }

    /// Most nodes need only their first move, so sorting them all would be waste.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Candidate<N>> {
        let best = (0..self.0.len()).max_by_key(|&index| self.0[index].rank)?;
        Some(self.0.swap_remove(best))
    }
}
