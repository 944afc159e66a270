//! An exact solver for any game that cannot repeat a position, by MTD(f).
//!
//! A null-window search answers "does the mover get at least this margin?", and it prunes more than a search with a
//! wide window does. MTD(f) starts at a guess, and repeats the question until the lower and the upper bound meet. The
//! transposition table makes the repeated searches cheap.
//!
//! The searches are fail-soft: a result at or above `beta` is a lower bound, and a result below it is an upper bound.

mod child;
mod game;

pub use game::{MtdParams, MtdSolvable};

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::rules::{GamePath, Margin, Move};
use crate::search::{
    EvalCache, HistoryTable, NodeCounter, ScoredMove, Searcher, SolveTask, SolverEntry, SplitPoint, Stopped, UNIT,
    Value, ValueAndPv,
};
use child::Child;

/// Solves a root move. A game can use this as its `Solvable::solve`. Each node on the stack has room for `MAX_MOVES`.
pub fn solve_mtd<G: MtdSolvable, const MAX_MOVES: usize>(
    position: &G,
    mv: Move,
    task: &SolveTask,
) -> Result<ValueAndPv, Stopped> {
    let solve = || MtdSolver::<MAX_MOVES>::new(task, NodeCounter::new(task.control, None)).solve(position, mv);
    if position.size() > G::PARAMS.split_min_size { task.pool.install(solve) } else { solve() }
}

/// The state of one thread's search.
struct MtdSolver<'a, const MAX_MOVES: usize> {
    task: &'a SolveTask<'a>,
    counter: NodeCounter<'a>,
    eval_cache: &'a EvalCache,
}

const EMPTY_ENTRY: SolverEntry =
    SolverEntry { lower: i8::MIN, upper: i8::MAX, best_move: Move::PASS, depth: 0, tag: 0 };

impl<'a, const MAX_MOVES: usize> MtdSolver<'a, MAX_MOVES> {
    fn new(task: &'a SolveTask<'a>, counter: NodeCounter<'a>) -> Self {
        Self { task, counter, eval_cache: task.tables.eval_cache() }
    }

    fn solve<G: MtdSolvable>(&mut self, position: &G, mv: Move) -> Result<ValueAndPv, Stopped> {
        // The solver counts in whole discs or seeds, so the window is rounded outwards.
        let alpha = self.task.alpha.div_euclid(UNIT);
        let beta = -(-self.task.beta).div_euclid(UNIT);

        let child = Child::after(position, mv);
        let (mut lower, mut upper) = (Margin::MIN, Margin::MAX);
        let mut margin = (self.task.guess + UNIT / 2).div_euclid(UNIT);
        while lower < upper && alpha < upper && lower < beta {
            let test = margin.clamp(lower.max(alpha) + 1, upper.min(beta));
            margin = self.search_child(&child, test)?.margin;
            if margin >= test {
                lower = margin;
            } else {
                upper = margin;
            }
        }

        if margin <= alpha || margin >= beta {
            return Ok((margin * UNIT, None));
        }
        let pv = self.principal_variation(position.play(mv), margin * child.sign)?;
        Ok((margin * UNIT, Some(pv)))
    }

    /// Whether a move is worth at least `beta`, as a fail-soft bound on its margin.
    #[inline(always)]
    fn search_child<G: MtdSolvable>(&mut self, child: &Child<G>, beta: Margin) -> Result<ScoredMove, Stopped> {
        if let Some(decided) = child.decide(beta) {
            return Ok(decided);
        }
        let child_beta = if child.sign > 0 { beta - child.lead } else { 1 - beta + child.lead };
        Ok(child.scored(self.null_window_search(&child.position, child_beta, child.size(beta))?))
    }

    /// The same for a normalized position.
    fn null_window_search<G: MtdSolvable>(&mut self, position: &G, beta: Margin, size: u8) -> Result<Margin, Stopped> {
        self.counter.count_and_check()?;
        if size < G::PARAMS.tt_min_size {
            return Ok(self.search_moves(position, beta, size, Move::PASS)?.margin);
        }

        let mut entry = SolverEntry { depth: size, ..self.probe(position) };
        if Margin::from(entry.lower) >= beta {
            return Ok(entry.lower.into());
        }
        if Margin::from(entry.upper) < beta {
            return Ok(entry.upper.into());
        }

        let ScoredMove { margin, mv } = self.search_moves(position, beta, size, entry.best_move)?;
        if margin >= beta {
            entry.lower = margin as i8;
            entry.best_move = mv;
        } else {
            entry.upper = margin as i8;
        }
        self.task.tables.tt.store_solver(position.exact_key(), entry);
        Ok(margin)
    }

    #[inline(always)]
    fn probe<G: MtdSolvable>(&self, position: &G) -> SolverEntry {
        self.task.tables.tt.probe_solver(position.exact_key()).unwrap_or(EMPTY_ENTRY)
    }

    /// Gives a move that reaches `beta`, or else the move with the highest upper bound.
    #[inline(always)]
    fn search_moves<G: MtdSolvable>(
        &mut self,
        position: &G,
        beta: Margin,
        size: u8,
        tt_move: Move,
    ) -> Result<ScoredMove, Stopped> {
        let moves = position.moves();
        if moves.is_empty() {
            return Ok(ScoredMove { margin: position.final_position(position.ending()).margin(), ..ScoredMove::NONE });
        }

        // 1. What the sides have secured may answer the question for a move, as a stability cutoff does in Othello.
        let mut best = ScoredMove::NONE;
        let mut children = ArrayVec::<Child<G>, MAX_MOVES>::new();
        for mv in moves {
            let child = Child::after(position, mv);
            match child.decide(beta) {
                Some(decided) if decided.margin >= beta => return Ok(decided),
                Some(decided) => best = best.max(decided),
                None => children.push(child),
            }
        }

        // 2. Enhanced transposition cutoff (ETC). A child may have been solved by way of another move order.
        // Prefetching all children first lets their cache misses overlap.
        if size >= G::PARAMS.tt_min_size {
            children.iter().for_each(|child| self.task.tables.tt.prefetch_solver(child.position.exact_key()));
        }
        if size >= G::PARAMS.etc_min_size {
            for child in &children {
                let entry = self.probe(&child.position);
                let worst = child.scored(if child.sign > 0 { entry.lower } else { entry.upper }.into());
                if worst.margin >= beta {
                    return Ok(worst);
                }
            }
        }

        // 3. The search. Once the first move has failed low, other threads may help.
        if children.len() > 1 {
            self.score_moves(position, &mut children, beta, size, tt_move)?;
        }
        for index in 0..children.len() {
            let remaining = &mut children[index..];
            if index > 0 && remaining.len() >= 2 && size >= G::PARAMS.split_min_size && self.task.pool.has_helpers() {
                return Ok(best.max(self.split(remaining, beta)?));
            }
            let next = (0..remaining.len()).max_by_key(|&index| remaining[index].score).unwrap_or(0);
            remaining.swap(0, next);
            best = best.max(self.search_child(&remaining[0], beta)?);
            if best.margin >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// The further a move leads over `beta`, the easier its proof is. Near the root a mistake in the order costs so
    /// much that a short search is worth its time.
    #[inline(always)]
    fn score_moves<G: MtdSolvable>(
        &self,
        position: &G,
        children: &mut [Child<G>],
        beta: Margin,
        size: u8,
        tt_move: Move,
    ) -> Result<(), Stopped> {
        let uses_evaluation = size >= G::PARAMS.eval_min_size
            && self.eval_cache.evaluate(position) >= beta * UNIT - G::PARAMS.fail_low_margin;
        let depth = size.saturating_sub(G::PARAMS.look_ahead_size) / 2;
        for child in children {
            if child.mv == tt_move {
                child.score = Value::MAX;
                continue;
            }
            child.score = position.solver_move_score(child.mv, &child.position, child.sign > 0);
            if uses_evaluation {
                let lead = (child.lead - beta) * UNIT + child.sign * self.estimate(child.position, depth)?;
                child.score += lead - (G::PARAMS.safe_lead - lead).max(0) * G::PARAMS.risk_percent / 100;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn estimate<G: MtdSolvable>(&self, position: G, depth: u8) -> Result<Value, Stopped> {
        if depth == 0 { Ok(self.eval_cache.evaluate(&position)) } else { self.look_ahead(position, depth) }
    }

    #[inline(never)]
    fn look_ahead<G: MtdSolvable>(&self, position: G, depth: u8) -> Result<Value, Stopped> {
        let (mut history, counter) = (HistoryTable::new(), self.counter.fork(self.counter.abort));
        let widest = Value::from(i8::MAX) * UNIT;
        Searcher::new(GamePath::new(position), self.task.tables, &mut history, counter, true)
            .search(depth, -widest, widest)
    }

    fn split<G: MtdSolvable>(&self, remaining: &mut [Child<G>], beta: Margin) -> Result<ScoredMove, Stopped> {
        remaining.sort_by_key(|child| Reverse(child.score));
        let split_point = SplitPoint::new(remaining, beta, self.counter.abort);
        let work = || {
            let mut solver = MtdSolver::<MAX_MOVES>::new(self.task, self.counter.fork(Some(&split_point.abort)));
            split_point.search_moves(|child| solver.search_child(child, beta));
        };
        split_point.run(self.task.pool, work, work)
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
            let tt_move = self.probe(&normalized).best_move;
            let best = self.search_moves(&normalized, margin - lead, normalized.size(), tt_move)?;

            let mut pairs = position.moves().zip(normalized.moves());
            let Some((mv, _)) = pairs.find(|&(_, normalized_move)| normalized_move == best.mv) else { break };
            pv.push(mv);
            let child = position.play(mv);
            margin *= child.sign_for(position.mover());
            position = child;
        }
        Ok(pv)
    }
}
