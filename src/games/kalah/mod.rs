//! Kalah. A player's store is kept as the captured seeds of that player's [`Row`].

mod evaluation;
mod notation;
mod parameters;
mod sowing;
#[cfg(test)]
mod tests;
#[cfg(feature = "train")]
mod training;

#[cfg(feature = "train")]
pub use training::TrainingPosition;

use super::Playable;
use super::pits::{ALL_PITS, PITS, Row, count_pits};
use crate::rules::{Ending, Margin, Move, MoveSet, Rules, Side};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, Value, ValueAndPv,
};
use crate::solve::{MtdParams, MtdSolvable, solve_mtd};
use parameters::PARAMETERS;

/// The most seeds in a game: six in each pit.
const MAX_SEEDS: u8 = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kalah {
    own: Row,
    other: Row,
    mover: Side,
    /// The house rule `capture=empty`: a last seed in an empty pit is captured even if the opposite pit is empty.
    takes_lone_seeds: bool,
}

impl Kalah {
    fn new(seeds: u8, takes_lone_seeds: bool) -> Self {
        let row = Row::new([seeds; 6], 0);
        Self { own: row, other: row, mover: Side::First, takes_lone_seeds }
    }

    fn first_pit(&self) -> u8 {
        PITS * self.mover as u8
    }

    fn seeds_in_play(&self) -> u8 {
        self.own.seeds() + self.other.seeds()
    }

    /// The mover's store minus the opponent's.
    fn lead(&self) -> Margin {
        Margin::from(self.own.captured()) - Margin::from(self.other.captured())
    }
}

impl Rules for Kalah {
    fn start() -> Self {
        Self::new(4, false)
    }

    #[inline]
    fn mover(&self) -> Side {
        self.mover
    }

    #[inline]
    fn moves(&self) -> MoveSet {
        if self.other.is_empty() {
            MoveSet::EMPTY
        } else {
            MoveSet::from_bits(self.own.nonempty_pits() << self.first_pit())
        }
    }

    #[inline]
    fn play(&self, mv: Move) -> Self {
        match sowing::sow_and_capture(self.own, self.other, mv.0 - self.first_pit(), self.takes_lone_seeds) {
            // A last seed in the store earns an extra turn.
            (own, other, sowing::STORE) => Self { own, other, ..*self },
            (own, other, _) => Self { own: other, other: own, mover: self.mover.opponent(), ..*self },
        }
    }

    fn score(&self) -> [u8; 2] {
        self.mover.orient([self.own.captured(), self.other.captured()])
    }

    #[inline]
    fn exact_key(&self) -> [u64; 2] {
        // The key includes the mover, because the two sides' moves have different numbers.
        [self.own.0 | ((self.mover as u64) << 56), self.other.0 | (u64::from(self.takes_lone_seeds) << 56)]
    }

    fn final_position(&self, _ending: Ending) -> Self {
        Self { own: self.own.cleared(self.own.seeds()), other: self.other.cleared(self.other.seeds()), ..*self }
    }
}

impl Searchable for Kalah {
    const GOAL: Goal = Goal::Margin;

    #[inline]
    fn evaluate(&self) -> Value {
        evaluation::evaluate(self)
    }

    #[inline]
    fn move_score(&self, mv: Move, _depth: u8) -> Value {
        let after = self.play(mv);
        self.solver_move_score(mv, &after, after.mover == self.mover)
    }

    #[inline]
    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        Some(PARAMETERS.pruning.at_depth(depth))
    }
}

impl Solvable for Kalah {
    fn endgame(&self) -> Option<Endgame> {
        let seeds = self.seeds_in_play();
        Some(Endgame {
            plies_left: seeds,
            presearch_depth: seeds.saturating_sub(PARAMETERS.presearch_gap) * 3 / 2,
            passes: &[],
        })
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        solve_mtd::<Self, { PITS as usize }>(self, mv, task)
    }
}

impl MtdSolvable for Kalah {
    const PARAMS: MtdParams = PARAMETERS.mtd;

    #[inline]
    fn size(&self) -> u8 {
        self.seeds_in_play()
    }

    /// A pit whose seeds reach the store puts at least one there, and that holds until it is played or captured. A turn
    /// captures at most one pit. So each side is sure to play every other such pit, the mover first. Before that, the
    /// mover can play each pit that earns an extra turn, beginning with the nearest to the store.
    #[inline]
    fn secured_range(&self) -> (Margin, Margin) {
        if self.moves().is_empty() {
            let margin = self.final_position(Ending::NoMoves).margin();
            return (margin, margin);
        }
        let extra_turns = count_pits(self.own.pits_ending_in_store());
        let own_seeds = extra_turns + (count_pits(self.own.feeding_pits()) - extra_turns + 1) / 2;
        let other_seeds = count_pits(self.other.feeding_pits()) / 2;
        let at_stake = Margin::from(self.seeds_in_play());
        (self.lead() - at_stake + 2 * own_seeds, self.lead() + at_stake - 2 * other_seeds)
    }

    #[inline]
    fn solver_move_score(&self, mv: Move, after: &Self, moves_again: bool) -> Value {
        let stored = Value::from(self.seeds_in_play() - after.seeds_in_play());
        let replies = count_pits(after.own.nonempty_pits());
        let turn_score = if moves_again { PARAMETERS.extra_turn } else { -PARAMETERS.reply_cost * replies };
        PARAMETERS.stored_seed * stored + turn_score + PARAMETERS.later_pit * Value::from(mv.0 - self.first_pit())
    }

    /// Neither the stores nor the mover's side affect the best play, so dropping them gives more transpositions.
    #[inline]
    fn normalized(&self) -> (Self, Margin) {
        let [own, other] = [self.own, self.other].map(|row| Row(row.0 & ALL_PITS));
        (Self { own, other, mover: Side::First, ..*self }, self.lead())
    }
}

impl HasTablebase for Kalah {}

impl Playable for Kalah {
    fn moves_to_go(&self, _plies_played: u32) -> u32 {
        u32::from(self.seeds_in_play().saturating_sub(PARAMETERS.instant_seeds) / 2).max(2)
    }

    /// A beginner likes to move again, and to put seeds in the store.
    fn appeal(&self, mv: Move) -> f32 {
        let after = self.play(mv);
        let stored = self.seeds_in_play() - after.seeds_in_play();
        2.0 * f32::from(after.mover == self.mover) + 0.9 * f32::from(stored)
    }
}
