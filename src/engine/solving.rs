//! Solving a position: finding what perfect play gives the mover.

use crate::rules::{GamePath, Move};
use crate::search::{
    Goal, OnIteration, PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Stopped, UNIT, Wdl,
    iterative_deepening,
};
use crate::solve::solve_wdl;

/// Before the WDL solver starts, a search of this depth orders the root's moves.
const ORDERING_DEPTH: u8 = 10;

/// The margin, or only the result in a game that is played for the win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvedValue {
    Margin(i32),
    Wdl(Wdl),
}

impl std::fmt::Display for SolvedValue {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Margin(margin) => write!(formatter, "{margin:+}"),
            Self::Wdl(wdl) => formatter.write_str(wdl.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub mv: Move,
    pub value: SolvedValue,
}

impl Solution {
    /// Its move's line among those that the solver last reported, with what has been proven since.
    pub fn line(self, latest: &[PvLine]) -> Option<PvLine> {
        let line = latest.iter().find(|line| line.first_move() == self.mv)?.clone();
        Some(if let SolvedValue::Wdl(wdl) = self.value { line.with_wdl(wdl) } else { line })
    }
}

pub fn solve<G: Searchable>(
    path: &GamePath<G>,
    request: &SearchRequest,
    tables: &mut SearchTables,
    control: &SearchControl,
    on_iteration: OnIteration,
) -> Result<Vec<Solution>, Stopped> {
    match G::GOAL {
        // Without limits, iterative deepening ends with the exact pass of the game's solver.
        Goal::Margin => {
            tables.new_search();
            let lines = iterative_deepening(path, request, tables, control, on_iteration);
            if !lines.iter().all(|line| line.is_exact) {
                return Err(Stopped);
            }
            let solution =
                |line: &PvLine| Solution { mv: line.first_move(), value: SolvedValue::Margin(line.margin() / UNIT) };
            Ok(lines.iter().map(solution).collect())
        }
        Goal::Win => {
            // A proof that was stored under another game history may not hold under this one.
            tables.clear();
            let ordering = SearchRequest {
                moves: request.moves.clone(),
                multi_pv: Move::COUNT,
                depth: ORDERING_DEPTH,
                ..*request
            };
            let lines = iterative_deepening(path, &ordering, tables, control, on_iteration);
            let moves: Vec<Move> = lines.iter().map(PvLine::first_move).collect();
            let results = solve_wdl(path, &moves, request.multi_pv > 1, tables, control)?;
            Ok(results.into_iter().map(|(mv, wdl)| Solution { mv, value: SolvedValue::Wdl(wdl) }).collect())
        }
    }
}
