//! Proving a win, draw or loss in a game whose length has no bound.
//!
//! It asks "can the mover get at least this result?" at rising depths, under the real
//! repetition rule, and an answer is yes, no, or not yet known.

use super::order::{History, Picker};
use super::{Control, Meter, Proof, ProofTable, Searchable, Stopped};
use crate::game::{Move, Path};

/// Cycles make the tree grow without end. After meeting this many, a proof is out of reach.
const CYCLE_LIMIT: u64 = 1 << 20;
const DEEPEST: u8 = 250;

const LOSS: i8 = -1;
const DRAW: i8 = 0;
const WIN: i8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Loss,
    Draw,
    Unknown,
    Win,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
            Self::Win => "win",
        }
    }
}

/// The verdicts on `moves`, best first. Unless `all` are wanted, only the first is given, and it
/// is the verdict on the position. The table must hold nothing from another game history.
pub fn verdicts<G: Searchable>(
    path: &Path<G>,
    moves: &[Move],
    all: bool,
    table: &ProofTable,
    control: &Control,
) -> Result<Vec<(Move, Verdict)>, Stopped> {
    let meter = Meter::new(control, None);
    let mut prover =
        Prover { path: path.clone(), root: path.plies(), table, meter, history: History::new(), cycles: 0 };
    let mut ranges = vec![(LOSS, WIN); moves.len()];
    'deepening: for depth in 1..=DEEPEST {
        for (index, &mv) in moves.iter().enumerate() {
            for need in [WIN, DRAW] {
                let assured =
                    if all { ranges[index].0 } else { ranges.iter().map(|range| range.0).max().unwrap_or(LOSS) };
                if assured < need && need <= ranges[index].1 {
                    match prover.after(mv, need, depth)? {
                        Some(Answer { achieved: true, .. }) => ranges[index].0 = need,
                        Some(Answer { achieved: false, .. }) => ranges[index].1 = need - 1,
                        None if prover.cycles > CYCLE_LIMIT => break 'deepening,
                        None => {}
                    }
                }
            }
        }
    }
    Ok(summarise(moves, &ranges, all))
}

fn summarise(moves: &[Move], ranges: &[(i8, i8)], all: bool) -> Vec<(Move, Verdict)> {
    let verdict = |range| match range {
        (WIN, WIN) => Verdict::Win,
        (DRAW, DRAW) => Verdict::Draw,
        (LOSS, LOSS) => Verdict::Loss,
        _ => Verdict::Unknown,
    };
    let mut ranked: Vec<_> = moves.iter().copied().zip(ranges.iter().copied()).collect();
    ranked.sort_by_key(|&(_, range)| std::cmp::Reverse(range));
    if !all {
        ranked[0].1.1 = ranges.iter().map(|range| range.1).max().unwrap_or(WIN);
        ranked.truncate(1);
    }
    ranked.into_iter().map(|(mv, range)| (mv, verdict(range))).collect()
}

#[derive(Clone, Copy)]
struct Answer {
    achieved: bool,
    /// It rests on a repetition within the line being searched, so it stays out of the table.
    needs_this_path: bool,
}

struct Prover<'a, G> {
    path: Path<G>,
    root: usize,
    table: &'a ProofTable,
    meter: Meter<'a>,
    history: History,
    cycles: u64,
}

impl<G: Searchable> Prover<'_, G> {
    /// Whether `mv` gets the mover at least `need`; `None` if `depth` plies do not tell.
    fn after(&mut self, mv: Move, need: i8, depth: u8) -> Result<Option<Answer>, Stopped> {
        let mover = self.path.current().mover();
        self.path.play(mv);
        let changes_sides = self.path.current().mover() != mover;
        let can_repeat = self.path.repeatable().next().is_some();
        let answer = self.achieves(if changes_sides { 1 - need } else { need }, depth - 1);
        self.path.undo();
        Ok(answer?.map(|answer| Answer {
            achieved: answer.achieved != changes_sides,
            needs_this_path: answer.needs_this_path && can_repeat,
        }))
    }

    fn achieves(&mut self, need: i8, depth: u8) -> Result<Option<Answer>, Stopped> {
        self.meter.tick()?;
        if self.path.legal().is_empty() {
            let repeated = self.path.repeated();
            self.cycles += u64::from(repeated.is_some());
            let achieved = self.path.shown().margin().signum() >= i32::from(need);
            return Ok(Some(Answer { achieved, needs_this_path: repeated > Some(self.root) }));
        }
        let position = self.path.current();
        let (lower, upper) = position.possible_results();
        let blank = Proof { lower, upper, best: Move::PASS, effort: 0, tag: 0 };
        let known = self.table.get(position.identity()).unwrap_or(blank);
        if known.lower >= need || known.upper < need {
            return Ok(Some(Answer { achieved: known.lower >= need, needs_this_path: false }));
        }
        let was_tried = known.tag == need as u8 && known.effort >= depth;
        if depth == 0 || was_tried || self.cycles > CYCLE_LIMIT {
            return Ok(None);
        }

        let (answer, best) = self.try_moves(need, depth, known.best)?;
        let mut proof = Proof { best, effort: depth, tag: need as u8, ..known };
        match answer {
            Some(Answer { needs_this_path: true, .. }) => proof.effort = 0,
            Some(Answer { achieved: true, .. }) => proof.lower = need,
            Some(Answer { achieved: false, .. }) => proof.upper = need - 1,
            None => {}
        }
        self.table.put(position.identity(), proof);
        Ok(answer)
    }

    fn try_moves(&mut self, need: i8, depth: u8, favourite: Move) -> Result<(Option<Answer>, Move), Stopped> {
        let position = self.path.current();
        let mut moves = Picker::new(position.moves(), Some(favourite));
        let (mut undecided, mut needs_this_path) = (None, false);
        while let Some(mv) = moves.next(&position, depth, &self.history) {
            match self.after(mv, need, depth)? {
                Some(answer) if answer.achieved => return Ok((Some(answer), mv)),
                Some(answer) => needs_this_path |= answer.needs_this_path,
                None => undecided = undecided.or(Some(mv)),
            }
        }
        let failure = Answer { achieved: false, needs_this_path };
        Ok(undecided.map_or((Some(failure), favourite), |mv| (None, mv)))
    }
}
