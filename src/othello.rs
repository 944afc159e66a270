//! Othello on 8×8, 6×6 and 4×4.

mod board;
mod evaluation;
mod kernel;
mod notation;
mod solver;
mod stability;

#[cfg(feature = "train")]
pub use evaluation::PatternModel;
pub use kernel::kernel_name;

use crate::game::{Move, MoveSet, Rules, Side};
use crate::search::{Goal, Horizon, Searchable, Solving, Stopped, Value};
use board::Board;
use kernel::{Kernel, with_kernel};

/// A position on a board of `N` by `N` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello<const N: usize> {
    board: Board<N>,
    mover: Side,
}

impl<const N: usize> Othello<N> {
    /// Black's discs and White's.
    fn discs(&self) -> [u64; 2] {
        self.mover.orient([self.board.own, self.board.other])
    }

    #[inline]
    fn flips(&self, mv: Move) -> u64 {
        with_kernel!(|kernel| kernel.flips(self.board.own, self.board.other, mv.0))
    }
}

impl<const N: usize> Rules for Othello<N> {
    fn start() -> Self {
        Self { board: Board::START, mover: Side::First }
    }

    #[inline]
    fn mover(&self) -> Side {
        self.mover
    }

    #[inline]
    fn moves(&self) -> MoveSet {
        with_kernel!(|kernel| match self.board.moves(kernel) {
            0 if self.board.pass().moves(kernel) != 0 => MoveSet::PASS,
            squares => MoveSet::of(squares),
        })
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        let board = if mv == Move::PASS { self.board.pass() } else { self.board.place(mv.0, self.flips(mv)) };
        Self { board, mover: self.mover.opponent() }
    }

    fn score(&self) -> [u8; 2] {
        self.discs().map(|discs| discs.count_ones() as u8)
    }

    #[inline]
    fn identity(&self) -> [u64; 2] {
        self.board.identity()
    }

    fn margin(&self) -> i32 {
        self.board.final_margin()
    }
}

impl<const N: usize> Searchable for Othello<N> {
    const GOAL: Goal = Goal::Margin;

    #[inline]
    fn evaluate(&self) -> Value {
        with_kernel!(|kernel| evaluation::evaluate(kernel, self.board))
    }

    #[inline]
    fn promise(&self, mv: Move, depth: u8) -> Value {
        match depth {
            _ if mv == Move::PASS => 0,
            0..=1 => evaluation::square_worth::<N>(mv.0),
            _ => -self.play(mv).evaluate(),
        }
    }

    fn moves_to_go(&self) -> u32 {
        // The last moves are solved in no time.
        self.board.empties().count_ones().saturating_sub(14).div_ceil(2).max(2)
    }

    fn horizon(&self) -> Option<Horizon> {
        let plies = self.board.empties().count_ones() as u8;
        Some(Horizon { plies, solving_depth: plies.saturating_sub(10) * 3 / 4 })
    }

    fn solve(&self, mv: Move, task: &Solving) -> Result<(Value, Vec<Move>), Stopped> {
        solver::solve_move(self.play(mv).board, mv, task)
    }
}
