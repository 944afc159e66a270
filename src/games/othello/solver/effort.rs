//! The order of moves in the deep tier. The solver wants the move that clears the bar with the
//! least *effort*, which need not be the best one.
//!
//! An effort is the logarithm of a tree's size, on the scale of a value: trees shrink steadily with
//! the lead over the bar, and grow with a move's [`cost`]. Far from the end it pays to look ahead.
//! Every reply must be refuted, so their trees add up; for each, the easiest refutation will do.

use arrayvec::ArrayVec;

use super::last_empties::odd_quadrants;
use super::ordering::cost;
use super::{Solver, position};
use crate::games::othello::board::{Board, Square, squares};
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::{Effort, PARAMETERS};
use crate::rules::Margin;
use crate::search::{Confidence, Stopped, UNIT, Value};

const EFFORT: Effort = PARAMETERS.effort;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    effort: Value,
}

/// The easiest comes first.
pub type Order = ArrayVec<Candidate, 64>;

fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by_key(|candidate| candidate.effort);
}

/// How many moves, from the first on, may yet turn out easiest.
fn rivals(order: &Order) -> usize {
    order.iter().take(EFFORT.rivals).take_while(|rival| rival.effort < order[0].effort + EFFORT.rival_gap).count()
}

/// The effort of two trees together: a maximum with its corner rounded off, much like ln(eᵃ + eᵇ).
fn combined(one: Value, another: Value) -> Value {
    let nearness = (4 * EFFORT.doubling - (one - another).abs()).max(0);
    one.max(another) + nearness * nearness / (16 * EFFORT.doubling)
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    #[inline(always)]
    pub(super) fn order(&mut self, board: Board<N>, moves: u64, bar: Margin) -> Result<Order, Stopped> {
        let empties = board.empties().count_ones();
        if moves.count_ones() <= 1 || empties < EFFORT.evaluated_empties {
            return Ok(self.by_cost(board, moves));
        }
        // If every move is going to fail, their order hardly matters.
        let value = self.task.tables.eval_cache.probe(&position(board));
        let is_hopeless = value.is_some_and(|value| value < (bar - EFFORT.hopeless) * UNIT);
        let is_exact = self.task.confidence == Confidence::EXACT;
        let rounds = if is_exact { EFFORT.exact_rounds } else { EFFORT.selective_rounds }.at(empties);
        let Some(rounds) = rounds.checked_sub(is_hopeless.into()) else { return Ok(self.by_cost(board, moves)) };
        let mut order = self.by_evaluation(board, moves, bar);
        for round in 0..rounds {
            if rivals(&order) > 1 {
                self.look_ahead(board, &mut order, bar, round)?;
            }
        }
        Ok(order)
    }

    #[inline(always)]
    fn by_cost(&mut self, board: Board<N>, moves: u64) -> Order {
        let (odd, mut order) = (odd_quadrants(board.empties()), Order::new());
        for square in squares(moves) {
            self.meter.count();
            let after = board.play(self.kernel, square);
            let cost = cost(after, 1 << square, after.moves(self.kernel), odd) as Value;
            order.push(Candidate { square, effort: EFFORT.per_cost * cost });
        }
        sort(&mut order);
        order
    }

    /// Evaluating takes long, so it is spared for moves that cost much more than the easiest so far.
    #[inline(always)]
    fn by_evaluation(&mut self, board: Board<N>, moves: u64, bar: Margin) -> Order {
        let reach = EFFORT.reach_per_empty * (board.empties().count_ones() as Value - EFFORT.no_reach_empties);
        let mut order = self.by_cost(board, moves);
        let (mut least, mut lead_of_easiest) = (Value::MAX, 0);
        for candidate in &mut order {
            if candidate.effort - lead_of_easiest - reach > least {
                candidate.effort += EFFORT.unevaluated - lead_of_easiest;
                continue;
            }
            let after = position(board.play(self.kernel, candidate.square));
            let lead = -self.task.tables.eval_cache.evaluate(&after) - bar * UNIT;
            candidate.effort += (EFFORT.safe_lead - lead).max(0) * EFFORT.risk_percent / 100 - lead;
            if candidate.effort < least {
                (least, lead_of_easiest) = (candidate.effort, lead);
            }
        }
        sort(&mut order);
        order
    }

    /// Estimates the rivals anew, by their replies and so many `rounds` more. The others fall behind for good.
    fn look_ahead(&mut self, board: Board<N>, order: &mut Order, bar: Margin, rounds: u32) -> Result<(), Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count_and_check()?;
                let count = rivals(order);
                let (rivals, others) = order.split_at_mut(count);
                let mut least = Value::MAX - EFFORT.grace;
                for rival in rivals.iter_mut() {
                    let after = board.play(self.kernel, rival.square);
                    rival.effort = self.of_replies(after, bar, rounds, least + EFFORT.grace)?.unwrap_or(rival.effort);
                    least = least.min(rival.effort);
                }
                sort(rivals);
                others.iter_mut().for_each(|other| other.effort = least + EFFORT.rival_gap);
                Ok(())
            },
        )
    }

    /// The effort of refuting all replies on the board `after` a move, as far as it is below the `limit`.
    /// `None` if someone has to pass.
    #[inline(always)]
    fn of_replies(
        &mut self,
        after: Board<N>,
        bar: Margin,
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
            let mut order = self.by_evaluation(board, moves, bar);
            for round in 0..rounds {
                self.look_ahead(board, &mut order, bar, round)?;
            }
            total = Some(total.map_or(order[0].effort, |total| combined(total, order[0].effort)));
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
        assert_eq!(combined(-300, -300), EFFORT.doubling - 300);
        for other in (-4000..4000).step_by(50) {
            let ratio = size(combined(0, other)) / (1.0 + size(other));
            assert!((0.9..1.1).contains(&ratio), "{other}: {ratio}");
        }
    }
}
