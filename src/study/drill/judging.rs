//! Grades a move in an endgame, and finds the best reply. A move is called best only if that is proven.

use anyhow::Result;

use super::endgames::solve_within;
use crate::engine::{Engine, Solution, SolvedValue, Variant};
use crate::rules::Move;
use crate::search::{SearchControl, Wdl, WdlRange};

/// In games that are played for the win, cycles make some positions too hard to solve. The solver gives up after this
/// many nodes, since a person is waiting.
const GRADING_NODE_LIMIT: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    /// No move is better.
    Best,
    /// It keeps the result, but another move does so by a better margin.
    Inexact,
    /// It is not known whether another move has a better result.
    Unproven,
    /// It loses, and some other move has not been proven to lose.
    Doubtful,
    /// Another move has a better result, or the puzzle or the repertoire has another move.
    Wrong,
    /// It is a move of the puzzle or the repertoire.
    Right,
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["best", "inexact", "unproven", "doubtful", "wrong", "right"][self as usize]
    }

    /// Whether the person should try another move before this one is played.
    pub fn asks_for_retry(self) -> bool {
        matches!(self, Self::Doubtful | Self::Wrong)
    }
}

pub struct GradedMove {
    pub played: Solution,
    pub grade: Grade,
    /// The move that is sure of the most.
    best: Solution,
}

impl GradedMove {
    /// `solutions` has every move, best first. It is empty if the position could not be solved.
    fn of(mv: Move, solutions: &[Solution]) -> Self {
        let unsolved = Solution::of_range(mv, WdlRange::ANY);
        let played = solutions.iter().copied().find(|solution| solution.mv == mv).unwrap_or(unsolved);
        let best = solutions.first().copied().unwrap_or(unsolved);
        let might_beat_it = |other: &Solution| other.mv != mv && other.range.upper > played.range.lower;
        let grade = match played.range.wdl() {
            _ if played.range.upper < best.range.lower => Grade::Wrong,
            Wdl::Loss if solutions.iter().any(might_beat_it) => Grade::Doubtful,
            _ if played.range == WdlRange::ANY || solutions.iter().any(might_beat_it) => Grade::Unproven,
            _ if matches!(played.value, SolvedValue::Margin(_)) && played.value != best.value => Grade::Inexact,
            _ => Grade::Best,
        };
        Self { played, grade, best }
    }

    /// What the move achieves, such as `wins by 4`.
    pub fn outcome(&self) -> String {
        describe(&self.played)
    }

    /// A sentence for the person who made the move.
    pub fn in_words(&self, variant: &Variant) -> String {
        let (name, value, best) = (variant.move_name(self.played.mv), self.outcome(), describe(&self.best));
        let at_stake = if self.best.range.lower > 0 { Wdl::Win } else { Wdl::Draw };
        match self.grade {
            Grade::Best | Grade::Right => format!("Best: {name} {value}."),
            Grade::Inexact => format!("Not the best: {name} {value}, and another move {best}."),
            Grade::Unproven if self.best.range.lower > self.played.range.lower => {
                format!("The move {name} {value}, while another surely {best}.")
            }
            Grade::Unproven if self.played.range.wdl() == Wdl::Draw => {
                format!("The move {name} {value}, and another might win.")
            }
            Grade::Unproven => format!("The move {name} {value}."),
            Grade::Doubtful => format!("No: {name} {value}, and another move might not."),
            Grade::Wrong => format!("No: {name} throws away the {}; it {value}.", at_stake.name()),
        }
    }
}

fn describe(solution: &Solution) -> String {
    let by = match solution.value {
        SolvedValue::Margin(margin) => format!(" by {}", margin.abs()),
        SolvedValue::Wdl(_) => String::new(),
    };
    match (solution.range.wdl(), solution.range.partial_result()) {
        (Wdl::Win, _) => format!("wins{by}"),
        (Wdl::Draw, _) => "draws".to_owned(),
        (Wdl::Loss, _) => format!("loses{by}"),
        (Wdl::Unknown, Some(result)) => format!("gets {result}"),
        (Wdl::Unknown, None) => "has no proven result".to_owned(),
    }
}

/// Returns no solutions if the node limit is reached or the person stops the search.
fn solve(engine: &mut Engine, all: bool, control: &SearchControl) -> Result<Vec<Solution>> {
    solve_within(engine, all, GRADING_NODE_LIMIT, &control.sub_search())
        .or_else(|error| if control.was_stopped() { Ok(Vec::new()) } else { Err(error) })
}

/// Judges a legal move in the engine's game.
pub fn judge(engine: &mut Engine, mv: Move, control: &SearchControl) -> Result<GradedMove> {
    Ok(GradedMove::of(mv, &solve(engine, true, control)?))
}

/// The best move in the engine's game, from the solver, or else from a search at full strength.
pub fn best_move(engine: &mut Engine, control: &SearchControl) -> Result<GradedMove> {
    match solve(engine, false, control)?[..] {
        [best] if best.range.wdl() != Wdl::Unknown => return Ok(GradedMove { played: best, grade: Grade::Best, best }),
        // A search might give up a sure draw for a guess.
        [best] if best.range == WdlRange::AT_LEAST_DRAW => {
            return Ok(GradedMove { played: best, grade: Grade::Unproven, best });
        }
        _ => {}
    }
    let lines = engine.analyze(&engine.limits(), 1, &control.sub_search(), &mut |_| {})?;
    Ok(GradedMove::of(lines[0].first_move(), &[]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Game;

    #[test]
    fn only_a_move_that_no_other_can_beat_is_best() {
        let [win, draw, loss] = [1, 0, -1].map(|result| WdlRange::between(result, result));
        let (unknown, at_least_draw, at_most_draw) = (WdlRange::ANY, WdlRange::AT_LEAST_DRAW, WdlRange::AT_MOST_DRAW);
        let moves: Vec<Move> = Game::new(Variant::standard()).legal().collect();
        for (ranges, grades) in [
            ([win, unknown, loss], [Grade::Best, Grade::Unproven, Grade::Wrong]),
            ([draw, unknown, loss], [Grade::Unproven, Grade::Unproven, Grade::Wrong]),
            ([unknown, loss, loss], [Grade::Unproven, Grade::Doubtful, Grade::Doubtful]),
            ([draw, draw, loss], [Grade::Best, Grade::Best, Grade::Wrong]),
            ([loss, loss, loss], [Grade::Best; 3]),
            ([win, at_least_draw, at_most_draw], [Grade::Best, Grade::Unproven, Grade::Wrong]),
            ([at_least_draw, at_most_draw, loss], [Grade::Best, Grade::Unproven, Grade::Wrong]),
            ([at_least_draw, draw, unknown], [Grade::Unproven; 3]),
        ] {
            let solutions: Vec<_> =
                moves.iter().zip(ranges).map(|(&mv, range)| Solution::of_range(mv, range)).collect();
            assert_eq!([0, 1, 2].map(|index| GradedMove::of(moves[index], &solutions).grade), grades, "{ranges:?}");
        }
    }
}
