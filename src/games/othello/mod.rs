//! Othello on 8×8, 6×6 and 4×4. The 10×10 board is in `wide`.

mod board;
mod encoding;
mod evaluation;
pub mod habits;
mod kernel;
mod notation;
mod parameters;
mod probcut;
mod solver;
mod stability;
#[cfg(test)]
mod tests;
mod wide;

pub use wide::Othello10;

use super::Playable;
use crate::rules::{Margin, Move, MoveSet, Rules, Side};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, UNIT, Value, ValueAndPv,
};
use crate::support::data::built_in;
use crate::support::simd::with_simd;
use board::{Board, symmetric_images};
use kernel::Kernel;
use notation::Grid;
use parameters::PARAMETERS;

/// A position on a board of `N` by `N` squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello<const N: usize> {
    board: Board<N>,
    mover: Side,
}

impl<const N: usize> Othello<N> {
    /// Returns Black's discs and White's discs.
    fn discs(&self) -> [u64; 2] {
        self.mover.orient([self.board.own, self.board.other])
    }

    #[inline]
    fn flips(&self, mv: Move) -> u64 {
        with_simd!(|kernel| kernel.flips(self.board.own, self.board.other, mv.0))
    }
}

impl<const N: usize> Grid for Othello<N> {
    const SIZE: usize = N;

    fn square(row: usize, column: usize) -> Move {
        Move(Board::<N>::square(row, column))
    }

    fn row_and_column(mv: Move) -> (usize, usize) {
        Board::<N>::row_and_column(mv.0)
    }

    fn from_discs([own, other]: [u128; 2], mover: Side) -> Self {
        Self { board: Board { own: own as u64, other: other as u64 }, mover }
    }

    fn own_and_other(&self) -> [u128; 2] {
        [self.board.own.into(), self.board.other.into()]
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
        with_simd!(|kernel| match self.board.moves(kernel) {
            0 if self.board.pass().moves(kernel) != 0 => MoveSet::PASS,
            squares => MoveSet::from_bits(squares),
        })
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let board = if mv == Move::PASS { self.board.pass() } else { self.board.place(mv.0, self.flips(mv)) };
        Self { board, mover: self.mover.opponent() }
    }

    /// Bulk counting, with the kernel chosen once for all the moves. A forced pass and a finished game each count
    /// as one leaf.
    fn perft_2(&self, moves: MoveSet) -> Option<u64> {
        (moves != MoveSet::PASS).then(|| {
            with_simd!(|kernel| {
                let mut total = 0;
                for mv in moves {
                    total += u64::from(self.board.play(kernel, mv.0).moves(kernel).count_ones().max(1));
                }
                total
            })
        })
    }

    fn score(&self) -> [u8; 2] {
        self.discs().map(|discs| discs.count_ones() as u8)
    }

    #[inline]
    fn exact_key(&self) -> [u64; 2] {
        self.board.exact_key()
    }

    fn symmetric_exact_keys(&self) -> impl Iterator<Item = [u64; 2]> {
        symmetric_images(self.board.own).into_iter().zip(symmetric_images(self.board.other)).map(<[u64; 2]>::from)
    }

    fn margin(&self) -> Margin {
        self.board.final_margin()
    }
}

impl<const N: usize> Searchable for Othello<N> {
    const GOAL: Goal = Goal::Margin;
    const MAX_VALUE: Value = Board::<N>::AREA * UNIT;

    #[inline]
    fn evaluate(&self) -> Value {
        with_simd!(|kernel| evaluation::evaluate(kernel, self.board))
    }

    #[inline]
    fn move_score(&self, mv: Move, _depth: u8) -> Value {
        if mv == Move::PASS {
            return 0;
        }
        // Fastest-first: a move that leaves few replies has a small subtree, and is often strong too.
        let replies = with_simd!(|kernel| self.board.play(kernel, mv.0).moves(kernel).count_ones() as Value);
        evaluation::square_score::<N>(mv.0) - PARAMETERS.reply_cost * replies
    }

    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        probcut::midgame_params(self.board.empties().count_ones(), depth)
    }
}

impl<const N: usize> Solvable for Othello<N> {
    fn endgame(&self) -> Option<Endgame> {
        let empties = self.board.empties().count_ones() as u8;
        let passes = match PARAMETERS.passes.iter().rfind(|(min_empties, _)| empties >= *min_empties) {
            Some(&(_, passes)) => passes,
            None => &[],
        };
        Some(Endgame { plies_left: empties, presearch_depth: empties.saturating_sub(PARAMETERS.presearch_gap), passes })
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        solver::solve_move(self.play(mv).board, task)
    }
}

impl<const N: usize> HasTablebase for Othello<N> {}

impl<const N: usize> Playable for Othello<N> {
    fn book() -> &'static [u8] {
        match N {
            8 => built_in!("othello.book"),
            6 => built_in!("othello6.book"),
            _ => &[],
        }
    }

    fn moves_to_go(&self, _plies_played: u32) -> u32 {
        PARAMETERS.time_allocation.moves_to_go(self.board.empties().count_ones())
    }

    fn appeal(&self, mv: Move) -> f32 {
        appeal(self, mv)
    }
}

/// A beginner likes to flip many discs, and to take an edge or above all a corner.
fn appeal<G: Grid>(position: &G, mv: Move) -> f32 {
    if mv == Move::PASS {
        return 0.0;
    }
    let (row, column) = G::row_and_column(mv);
    let edges = [row, column].into_iter().filter(|&line| line == 0 || line == G::SIZE - 1).count();
    let flips = position.own_and_other()[1] & position.play(mv).own_and_other()[1];
    [0.0, 0.7, 4.5][edges] + 0.3 * flips.count_ones() as f32
}
