//! The best line, searched in a window between two bars.
//!
//! Nothing is cut here, even in a selective pass. So a value is always the margin at the end of a
//! real line, and a shallow probe can only dismiss alternatives to it.

use super::Solver;
use super::deep::{Best, NO_MOVE_YET};
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::rules::{Margin, Move};
use crate::search::Stopped;

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// The mover's margin, fail-soft. If it is between the bars, `line` gets its moves, last first.
    pub(super) fn principal(
        &mut self,
        board: Board<N>,
        low: Margin,
        high: Margin,
        line: &mut Vec<Move>,
    ) -> Result<Margin, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count_and_check()?;
                let moves = board.moves(self.kernel);
                if moves == 0 {
                    if self.is_over(board) {
                        return Ok(board.final_margin());
                    }
                    let margin = -self.principal(board.pass(), -high, -low, line)?;
                    line.push(Move::PASS);
                    return Ok(margin);
                }
                let mut known = self.recall(board);
                let mut untried = self.order(board, moves, low)?;
                untried.sort_by_key(|candidate| Move(candidate.square) != known.best_move);

                let (mut best, mut bar) = (NO_MOVE_YET, low);
                let mut contender = untried.first().map(|candidate| candidate.square);
                while let Some(square) = contender {
                    untried.retain(|candidate| candidate.square != square);
                    let mut after = Vec::new();
                    let margin = -self.principal(board.play(self.kernel, square), -high, -bar, &mut after)?;
                    if margin > best.margin {
                        best = Best { margin, square };
                    }
                    if margin > high {
                        break;
                    }
                    if margin > bar {
                        after.push(Move(square));
                        (*line, bar) = (after, margin + 1);
                    }
                    // The other moves only have to be shown no better. One that is contends next.
                    let rival = self.try_in_turn(board, &untried, bar, best)?;
                    contender = (bar < rival.margin && rival.margin < high).then_some(rival.square);
                    if contender.is_none() && rival.margin > best.margin {
                        best = rival;
                    }
                }

                let Best { margin, square } = best;
                (known.lower, known.upper) = (i8::MIN, i8::MAX);
                if margin > low {
                    (known.lower, known.best_move) = (margin as i8, Move(square));
                }
                if margin < high {
                    known.upper = margin as i8;
                }
                self.remember(board, known);
                Ok(margin)
            },
        )
    }
}
