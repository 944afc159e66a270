//! Kalah as the network learns it. The first move chooses the house rules, so one network serves all.

use super::Kalah;
use crate::games::Learnable;
use crate::rules::{Ending, Move, MoveSet, Rules, Side};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, Value, ValueAndPv,
};

/// The seeds in each pit, each under both captures. With fewer, a game is solved at once.
const SEEDS: [u8; 4] = [4, 4, 5, 6];

/// `None` before the first move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(Option<Kalah>);

impl Rules for Lesson {
    fn start() -> Self {
        Self(None)
    }

    fn mover(&self) -> Side {
        self.view().mover()
    }

    fn moves(&self) -> MoveSet {
        self.0.map_or(MoveSet::from_bits((1 << (2 * SEEDS.len())) - 1), |game| game.moves())
    }

    fn play(&self, mv: Move) -> Self {
        Self(Some(self.0.map_or_else(|| Kalah::new(SEEDS[mv.index() / 2], mv.0 % 2 == 1), |game| game.play(mv))))
    }

    fn score(&self) -> [u8; 2] {
        self.view().score()
    }

    fn exact_key(&self) -> [u64; 2] {
        self.view().exact_key()
    }

    fn final_position(&self, ending: Ending) -> Self {
        Self(self.0.map(|game| game.final_position(ending)))
    }
}

impl Searchable for Lesson {
    const GOAL: Goal = Kalah::GOAL;

    fn evaluate(&self) -> Value {
        self.view().evaluate()
    }

    fn move_score(&self, mv: Move, depth: u8) -> Value {
        self.0.map_or(0, |game| game.move_score(mv, depth))
    }

    fn captures(&self) -> MoveSet {
        self.view().captures()
    }

    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        self.0?.pruning_params(depth)
    }
}

impl Solvable for Lesson {
    fn endgame(&self) -> Option<Endgame> {
        self.0?.endgame()
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        self.view().solve(mv, task)
    }
}

impl HasTablebase for Lesson {}

impl Learnable for Lesson {
    type View = Kalah;

    fn view(&self) -> Kalah {
        self.0.unwrap_or(Kalah::new(0, false))
    }

    fn known_margin(&self) -> i32 {
        self.view().lead()
    }
}
