//! Kalah for training. An extra first move chooses the house rules, so self-play covers them all and one network
//! serves them all.

use super::Kalah;
use crate::games::Trainable;
use crate::rules::{Ending, Move, MoveSet, Rules, Side};
use crate::search::{
    Endgame, Goal, HasTablebase, PruningParams, Searchable, Solvable, SolveTask, Stopped, Value, ValueAndPv,
};

/// The choices of seeds in each pit. Each is played under both capture rules. A game with fewer seeds is solved at
/// once, and needs no network.
const SEEDS: [u8; 4] = [4, 4, 5, 6];

/// The position is `None` until the first move has chosen the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrainingPosition(Option<Kalah>);

impl TrainingPosition {
    /// The game so far. Before the first move, an empty board stands in for it.
    fn game(&self) -> Kalah {
        self.0.unwrap_or(Kalah::new(0, false))
    }
}

impl Rules for TrainingPosition {
    fn start() -> Self {
        Self(None)
    }

    fn mover(&self) -> Side {
        self.game().mover()
    }

    fn moves(&self) -> MoveSet {
        match self.0 {
            Some(game) => game.moves(),
            None => MoveSet::from_bits((1 << (2 * SEEDS.len())) - 1),
        }
    }

    fn play(&self, mv: Move) -> Self {
        Self(Some(match self.0 {
            Some(game) => game.play(mv),
            None => Kalah::new(SEEDS[mv.index() / 2], mv.0 % 2 == 1),
        }))
    }

    fn score(&self) -> [u8; 2] {
        self.game().score()
    }

    fn exact_key(&self) -> [u64; 2] {
        self.game().exact_key()
    }

    fn final_position(&self, ending: Ending) -> Self {
        Self(self.0.map(|game| game.final_position(ending)))
    }
}

impl Searchable for TrainingPosition {
    const GOAL: Goal = Kalah::GOAL;

    fn evaluate(&self) -> Value {
        self.game().evaluate()
    }

    fn move_score(&self, mv: Move, depth: u8) -> Value {
        self.0.map_or(0, |game| game.move_score(mv, depth))
    }

    fn captures(&self) -> MoveSet {
        self.game().captures()
    }

    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        self.0?.pruning_params(depth)
    }
}

impl Solvable for TrainingPosition {
    fn endgame(&self) -> Option<Endgame> {
        self.0?.endgame()
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        self.game().solve(mv, task)
    }
}

impl HasTablebase for TrainingPosition {}

impl Trainable for TrainingPosition {
    type NetworkInput = Kalah;

    fn network_input(&self) -> Kalah {
        self.game()
    }

    fn known_margin(&self) -> i32 {
        self.game().lead()
    }
}
