//! Othello on 10×10. Its board does not fit in a word, so it has code of its own for all that is
//! hot, and the smaller boards pay nothing for it.

mod board;
mod evaluation;
#[cfg(test)]
mod tests;

use super::notation::Grid;
use super::parameters::PARAMETERS;
use super::selectivity::midgame_probe;
use crate::games::Playable;
use crate::rules::{Margin, Move, MoveSet, Rules, Side, hash};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, Value, ValueAndPv,
};
use crate::solve::{MtdSolvable, MtdThresholds, solve_mtd};
use crate::support::simd::with_simd;
use board::{Board, CORNERS, QUADRANTS, SIZE, mirrored, row_and_column, square, surroundings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Othello10 {
    board: Board,
    mover: Side,
}

impl Othello10 {
    fn empties(&self) -> u32 {
        self.board.empties().count_ones()
    }

    /// What a square is usually worth, for ordering moves where evaluating them would cost too much.
    fn square_worth(&self, mv: Move) -> Value {
        match 1 << mv.0 {
            placed if placed & CORNERS != 0 => 110,
            placed if placed & surroundings(CORNERS & self.board.empties()) != 0 => -60,
            _ => 0,
        }
    }

    fn replies(&self) -> Value {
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

    /// A board takes 159 bits, so here this is a digest. Boards with the same empty squares never
    /// share it, and any other two by a chance of about one in 2^128.
    #[inline]
    fn exact_key(&self) -> [u64; 2] {
        let words = |set: u128| [set as u64, (set >> 64) as u64];
        let ([low, high], own) = (words(self.board.empties()), words(self.board.own));
        [own[0] ^ hash([low, high]), own[1] ^ hash([high, low])]
    }

    fn symmetric_exact_keys(&self) -> impl Iterator<Item = [u64; 2]> {
        (0..8).map(|symmetry| {
            let place = |mv: Move| mirrored(row_and_column(mv.0), symmetry);
            let image =
                |set| MoveSet::from_wide_bits(set).map(place).map(|(row, column)| 1 << square(row, column)).sum();
            Self::from_discs(self.own_and_other().map(image), self.mover).exact_key()
        })
    }

    /// Images are slow to make, and most positions differ at a glance.
    fn is_symmetric_to(&self, other: &Self) -> bool {
        let glance = |position: &Self| (position.mover, position.score(), position.replies());
        glance(self) == glance(other) && self.symmetric_exact_keys().any(|image| image == other.exact_key())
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
        self.square_worth(mv) - if depth >= 2 { PARAMETERS.reply_cost * self.play(mv).replies() } else { 0 }
    }

    /// As on 8×8 at the same stage of the game, with more discs at stake.
    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        let probe = midgame_probe(self.empties() * 60 / 96, depth)?;
        let widened = |margin: Value| margin * PARAMETERS.wide.margin_percent / 100;
        Some(PruningParams {
            futility_margin: widened(probe.futility_margin),
            probcut_margin: widened(probe.probcut_margin),
            ..probe
        })
    }
}

impl Solvable for Othello10 {
    fn endgame(&self) -> Option<Endgame> {
        let plies = self.size();
        Some(Endgame { plies_left: plies, presearch_depth: plies.saturating_sub(PARAMETERS.solving_lead), passes: &[] })
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        solve_mtd(self, mv, task)
    }
}

impl MtdSolvable for Othello10 {
    const THRESHOLDS: MtdThresholds = PARAMETERS.wide.tiers;

    #[inline]
    fn size(&self) -> u8 {
        self.empties() as u8
    }

    /// Fastest first, and then parity: whoever starts in a region with an odd number of empty
    /// squares tends to end it too.
    #[inline]
    fn solver_move_score(&self, mv: Move, after: &Self) -> Value {
        let quadrant = QUADRANTS.into_iter().find(|quadrant| quadrant >> mv.0 & 1 == 1).unwrap_or_default();
        let parity = (quadrant & self.board.empties()).count_ones() as Value % 2;
        let replies = if self.size() >= PARAMETERS.wide.counted_empties { after.replies() } else { 0 };
        self.square_worth(mv) + PARAMETERS.wide.parity_worth * parity - PARAMETERS.wide.reply_cost * replies
    }
}

impl HasTablebase for Othello10 {}

impl Playable for Othello10 {
    fn moves_to_go(&self) -> u32 {
        PARAMETERS.wide.pace.moves_to_go(self.empties())
    }
}
