//! From games to what the network is taught: positions, each with the value that it should get.

use std::marker::PhantomData;

use super::games::{Kind, Ply};
use super::model::Input;
use crate::eval::Features;
use crate::games::Learnable;
use crate::rules::GamePath;
use crate::search::UNIT;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Targets {
    /// TD(λ): a position's target is this much of the next one's, and the rest its own search
    /// value. At 1 it is unbiased, but noisy with every mistake that was made later on
    #[arg(long, default_value_t = 0.7, value_parser = share)]
    pub lambda: f32,
    /// Let what followed a random move count, by how far it was from the search's value after that
    /// move. A new network of a long game needs this, or little of the end reaches the opening
    #[arg(long)]
    pub past_random_moves: bool,
}

/// A number from 0 to 1 on the command line.
pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("it is not a number from 0 to 1")
}

pub struct Sample<G> {
    pub position: G,
    /// The final margin to expect for the mover, in discs or seeds.
    pub target: f32,
    pub is_solved: bool,
}

impl Targets {
    /// A game's positions from the last to the first, since each target builds on the one after it.
    pub fn label<G: Learnable>(self, game: &[Ply], mut keep: impl FnMut(Sample<G>)) {
        let mut path = GamePath::new(G::start());
        game.iter().for_each(|ply| path.play(ply.mv));
        // The next position, with its search value and its target.
        let mut later = path.ending().map(|_| (path.current(), [path.displayed().margin() as f32; 2]));
        for (&position, ply) in path.positions().iter().zip(game).rev() {
            let searched = f32::from(ply.value) / UNIT as f32;
            let seen = later.map(|(next, values)| values.map(|value| value * next.sign_for(position.mover()) as f32));
            let target = match (seen, ply.kind) {
                (Some([_, followed]), Kind::Searched) => self.lambda * followed + (1.0 - self.lambda) * searched,
                (Some([expected, followed]), Kind::Explored) if self.past_random_moves => {
                    searched + self.lambda * (followed - expected)
                }
                _ => searched,
            };
            later = Some((position, [searched, target]));
            keep(Sample { position, target, is_solved: ply.kind == Kind::Solved });
        }
    }
}

/// Shows positions to the model. Features that are alike by symmetry appear as one, so they learn together.
pub struct Encoder<G> {
    pub representatives: Vec<u32>,
    features: Vec<u32>,
    game: PhantomData<G>,
}

impl<G: Learnable> Encoder<G> {
    pub fn new() -> Self {
        Self { representatives: G::representatives(), features: Vec::new(), game: PhantomData }
    }

    pub fn input(&mut self, position: &G) -> Input<'_> {
        let view = position.view();
        self.features.clear();
        for region in 0..G::View::REGIONS {
            view.for_each(region, |feature| self.features.push(self.representatives[feature]));
        }
        Input { features: &self.features, regions: G::View::REGIONS, head: view.head() }
    }
}
