//! The bridge from a variant chosen at run time to code compiled for one game.
//!
//! This is the only virtual call on the way to the search; there is none per node.

use anyhow::Result;

use crate::games::Playable;
use crate::rules::{Diagram, Effect, Ending, GamePath, Move, MoveSet, Side, Sweep};
use crate::search::tablebase::TablebaseGenerator;
use crate::search::{self, Goal, PvLine, SearchControl, SearchRequest, SearchTables, Stopped, UNIT, Wdl};
use crate::support::data;

/// Is shown the best lines after each iteration.
pub type OnIteration<'a> = &'a mut dyn FnMut(&[PvLine]);

/// Before a proof of the result, a search this deep guesses which move to try first.
const SCOUTING_DEPTH: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvedValue {
    Margin(i32),
    Wdl(Wdl),
}

impl std::fmt::Display for SolvedValue {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Margin(margin) => write!(formatter, "{margin:+}"),
            Self::Wdl(verdict) => formatter.write_str(verdict.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub mv: Move,
    pub value: SolvedValue,
}

/// A [`Path`] of any game. What is shown of a finished game is its settled position.
pub trait Track: Send + Sync {
    fn duplicate(&self) -> Box<dyn Track>;
    fn push(&mut self, mv: Move);
    fn pop(&mut self);
    fn key(&self) -> u64;
    /// Of the position after so many plies.
    fn symmetric_key_at(&self, plies: usize) -> u64;
    fn keys(&self) -> Vec<u64>;
    fn image_keys(&self) -> Vec<u64>;
    fn mover(&self) -> Side;
    fn legal(&self) -> MoveSet;
    fn ending(&self) -> Option<Ending>;
    fn score(&self) -> [u8; 2];
    fn margin(&self) -> i32;
    fn final_value(&self) -> SolvedValue;
    /// Whether two legal moves lead to mirror images of one position.
    fn are_twins(&self, one: Move, other: Move) -> bool;
    fn rules(&self) -> String;
    fn top_score(&self) -> u8;
    fn can_end_at(&self, score: [u8; 2]) -> bool;
    fn recipe(&self) -> Option<Box<dyn TablebaseGenerator>>;
    fn start_text(&self) -> String;
    fn position_text(&self) -> String;
    fn why_illegal(&self, mv: Move) -> String;
    /// What the `last` move did.
    fn effects(&self, last: Move) -> Vec<Effect>;
    fn sweeps(&self) -> Vec<Sweep>;
    fn diagram(&self, last: Option<Move>, changed: &[Move]) -> Diagram;
    fn moves_to_go(&self) -> u32;
    /// Makes sure of every file that a search will read. Only on the web can one be missing.
    fn fetch_data(&self) -> Result<()>;
    fn think(
        &self,
        request: &SearchRequest,
        tables: &SearchTables,
        control: &SearchControl,
        report: OnIteration,
    ) -> Vec<PvLine>;
    fn solve(
        &self,
        request: &SearchRequest,
        tables: &mut SearchTables,
        control: &SearchControl,
        report: OnIteration,
    ) -> Result<Vec<Solution>, Stopped>;
    fn perft(&self, depth: u8, control: &SearchControl) -> Result<u64, Stopped>;
}

impl<G: Playable> Track for GamePath<G> {
    fn duplicate(&self) -> Box<dyn Track> {
        Box::new(self.clone())
    }

    fn push(&mut self, mv: Move) {
        self.play(mv);
    }

    fn pop(&mut self) {
        self.undo();
    }

    fn key(&self) -> u64 {
        self.current().key()
    }

    fn symmetric_key_at(&self, plies: usize) -> u64 {
        self.positions()[plies].canonical_key()
    }

    fn keys(&self) -> Vec<u64> {
        self.positions().iter().map(G::key).collect()
    }

    fn image_keys(&self) -> Vec<u64> {
        self.current().symmetric_exact_keys().map(crate::rules::hash).collect()
    }

    fn mover(&self) -> Side {
        self.current().mover()
    }

    fn legal(&self) -> MoveSet {
        GamePath::legal(self)
    }

    fn ending(&self) -> Option<Ending> {
        GamePath::ending(self)
    }

    fn score(&self) -> [u8; 2] {
        self.displayed().score()
    }

    fn margin(&self) -> i32 {
        self.displayed().margin()
    }

    fn final_value(&self) -> SolvedValue {
        match (G::GOAL, self.margin()) {
            (Goal::Margin, margin) => SolvedValue::Margin(margin),
            (Goal::Win, 0) => SolvedValue::Wdl(Wdl::Draw),
            (Goal::Win, margin) => SolvedValue::Wdl(if margin > 0 { Wdl::Win } else { Wdl::Loss }),
        }
    }

    fn are_twins(&self, one: Move, other: Move) -> bool {
        self.current().play(one).is_symmetric_to(&self.current().play(other))
    }

    fn rules(&self) -> String {
        self.current().rules_summary()
    }

    fn top_score(&self) -> u8 {
        self.current().max_score()
    }

    fn can_end_at(&self, score: [u8; 2]) -> bool {
        self.current().can_end_at(score)
    }

    fn recipe(&self) -> Option<Box<dyn TablebaseGenerator>> {
        self.current().tablebase_generator()
    }

    fn start_text(&self) -> String {
        self.positions()[0].position_text()
    }

    fn position_text(&self) -> String {
        self.displayed().position_text()
    }

    fn why_illegal(&self, mv: Move) -> String {
        self.current().why_illegal(mv)
    }

    fn effects(&self, last: Move) -> Vec<Effect> {
        self.positions()[self.plies() - 1].effects(last)
    }

    fn sweeps(&self) -> Vec<Sweep> {
        self.current().sweeps(&self.displayed())
    }

    fn diagram(&self, last: Option<Move>, changed: &[Move]) -> Diagram {
        self.displayed().diagram(GamePath::legal(self), last, changed)
    }

    fn fetch_data(&self) -> Result<()> {
        data::fetch_for(|| (G::book(), self.current().built_in_tablebase(), G::start().evaluate()))
    }

    fn moves_to_go(&self) -> u32 {
        self.current().moves_to_go()
    }

    fn think(
        &self,
        request: &SearchRequest,
        tables: &SearchTables,
        control: &SearchControl,
        report: OnIteration,
    ) -> Vec<PvLine> {
        search::iterative_deepening(self, request, tables, control, report)
    }

    fn solve(
        &self,
        request: &SearchRequest,
        tables: &mut SearchTables,
        control: &SearchControl,
        report: OnIteration,
    ) -> Result<Vec<Solution>, Stopped> {
        match G::GOAL {
            Goal::Margin => {
                tables.new_search();
                let lines = search::iterative_deepening(self, request, tables, control, report);
                let solution = |line: &PvLine| Solution {
                    mv: line.first_move(),
                    value: SolvedValue::Margin(line.margin() / UNIT),
                };
                lines.iter().all(|line| line.is_exact).then(|| lines.iter().map(solution).collect()).ok_or(Stopped)
            }
            Goal::Win => {
                tables.clear();
                let scouting = SearchRequest {
                    moves: request.moves.clone(),
                    multi_pv: Move::COUNT,
                    depth: SCOUTING_DEPTH,
                    ..*request
                };
                let moves: Vec<Move> = search::iterative_deepening(self, &scouting, tables, control, report)
                    .iter()
                    .map(PvLine::first_move)
                    .collect();
                let verdicts = crate::solve::solve_wdl(self, &moves, request.multi_pv > 1, tables, control)?;
                Ok(verdicts
                    .into_iter()
                    .map(|(mv, verdict)| Solution { mv, value: SolvedValue::Wdl(verdict) })
                    .collect())
            }
        }
    }

    fn perft(&self, depth: u8, control: &SearchControl) -> Result<u64, Stopped> {
        search::perft(self, depth, control)
    }
}
