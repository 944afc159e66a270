//! Othello on 10×10. This board does not fit in 64 bits, so it has its own hot code, and the smaller boards lose no
//! speed to it. Its endgames go to the generic MTD solver.

mod board;
mod evaluation;
#[cfg(test)]
mod tests;

use super::notation::Grid;
use super::parameters::PARAMETERS;
use super::probcut::midgame_params;
use crate::games::Playable;
use crate::rules::{Margin, Move, MoveSet, Rules, Side, hash};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, Value, ValueAndPv,
};
use crate::solve::{MtdParams, MtdSolvable, solve_mtd};
use crate::support::simd::with_simd;
use board::{Board, CORNERS, QUADRANTS, SIZE, row_and_column, square, transform_square, with_neighbours};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello10 {
    board: Board,
    mover: Side,
}

impl Othello10 {
    fn empties(&self) -> u32 {
        self.board.empties().count_ones()
    }

    /// A static score for a square, for ordering moves where evaluating them would be too slow.
    fn square_score(&self, mv: Move) -> Value {
        match 1 << mv.0 {
            placed if placed & CORNERS != 0 => 110,
            placed if placed & with_neighbours(CORNERS & self.board.empties()) != 0 => -60,
            _ => 0,
        }
    }

    fn mobility(&self) -> Value {
        self.board.moves().count_ones() as Value
    }
}

impl Grid for Othello10 {
    const SIZE: usize = SIZE;

    fn square(row: usize, column: usize) -> Move {
        Move(square(row, column))
    }

    fn row_and_column(mv: Move) -> (usize, usize) {
        row_and_column(mv.0)
    }

    fn from_discs([own, other]: [u128; 2], mover: Side) -> Self {
        Self { board: Board { own, other }, mover }
    }

    fn own_and_other(&self) -> [u128; 2] {
        [self.board.own, self.board.other]
    }
}

impl Rules for Othello10 {
    fn start() -> Self {
        Self { board: Board::START, mover: Side::First }
    }

    #[inline]
    fn mover(&self) -> Side {
        self.mover
    }

    fn moves(&self) -> MoveSet {
        match self.board.moves() {
            0 if self.board.pass().moves() != 0 => MoveSet::PASS,
            squares => MoveSet::from_wide_bits(squares),
        }
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        let board = if mv == Move::PASS { self.board.pass() } else { self.board.play(mv.0) };
        Self { board, mover: self.mover.opponent() }
    }

    fn score(&self) -> [u8; 2] {
        self.mover.orient(self.own_and_other()).map(|discs| discs.count_ones() as u8)
    }

    /// A board needs 159 bits, so on 10×10 this key is a hash. Two boards with the same empty squares never
    /// collide. Any other two collide with a probability of about 2⁻¹²⁸.
    #[inline]
    fn exact_key(&self) -> [u64; 2] {
        let words = |set: u128| [set as u64, (set >> 64) as u64];
        let ([low, high], own) = (words(self.board.empties()), words(self.board.own));
        [own[0] ^ hash([low, high]), own[1] ^ hash([high, low])]
    }

    fn symmetric_exact_keys(&self) -> impl Iterator<Item = [u64; 2]> {
        (0..8).map(|symmetry| {
            let place = |mv: Move| transform_square(row_and_column(mv.0), symmetry);
            let image =
                |set| MoveSet::from_wide_bits(set).map(place).map(|(row, column)| 1 << square(row, column)).sum();
            Self::from_discs(self.own_and_other().map(image), self.mover).exact_key()
        })
    }

    /// Symmetric images are slow to compute, so a cheap comparison first rules out most pairs.
    fn is_symmetric_to(&self, other: &Self) -> bool {
        let summary = |position: &Self| (position.mover, position.score(), position.mobility());
        summary(self) == summary(other) && self.symmetric_exact_keys().any(|image| image == other.exact_key())
    }

    fn margin(&self) -> Margin {
        self.board.final_margin()
    }
}

impl Searchable for Othello10 {
    const GOAL: Goal = Goal::Margin;

    #[inline]
    fn evaluate(&self) -> Value {
        with_simd!(|kernel| evaluation::evaluate(kernel, &self.board))
    }

    /// On this board, counting replies at the last ply takes more time than it saves.
    #[inline]
    fn move_score(&self, mv: Move, depth: u8) -> Value {
        let square_score = self.square_score(mv);
        if depth >= 2 { square_score - PARAMETERS.reply_cost * self.play(mv).mobility() } else { square_score }
    }

    /// Uses the margins of 8×8 at the same stage of the game, widened because more discs are at stake.
    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        let params = midgame_params(self.empties() * 60 / 96, depth)?;
        let widened = |margin: Value| margin * PARAMETERS.wide.margin_percent / 100;
        Some(PruningParams {
            futility_margin: widened(params.futility_margin),
            probcut_margin: widened(params.probcut_margin),
            ..params
        })
    }
}

impl Solvable for Othello10 {
    fn endgame(&self) -> Option<Endgame> {
        let empties = self.size();
        Some(Endgame {
            plies_left: empties,
            presearch_depth: empties.saturating_sub(PARAMETERS.presearch_gap),
            passes: &[],
        })
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        solve_mtd::<Self, { SIZE * SIZE }>(self, mv, task)
    }
}

impl MtdSolvable for Othello10 {
    const PARAMS: MtdParams = PARAMETERS.wide.mtd;

    #[inline]
    fn size(&self) -> u8 {
        self.empties() as u8
    }

    /// Fastest-first and parity ordering: prefer a move that leaves few replies, and one in a quadrant with an odd
    /// number of empty squares.
    #[inline]
    fn solver_move_score(&self, mv: Move, after: &Self, _moves_again: bool) -> Value {
        let quadrant = QUADRANTS.into_iter().find(|quadrant| (quadrant >> mv.0) & 1 == 1).unwrap_or_default();
        let parity = (quadrant & self.board.empties()).count_ones() as Value % 2;
        let replies = if self.size() >= PARAMETERS.wide.mobility_min_empties { after.mobility() } else { 0 };
        self.square_score(mv) + PARAMETERS.wide.parity_bonus * parity - PARAMETERS.wide.reply_cost * replies
    }
}

impl HasTablebase for Othello10 {}

impl Playable for Othello10 {
    fn appeal(&self, mv: Move) -> f32 {
        super::appeal(self, mv)
    }

    fn moves_to_go(&self, _plies_played: u32) -> u32 {
        PARAMETERS.wide.time_allocation.moves_to_go(self.empties())
    }
}
