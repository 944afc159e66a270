//! Solving a position: finding what perfect play gives the mover.

use serde::Serialize;

use crate::rules::{GamePath, Move};
use crate::search::{
    Goal, OnIteration, PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Stopped, UNIT, Wdl, WdlRange,
    iterative_deepening,
};
use crate::solve::{GuidedSearch, Purpose, Verdict, solve_wdl};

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
    /// The results that are still possible. Where the value is unknown, this may still rule out a win or a loss.
    pub range: WdlRange,
}

impl Solution {
    pub fn of_range(mv: Move, range: WdlRange) -> Self {
        Self { mv, value: SolvedValue::Wdl(range.wdl()), range }
    }

    /// Its move's line among those that the solver last reported, with what has been proven since.
    pub fn line(self, latest: &[PvLine]) -> Option<PvLine> {
        let line = latest.iter().find(|line| line.first_move() == self.mv)?.clone();
        // An estimate would hide that a draw is a bound.
        let says_it_all = line.wdl_range() == self.range && self.range.partial_result().is_none();
        if says_it_all || matches!(self.value, SolvedValue::Margin(_)) {
            return Some(line);
        }
        Some(PvLine::estimate(vec![self.mv], 0, line.depth).within(self.range, 1))
    }

    /// What is sure about an unknown value, as a remark to end a line of text with. It is empty otherwise.
    pub fn remark(&self) -> String {
        self.range.partial_result().map(|result| format!(" ({result})")).unwrap_or_default()
    }
}

/// The keys that JSON gains where a result is unknown, but a loss or a win is ruled out.
#[derive(Serialize)]
pub struct PartialResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<&'static str>,
}

impl PartialResult {
    pub fn of(range: WdlRange) -> Self {
        let draw_if = |partial| (range == partial).then_some(Wdl::Draw.name());
        Self { at_least: draw_if(WdlRange::AT_LEAST_DRAW), at_most: draw_if(WdlRange::AT_MOST_DRAW) }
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
            let solution = |line: &PvLine| Solution {
                mv: line.first_move(),
                value: SolvedValue::Margin(line.margin() / UNIT),
                range: WdlRange::between(line.value, line.value),
            };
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
            let tablebase = tables.tablebase.view(&path.current());
            let verdicts: Vec<Verdict> = request.moves.iter().map(|&mv| Verdict::of(path, mv, &tablebase)).collect();
            let search = GuidedSearch::new(&verdicts, ordering.multi_pv, Purpose::Play);
            let lines = search.run(path, &ordering, tables, control, on_iteration);
            let moves: Vec<Move> = lines.iter().map(PvLine::first_move).collect();
            let results = solve_wdl(path, &moves, request.multi_pv > 1, tables, control)?;
            Ok(results.into_iter().map(|(mv, range)| Solution::of_range(mv, range)).collect())
        }
    }
}
