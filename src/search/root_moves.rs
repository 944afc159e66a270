//! The root's moves in order of merit, and what is proven about them.
//!
//! A search may be stopped anywhere, so this holds a true answer after every single step.

use super::value::{self, INFINITY, Value};
use super::{PvLine, Stopped};
use crate::rules::Move;

/// What the search of one move in one window found, fail-soft.
pub struct Finding {
    pub value: Value,
    /// The best play after the move, if the value is inside the window.
    pub continuation: Option<Vec<Move>>,
    /// Whether an evaluation or a shortcut went into the value.
    pub is_guessed: bool,
}

/// Searches a move, given its last value and a window.
pub trait MoveSearch: FnMut(Move, Value, Value, Value) -> Result<Finding, Stopped> {}
impl<F: FnMut(Move, Value, Value, Value) -> Result<Finding, Stopped>> MoveSearch for F {}

#[derive(Clone)]
pub struct Ranking {
    /// The `wanted` best come first. The others have only been shown to be no better.
    candidates: Vec<PvLine>,
    wanted: usize,
    utmost: Value,
}

impl Ranking {
    pub fn new(moves: &[Move], wanted: usize, utmost: Value) -> Self {
        let unsearched =
            |&mv: &Move| PvLine { lower_bound: -utmost, upper_bound: utmost, ..PvLine::estimate(vec![mv], 0, 0) };
        Self { candidates: moves.iter().map(unsearched).collect(), wanted: wanted.min(moves.len()), utmost }
    }

    /// One iteration. If it is stopped, what it has finished still counts.
    pub fn revise(&mut self, depth: u8, mut search: impl MoveSearch) -> Result<(), Stopped> {
        for index in 0..self.wanted {
            self.refine(index, &mut search, depth, -INFINITY, INFINITY)?;
            self.move_up(index);
        }
        for index in self.wanted..self.candidates.len() {
            let to_beat = self.candidates[self.wanted - 1].value;
            if self.candidates[index].upper_bound <= to_beat
                || self.refine(index, &mut search, depth, to_beat, to_beat + 1)? <= to_beat
            {
                continue;
            }
            // It has beaten the other, so it moves up even if there is no time to find by how much.
            let valued = self.refine(index, &mut search, depth, to_beat, INFINITY);
            if self.candidates[index].value > to_beat {
                self.move_up(index);
            }
            valued?;
        }
        Ok(())
    }

    /// Searches a candidate's move again, and keeps what is learned.
    fn refine(
        &mut self,
        index: usize,
        search: &mut impl MoveSearch,
        depth: u8,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Stopped> {
        let line = &mut self.candidates[index];
        let Finding { value, continuation, is_guessed } = search(line.first_move(), line.value, alpha, beta)?;
        // No guess can make a win or reach the utmost value, so those are proven whatever else was guessed.
        let is_sure = |value: Value| !is_guessed || value::is_win(value) || value == self.utmost;
        if value > alpha && is_sure(value) {
            line.lower_bound = line.lower_bound.max(value);
        }
        if value < beta && is_sure(-value) {
            line.upper_bound = line.upper_bound.min(value);
        }
        (line.value, line.depth) = (value.max(line.lower_bound).min(line.upper_bound), depth);
        if let Some(moves) = continuation.filter(|_| line.value == value) {
            line.moves.splice(1.., moves);
        }
        Ok(line.value)
    }

    fn move_up(&mut self, index: usize) {
        let value = self.candidates[index].value;
        let place = self.candidates[..index.min(self.wanted)].partition_point(|ahead| ahead.value >= value);
        self.candidates[place..=index].rotate_right(1);
    }

    /// The wanted lines, best first.
    pub fn best(&self) -> Vec<PvLine> {
        // A stop may leave a move in front that was just proven lost. Any other is a better hope.
        let mut order: Vec<(usize, &PvLine)> = self.candidates.iter().enumerate().collect();
        order.sort_by_key(|&(index, one)| (one.is_lost(), !one.is_lost() && index >= self.wanted, -one.value));
        let line = |place: usize| {
            let (_, candidate) = order[place];
            let is_unbeaten = order[place + 1..].iter().all(|(_, behind)| behind.upper_bound <= candidate.value);
            let is_proven = candidate.lower_bound == candidate.upper_bound || candidate.is_lost();
            PvLine { is_exact: candidate.is_won() || is_proven && is_unbeaten, ..candidate.clone() }
        };
        (0..self.wanted).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bound, Goal, Wdl};
    use super::*;

    /// Gives each answer in turn, as a value and whether it is guessed, and then stops.
    fn revise(ranking: &mut Ranking, answers: &[(Value, bool)]) -> (u8, Value, bool) {
        let mut answers = answers.iter();
        let _ = ranking.revise(1, |_, _, _, _| {
            answers.next().map(|&(value, is_guessed)| Finding { value, continuation: None, is_guessed }).ok_or(Stopped)
        });
        let best = &ranking.best()[0];
        (best.first_move().0, best.value, best.is_exact)
    }

    fn three_moves() -> Ranking {
        Ranking::new(&[Move(0), Move(1), Move(2)], 1, INFINITY)
    }

    #[test]
    fn a_proven_value_is_exact_only_once_no_other_move_can_be_better() {
        assert_eq!(revise(&mut three_moves(), &[(200, false), (0, false)]), (0, 200, false));
        assert_eq!(revise(&mut three_moves(), &[(200, false), (0, false), (0, true)]), (0, 200, false));
        assert_eq!(revise(&mut three_moves(), &[(200, false), (0, false), (200, false)]), (0, 200, true));
    }

    #[test]
    fn a_move_that_has_beaten_the_best_survives_a_stop_but_not_a_refutation() {
        assert_eq!(revise(&mut three_moves(), &[(200, false), (400, false)]), (1, 400, false));
        assert_eq!(revise(&mut three_moves(), &[(200, true), (400, true), (100, true)]), (0, 200, false));
    }

    #[test]
    fn a_bound_is_marked_only_where_the_value_is_that_bound() {
        let marks = |answers: &[(Value, bool)]| {
            let mut ranking = three_moves();
            revise(&mut ranking, answers);
            (ranking.best()[0].bound(), ranking.best()[0].wdl())
        };
        assert_eq!(marks(&[(200, true)]), (None, Wdl::Unknown));
        assert_eq!(marks(&[(0, false)]), (Some(Bound::Exact), Wdl::Draw));
        assert_eq!(marks(&[(-400, false), (-200, false)]), (Some(Bound::Lower), Wdl::Unknown));
        assert_eq!(marks(&[(0, false), (200, false), (600, true)]), (None, Wdl::Win));
        assert_eq!(marks(&[(Goal::Win.ending(2, 9), false)]), (Some(Bound::Lower), Wdl::Win));
    }

    #[test]
    fn the_utmost_value_needs_no_further_proof() {
        let ranking = || Ranking::new(&[Move(0), Move(1)], 1, 6400);
        assert_eq!(revise(&mut ranking(), &[(6400, true)]), (0, 6400, true));
        assert_eq!(revise(&mut ranking(), &[(6200, true), (0, true)]), (0, 6200, false));
        assert_eq!(revise(&mut ranking(), &[(-6400, true), (-6400, true)]), (0, -6400, true));
    }

    #[test]
    fn a_lost_move_gives_way_and_a_win_is_not_forgotten() {
        let win = Goal::Win.ending(2, 9);
        assert_eq!(revise(&mut three_moves(), &[(-win, true)]), (1, 0, false));
        let mut ranking = three_moves();
        assert_eq!(revise(&mut ranking, &[(win, true)]), (0, win, true));
        assert_eq!(revise(&mut ranking, &[(300, true)]), (0, win, true));
    }
}
