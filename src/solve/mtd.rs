//! An exact solver for any game that cannot repeat a position, by MTD(f).
//!
//! A null-window search answers "does the mover get at least this margin?", and it prunes more than a search with a
//! wide window does. MTD(f) starts at a guess, and repeats the question until the lower and the upper bound meet. The
//! transposition table makes the repeated searches cheap.
//!
//! The searches are fail-soft: a result at or above `beta` is a lower bound, and a result below it is an upper bound.

use crate::rules::{Margin, Move, MoveSet};
use crate::search::{
    MovePicker, NodeCounter, SearchTables, Searchable, SolveTask, SolverEntry, Stopped, UNIT, Value, ValueAndPv,
};

/// The smallest [size](MtdSolvable::size) of a position at which each technique saves more than it costs.
pub struct MtdThresholds {
    /// Probing the transposition table.
    pub use_tt: u8,
    /// Evaluating every child for move ordering.
    pub order_by_eval: u8,
    /// Enhanced transposition cutoffs.
    pub use_etc: u8,
}

pub trait MtdSolvable: Searchable {
    const THRESHOLDS: MtdThresholds;

    /// How much is left to play for, such as the empty squares or the seeds in play.
    fn size(&self) -> u8;

    /// A score for move ordering, on the scale of a value. It should favour moves that give a quick cutoff.
    fn solver_move_score(&self, mv: Move, after: &Self) -> Value;

    /// The position without what no longer affects play, such as the seeds in the stores, and the mover's lead from
    /// what was removed. Normalized positions transpose more often. Their moves match the original's, in the same
    /// order.
    fn normalized(&self) -> (Self, Margin) {
        (*self, 0)
    }
}

/// Solves a root move. A game can use this as its `Solvable::solve`.
pub fn solve_mtd<G: MtdSolvable>(position: &G, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
    let mut solver = MtdSolver { tables: task.tables, counter: NodeCounter::new(task.control, None) };
    // The solver counts in whole discs or seeds, so the window is rounded outwards.
    let alpha = task.alpha.div_euclid(UNIT);
    let beta = -(-task.beta).div_euclid(UNIT);

    let (mut lower, mut upper) = (Margin::MIN, Margin::MAX);
    let mut margin = (task.guess + UNIT / 2).div_euclid(UNIT);
    while lower < upper && alpha < upper && lower < beta {
        let test = margin.clamp(lower.max(alpha) + 1, upper.min(beta));
        margin = solver.search_move(position, mv, test)?;
        if margin >= test {
            lower = margin;
        } else {
            upper = margin;
        }
    }

    if margin <= alpha || margin >= beta {
        return Ok((margin * UNIT, None));
    }
    let child = position.play(mv);
    let pv = solver.principal_variation(child, margin * child.sign_for(position.mover()))?;
    Ok((margin * UNIT, Some(pv)))
}

struct MtdSolver<'a> {
    tables: &'a SearchTables,
    counter: NodeCounter<'a>,
}

const EMPTY_ENTRY: SolverEntry =
    SolverEntry { lower: i8::MIN, upper: i8::MAX, best_move: Move::PASS, depth: 0, tag: 0 };

impl MtdSolver<'_> {
    #[inline(always)]
    fn search_move<G: MtdSolvable>(&mut self, position: &G, mv: Move, beta: Margin) -> Result<Margin, Stopped> {
        let child = NormalizedChild::after(position, mv);
        let child_beta = if child.sign > 0 { beta - child.lead } else { 1 - beta + child.lead };
        Ok(child.margin_for_parent(self.null_window_search(&child.position, child_beta)?))
    }

    /// Whether a normalized position is worth at least `beta`, as a fail-soft bound on its margin.
    fn null_window_search<G: MtdSolvable>(&mut self, position: &G, beta: Margin) -> Result<Margin, Stopped> {
        self.counter.count_and_check()?;

        // What the sides have already secured may answer the question, as in a stability cutoff in Othello.
        let (worst, best) = position.margin_range();
        if worst >= beta {
            return Ok(worst);
        }
        if best < beta {
            return Ok(best);
        }

        let moves = position.moves();
        if moves.is_empty() {
            return Ok(position.final_position(position.ending()).margin());
        }

        // If one side needs only a little more to answer the question, the tree is as small as that of a late position.
        let slack = beta.saturating_sub(worst).min(best.saturating_sub(beta));
        let size = slack.min(position.size().into()) as u8;
        if size < G::THRESHOLDS.use_tt {
            let (margin, _) = self.search_moves(position, MovePicker::new(moves, None), beta, size)?;
            return Ok(margin);
        }

        let mut entry = SolverEntry { depth: size, ..self.probe(position) };
        if Margin::from(entry.lower) >= beta {
            return Ok(entry.lower.into());
        }
        if Margin::from(entry.upper) < beta {
            return Ok(entry.upper.into());
        }

        let cutoff = if size >= G::THRESHOLDS.use_etc { self.etc(position, moves, beta) } else { None };
        let (margin, best_move) = match cutoff {
            Some(cutoff) => cutoff,
            None => self.search_moves(position, MovePicker::new(moves, Some(entry.best_move)), beta, size)?,
        };

        if margin >= beta {
            entry.lower = margin as i8;
            entry.best_move = best_move;
        } else {
            entry.upper = margin as i8;
        }
        self.tables.tt.store_solver(position.exact_key(), entry);
        Ok(margin)
    }

    #[inline(always)]
    fn probe<G: MtdSolvable>(&self, position: &G) -> SolverEntry {
        self.tables.tt.probe_solver(position.exact_key()).unwrap_or(EMPTY_ENTRY)
    }

    /// Enhanced transposition cutoff (ETC). Before any move is searched, every child is looked up. One of them may have
    /// been solved by way of another move order, and already be good enough.
    #[inline(always)]
    fn etc<G: MtdSolvable>(&self, position: &G, mut moves: MoveSet, beta: Margin) -> Option<(Margin, Move)> {
        // Prefetching all children first lets their cache misses overlap.
        for mv in moves {
            self.tables.tt.prefetch_solver(NormalizedChild::after(position, mv).position.exact_key());
        }
        moves.find_map(|mv| {
            let child = NormalizedChild::after(position, mv);
            let entry = self.probe(&child.position);
            let worst_for_parent = if child.sign > 0 { entry.lower } else { entry.upper };
            let margin = child.margin_for_parent(worst_for_parent.into());
            (margin >= beta).then_some((margin, mv))
        })
    }

    /// Searches moves until one reaches `beta`. Gives the best margin and its move.
    #[inline(always)]
    fn search_moves<G: MtdSolvable>(
        &mut self,
        position: &G,
        mut picker: MovePicker,
        beta: Margin,
        size: u8,
    ) -> Result<(Margin, Move), Stopped> {
        let eval_cache = &self.tables.eval_cache;
        let orders_by_eval = size >= G::THRESHOLDS.order_by_eval;
        let ordering_score = |mv| {
            let child = position.play(mv);
            let value = if orders_by_eval { child.sign_for(position.mover()) * eval_cache.evaluate(&child) } else { 0 };
            value + position.solver_move_score(mv, &child)
        };
        let mut best = (Margin::MIN, Move::PASS);
        while best.0 < beta
            && let Some(mv) = picker.next(ordering_score)
        {
            best = best.max((self.search_move(position, mv, beta)?, mv));
        }
        Ok(best)
    }

    /// Null-window searches keep no line. So it is rebuilt afterwards, by finding at each position a move that keeps
    /// the proven `margin`. That is quick, since the transposition table still has most of the answers.
    fn principal_variation<G: MtdSolvable>(
        &mut self,
        mut position: G,
        mut margin: Margin,
    ) -> Result<Vec<Move>, Stopped> {
        let mut pv = Vec::new();
        while !position.moves().is_empty() {
            let (normalized, lead) = position.normalized();
            let picker = MovePicker::new(normalized.moves(), Some(self.probe(&normalized).best_move));
            let (_, best_move) = self.search_moves(&normalized, picker, margin - lead, normalized.size())?;

            let mut pairs = position.moves().zip(normalized.moves());
            let Some((mv, _)) = pairs.find(|&(_, normalized_move)| normalized_move == best_move) else { break };
            pv.push(mv);
            let child = position.play(mv);
            margin *= child.sign_for(position.mover());
            position = child;
        }
        Ok(pv)
    }
}

/// The normalized position after a move, with what is needed to turn its margin into the parent's.
struct NormalizedChild<G> {
    position: G,
    /// It is 1 if the same side moves again, and otherwise -1.
    sign: Margin,
    /// What normalizing has removed, for the parent's mover.
    lead: Margin,
}

impl<G: MtdSolvable> NormalizedChild<G> {
    #[inline(always)]
    fn after(parent: &G, mv: Move) -> Self {
        let child = parent.play(mv);
        let sign = child.sign_for(parent.mover());
        let (position, lead) = child.normalized();
        Self { position, sign, lead: sign * lead }
    }

    #[inline(always)]
    fn margin_for_parent(&self, margin: Margin) -> Margin {
        self.lead + self.sign * margin
    }
}
