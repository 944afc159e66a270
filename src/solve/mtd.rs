//! An exact solver for any game that cannot cycle. The game only says how to order its moves.
//!
//! It asks "does the mover get at least this margin?", and closes in on the value by asking again
//! (MTD). Answers are fail-soft: one that reaches the margin is a lower bound, and one that falls
//! short an upper bound.

use crate::rules::{Margin, Move, MoveSet};
use crate::search::{
    MovePicker, NodeCounter, SearchTables, Searchable, SolveTask, SolverEntry, Stopped, UNIT, Value, ValueAndPv,
};

/// From what size up each help pays for itself.
pub struct MtdThresholds {
    /// A trip to the table.
    pub use_tt: u8,
    /// Evaluating each move to order them.
    pub order_by_eval: u8,
    /// Looking each move up before trying any.
    pub use_etc: u8,
}

pub trait MtdSolvable: Searchable {
    const THRESHOLDS: MtdThresholds;

    /// How much is left to play for, such as empty squares or seeds in play.
    fn size(&self) -> u8;

    /// How likely a move is to settle the question quickly, on the scale of a value.
    fn solver_move_score(&self, mv: Move, after: &Self) -> Value;

    /// The position without its past, so that more ways lead to it, and the mover's lead from
    /// that past. Its moves correspond to this position's, in order.
    fn normalized(&self) -> (Self, Margin) {
        (*self, 0)
    }
}

/// What `Solvable::solve` answers.
pub fn solve_mtd<G: MtdSolvable>(position: &G, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let mut solver = Solver { tables: task.tables, meter: NodeCounter::new(task.control, None) };
    let (low, high) = (task.alpha.div_euclid(UNIT), -(-task.beta).div_euclid(UNIT));
    let (mut lower, mut upper) = (Margin::MIN, Margin::MAX);
    let mut margin = (task.guess + UNIT / 2).div_euclid(UNIT);
    while lower < upper && low < upper && lower < high {
        let least = margin.clamp(lower.max(low) + 1, upper.min(high));
        margin = solver.test_move(position, mv, least)?;
        *if margin >= least { &mut lower } else { &mut upper } = margin;
    }
    let after = position.play(mv);
    let line = (low < margin && margin < high).then(|| solver.line(after, margin * after.sign_for(position.mover())));
    Ok((margin * UNIT, line.transpose()?))
}

struct Solver<'a> {
    tables: &'a SearchTables,
    meter: NodeCounter<'a>,
}

const NOTHING_KNOWN: SolverEntry =
    SolverEntry { lower: i8::MIN, upper: i8::MAX, best_move: Move::PASS, depth: 0, tag: 0 };

impl Solver<'_> {
    #[inline(always)]
    fn test_move<G: MtdSolvable>(&mut self, position: &G, mv: Move, least: Margin) -> Result<Margin, Stopped> {
        let (after, sign, lead) = step(position, mv);
        let needed = if sign > 0 { least - lead } else { 1 - least + lead };
        Ok(lead + sign * self.test(&after, needed)?)
    }

    /// A bound on the margin of an essence, on the same side of `least` as the margin itself.
    fn test<G: MtdSolvable>(&mut self, position: &G, least: Margin) -> Result<Margin, Stopped> {
        self.meter.count_and_check()?;
        let (worst, best) = position.margin_range();
        if worst >= least || best < least {
            return Ok(if worst >= least { worst } else { best });
        }
        let moves = position.moves();
        if moves.is_empty() {
            return Ok(position.final_position(position.ending()).margin());
        }
        // A question is as small as a late position if one side needs little more to settle it.
        let slack = least.saturating_sub(worst).min(best.saturating_sub(least));
        let size = slack.min(position.size().into()) as u8;
        if size < G::THRESHOLDS.use_tt {
            return Ok(self.best_move(position, MovePicker::new(moves, None), least, size)?.0);
        }

        let mut known = SolverEntry { depth: size, ..self.recall(position) };
        let (lower, upper) = (Margin::from(known.lower), Margin::from(known.upper));
        if lower >= least || upper < least {
            return Ok(if lower >= least { lower } else { upper });
        }
        let success = if size >= G::THRESHOLDS.use_etc { self.known_success(position, moves, least) } else { None };
        let (margin, mv) = match success {
            Some(success) => success,
            None => self.best_move(position, MovePicker::new(moves, Some(known.best_move)), least, size)?,
        };
        if margin >= least {
            (known.lower, known.best_move) = (margin as i8, mv);
        } else {
            known.upper = margin as i8;
        }
        self.tables.tt.store_solver(position.exact_key(), known);
        Ok(margin)
    }

    #[inline(always)]
    fn recall<G: MtdSolvable>(&self, position: &G) -> SolverEntry {
        self.tables.tt.probe_solver(position.exact_key()).unwrap_or(NOTHING_KNOWN)
    }

    /// Enhanced transposition cutoff: the table may already know a move that is good enough.
    #[inline(always)]
    fn known_success<G: MtdSolvable>(&self, position: &G, mut moves: MoveSet, least: Margin) -> Option<(Margin, Move)> {
        moves.for_each(|mv| self.tables.tt.prefetch_solver(step(position, mv).0.exact_key()));
        moves.find_map(|mv| {
            let (after, sign, lead) = step(position, mv);
            let known = self.recall(&after);
            let margin = lead + sign * Margin::from(if sign > 0 { known.lower } else { known.upper });
            (margin >= least).then_some((margin, mv))
        })
    }

    #[inline(always)]
    fn best_move<G: MtdSolvable>(
        &mut self,
        position: &G,
        mut moves: MovePicker,
        least: Margin,
        size: u8,
    ) -> Result<(Margin, Move), Stopped> {
        let (tables, is_evaluated) = (self.tables, size >= G::THRESHOLDS.order_by_eval);
        let rank = |mv| {
            let after = position.play(mv);
            let value =
                if is_evaluated { after.sign_for(position.mover()) * tables.eval_cache.evaluate(&after) } else { 0 };
            value + position.solver_move_score(mv, &after)
        };
        let mut best = (Margin::MIN, Move::PASS);
        while best.0 < least
            && let Some(mv) = moves.next(rank)
        {
            best = best.max((self.test_move(position, mv, least)?, mv));
        }
        Ok(best)
    }

    /// Perfect play from a position whose `margin` is proven. The table still has most of it.
    fn line<G: MtdSolvable>(&mut self, mut position: G, mut margin: Margin) -> Result<Vec<Move>, Stopped> {
        let mut line = Vec::new();
        while !position.moves().is_empty() {
            let (essence, lead) = position.normalized();
            let moves = MovePicker::new(essence.moves(), Some(self.recall(&essence).best_move));
            let (_, best) = self.best_move(&essence, moves, margin - lead, essence.size())?;
            line.extend(position.moves().zip(essence.moves()).find(|&(_, twin)| twin == best).map(|(mv, _)| mv));
            let after = position.play(line[line.len() - 1]);
            (position, margin) = (after, margin * after.sign_for(position.mover()));
        }
        Ok(line)
    }
}

/// The essence after a move. The move's margin is `lead + sign * margin` for the margin of that.
#[inline(always)]
fn step<G: MtdSolvable>(position: &G, mv: Move) -> (G, Margin, Margin) {
    let after = position.play(mv);
    let (sign, (essence, lead)) = (after.sign_for(position.mover()), after.normalized());
    (essence, sign, sign * lead)
}
