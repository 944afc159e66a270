//! A search that respects the verdicts on the root's moves.
//!
//! Inside the tree, the search probes the tablebase only after a capture. That is enough to head for a won endgame, but
//! not to win it, which may take a hundred moves without a capture. So the verdicts decide which moves may be played,
//! and the search chooses among them.

use std::cmp::Reverse;

use super::verdicts::Verdict;
use crate::rules::GamePath;
use crate::search::{
    OnIteration, PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Wdl, iterative_deepening,
};

/// Where the verdicts settle the result, a search of this depth is enough to find a natural line.
const SETTLED_DEPTH: u8 = 12;

/// What the first line of a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It has the best value, proven or not.
    Analysis,
    /// It is played, so it gives up a proven result only for a better proven one.
    Play,
}

pub struct GuidedSearch {
    /// The moves that are worth searching.
    candidates: Vec<Verdict>,
    /// The moves that another is sure to match, and might beat.
    outranked: Vec<Verdict>,
    multi_pv: usize,
    purpose: Purpose,
}

impl GuidedSearch {
    pub fn new(verdicts: &[Verdict], multi_pv: usize, purpose: Purpose) -> Self {
        let is_candidate = |verdict: &Verdict| {
            let outranks = |other: &Verdict| {
                let is_wider_win = other.range.lower > 0 && other.winning_margin > verdict.winning_margin;
                is_wider_win || other.range.lower >= verdict.range.upper && other.range != verdict.range
            };
            multi_pv > 1 || !verdicts.iter().any(outranks)
        };
        let (candidates, outranked) = verdicts.iter().copied().partition(is_candidate);
        Self { candidates, outranked, multi_pv, purpose }
    }

    /// As [`iterative_deepening`].
    pub fn run<G: Searchable>(
        &self,
        path: &GamePath<G>,
        request: &SearchRequest,
        tables: &SearchTables,
        control: &SearchControl,
        on_iteration: OnIteration,
    ) -> Vec<PvLine> {
        let mut report = |lines: &[PvLine]| on_iteration(&self.best_lines(lines));
        self.best_lines(&iterative_deepening(path, &self.narrow(request), tables, control, &mut report))
    }

    /// The search knows nothing of the verdicts. If they differ they can change its order, so every move needs a value.
    fn keeps_order(&self) -> bool {
        // In play, the search is the better judge of which lost move resists longest.
        let margins_matter = self.purpose == Purpose::Analysis || self.multi_pv > 1;
        let worth = |verdict: &Verdict| (verdict.range, margins_matter.then_some(verdict.winning_margin));
        self.candidates.iter().all(|verdict| worth(verdict) == worth(&self.candidates[0]))
    }

    fn narrow(&self, request: &SearchRequest) -> SearchRequest {
        // In play, a draw or a loss is still worth a full search, since the opponent may go wrong.
        let is_settled = self.candidates.iter().all(|verdict| match verdict.range.wdl() {
            Wdl::Win => true,
            Wdl::Draw | Wdl::Loss => self.purpose == Purpose::Analysis,
            Wdl::Unknown => false,
        });
        SearchRequest {
            moves: self.candidates.iter().map(|verdict| verdict.mv).collect(),
            multi_pv: if self.keeps_order() { self.multi_pv } else { self.candidates.len() },
            depth: if is_settled { request.depth.min(SETTLED_DEPTH) } else { request.depth },
            ..*request
        }
    }

    /// The search's lines with the verdicts applied, best first.
    fn best_lines(&self, searched: &[PvLine]) -> Vec<PvLine> {
        let verdict_on = |line: &PvLine| {
            *self.candidates.iter().find(|verdict| verdict.mv == line.first_move()).expect("only these are searched")
        };
        let mut lines: Vec<PvLine> = searched.iter().map(|line| verdict_on(line).applied_to(line.clone())).collect();
        lines.sort_by_key(|line| {
            // A win by a verdict is safer than one by the search, which a shorter search might not find again.
            let sure = verdict_on(line).range.lower;
            let safety = (sure > 0, line.wdl() == Wdl::Win, sure);
            Reverse(((self.purpose == Purpose::Play).then_some(safety), line.value))
        });
        let with_exactness = |place: usize| PvLine { is_exact: self.is_exact(&lines, place), ..lines[place].clone() };
        (0..lines.len().min(self.multi_pv)).map(with_exactness).collect()
    }

    /// Whether a line's result is proven, and no move that is listed later or left out is better.
    fn is_exact(&self, lines: &[PvLine], place: usize) -> bool {
        let line = &lines[place];
        let is_no_better = |verdict: &Verdict| match lines.iter().position(|other| other.first_move() == verdict.mv) {
            Some(other) => other <= place || lines[other].upper_bound <= line.value,
            None => verdict.applied_to(PvLine::estimate(vec![verdict.mv], 0, 0)).upper_bound <= line.value,
        };
        let beats_candidates = line.is_exact && self.keeps_order() || self.candidates.iter().all(is_no_better);
        match line.wdl() {
            Wdl::Win => true,
            Wdl::Draw | Wdl::Loss => beats_candidates && self.outranked.iter().all(is_no_better),
            Wdl::Unknown => false,
        }
    }
}
