//! The deep tier of the null-window search. Its nodes are few and have large subtrees, so every way to prune is
//! worth trying.
//!
//! A node tries these in order, the cheapest first: a transposition table (TT) cutoff, a stability cutoff,
//! Multi-ProbCut, an enhanced transposition cutoff, the TT move, and then the other moves.

use super::deep_ordering::Candidate;
use super::{DEEP_MIN_EMPTIES, Solver};
use crate::games::othello::board::{Board, Square, squares};
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::games::othello::probcut::endgame_params;
use crate::rules::{Margin, Move};
use crate::search::{Confidence, ScoredMove, SolverEntry, Stopped, UNIT};

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    pub(super) fn search_deep(&mut self, board: Board<N>, alpha: Margin) -> Result<Margin, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.counter.count_and_check()?;
                let moves = board.moves(self.kernel);
                if moves == 0 {
                    return Ok(if self.is_game_over(board) {
                        board.final_margin()
                    } else {
                        -self.search_deep(board.pass(), -alpha)?
                    });
                }
                let entry = self.probe_tt(board);
                if i32::from(entry.lower) > alpha {
                    return Ok(entry.lower.into());
                }
                if i32::from(entry.upper) < alpha {
                    return Ok(entry.upper.into());
                }
                if let Some(upper_bound) = self.stability_cutoff(board, alpha) {
                    return Ok(upper_bound);
                }
                if let Some(margin) = self.try_probcut(board, alpha)? {
                    return Ok(margin);
                }

                let ScoredMove { margin, mv } = self.search_children(board, moves, alpha, entry.best_move)?;
                let updated = if margin > alpha {
                    SolverEntry { lower: margin as i8, best_move: mv, ..entry }
                } else {
                    SolverEntry { upper: margin as i8, ..entry }
                };
                self.store_tt(board, updated);
                Ok(margin)
            },
        )
    }

    /// The confidence of a result at this node. Near the end ProbCut is off, so even a selective pass is exact
    /// there.
    #[inline(always)]
    fn confidence_at(&self, board: Board<N>) -> Confidence {
        if board.empties().count_ones() < PARAMETERS.probcut_min_empties {
            Confidence::EXACT
        } else {
            self.task.confidence
        }
    }

    /// Looks the board up in the transposition table. An entry's `tag` is the confidence of the pass that stored
    /// it. The bounds from a less confident pass cannot be trusted, but its best move is still a good first guess.
    #[inline(always)]
    pub(super) fn probe_tt(&self, board: Board<N>) -> SolverEntry {
        let depth = board.empties().count_ones() as u8;
        let unknown = SolverEntry { lower: i8::MIN, upper: i8::MAX, best_move: Move::PASS, depth, tag: 0 };
        match self.tt().probe_solver(board.exact_key()) {
            Some(entry) if Confidence(entry.tag) >= self.task.confidence => entry,
            Some(entry) => SolverEntry { best_move: entry.best_move, ..unknown },
            None => unknown,
        }
    }

    #[inline(always)]
    pub(super) fn store_tt(&self, board: Board<N>, entry: SolverEntry) {
        self.tt().store_solver(board.exact_key(), SolverEntry { tag: self.confidence_at(board).0, ..entry });
    }

    /// Multi-ProbCut, in selective passes only. A shallow search predicts the final margin, with an error whose
    /// standard deviation is known. If the prediction is enough standard deviations away from `alpha`, the node is
    /// cut. The static evaluation is tried first, with a wider safety margin.
    #[inline(always)]
    fn try_probcut(&mut self, board: Board<N>, alpha: Margin) -> Result<Option<Margin>, Stopped> {
        let confidence = self.confidence_at(board);
        if confidence == Confidence::EXACT {
            return Ok(None);
        }
        let params = endgame_params(board.empties().count_ones(), f32::from(confidence.0) / 10.0);
        let mut searcher = self.midgame_searcher(board);
        let mut value = searcher.futility_prune(params, alpha * UNIT);
        if value.is_none() {
            value = searcher.probcut(params, alpha * UNIT)?;
        }
        // A prediction says only on which side of `alpha` the margin lies, so return the weakest bound on that side.
        Ok(value.map(|value| if value >= alpha * UNIT { alpha + 1 } else { alpha - 1 }))
    }

    /// Returns a move that fails high, or else the move with the highest upper bound.
    #[inline(always)]
    fn search_children(
        &mut self,
        board: Board<N>,
        mut moves: u64,
        alpha: Margin,
        tt_move: Move,
    ) -> Result<ScoredMove, Stopped> {
        let empties = board.empties().count_ones();
        // At the lower edge of this tier the children are not in the table.
        if empties > DEEP_MIN_EMPTIES
            && let Some(cutoff) = self.enhanced_transposition_cutoff(board, moves, alpha)
        {
            return Ok(cutoff);
        }
        let mut best = ScoredMove::NONE;
        // The TT move often fails high at once, which saves ordering the other moves.
        if tt_move != Move::PASS {
            best = self.search_move(board, tt_move.0, alpha)?;
            moves &= !(1 << tt_move.0);
            if best.margin > alpha {
                return Ok(best);
            }
        }
        let ordered = self.order_moves(board, moves, alpha)?;
        self.search_moves(board, &ordered, alpha, best)
    }

    /// Searches the `remaining` moves with a null window until one fails high. `best` is the best of the moves that
    /// have been searched already. Once there is such a move, other threads may help.
    #[inline(always)]
    pub(super) fn search_moves(
        &mut self,
        board: Board<N>,
        mut remaining: &[Candidate],
        alpha: Margin,
        mut best: ScoredMove,
    ) -> Result<ScoredMove, Stopped> {
        while best.margin < alpha {
            if best != ScoredMove::NONE && self.should_split(board, remaining) {
                return Ok(best.max(self.split(board, remaining, alpha)?));
            }
            let Some(next) = remaining.split_off_first() else { break };
            best = best.max(self.search_move(board, next.square, alpha)?);
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff (ETC): look up every child before searching any. A child's stored upper bound
    /// may already prove that its move fails high, and the lookups cost far less than one subtree.
    #[inline(always)]
    fn enhanced_transposition_cutoff(&self, board: Board<N>, moves: u64, alpha: Margin) -> Option<ScoredMove> {
        // Prefetching all the entries first lets their cache misses overlap.
        for square in squares(moves) {
            self.tt().prefetch_solver(board.play(self.kernel, square).exact_key());
        }
        for square in squares(moves) {
            let margin = -i32::from(self.probe_tt(board.play(self.kernel, square)).upper);
            if margin > alpha {
                return Some(ScoredMove { margin, mv: Move(square) });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        board: Board<N>,
        square: Square,
        alpha: Margin,
    ) -> Result<ScoredMove, Stopped> {
        Ok(ScoredMove { margin: -self.search_null_window(board.play(self.kernel, square), -alpha)?, mv: Move(square) })
    }
}
