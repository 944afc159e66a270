//! Kalah as the network learns it. The first move chooses the house rules, so one network serves all.

use super::Kalah;
use crate::games::Learnable;
use crate::rules::{Ending, Move, MoveSet, Rules, Side};
use crate::search::{Continued, Goal, Horizon, Probe, Searchable, Solvable, Solving, Stopped, Tabulated, Value};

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
        self.0.map_or(MoveSet::of((1 << (2 * SEEDS.len())) - 1), |game| game.moves())
    }

    fn play(&self, mv: Move) -> Self {
        Self(Some(self.0.map_or_else(|| Kalah::new(SEEDS[mv.index() / 2], mv.0 % 2 == 1), |game| game.play(mv))))
    }

    fn score(&self) -> [u8; 2] {
        self.view().score()
    }

    fn identity(&self) -> [u64; 2] {
        self.view().identity()
    }

    fn settle(&self, ending: Ending) -> Self {
        Self(self.0.map(|game| game.settle(ending)))
    }
}

impl Searchable for Lesson {
    const GOAL: Goal = Kalah::GOAL;

    fn evaluate(&self) -> Value {
        self.view().evaluate()
    }

    fn promise(&self, mv: Move, depth: u8) -> Value {
        self.0.map_or(0, |game| game.promise(mv, depth))
    }

    fn captures(&self) -> MoveSet {
        self.view().captures()
    }

    fn probe(&self, depth: u8) -> Option<Probe> {
        self.0?.probe(depth)
    }
}

impl Solvable for Lesson {
    fn horizon(&self) -> Option<Horizon> {
        self.0?.horizon()
    }

    fn solve(&self, mv: Move, task: &Solving) -> Result<Continued, Stopped> {
        self.view().solve(mv, task)
    }
}

impl Tabulated for Lesson {}

impl Learnable for Lesson {
    type View = Kalah;

    fn view(&self) -> Kalah {
        self.0.unwrap_or(Kalah::new(0, false))
    }

    fn known_margin(&self) -> i32 {
        self.view().lead()
    }
}
