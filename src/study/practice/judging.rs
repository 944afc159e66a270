//! Grades a move in an endgame, and finds the best reply. A move is called best only if that is proven.

use anyhow::Result;

use super::{solve_within, throws_away, wdl_of};
use crate::engine::{Engine, OnIteration, Solution, SolvedValue, Variant};
use crate::rules::Move;
use crate::search::{SearchControl, Wdl};

/// In games that are played for the win, cycles make most positions too hard to solve. The solver gives up after this
/// many nodes, since a person is waiting.
const GRADING_NODE_LIMIT: u64 = 5_000_000;

const UNPROVEN: SolvedValue = SolvedValue::Wdl(Wdl::Unknown);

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
    /// Another move has a better result.
    Wrong,
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["best", "inexact", "unproven", "doubtful", "wrong"][self as usize]
    }

    /// Whether the person should try another move before this one is played.
    pub fn asks_for_retry(self) -> bool {
        matches!(self, Self::Doubtful | Self::Wrong)
    }
}

pub struct GradedMove {
    pub mv: Move,
    pub value: SolvedValue,
    pub grade: Grade,
    /// The best value that any move is proven to have.
    best: SolvedValue,
}

impl GradedMove {
    /// `solutions` has every move, best first. It is empty if the position could not be solved.
    fn of(mv: Move, solutions: &[Solution]) -> Self {
        let values = || solutions.iter().map(|solution| solution.value);
        let value = solutions.iter().find(|solution| solution.mv == mv).map_or(UNPROVEN, |solution| solution.value);
        let best = values().find(|&value| value != UNPROVEN).unwrap_or(UNPROVEN);
        let has_unproven_moves = values().any(|value| value == UNPROVEN);
        let grade = match wdl_of(value) {
            Wdl::Unknown => Grade::Unproven,
            _ if throws_away(best, value) => Grade::Wrong,
            Wdl::Loss if has_unproven_moves => Grade::Doubtful,
            Wdl::Draw if has_unproven_moves => Grade::Unproven,
            _ if value == best => Grade::Best,
            _ => Grade::Inexact,
        };
        Self { mv, value, grade, best }
    }

    /// A sentence for the person who made the move.
    pub fn in_words(&self, variant: &Variant) -> String {
        let (name, value, best) = (variant.move_name(self.mv), describe_value(self.value), describe_value(self.best));
        let could_win_or_draw = matches!(wdl_of(self.best), Wdl::Win | Wdl::Draw);
        match self.grade {
            Grade::Best => format!("Best: {name} {value}."),
            Grade::Inexact => format!("Not the best: {name} {value}, and another move {best}."),
            Grade::Unproven if self.value != UNPROVEN => format!("The move {name} {value}, and another might win."),
            Grade::Unproven if could_win_or_draw => format!("The move {name} {value}, while another surely {best}."),
            Grade::Unproven => format!("The move {name} {value}."),
            Grade::Doubtful => format!("No: {name} {value}, and another move might not."),
            Grade::Wrong => format!("No: {name} throws away the {}; it {value}.", wdl_of(self.best).name()),
        }
    }
}

/// A solved value in words, such as `wins by 4`.
pub fn describe_value(value: SolvedValue) -> String {
    let by = if let SolvedValue::Margin(margin) = value { format!(" by {}", margin.abs()) } else { String::new() };
    match wdl_of(value) {
        Wdl::Win => format!("wins{by}"),
        Wdl::Draw => "draws".to_owned(),
        Wdl::Loss => format!("loses{by}"),
        Wdl::Unknown => "has no proven result".to_owned(),
    }
}

/// Returns no solutions if the node limit is reached or the person stops the search.
fn solve(engine: &mut Engine, all: bool, control: &SearchControl, report: OnIteration) -> Result<Vec<Solution>> {
    solve_within(engine, all, GRADING_NODE_LIMIT, &control.sub_search(), report)
        .or_else(|error| if control.was_stopped() { Ok(Vec::new()) } else { Err(error) })
}

/// Judges a legal move in the engine's game.
pub fn judge(engine: &mut Engine, mv: Move, control: &SearchControl, report: OnIteration) -> Result<GradedMove> {
    Ok(GradedMove::of(mv, &solve(engine, true, control, report)?))
}

/// The best move in the engine's game, from the solver, or else from a search at full strength.
pub fn best_move(engine: &mut Engine, control: &SearchControl, report: OnIteration) -> Result<GradedMove> {
    let proven = solve(engine, false, control, report)?.into_iter().find(|solution| solution.value != UNPROVEN);
    if let Some(Solution { mv, value }) = proven {
        return Ok(GradedMove { mv, value, grade: Grade::Best, best: value });
    }
    let lines = engine.analyze(&engine.limits(), 1, control, report)?;
    Ok(GradedMove::of(lines[0].first_move(), &[]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Game;

    #[test]
    fn only_a_move_that_no_other_can_beat_is_best() {
        use Wdl::{Draw, Loss, Unknown, Win};
        let moves: Vec<Move> = Game::new(Variant::standard()).legal().collect();
        for (wdls, grades) in [
            ([Win, Unknown, Loss], [Grade::Best, Grade::Unproven, Grade::Wrong]),
            ([Draw, Unknown, Loss], [Grade::Unproven, Grade::Unproven, Grade::Wrong]),
            ([Unknown, Loss, Loss], [Grade::Unproven, Grade::Doubtful, Grade::Doubtful]),
            ([Draw, Draw, Loss], [Grade::Best, Grade::Best, Grade::Wrong]),
            ([Loss, Loss, Loss], [Grade::Best; 3]),
        ] {
            let solution = |(&mv, wdl)| Solution { mv, value: SolvedValue::Wdl(wdl) };
            let solutions: Vec<Solution> = moves.iter().zip(wdls).map(solution).collect();
            assert_eq!([0, 1, 2].map(|index| GradedMove::of(moves[index], &solutions).grade), grades, "{wdls:?}");
        }
    }
}
