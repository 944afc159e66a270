//! Probing the tablebase at the root, and how much time the solver of cycles gets for that.
//!
//! The solver takes some milliseconds. A move that is played must keep what has been proven, so there the solver
//! ignores the limits on depth and nodes. To keep that cheap, it rests for a while after a failure.

use super::any_path::{AnyPath, with_path};
use super::{Engine, Game, Limits};
use crate::rules::{Move, Side};
use crate::search::{HasTablebase, SearchControl, TimeBudget, WdlRange};
use crate::solve::{Purpose, Verdict, best_range, solve_cycles};

/// After a failure, the solver is tried again after a capture, or after this many plies.
const PLIES_OF_REST: usize = 16;

/// An analysis with a lower limit on its depth is meant to be over at once, so it does without the solver.
const MIN_ANALYSIS_DEPTH: u8 = 8;

/// Each of the two questions, about a draw and about a win, may take this part of the time.
const TIME_DIVISOR: u32 = 3;

/// The same for the nodes of an analysis. A node of the solver takes about as long as four of the search.
const NODES_DIVISOR: u64 = 12;

/// The solver's latest attempt at one question.
#[derive(Clone, Copy)]
pub struct Attempt {
    plies: usize,
    key: u64,
    score: [u8; 2],
    /// The side that was proven to get its way, unless the attempt failed.
    winner: Option<Side>,
}

impl Attempt {
    fn was_made_in(&self, game: &Game) -> bool {
        self.plies <= game.history().len() && game.canonical_key_at(self.plies) == self.key
    }

    fn calls_for_rest(&self, game: &Game) -> bool {
        self.winner.is_none() && self.score == game.score() && game.history().len() < self.plies + PLIES_OF_REST
    }
}

impl Engine {
    /// What is proven about each of `moves`, if the tablebase has the current position.
    pub(super) fn probe_root(
        &mut self,
        moves: &[Move],
        all: bool,
        purpose: Purpose,
        limits: &Limits,
        control: &SearchControl,
    ) -> Option<Vec<Verdict>> {
        let tablebase = self.tables.tablebase.clone();
        let mut verdicts: Vec<Verdict> = with_path!(self.game.path(), |path| {
            let view = tablebase.view(&path.current());
            path.current().margin_bounds(&view)?;
            moves.iter().map(|&mv| Verdict::of(path, mv, &view)).collect()
        });
        for result in [0, 1] {
            let Some(solver_control) = self.solver_control(result, purpose, limits, control) else { continue };
            with_path!(self.game.path(), |path| {
                solve_cycles(path, &mut verdicts, result, all, &tablebase.view(&path.current()), &solver_control);
            });
            self.note_attempt(result, best_range(&verdicts), purpose);
        }
        Some(verdicts)
    }

    /// Notes what `range` says about whether the mover gets `result`. An analysis may have had too little time, so its
    /// failure does not count.
    pub(super) fn note_attempt(&mut self, result: i8, range: WdlRange, purpose: Purpose) {
        let (mover, plies) = (self.game.mover(), self.game.history().len());
        let winner =
            if range.lower >= result { Some(mover) } else { (range.upper < result).then_some(mover.opponent()) };
        if winner.is_some() || purpose == Purpose::Play {
            let (key, score) = (self.game.canonical_key_at(plies), self.game.score());
            self.attempts[self.question(result)] = Some(Attempt { plies, key, score, winner });
        }
    }

    /// Whether one side can draw is the same question as whether the other can win.
    fn question(&self, result: i8) -> usize {
        usize::from((result == 1) == (self.game.mover() == Side::First))
    }

    /// The limits for one question, or `None` if it is not to be asked.
    fn solver_control(
        &self,
        result: i8,
        purpose: Purpose,
        limits: &Limits,
        control: &SearchControl,
    ) -> Option<SearchControl> {
        let solver_control = control.sub_search();
        let budget = self.time_budget(limits).filter(|_| !limits.is_infinite);
        let mut time = budget.map(|budget| budget.maximum / TIME_DIVISOR);
        match (purpose, self.attempts[self.question(result)].filter(|attempt| attempt.was_made_in(&self.game))) {
            // An analysis ignores earlier attempts, so that it is repeatable.
            (Purpose::Analysis, _) if limits.depth.is_some_and(|depth| depth < MIN_ANALYSIS_DEPTH) => return None,
            (Purpose::Analysis, _) => solver_control.limit_nodes(limits.nodes.unwrap_or(u64::MAX) / NODES_DIVISOR),
            (Purpose::Play, Some(attempt)) if attempt.calls_for_rest(&self.game) => return None,
            // Only answering in time matters more than keeping a proof.
            (Purpose::Play, Some(attempt)) if attempt.winner == Some(self.game.mover()) => {
                time = budget.map(|budget| budget.maximum / 2);
            }
            (Purpose::Play, _) => {}
        }
        time.inspect(|&time| solver_control.limit_time(TimeBudget::fixed(time)));
        Some(solver_control)
    }
}
