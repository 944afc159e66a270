//! Principal variation search (PVS) at the nodes of the best line.
//!
//! With good move ordering the first move is usually the best. So only the first move gets the open window. A
//! null-window search, which is much cheaper, proves each other move no better. A move that fails high is searched
//! again with the open window.
//!
//! PV nodes take no cutoffs from the transposition table or from ProbCut, even in a selective pass. So an exact
//! value always comes from a finished game, and ProbCut can only overlook a better alternative.

use super::Solver;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::rules::{Margin, Move};
use crate::search::{ScoredMove, Stopped};

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// Returns the mover's margin, fail-soft. If the margin is inside the window, `pv` receives the best line in
    /// reverse order.
    pub(super) fn search_pv(
        &mut self,
        board: Board<N>,
        original_alpha: Margin,
        beta: Margin,
        pv: &mut Vec<Move>,
    ) -> Result<Margin, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.counter.count_and_check()?;
                let moves = board.moves(self.kernel);
                if moves == 0 {
                    if self.is_game_over(board) {
                        return Ok(board.final_margin());
                    }
                    let margin = -self.search_pv(board.pass(), -beta, -original_alpha, pv)?;
                    pv.push(Move::PASS);
                    return Ok(margin);
                }
                let mut entry = self.probe_tt(board);
                let mut remaining = self.order_moves(board, moves, original_alpha)?;
                // The TT move goes first. The sort is stable, so the other moves keep their order.
                remaining.sort_by_key(|candidate| Move(candidate.square) != entry.best_move);

                let mut best = ScoredMove::NONE;
                let mut alpha = original_alpha;
                let mut next_pv_move = remaining.first().map(|candidate| candidate.square);
                while let Some(square) = next_pv_move {
                    remaining.retain(|candidate| candidate.square != square);
                    let mut child_pv = Vec::new();
                    let margin = -self.search_pv(board.play(self.kernel, square), -beta, -alpha, &mut child_pv)?;
                    if margin > best.margin {
                        best = ScoredMove { margin, mv: Move(square) };
                    }
                    if margin > beta {
                        break;
                    }
                    if margin > alpha {
                        child_pv.push(Move(square));
                        *pv = child_pv;
                        alpha = margin + 1;
                    }

                    // Search the other moves with a null window, until one fails high.
                    let scouted = self.search_moves(board, &remaining, alpha, best)?;
                    let needs_re_search = alpha < scouted.margin && scouted.margin < beta;
                    next_pv_move = needs_re_search.then_some(scouted.mv.0);
                    if !needs_re_search && scouted.margin > best.margin {
                        best = scouted;
                    }
                }

                let ScoredMove { margin, mv } = best;
                (entry.lower, entry.upper) = (i8::MIN, i8::MAX);
                if margin > original_alpha {
                    entry.lower = margin as i8;
                    entry.best_move = mv;
                }
                if margin < beta {
                    entry.upper = margin as i8;
                }
                self.store_tt(board, entry);
                Ok(margin)
            },
        )
    }
}
