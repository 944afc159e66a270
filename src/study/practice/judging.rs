//! What a move makes of an endgame, and the reply of a perfect defence. Only what is proven is praised.

use anyhow::Result;

use super::{solve_within, throws_away, verdict};
use crate::engine::{Engine, OnIteration, Solution, SolvedValue, Variant};
use crate::rules::Move;
use crate::search::{SearchControl, Wdl};

/// Where only the result counts, cycles put most proofs out of reach. A person waits for so many nodes.
const LONG_PROOF: u64 = 5_000_000;

const UNPROVEN: SolvedValue = SolvedValue::Wdl(Wdl::Unknown);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    /// No move is better.
    Best,
    /// It keeps the result, but another move does so by a better margin.
    Inexact,
    /// It is not known whether another move has a better result.
    Unproven,
    /// It loses, and another move has not been proven to.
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

pub struct Judgement {
    pub mv: Move,
    pub value: SolvedValue,
    pub grade: Grade,
    /// The best value that any move is proven to have.
    best: SolvedValue,
}

impl Judgement {
    /// `solutions` has every move, best first, or none if the proof was out of reach.
    fn of(mv: Move, solutions: &[Solution]) -> Self {
        let values = || solutions.iter().map(|solution| solution.value);
        let value = solutions.iter().find(|solution| solution.mv == mv).map_or(UNPROVEN, |solution| solution.value);
        let best = values().find(|&value| value != UNPROVEN).unwrap_or(UNPROVEN);
        let has_unproven_moves = values().any(|value| value == UNPROVEN);
        let grade = match verdict(value) {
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
        let (name, worth, best) = (variant.move_name(self.mv), outcome(self.value), outcome(self.best));
        let could_win_or_draw = matches!(verdict(self.best), Wdl::Win | Wdl::Draw);
        match self.grade {
            Grade::Best => format!("Best: {name} {worth}."),
            Grade::Inexact => format!("Not the best: {name} {worth}, and another move {best}."),
            Grade::Unproven if self.value != UNPROVEN => format!("The move {name} {worth}, and another might win."),
            Grade::Unproven if could_win_or_draw => format!("The move {name} {worth}, while another surely {best}."),
            Grade::Unproven => format!("The move {name} {worth}."),
            Grade::Doubtful => format!("No: {name} {worth}, and another move might not."),
            Grade::Wrong => format!("No: {name} throws away the {}; it {worth}.", verdict(self.best).name()),
        }
    }
}

/// What a move or a side with this value does: `wins by 4`.
pub fn outcome(value: SolvedValue) -> String {
    let by = if let SolvedValue::Margin(margin) = value { format!(" by {}", margin.abs()) } else { String::new() };
    match verdict(value) {
        Wdl::Win => format!("wins{by}"),
        Wdl::Draw => "draws".to_owned(),
        Wdl::Loss => format!("loses{by}"),
        Wdl::Unknown => "has no proven result".to_owned(),
    }
}

/// A proof that is out of reach, or that the person would not wait for, is none.
fn solve(engine: &mut Engine, all: bool, control: &SearchControl, report: OnIteration) -> Result<Vec<Solution>> {
    solve_within(engine, all, LONG_PROOF, &control.sub_search(), report)
        .or_else(|error| if control.was_stopped() { Ok(Vec::new()) } else { Err(error) })
}

/// Judges a legal move in the engine's game.
pub fn judge(engine: &mut Engine, mv: Move, control: &SearchControl, report: OnIteration) -> Result<Judgement> {
    Ok(Judgement::of(mv, &solve(engine, true, control, report)?))
}

/// The best move in the engine's game: by a proof, or failing that by a search at full strength.
pub fn best_move(engine: &mut Engine, control: &SearchControl, report: OnIteration) -> Result<Judgement> {
    let proven = solve(engine, false, control, report)?.into_iter().find(|solution| solution.value != UNPROVEN);
    if let Some(Solution { mv, value }) = proven {
        return Ok(Judgement { mv, value, grade: Grade::Best, best: value });
    }
    let lines = engine.analyze(&engine.limits(), 1, control, report)?;
    Ok(Judgement::of(lines[0].first_move(), &[]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Game;

    #[test]
    fn only_a_move_that_no_other_can_beat_is_best() {
        use Wdl::{Draw, Loss, Unknown, Win};
        let moves: Vec<Move> = Game::new(Variant::standard()).legal().collect();
        for (verdicts, grades) in [
            ([Win, Unknown, Loss], [Grade::Best, Grade::Unproven, Grade::Wrong]),
            ([Draw, Unknown, Loss], [Grade::Unproven, Grade::Unproven, Grade::Wrong]),
            ([Unknown, Loss, Loss], [Grade::Unproven, Grade::Doubtful, Grade::Doubtful]),
            ([Draw, Draw, Loss], [Grade::Best, Grade::Best, Grade::Wrong]),
            ([Loss, Loss, Loss], [Grade::Best; 3]),
        ] {
            let solution = |(&mv, verdict)| Solution { mv, value: SolvedValue::Wdl(verdict) };
            let solutions: Vec<Solution> = moves.iter().zip(verdicts).map(solution).collect();
            assert_eq!([0, 1, 2].map(|index| Judgement::of(moves[index], &solutions).grade), grades, "{verdicts:?}");
        }
    }
}
