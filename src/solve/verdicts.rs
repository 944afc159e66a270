//! Probes the tablebase for each move at the root, given the game's history.

use super::claim::{Claim, bound_for};
use super::cycles::{self, Question};
use crate::rules::{GamePath, Margin, Move, Side};
use crate::search::tablebase::TablebaseView;
use crate::search::{HasTablebase, PvLine, SearchControl, WdlRange};

/// A move that leaves the strategy is proven too if every defence leads back to a proven claim within this many plies.
/// Without that, the engine would pass over quick wins.
const LOOKAHEAD: u8 = 8;

/// What is proven about a move.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub mv: Move,
    pub range: WdlRange,
    /// The margin that the winner is sure of, if there is a winner.
    pub(super) winning_margin: Margin,
}

impl Verdict {
    /// Whatever this proves, it proves again at the next turn. It is quick, so it needs no limit.
    pub fn of<G: HasTablebase>(path: &GamePath<G>, mv: Move, tablebase: &TablebaseView) -> Self {
        let (mover, next) = (path.current().mover(), path.current().play(mv));
        let mut winning_margin = 1;
        let mut sure_result = |side: Side| {
            let Some(bound) = bound_for(side, &next, tablebase) else { return -1 };
            let holds = |target| {
                holds_after(&mut path.clone(), mv, Claim::new(side, target, path, tablebase), LOOKAHEAD, tablebase)
            };
            if bound > 1 && holds(bound) {
                winning_margin = next.proven_margin(tablebase).map_or(1, Margin::abs);
                return 1;
            }
            [1, 0].into_iter().find(|&result| holds(result.into())).unwrap_or(-1)
        };
        let range = WdlRange { lower: sure_result(mover), upper: -sure_result(mover.opponent()) };
        Self { mv, range, winning_margin }
    }

    pub(super) fn applied_to(self, line: PvLine) -> PvLine {
        line.within(self.range, self.winning_margin)
    }

    fn is_open_about(self, result: i8) -> bool {
        self.range.lower < result && result <= self.range.upper
    }
}

/// The results that are possible with the best of the moves.
pub fn best_range(verdicts: &[Verdict]) -> WdlRange {
    let best = |bound: fn(&Verdict) -> i8| verdicts.iter().map(bound).max().unwrap_or(-1);
    WdlRange { lower: best(|verdict| verdict.range.lower), upper: best(|verdict| verdict.range.upper) }
}

/// Has the solver of `cycles` find out which moves get at least `result`, as far as it can. Unless `all` are wanted, it
/// spends little on the others once it has found one.
pub fn solve_cycles<G: HasTablebase>(
    path: &GamePath<G>,
    verdicts: &mut [Verdict],
    result: i8,
    all: bool,
    tablebase: &TablebaseView,
    control: &SearchControl,
) {
    let open: Vec<Move> = verdicts.iter().filter(|verdict| verdict.is_open_about(result)).map(|open| open.mv).collect();
    if open.is_empty() || !all && best_range(verdicts).lower >= result {
        return;
    }
    let solved = cycles::solve(path, &open, Question { target: result.into(), all }, tablebase, control);
    for Verdict { mv, range, .. } in verdicts {
        if solved.contains(&(*mv, true)) {
            range.lower = result;
        } else if solved.contains(&(*mv, false)) {
            range.upper = result - 1;
        }
    }
}

/// Whether `claim` holds after `mv`, as far as an AND/OR search of `depth` further plies can tell.
fn holds_after<G: HasTablebase>(
    path: &mut GamePath<G>,
    mv: Move,
    claim: Claim,
    depth: u8,
    tablebase: &TablebaseView,
) -> bool {
    let before = path.current();
    path.play(mv);
    let position = path.current();
    let holds = if path.repetition_index().is_some() {
        path.displayed().margin() * position.sign_for(claim.side) >= claim.target
    } else if claim.is_plausible(&position, tablebase) {
        let claim = claim.after(&before, &position, tablebase);
        let holds_after = |mv| holds_after(path, mv, claim, depth - 1, tablebase);
        match position.moves() {
            moves if moves.is_empty() || claim.is_proven(&position, tablebase) => true,
            _ if depth == 0 => false,
            mut moves if position.mover() == claim.side => moves.any(holds_after),
            mut moves => moves.all(holds_after),
        }
    } else {
        false
    };
    path.undo();
    holds
}
