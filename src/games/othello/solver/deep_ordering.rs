//! Move ordering for the deep tier. The solver wants the move that fails high with the smallest subtree, which need
//! not be the best move.
//!
//! A move's *effort* estimates the logarithm of its subtree's size, on the scale of a [`Value`]. The more empty
//! squares there are, the more of these steps refine the estimate:
//!
//! 1. The fastest-first [`cost`]: more replies make a larger tree.
//! 2. The evaluation: the further a move leads over `alpha`, the easier the proof is.
//! 3. A look-ahead, in rounds of two plies, as in proof-number search. Every reply must be refuted, so the sizes of
//!    the replies' trees add up. One refutation of each reply is enough, so only the easiest counts.

use arrayvec::ArrayVec;

use super::fastest_first::cost;
use super::last_empties::odd_quadrants;
use super::{Solver, position};
use crate::games::othello::board::{Board, Square, squares};
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::{EffortParams, PARAMETERS};
use crate::rules::Margin;
use crate::search::{Confidence, Stopped, UNIT, Value};

const EFFORT: EffortParams = PARAMETERS.effort;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    effort: Value,
}

/// The legal moves, in order of increasing effort.
pub type Candidates = ArrayVec<Candidate, 64>;

fn sort_by_effort(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|candidate| candidate.effort);
}

/// Counts the leading moves whose effort is so close to the least that a look-ahead could change their order.
fn count_contenders(candidates: &Candidates) -> usize {
    candidates
        .iter()
        .take(EFFORT.max_contenders)
        .take_while(|contender| contender.effort < candidates[0].effort + EFFORT.contender_gap)
        .count()
}

/// The effort of searching two trees. Efforts are logarithms, so this is a log-sum-exp, ln(eᵃ + eᵇ). It is
/// approximated by the maximum plus a quadratic term for efforts that are close.
fn add_efforts(a: Value, b: Value) -> Value {
    let closeness = (4 * EFFORT.doubling - (a - b).abs()).max(0);
    a.max(b) + closeness * closeness / (16 * EFFORT.doubling)
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn order_moves(&mut self, board: Board<N>, moves: u64, alpha: Margin) -> Result<Candidates, Stopped> {
        let empties = board.empties().count_ones();
        if moves.count_ones() <= 1 || empties < EFFORT.eval_min_empties {
            return Ok(self.order_by_cost(board, moves));
        }
        // If the node is likely to fail low, every move will be searched and the order hardly matters. Such a node
        // gets one round less of look-ahead, or no evaluation at all if it had no round to give up.
        let value = self.eval_cache.probe(&position(board));
        let expects_fail_low = value.is_some_and(|value| value < (alpha - EFFORT.fail_low_margin) * UNIT);
        let is_exact = self.task.confidence == Confidence::EXACT;
        let schedule = if is_exact { EFFORT.exact_rounds } else { EFFORT.selective_rounds };
        let Some(rounds) = schedule.at(empties).checked_sub(u32::from(expects_fail_low)) else {
            return Ok(self.order_by_cost(board, moves));
        };
        let mut candidates = self.order_by_evaluation(board, moves, alpha);
        for round in 0..rounds {
            if count_contenders(&candidates) > 1 {
                self.look_ahead(board, &mut candidates, alpha, round)?;
            }
        }
        Ok(candidates)
    }

    #[inline(always)]
    fn order_by_cost(&mut self, board: Board<N>, moves: u64) -> Candidates {
        let odd = odd_quadrants(board.empties());
        let mut candidates = Candidates::new();
        for square in squares(moves) {
            self.counter.count();
            let after = board.play(self.kernel, square);
            let cost = cost(after, 1 << square, after.moves(self.kernel), odd) as Value;
            candidates.push(Candidate { square, effort: EFFORT.per_cost * cost });
        }
        sort_by_effort(&mut candidates);
        candidates
    }

    /// Refines the order by cost with the evaluation. The network is slow, so it skips a move whose cost is far
    /// above that of the easiest move so far.
    #[inline(always)]
    fn order_by_evaluation(&mut self, board: Board<N>, moves: u64, alpha: Margin) -> Candidates {
        let eval_window =
            EFFORT.eval_window_per_empty * (board.empties().count_ones() as Value - EFFORT.eval_window_zero_empties);
        let mut candidates = self.order_by_cost(board, moves);
        let (mut least_effort, mut lead_of_easiest) = (Value::MAX, 0);
        for candidate in &mut candidates {
            // Skip the move if it would stay far behind even with the same lead as the easiest move.
            if candidate.effort - lead_of_easiest - eval_window > least_effort {
                candidate.effort += EFFORT.unevaluated_penalty - lead_of_easiest;
                continue;
            }
            let after = position(board.play(self.kernel, candidate.square));
            let lead = -self.eval_cache.evaluate(&after) - alpha * UNIT;
            // A move with only a small lead may fail low, and then its whole subtree is wasted.
            let risk = (EFFORT.safe_lead - lead).max(0) * EFFORT.risk_percent / 100;
            candidate.effort += risk - lead;
            if candidate.effort < least_effort {
                (least_effort, lead_of_easiest) = (candidate.effort, lead);
            }
        }
        sort_by_effort(&mut candidates);
        candidates
    }

    /// Estimates the contenders' efforts again by looking two plies ahead, and `rounds` rounds beyond that. The
    /// other moves are put far enough behind that they are not contenders in the next round.
    fn look_ahead(
        &mut self,
        board: Board<N>,
        candidates: &mut Candidates,
        alpha: Margin,
        rounds: u32,
    ) -> Result<(), Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.counter.count_and_check()?;
                let count = count_contenders(candidates);
                let (contenders, others) = candidates.split_at_mut(count);
                let mut least_effort = Value::MAX - EFFORT.abort_margin;
                for contender in contenders.iter_mut() {
                    let after = board.play(self.kernel, contender.square);
                    let limit = least_effort + EFFORT.abort_margin;
                    if let Some(effort) = self.effort_to_refute_replies(after, alpha, rounds, limit)? {
                        contender.effort = effort;
                    }
                    least_effort = least_effort.min(contender.effort);
                }
                sort_by_effort(contenders);
                for other in others {
                    other.effort = least_effort + EFFORT.contender_gap;
                }
                Ok(())
            },
        )
    }

    /// The effort of refuting every reply on the board `after` a move. The sum stops early once it exceeds `limit`.
    /// Returns `None` if either side has to pass.
    #[inline(always)]
    fn effort_to_refute_replies(
        &mut self,
        after: Board<N>,
        alpha: Margin,
        rounds: u32,
        limit: Value,
    ) -> Result<Option<Value>, Stopped> {
        let mut total = None;
        for reply in squares(after.moves(self.kernel)) {
            let board = after.play(self.kernel, reply);
            let moves = board.moves(self.kernel);
            if moves == 0 {
                return Ok(None);
            }
            let mut candidates = self.order_by_evaluation(board, moves, alpha);
            for round in 0..rounds {
                self.look_ahead(board, &mut candidates, alpha, round)?;
            }
            let easiest = candidates[0].effort;
            total = Some(total.map_or(easiest, |total| add_efforts(total, easiest)));
            if total > Some(limit) {
                break;
            }
        }
        Ok(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn efforts_combine_as_the_logarithms_of_sizes_do() {
        let size = |effort: Value| (f64::from(effort) / f64::from(EFFORT.doubling)).exp2();
        assert_eq!(add_efforts(-300, -300), EFFORT.doubling - 300);
        for other in (-4000..4000).step_by(50) {
            let ratio = size(add_efforts(0, other)) / (1.0 + size(other));
            assert!((0.9..1.1).contains(&ratio), "{other}: {ratio}");
        }
    }
}
