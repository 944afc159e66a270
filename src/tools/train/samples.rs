//! Turns games into training samples: positions, each with a target value.

use std::marker::PhantomData;

use super::game_file::{Ply, PlyKind};
use super::model::ModelInput;
use crate::eval::Features;
use crate::games::Trainable;
use crate::rules::GamePath;
use crate::search::UNIT;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Targets {
    /// TD(λ): a position's target is this much of the next one's, and the rest its own search
    /// value. At 1 it is unbiased, but noisy with every mistake that was made later on
    #[arg(long, default_value_t = 0.7, value_parser = fraction)]
    pub lambda: f32,
    /// Let what followed a random move count, by how far it was from the search's value after that
    /// move. A new network of a long game needs this, or little of the end reaches the opening
    #[arg(long)]
    pub past_random_moves: bool,
}

/// Parses a command-line number from 0 to 1.
pub fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("it is not a number from 0 to 1")
}

pub struct Sample<G> {
    pub position: G,
    /// The final margin to expect for the mover, in discs or seeds.
    pub target: f32,
    pub is_solved: bool,
}

impl Targets {
    /// Calls `emit` with each position of a game and its TD(λ) target. It goes from the last position to the first,
    /// because each target builds on the next one.
    pub fn label<G: Trainable>(self, game: &[Ply], mut emit: impl FnMut(Sample<G>)) {
        let mut path = GamePath::new(G::start());
        game.iter().for_each(|ply| path.play(ply.mv));
        // The next position, with its search value and its target.
        let mut next = path.ending().map(|_| (path.current(), [path.displayed().margin() as f32; 2]));
        for (&position, ply) in path.positions().iter().zip(game).rev() {
            let searched = f32::from(ply.value) / UNIT as f32;
            let next_values = next.map(|(next_position, values)| {
                let sign = next_position.sign_for(position.mover()) as f32;
                values.map(|value| value * sign)
            });
            let target = match (next_values, ply.kind) {
                (Some([_, next_target]), PlyKind::Searched) => {
                    self.lambda * next_target + (1.0 - self.lambda) * searched
                }
                (Some([next_searched, next_target]), PlyKind::Random) if self.past_random_moves => {
                    // Leave out what the random move itself lost, and count only the later surprise.
                    searched + self.lambda * (next_target - next_searched)
                }
                _ => searched,
            };
            next = Some((position, [searched, target]));
            emit(Sample { position, target, is_solved: ply.kind == PlyKind::Solved });
        }
    }
}

/// Turns positions into the model's input. Each feature is replaced by its canonical feature, so symmetric features
/// train one embedding.
pub struct Encoder<G> {
    pub canonical_features: Vec<u32>,
    features: Vec<u32>,
    game: PhantomData<G>,
}

impl<G: Trainable> Encoder<G> {
    pub fn new() -> Self {
        Self { canonical_features: G::canonical_features(), features: Vec::new(), game: PhantomData }
    }

    pub fn input(&mut self, position: &G) -> ModelInput<'_> {
        let network_input = position.network_input();
        self.features.clear();
        for region in 0..G::NetworkInput::REGIONS {
            network_input.for_each_feature(region, |feature| self.features.push(self.canonical_features[feature]));
        }
        ModelInput { features: &self.features, regions: G::NetworkInput::REGIONS, head: network_input.head() }
    }
}
