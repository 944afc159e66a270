//! The root's moves in order of merit, and what is proven about them.
//!
//! A search may be stopped anywhere, so this holds a true answer after every single step.

use super::value::{self, INFINITY, Value};
use super::{Line, Stopped};
use crate::game::Move;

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
struct Candidate {
    line: Line,
    /// What is proven, in any iteration so far: the value is between these.
    floor: Value,
    ceiling: Value,
}

impl Candidate {
    fn search(&mut self, search: &mut impl MoveSearch, depth: u8, alpha: Value, beta: Value) -> Result<Value, Stopped> {
        let Finding { value, continuation, is_guessed } = search(self.line.first(), self.line.value, alpha, beta)?;
        // No guess can make a win, so a win is proven whatever else was guessed.
        if value > alpha && (!is_guessed || value::is_win(value)) {
            self.floor = self.floor.max(value);
        }
        if value < beta && (!is_guessed || value::is_win(-value)) {
            self.ceiling = self.ceiling.min(value);
        }
        (self.line.value, self.line.depth) = (value.max(self.floor).min(self.ceiling), depth);
        if let Some(moves) = continuation.filter(|_| self.line.value == value) {
            self.line.moves.splice(1.., moves);
        }
        Ok(self.line.value)
    }

    fn is_won(&self) -> bool {
        value::is_win(self.floor)
    }

    fn is_lost(&self) -> bool {
        value::is_win(-self.ceiling)
    }

    fn is_proven(&self) -> bool {
        self.floor == self.ceiling || self.is_won() || self.is_lost()
    }
}

#[derive(Clone)]
pub struct Ranking {
    /// The `wanted` best come first. The others have only been shown to be no better.
    candidates: Vec<Candidate>,
    wanted: usize,
}

impl Ranking {
    pub fn new(moves: &[Move], wanted: usize) -> Self {
        let unsearched = |&mv: &Move| Candidate {
            line: Line { moves: vec![mv], value: 0, depth: 0, is_exact: false },
            floor: -INFINITY,
            ceiling: INFINITY,
        };
        Self { candidates: moves.iter().map(unsearched).collect(), wanted: wanted.min(moves.len()) }
    }

    /// One iteration. If it is stopped, what it has finished still counts.
    pub fn revise(&mut self, depth: u8, mut search: impl MoveSearch) -> Result<(), Stopped> {
        for index in 0..self.wanted {
            self.candidates[index].search(&mut search, depth, -INFINITY, INFINITY)?;
            self.move_up(index);
        }
        for index in self.wanted..self.candidates.len() {
            let to_beat = self.candidates[self.wanted - 1].line.value;
            let challenger = &mut self.candidates[index];
            if challenger.ceiling <= to_beat || challenger.search(&mut search, depth, to_beat, to_beat + 1)? <= to_beat
            {
                continue;
            }
            // It has beaten the other, so it moves up even if there is no time to find by how much.
            let valued = challenger.search(&mut search, depth, to_beat, INFINITY);
            if challenger.line.value > to_beat {
                self.move_up(index);
            }
            valued?;
        }
        Ok(())
    }

    fn move_up(&mut self, index: usize) {
        let value = self.candidates[index].line.value;
        let place = self.candidates[..index.min(self.wanted)].partition_point(|ahead| ahead.line.value >= value);
        self.candidates[place..=index].rotate_right(1);
    }

    /// The wanted lines, best first.
    pub fn best(&self) -> Vec<Line> {
        // A stop may leave a move in front that was just proven lost. Any other is a better hope.
        let mut order: Vec<(usize, &Candidate)> = self.candidates.iter().enumerate().collect();
        order.sort_by_key(|&(index, one)| (one.is_lost(), !one.is_lost() && index >= self.wanted, -one.line.value));
        let line = |place: usize| {
            let (_, candidate) = order[place];
            let is_unbeaten = order[place + 1..].iter().all(|(_, behind)| behind.ceiling <= candidate.line.value);
            Line { is_exact: candidate.is_won() || candidate.is_proven() && is_unbeaten, ..candidate.line.clone() }
        };
        (0..self.wanted).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Goal;
    use super::*;

    /// Gives each answer in turn, as a value and whether it is guessed, and then stops.
    fn revise(ranking: &mut Ranking, answers: &[(Value, bool)]) -> (u8, Value, bool) {
        let mut answers = answers.iter();
        let _ = ranking.revise(1, |_, _, _, _| {
            answers.next().map(|&(value, is_guessed)| Finding { value, continuation: None, is_guessed }).ok_or(Stopped)
        });
        let best = &ranking.best()[0];
        (best.first().0, best.value, best.is_exact)
    }

    fn three_moves() -> Ranking {
        Ranking::new(&[Move(0), Move(1), Move(2)], 1)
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
    fn a_lost_move_gives_way_and_a_win_is_not_forgotten() {
        let win = Goal::Win.ending(2, 9);
        assert_eq!(revise(&mut three_moves(), &[(-win, true)]), (1, 0, false));
        let mut ranking = three_moves();
        assert_eq!(revise(&mut ranking, &[(win, true)]), (0, win, true));
        assert_eq!(revise(&mut ranking, &[(300, true)]), (0, win, true));
    }
}
