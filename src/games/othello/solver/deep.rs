//! The deep tier: few nodes with large trees under them, so every way to prune is worth trying.

use super::effort::Candidate;
use super::{DEEP_EMPTIES, Solver};
use crate::games::othello::board::{Board, Square, squares};
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::games::othello::selectivity::endgame_probe;
use crate::rules::{Margin, Move};
use crate::search::{Confidence, SolverEntry, Stopped, UNIT};

/// A bound on the margin, and the square that gave it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Best {
    pub margin: Margin,
    pub square: Square,
}

pub const NO_MOVE_YET: Best = Best { margin: Margin::MIN, square: 0 };

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    pub(super) fn deep(&mut self, board: Board<N>, bar: Margin) -> Result<Margin, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count_and_check()?;
                let moves = board.moves(self.kernel);
                if moves == 0 {
                    return Ok(if self.is_over(board) {
                        board.final_margin()
                    } else {
                        -self.deep(board.pass(), -bar)?
                    });
                }
                let known = self.recall(board);
                if i32::from(known.lower) > bar {
                    return Ok(known.lower.into());
                }
                if i32::from(known.upper) < bar {
                    return Ok(known.upper.into());
                }
                if let Some(ceiling) = self.ceiling_below(board, bar) {
                    return Ok(ceiling);
                }
                if let Some(margin) = self.probable_margin(board, bar)? {
                    return Ok(margin);
                }

                let Best { margin, square } = self.best_move(board, moves, bar, known.best_move)?;
                let proof = if margin > bar {
                    SolverEntry { lower: margin as i8, best_move: Move(square), ..known }
                } else {
                    SolverEntry { upper: margin as i8, ..known }
                };
                self.remember(board, proof);
                Ok(margin)
            },
        )
    }

    #[inline(always)]
    fn confidence_at(&self, board: Board<N>) -> Confidence {
        if board.empties().count_ones() < PARAMETERS.selective_empties {
            Confidence::EXACT
        } else {
            self.task.confidence
        }
    }

    /// What the table knows. Of a less confident pass, only the move is of use.
    #[inline(always)]
    pub(super) fn recall(&self, board: Board<N>) -> SolverEntry {
        let effort = board.empties().count_ones() as u8;
        let blank = SolverEntry { lower: i8::MIN, upper: i8::MAX, best_move: Move::PASS, depth: effort, tag: 0 };
        match self.table().probe_solver(board.identity()) {
            Some(proof) if Confidence(proof.tag) >= self.task.confidence => proof,
            Some(proof) => SolverEntry { best_move: proof.best_move, ..blank },
            None => blank,
        }
    }

    #[inline(always)]
    pub(super) fn remember(&self, board: Board<N>, proof: SolverEntry) {
        self.table().store_solver(board.identity(), SolverEntry { tag: self.confidence_at(board).0, ..proof });
    }

    /// ProbCut, in a selective pass.
    #[inline(always)]
    fn probable_margin(&mut self, board: Board<N>, bar: Margin) -> Result<Option<Margin>, Stopped> {
        let confidence = self.confidence_at(board);
        if confidence == Confidence::EXACT {
            return Ok(None);
        }
        let probe = endgame_probe(board.empties().count_ones(), f32::from(confidence.0) / 10.0);
        let mut scout = self.scout(board);
        let value = match scout.evident_value(probe, bar * UNIT) {
            None => scout.probable_value(probe, bar * UNIT)?,
            evident => evident,
        };
        Ok(value.map(|value| if value >= bar * UNIT { bar + 1 } else { bar - 1 }))
    }

    #[inline(always)]
    fn best_move(&mut self, board: Board<N>, mut moves: u64, bar: Margin, favourite: Move) -> Result<Best, Stopped> {
        let empties = board.empties().count_ones();
        if empties > DEEP_EMPTIES
            && let Some(refutation) = self.known_refutation(board, moves, bar)
        {
            return Ok(refutation);
        }
        let mut best = NO_MOVE_YET;
        if favourite != Move::PASS {
            best = self.try_move(board, favourite.0, bar)?;
            moves &= !(1 << favourite.0);
            if best.margin > bar {
                return Ok(best);
            }
        }
        let order = self.order(board, moves, bar)?;
        self.try_in_turn(board, &order, bar, best)
    }

    /// Goes on from the `best` so far, until a move clears the bar.
    #[inline(always)]
    pub(super) fn try_in_turn(
        &mut self,
        board: Board<N>,
        mut untried: &[Candidate],
        bar: Margin,
        mut best: Best,
    ) -> Result<Best, Stopped> {
        while best.margin < bar {
            if best != NO_MOVE_YET && self.is_worth_splitting(board, untried) {
                return Ok(best.max(self.split(board, untried, bar)?));
            }
            let Some(next) = untried.split_off_first() else { break };
            best = best.max(self.try_move(board, next.square, bar)?);
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff: the table may already know a move that clears the bar.
    #[inline(always)]
    fn known_refutation(&self, board: Board<N>, moves: u64, bar: Margin) -> Option<Best> {
        for square in squares(moves) {
            self.table().prefetch_solver(board.play(self.kernel, square).identity());
        }
        for square in squares(moves) {
            let margin = -i32::from(self.recall(board.play(self.kernel, square)).upper);
            if margin > bar {
                return Some(Best { margin, square });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn try_move(&mut self, board: Board<N>, square: Square, bar: Margin) -> Result<Best, Stopped> {
        Ok(Best { margin: -self.test(board.play(self.kernel, square), -bar)?, square })
    }
}
