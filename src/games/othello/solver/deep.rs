//! The deep tier: few nodes with large trees under them, so every way to prune is worth trying.

use super::ordering::Order;
use super::{DEEP_EMPTIES, Solver};
use crate::game::Move;
use crate::games::othello::board::{Board, squares};
use crate::games::othello::kernel::Kernel;
use crate::games::othello::selectivity::endgame_probe;
use crate::search::{Confidence, Proof, Stopped, UNIT};

/// Nearer the end, a selective pass is as quick when it is exact.
const SELECTIVE_EMPTIES: u32 = 13;

/// A bound on the margin, and the square that gave it.
pub type Best = (i32, u8);
pub const NO_MOVE_YET: Best = (i32::MIN, 0);

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    pub(super) fn deep(&mut self, board: Board<N>, bar: i32) -> Result<i32, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.tick()?;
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

                let (margin, square) = self.best_move(board, moves, bar, known.best)?;
                let proof = if margin > bar {
                    Proof { lower: margin as i8, best: Move(square), ..known }
                } else {
                    Proof { upper: margin as i8, ..known }
                };
                self.remember(board, proof);
                Ok(margin)
            },
        )
    }

    #[inline(always)]
    fn confidence_at(&self, board: Board<N>) -> Confidence {
        if board.empties().count_ones() < SELECTIVE_EMPTIES { Confidence::EXACT } else { self.task.confidence }
    }

    /// What the table knows. Of a less confident pass, only the move is of use.
    #[inline(always)]
    pub(super) fn recall(&self, board: Board<N>) -> Proof {
        let effort = board.empties().count_ones() as u8;
        let blank = Proof { lower: i8::MIN, upper: i8::MAX, best: Move::PASS, effort, tag: 0 };
        match self.table().get(board.identity()) {
            Some(proof) if Confidence(proof.tag) >= self.task.confidence => proof,
            Some(proof) => Proof { best: proof.best, ..blank },
            None => blank,
        }
    }

    #[inline(always)]
    pub(super) fn remember(&self, board: Board<N>, proof: Proof) {
        self.table().put(board.identity(), Proof { tag: self.confidence_at(board).0, ..proof });
    }

    /// ProbCut, in a selective pass.
    #[inline(always)]
    fn probable_margin(&mut self, board: Board<N>, bar: i32) -> Result<Option<i32>, Stopped> {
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
    fn best_move(&mut self, board: Board<N>, mut moves: u64, bar: i32, favourite: Move) -> Result<Best, Stopped> {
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
            if best.0 > bar {
                return Ok(best);
            }
        }
        let order = self.order_by_searching(board, moves, bar)?;
        self.try_in_turn(board, order, bar, best)
    }

    /// Goes on from the `best` so far, until a move clears the bar.
    #[inline(always)]
    pub(super) fn try_in_turn(
        &mut self,
        board: Board<N>,
        mut order: Order,
        bar: i32,
        mut best: Best,
    ) -> Result<Best, Stopped> {
        while best.0 < bar {
            if best != NO_MOVE_YET && self.crew.hires_for(board.empties().count_ones(), order.len()) {
                return Ok(best.max(self.split(board, &order, bar)?));
            }
            let Some((_, square)) = order.pop() else { break };
            best = best.max(self.try_move(board, square, bar)?);
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff: the table may already know a move that clears the bar.
    #[inline(always)]
    fn known_refutation(&self, board: Board<N>, moves: u64, bar: i32) -> Option<Best> {
        for square in squares(moves) {
            self.table().prefetch(board.play(self.kernel, square).identity());
        }
        for square in squares(moves) {
            let margin = -i32::from(self.recall(board.play(self.kernel, square)).upper);
            if margin > bar {
                return Some((margin, square));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn try_move(&mut self, board: Board<N>, square: u8, bar: i32) -> Result<Best, Stopped> {
        Ok((-self.test(board.play(self.kernel, square), -bar)?, square))
    }
}
