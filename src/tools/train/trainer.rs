//! Trains a network on self-play games, for several epochs, with a learning rate that falls linearly to zero.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::checkpoint::Checkpoint;
use super::game_file::{Game, Ply};
use super::model::Model;
use super::optimizer::{LearningRates, Optimizer};
use super::quantise;
use super::samples::{Encoder, Sample, Targets, fraction};
use super::validation::{self, ErrorStats, RmsError};
use crate::eval::shape::Shape;
use crate::eval::{BLOCK, ExternalWeights, MAX_WIDTH};
use crate::games::Trainable;
use crate::support::random::Random;

/// One game in this many is held out for validation. They are counted within each file, so every run holds out the
/// same games.
const HOLD_OUT_EVERY: usize = 50;

/// The positions of this many games are shuffled together, which bounds the memory.
const SHUFFLE_BUFFER_GAMES: usize = 20_000;

/// With `--decay 1`, the embeddings take one full step of weight decay for this many positions.
const POSITIONS_PER_DECAY_STEP: f32 = 1e6;

/// A new network gets random embeddings for the features that occur in this many games.
const INITIALISATION_GAMES: usize = 200;

#[derive(clap::Args, Clone, Debug)]
pub struct Settings {
    /// Go on from these weights, rather than from random ones
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// The length of a feature's vector [default: that of --from, or else of the built-in weights]
    #[arg(long)]
    pub width: Option<usize>,
    /// Passes over the games
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The size of the first steps of a feature's vector; with --from, take less
    #[arg(long, default_value_t = 0.06, value_parser = fraction)]
    pub rate: f32,
    /// The size of the first steps of the heads
    #[arg(long, default_value_t = 0.004, value_parser = fraction)]
    pub head_rate: f32,
    /// How fast the vectors shrink, which makes the file pack smaller
    #[arg(long, default_value_t = 0.0, value_parser = fraction)]
    pub decay: f32,
    /// Decides the random weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub targets: Targets,
}

/// Trains a network on the games of some `files`, and writes it to `out`. `report` receives the lines of progress.
/// Without any files, it writes the initial weights.
pub fn run<G: Trainable>(
    files: &[Vec<Game>],
    settings: &Settings,
    out: &Path,
    report: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in files.iter().flat_map(|games| (1..).zip(games)) {
        if number % HOLD_OUT_EVERY == 0 {
            held_out.push(game);
        } else {
            training.push(game);
        }
    }
    let mut trainer = Trainer::<G>::new(training, settings)?;
    if files.is_empty() {
        return super::store::replace(out, trainer.weights()?.bytes());
    }
    let measure =
        |weights: &ExternalWeights| validation::measure::<G>(weights, held_out.iter().copied(), settings.targets);
    let epoch_report = |epoch: u32, training: RmsError, ErrorStats { all, close, solved }| {
        format!(
            "epoch {epoch}: training error {training}, held out {all}, in close games {close}, where solved {solved}"
        )
    };
    report(&format!("{} games to learn from, and {} held out", trainer.games.len(), held_out.len()))?;

    let checkpoint = Checkpoint::beside(out, trainer.fingerprint()?);
    let epochs_done = checkpoint.restore(&mut trainer.optimizer).unwrap_or(0);
    let mut weights = trainer.weights()?;
    report(&epoch_report(epochs_done, RmsError::default(), measure(&weights).total))?;
    for epoch in epochs_done + 1..=settings.epochs {
        let training = trainer.train_epoch(epoch);
        checkpoint.save(&mut trainer.optimizer, epoch)?;
        weights = trainer.weights()?;
        report(&epoch_report(epoch, training, measure(&weights).total))?;
    }
    super::store::replace(out, weights.bytes())?;
    checkpoint.remove()?;
    report(&measure(&weights).by_stage())
}

struct Trainer<'a, G> {
    games: Vec<&'a Game>,
    settings: &'a Settings,
    encoder: Encoder<G>,
    optimizer: Optimizer,
}

impl<'a, G: Trainable> Trainer<'a, G> {
    fn new(games: Vec<&'a Game>, settings: &'a Settings) -> Result<Self> {
        let mut encoder = Encoder::new();
        let mut random = Random::new(settings.seed, 0);
        let built_in = Shape::of::<G::NetworkInput>();
        let from = settings.from.as_deref().map(|path| super::store::read_weights(path, built_in)).transpose()?;
        let width = settings.width.unwrap_or(from.as_ref().map_or(built_in, ExternalWeights::shape).width);
        ensure!(
            Shape::allows_width(width),
            "the width {width} is not a multiple of {BLOCK} from {BLOCK} to {MAX_WIDTH}"
        );
        let model = if let Some(from) = from {
            ensure!(from.shape().width <= width, "weights of width {} cannot be made narrower", from.shape().width);
            quantise::import(&from).widened(width, &mut random)
        } else {
            let mut seen_features = Vec::new();
            for game in games.iter().take(INITIALISATION_GAMES) {
                settings.targets.label(game, |sample| seen_features.extend(encoder.input(&sample.position).features));
            }
            seen_features.sort_unstable();
            seen_features.dedup();
            Model::random(Shape { width, ..built_in }, seen_features, &mut random)
        };
        Ok(Self { games, settings, encoder, optimizer: Optimizer::new(model) })
    }

    /// One pass over all games in random order. Returns the training error.
    fn train_epoch(&mut self, epoch: u32) -> RmsError {
        let Settings { epochs, rate, head_rate, decay, seed, targets, .. } = *self.settings;
        let mut games = self.games.clone();
        let mut random = Random::new(seed, epoch.into());
        random.shuffle(&mut games);
        let positions: usize = games.iter().map(|game| game.len()).sum();
        let mut steps_left = positions as u64 * u64::from(epochs - epoch + 1);
        let schedule = |steps_left: u64| steps_left as f32 / (positions as f32 * epochs as f32);

        let mut errors = RmsError::default();
        let mut samples = Vec::<Sample<G>>::new();
        for games in games.chunks(SHUFFLE_BUFFER_GAMES) {
            games.iter().for_each(|game| targets.label(game, |sample| samples.push(sample)));
            random.shuffle(&mut samples);
            if decay > 0.0 {
                let decay_steps = decay * samples.len() as f32 / POSITIONS_PER_DECAY_STEP;
                self.optimizer.decay_embeddings(schedule(steps_left) * rate * decay_steps);
            }
            for Sample { position, target, .. } in samples.drain(..) {
                let rate_factor = schedule(steps_left);
                let rates = LearningRates { embeddings: rate_factor * rate, heads: rate_factor * head_rate };
                let target = target - position.known_margin() as f32;
                errors.add(self.optimizer.train_on(self.encoder.input(&position), target, rates));
                steps_left -= 1;
            }
        }
        errors
    }

    /// Quantises the current model.
    fn weights(&self) -> Result<ExternalWeights> {
        let model = &self.optimizer.model;
        ExternalWeights::new(&quantise::export(model, &self.encoder.canonical_features), model.shape)
    }

    /// Identifies this run by its settings, initial weights and games. The settings are hashed in their `Debug`
    /// form, so renaming one makes existing checkpoints start over.
    fn fingerprint(&self) -> Result<u32> {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{:?}", self.settings).as_bytes());
        hasher.update(self.weights()?.bytes());
        for game in &self.games {
            hasher.update(&game.iter().flat_map(Ply::encode).collect::<Vec<u8>>());
        }
        Ok(hasher.finalize())
    }
}
