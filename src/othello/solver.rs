//! The exact solver.
//!
//! It only ever asks whether a position's final margin is above a *bar*. Margins are even and
//! bars odd, so there are no ties, and the opponent's bar is the negated one. Answers are
//! fail-soft: a margin above the bar is a lower bound, and one below it an upper bound.
//!
//! What pays depends on the empty squares left, so there are tiers: `deep`, `middle`, `last`.

mod deep;
mod final_disc;
mod last;
mod middle;
mod ordering;
mod split;
#[cfg(test)]
mod tests;

use super::Othello;
use super::board::{Board, squares};
use super::kernel::Kernel;
use super::stability::stable_opponents;
use crate::game::{Move, Path, Side};
use crate::search::{History, Meter, ProofTable, Searcher, Solving, Stopped, UNIT, Value};
use crate::simd::with_simd;
use middle::Cache;
use split::Crew;

/// From this many empty squares up, the `deep` tier takes over from the `middle` one.
const DEEP_EMPTIES: u32 = 12;

/// One thread's solver.
struct Solver<'a, K, const N: usize> {
    kernel: K,
    task: &'a Solving<'a>,
    crew: &'a Crew,
    meter: Meter<'a>,
    cache: Cache,
    /// For the shallow searches that guide it.
    history: History,
}

/// The value of `mv`, which has led to `after`, and the best line that begins with it.
pub fn solve_move<const N: usize>(after: Board<N>, mv: Move, task: &Solving) -> Result<(Value, Vec<Move>), Stopped> {
    with_simd!(|kernel| solve_with(kernel, after, mv, task))
}

fn solve_with<const N: usize>(
    kernel: impl Kernel,
    after: Board<N>,
    mv: Move,
    task: &Solving,
) -> Result<(Value, Vec<Move>), Stopped> {
    let crew = Crew::new(task.threads);
    let mut solver = Solver::new(kernel, task, &crew, Meter::new(task.control, None));

    // MTD(f): each answer moves one bound, and the next bar is put just beyond it.
    let (mut lower, mut upper) = (-Board::<N>::AREA, Board::<N>::AREA);
    let even_floor = |value: Value| 2 * value.div_euclid(2 * UNIT);
    let (lowest_bar, highest_bar) = (even_floor(task.alpha) + 1, even_floor(task.beta - 1) + 1);
    let mut bar = even_floor(task.guess + UNIT) - 1;
    while lower < upper && lower < highest_bar && upper > lowest_bar {
        bar = bar.clamp(lowest_bar.max(lower + 1), highest_bar.min(upper - 1));
        let margin = -solver.test(after, -bar)?;
        if margin > bar { lower = margin } else { upper = margin }
    }

    let mut line = vec![mv];
    if lower == upper {
        solver.extend_line(&mut line, after, -lower)?;
    }
    Ok((if lower > highest_bar { lower } else { upper } * UNIT, line))
}

impl<'a, K: Kernel, const N: usize> Solver<'a, K, N> {
    fn new(kernel: K, task: &'a Solving<'a>, crew: &'a Crew, meter: Meter<'a>) -> Self {
        Self { kernel, task, crew, meter, cache: Cache::new(), history: History::new() }
    }

    #[inline(always)]
    fn table(&self) -> &'a ProofTable {
        &self.task.tables.proofs
    }

    /// An ordinary search from `board`.
    fn scout(&mut self, board: Board<N>) -> Searcher<'_, Othello<N>> {
        let path = Path::new(Othello { board, mover: Side::First });
        Searcher::new(path, self.task.tables, &mut self.history, self.meter.fork(self.meter.cancel), true)
    }

    /// A bound on the mover's final margin, on the same side of `bar` as the margin itself.
    #[inline(always)]
    fn test(&mut self, board: Board<N>, bar: i32) -> Result<i32, Stopped> {
        if board.empties().count_ones() >= DEEP_EMPTIES {
            self.deep(board, bar)
        } else {
            Ok(self.middle(board, board.moves(self.kernel), bar))
        }
    }

    /// For a board on which the mover has no move.
    #[inline(always)]
    fn is_over(&self, board: Board<N>) -> bool {
        board.pass().moves(self.kernel) == 0
    }

    /// Stability cutoff: the opponent's stable discs may already keep the mover below the bar.
    #[inline(always)]
    fn ceiling_below(&self, board: Board<N>, bar: i32) -> Option<i32> {
        let ceiling = |discs: u64| Board::<N>::AREA - 2 * discs.count_ones() as i32;
        // Finding them is costly, so it is done only when a good share of all would suffice.
        let empties = board.empties().count_ones() as i32;
        let is_promising = bar > ceiling(board.other) + empties + 8 && bar > 2 * empties - 6;
        if !is_promising {
            return None;
        }
        let ceiling = ceiling(stable_opponents(self.kernel, board));
        (ceiling < bar).then_some(ceiling)
    }

    /// Follows perfect play from a solved position, as far as that is cheap.
    fn extend_line(&mut self, line: &mut Vec<Move>, mut board: Board<N>, mut margin: i32) -> Result<(), Stopped> {
        while let Some(mv) = self.move_that_keeps(board, margin)? {
            line.push(mv);
            board = if mv == Move::PASS { board.pass() } else { board.play(self.kernel, mv.0) };
            margin = -margin;
        }
        Ok(())
    }

    fn move_that_keeps(&mut self, board: Board<N>, margin: i32) -> Result<Option<Move>, Stopped> {
        let moves = board.moves(self.kernel);
        if moves == 0 {
            return Ok((!self.is_over(board)).then_some(Move::PASS));
        }
        if board.empties().count_ones() > DEEP_EMPTIES {
            let proof = self.recall(board);
            return Ok((i32::from(proof.lower) == margin).then_some(proof.best));
        }
        for square in squares(moves) {
            if -self.test(board.play(self.kernel, square), 1 - margin)? >= margin {
                return Ok(Some(Move(square)));
            }
        }
        Ok(None)
    }
}
