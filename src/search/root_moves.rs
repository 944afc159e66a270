//! The root's moves in order of value, with what has been proven about each.
//!
//! A search may be stopped at any point, so this list gives a correct answer after every single step.

use super::value::{self, INFINITY, Value};
use super::{PvLine, Stopped};
use crate::rules::Move;

/// The fail-soft result of searching one root move in one window.
pub struct MoveResult {
    pub value: Value,
    /// The principal variation after the move, if the value is inside the window.
    pub pv: Option<Vec<Move>>,
    /// Whether an evaluation or a pruning went into the value.
    pub is_estimate: bool,
}

/// Searches a root move, given its previous value, alpha and beta.
pub trait MoveSearch: FnMut(Move, Value, Value, Value) -> Result<MoveResult, Stopped> {}
impl<F: FnMut(Move, Value, Value, Value) -> Result<MoveResult, Stopped>> MoveSearch for F {}

#[derive(Clone)]
pub struct RootMoves {
    /// The best `multi_pv` lines come first. The other moves have only been shown to be no better.
    lines: Vec<PvLine>,
    multi_pv: usize,
    max_value: Value,
}

impl RootMoves {
    pub fn new(moves: &[Move], multi_pv: usize, max_value: Value) -> Self {
        let unsearched =
            |&mv: &Move| PvLine { lower_bound: -max_value, upper_bound: max_value, ..PvLine::estimate(vec![mv], 0, 0) };
        Self { lines: moves.iter().map(unsearched).collect(), multi_pv: multi_pv.min(moves.len()), max_value }
    }

    /// One iteration, as a principal variation search with MultiPV. The best moves of the previous iteration get the
    /// full window. Each other move gets a null window, to see whether it beats the worst of them.
    pub fn search_all(&mut self, depth: u8, mut search: impl MoveSearch) -> Result<(), Stopped> {
        for index in 0..self.multi_pv {
            self.search_one(index, &mut search, depth, -INFINITY, INFINITY)?;
            self.sort_in(index);
        }
        for index in self.multi_pv..self.lines.len() {
            let alpha = self.lines[self.multi_pv - 1].value;
            if self.lines[index].upper_bound <= alpha {
                continue;
            }
            if self.search_one(index, &mut search, depth, alpha, alpha + 1)? <= alpha {
                continue;
            }
            // The move has failed high, so it moves up even if the search for its value is stopped.
            let result = self.search_one(index, &mut search, depth, alpha, INFINITY);
            if self.lines[index].value > alpha {
                self.sort_in(index);
            }
            result?;
        }
        Ok(())
    }

    /// Searches one move, and updates its value, its line and its proven bounds.
    fn search_one(
        &mut self,
        index: usize,
        search: &mut impl MoveSearch,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let line = &mut self.lines[index];
        let MoveResult { value, pv, is_estimate } = search(line.first_move(), line.value, alpha, beta)?;

        // No estimate is ever a win or the maximum, so such a value is proven even if other lines were estimated.
        let is_proven = |value: Value| !is_estimate || value::is_win(value) || value == self.max_value;
        if value > alpha && is_proven(value) {
            line.lower_bound = line.lower_bound.max(value);
        }
        if value < beta && is_proven(-value) {
            line.upper_bound = line.upper_bound.min(value);
        }

        // A proof from an earlier iteration overrules a new estimate. A loss is valued by the least that is proven.
        let value_to_keep = if line.is_lost() { INFINITY } else { value };
        line.value = value_to_keep.max(line.lower_bound).min(line.upper_bound);
        line.depth = depth;
        if let Some(pv) = pv.filter(|_| line.value == value) {
            line.moves.splice(1.., pv);
        }
        Ok(line.value)
    }

    /// Moves a line up to its place among the best ones.
    fn sort_in(&mut self, index: usize) {
        let value = self.lines[index].value;
        let place = self.lines[..index.min(self.multi_pv)].partition_point(|ahead| ahead.value >= value);
        self.lines[place..=index].rotate_right(1);
    }

    /// The best `multi_pv` lines, best first.
    pub fn best_lines(&self) -> Vec<PvLine> {
        // A stop may leave a move in front that has just been proven lost. Any other move is a better try.
        let mut order: Vec<(usize, &PvLine)> = self.lines.iter().enumerate().collect();
        order.sort_by_key(|&(index, line)| (line.is_lost(), !line.is_lost() && index >= self.multi_pv, -line.value));

        let line_at = |place: usize| {
            let (_, line) = order[place];
            let is_proven = line.lower_bound == line.upper_bound || line.is_lost();
            let beats_the_rest = order[place + 1..].iter().all(|(_, behind)| behind.upper_bound <= line.value);
            PvLine { is_exact: line.is_won() || is_proven && beats_the_rest, ..line.clone() }
        };
        (0..self.multi_pv).map(line_at).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bound, Goal, Wdl};
    use super::*;

    /// Gives each answer in turn, as a value and whether it is an estimate, and then stops.
    fn iterate(root_moves: &mut RootMoves, answers: &[(Value, bool)]) -> (u8, Value, bool) {
        let mut answers = answers.iter();
        let _ = root_moves.search_all(1, |_, _, _, _| {
            answers.next().map(|&(value, is_estimate)| MoveResult { value, pv: None, is_estimate }).ok_or(Stopped)
        });
        let best = &root_moves.best_lines()[0];
        (best.first_move().0, best.value, best.is_exact)
    }

    fn three_moves() -> RootMoves {
        RootMoves::new(&[Move(0), Move(1), Move(2)], 1, INFINITY)
    }

    #[test]
    fn a_proven_value_is_exact_only_once_no_other_move_can_be_better() {
        assert_eq!(iterate(&mut three_moves(), &[(200, false), (0, false)]), (0, 200, false));
        assert_eq!(iterate(&mut three_moves(), &[(200, false), (0, false), (0, true)]), (0, 200, false));
        assert_eq!(iterate(&mut three_moves(), &[(200, false), (0, false), (200, false)]), (0, 200, true));
    }

    #[test]
    fn a_move_that_has_beaten_the_best_survives_a_stop_but_not_a_refutation() {
        assert_eq!(iterate(&mut three_moves(), &[(200, false), (400, false)]), (1, 400, false));
        assert_eq!(iterate(&mut three_moves(), &[(200, true), (400, true), (100, true)]), (0, 200, false));
    }

    #[test]
    fn a_bound_is_marked_only_where_the_value_is_that_bound() {
        let marks = |answers: &[(Value, bool)]| {
            let mut root_moves = three_moves();
            iterate(&mut root_moves, answers);
            (root_moves.best_lines()[0].bound(), root_moves.best_lines()[0].wdl())
        };
        assert_eq!(marks(&[(200, true)]), (None, Wdl::Unknown));
        assert_eq!(marks(&[(0, false)]), (Some(Bound::Exact), Wdl::Draw));
        assert_eq!(marks(&[(-400, false), (-200, false)]), (Some(Bound::Lower), Wdl::Unknown));
        assert_eq!(marks(&[(0, false), (200, false), (600, true)]), (None, Wdl::Win));
        assert_eq!(marks(&[(Goal::Win.terminal_value(2, 9), false)]), (Some(Bound::Lower), Wdl::Win));
    }

    #[test]
    fn the_maximum_value_needs_no_further_proof() {
        let root_moves = || RootMoves::new(&[Move(0), Move(1)], 1, 6400);
        assert_eq!(iterate(&mut root_moves(), &[(6400, true)]), (0, 6400, true));
        assert_eq!(iterate(&mut root_moves(), &[(6200, true), (0, true)]), (0, 6200, false));
        assert_eq!(iterate(&mut root_moves(), &[(-6400, true), (-6400, true)]), (0, -6400, true));
    }

    #[test]
    fn a_lost_move_gives_way_and_a_win_is_not_forgotten() {
        let win = Goal::Win.terminal_value(2, 9);
        assert_eq!(iterate(&mut three_moves(), &[(-win, true)]), (1, 0, false));
        let mut root_moves = three_moves();
        assert_eq!(iterate(&mut root_moves, &[(win, true)]), (0, win, true));
        assert_eq!(iterate(&mut root_moves, &[(300, true)]), (0, win, true));
    }
}
