//! Proving a win, draw or loss in a game whose length has no bound.
//!
//! It asks "can the mover get at least this result?" at rising depths, under the real
//! repetition rule, and an answer is yes, no, or not yet known.

use super::forcing;
use crate::rules::{GamePath, Move};
use crate::search::{
    MovePicker, NodeCounter, SearchControl, SearchTables, Searchable, SolverEntry, Stopped, TranspositionTable, UNIT,
    Wdl,
};

/// Cycles make the tree grow without end. After meeting this many, a proof is out of reach.
const CYCLE_LIMIT: u64 = 1 << 20;

/// So it is after this many positions that the tablebase has, but leaves to a cycle.
const DOUBT_LIMIT: u64 = 1 << 20;

/// Where the graph has run out of memory, the tree mostly has the answer soon, or else not for very long.
const NODES_AFTER_THE_GRAPH: u64 = 1 << 23;
const DEEPEST: u8 = 250;

const LOSS: i8 = -1;
const DRAW: i8 = 0;
const WIN: i8 = 1;

/// The verdicts on `moves`, best first. Unless `all` are wanted, only the first is given, and it
/// is the verdict on the position. The table must hold nothing from another game history.
pub fn solve_wdl<G: Searchable>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    tables: &SearchTables,
    control: &SearchControl,
) -> Result<Vec<(Move, Wdl)>, Stopped> {
    let position = path.current();
    let tablebase = tables.tablebase.bytes(&position);
    if !position.has_exact_tablebase() || position.margin_bounds(tablebase).is_none() {
        return search_tree(path, moves, all, u64::MAX, tables, control);
    }
    let mut found = forcing::verdicts(path, moves, all, tablebase, tables.tt.bytes(), NodeCounter::new(control, None))?;
    let open: Vec<Move> = found.extract_if(.., |(_, verdict)| *verdict == Wdl::Unknown).map(|(mv, _)| mv).collect();
    if !open.is_empty() {
        found.extend(search_tree(path, if all { &open } else { moves }, all, NODES_AFTER_THE_GRAPH, tables, control)?);
    }
    found.sort_by_key(|&(_, verdict)| std::cmp::Reverse(verdict as u8));
    Ok(found)
}

fn search_tree<G: Searchable>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    nodes_left: u64,
    tables: &SearchTables,
    control: &SearchControl,
) -> Result<Vec<(Move, Wdl)>, Stopped> {
    let (table, tablebase, meter) =
        (&tables.tt, tables.tablebase.bytes(&path.current()), NodeCounter::new(control, None));
    let mut prover =
        Prover { path: path.clone(), root: path.plies(), table, tablebase, meter, cycles: 0, doubts: 0, nodes_left };
    let mut ranges = vec![Range { worst: LOSS, best: prover.possible_results().best }; moves.len()];
    'deepening: for depth in 1..=DEEPEST {
        for (index, &mv) in moves.iter().enumerate() {
            for need in [WIN, DRAW] {
                let assured = if all {
                    ranges[index].worst
                } else {
                    ranges.iter().map(|range| range.worst).max().unwrap_or(LOSS)
                };
                if assured < need && need <= ranges[index].best && (all || prover.is_worth_trying(mv, need)) {
                    match prover.after(mv, need, depth)? {
                        Some(Answer { achieved: true, .. }) => ranges[index].worst = need,
                        Some(Answer { achieved: false, .. }) => ranges[index].best = need - 1,
                        None if prover.gives_up() => break 'deepening,
                        None => {}
                    }
                }
            }
        }
    }
    Ok(summarise(moves, &ranges, all))
}

/// The results that are still possible.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Range {
    worst: i8,
    best: i8,
}

impl Range {
    fn verdict(self) -> Wdl {
        match (self.worst, self.best) {
            (WIN, WIN) => Wdl::Win,
            (DRAW, DRAW) => Wdl::Draw,
            (LOSS, LOSS) => Wdl::Loss,
            _ => Wdl::Unknown,
        }
    }
}

fn summarise(moves: &[Move], ranges: &[Range], all: bool) -> Vec<(Move, Wdl)> {
    let mut ranked: Vec<_> = moves.iter().copied().zip(ranges.iter().copied()).collect();
    ranked.sort_by_key(|&(_, range)| std::cmp::Reverse(range));
    if !all {
        let (mv, Range { worst, .. }) = ranked[0];
        let best = ranges.iter().map(|range| range.best).max().unwrap_or(WIN);
        ranked = vec![(mv, Range { worst, best })];
    }
    ranked.into_iter().map(|(mv, range)| (mv, range.verdict())).collect()
}

#[derive(Clone, Copy)]
struct Answer {
    achieved: bool,
    /// It rests on a repetition within the line being searched, so it stays out of the table.
    needs_this_path: bool,
}

struct Prover<'a, G> {
    path: GamePath<G>,
    root: usize,
    table: &'a TranspositionTable,
    tablebase: &'a [u8],
    meter: NodeCounter<'a>,
    cycles: u64,
    doubts: u64,
    nodes_left: u64,
}

impl<G: Searchable> Prover<'_, G> {
    /// Whether `mv` gets the mover at least `need`; `None` if `depth` plies do not tell.
    fn after(&mut self, mv: Move, need: i8, depth: u8) -> Result<Option<Answer>, Stopped> {
        let mover = self.path.current().mover();
        self.path.play(mv);
        let changes_sides = self.path.current().mover() != mover;
        let can_repeat = self.path.can_repeat();
        let answer = self.achieves(if changes_sides { 1 - need } else { need }, depth - 1);
        self.path.undo();
        Ok(answer?.map(|answer| Answer {
            achieved: answer.achieved != changes_sides,
            needs_this_path: answer.needs_this_path && can_repeat,
        }))
    }

    fn achieves(&mut self, need: i8, depth: u8) -> Result<Option<Answer>, Stopped> {
        self.meter.count_and_check()?;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.path.legal().is_empty() {
            let repeated = self.path.repetition_index();
            self.cycles += u64::from(repeated.is_some());
            let achieved = self.path.displayed().margin().signum() >= i32::from(need);
            return Ok(Some(Answer { achieved, needs_this_path: repeated > Some(self.root) }));
        }
        let position = self.path.current();
        let Range { worst: lower, best: upper } = self.possible_results();
        let blank = SolverEntry { lower, upper, best_move: Move::PASS, depth: 0, tag: 0 };
        let known = self.table.probe_solver(position.exact_key()).unwrap_or(blank);
        if lower >= need || upper < need {
            return Ok(Some(Answer { achieved: lower >= need, needs_this_path: false }));
        }
        if known.lower >= need || known.upper < need {
            return Ok(Some(Answer { achieved: known.lower >= need, needs_this_path: false }));
        }
        let was_tried = known.tag == need as u8 && known.depth >= depth;
        if depth == 0 || was_tried || self.gives_up() {
            return Ok(None);
        }

        let forecast = self.forecast(position, need);
        self.doubts += u64::from(forecast.is_none() && position.margin_bounds(self.tablebase).is_some());
        let cycles_before = self.cycles;
        let (answer, best) = self.try_moves(need, depth, known.best_move)?;
        // Among cycles, what this path could not decide another may, so the attempt does not count.
        // With the tablebase for a guide, trying again is not worth it.
        let effort = if self.cycles == cycles_before || forecast.is_some() { depth } else { 0 };
        let mut proof = SolverEntry { best_move: best, depth: effort, tag: need as u8, ..known };
        match answer {
            None | Some(Answer { needs_this_path: true, .. }) => {}
            Some(Answer { achieved: true, .. }) => proof.lower = need,
            Some(Answer { achieved: false, .. }) => proof.upper = need - 1,
        }
        self.table.store_solver(position.exact_key(), proof);
        Ok(answer)
    }

    fn gives_up(&self) -> bool {
        self.cycles > CYCLE_LIMIT || self.doubts > DOUBT_LIMIT || self.nodes_left == 0
    }

    /// The worst and best result for the mover. The tablebase counts where nothing can repeat.
    fn possible_results(&self) -> Range {
        let position = self.path.current();
        let bounds = position.margin_bounds(self.tablebase).filter(|_| !self.path.can_repeat());
        let (least, greatest) = bounds.unwrap_or_else(|| position.margin_range());
        Range { worst: least.signum() as i8, best: greatest.signum() as i8 }
    }

    /// Whether the mover would get at least `need` if nothing could repeat, if the tablebase tells.
    /// That is no proof, but it shows where to look for one.
    fn forecast(&self, position: G, need: i8) -> Option<bool> {
        let (least, greatest) = position.margin_bounds(self.tablebase)?;
        let achieves = least.signum() >= need.into();
        (achieves || greatest.signum() < need.into()).then_some(achieves)
    }

    /// Where success is forecast, only the moves that keep it so are.
    fn is_worth_trying(&self, mv: Move, need: i8) -> bool {
        let position = self.path.current();
        let keeps_it = |after: G| match after.mover() == position.mover() {
            true => self.forecast(after, need) == Some(true),
            false => self.forecast(after, 1 - need) == Some(false),
        };
        self.forecast(position, need) != Some(true) || keeps_it(position.play(mv))
    }

    fn try_moves(&mut self, need: i8, depth: u8, favourite: Move) -> Result<(Option<Answer>, Move), Stopped> {
        let position = self.path.current();
        let mut moves = MovePicker::new(position.moves(), Some(favourite));
        let tablebase = self.tablebase;
        let rank = |mv| {
            let after = position.play(mv);
            let (least, greatest) = after.margin_bounds(tablebase).unwrap_or_default();
            position.move_score(mv, depth) / 8 + after.sign_for(position.mover()) * (least + greatest) * UNIT
        };
        let (mut undecided, mut needs_this_path) = (None, false);
        while let Some(mv) = moves.next(rank) {
            match if self.is_worth_trying(mv, need) { self.after(mv, need, depth)? } else { None } {
                Some(answer) if answer.achieved => return Ok((Some(answer), mv)),
                Some(answer) => needs_this_path |= answer.needs_this_path,
                None if self.forecast(position, need) == Some(false) => return Ok((None, mv)),
                None => undecided = undecided.or(Some(mv)),
            }
        }
        let failure = Answer { achieved: false, needs_this_path };
        Ok(undecided.map_or((Some(failure), favourite), |mv| (None, mv)))
    }
}
