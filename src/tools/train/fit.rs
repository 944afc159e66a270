//! Fitting a network to self-play games: several passes over them all, in ever smaller steps.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::checkpoint::Checkpoint;
use super::errors::{self, Rms, Tally};
use super::games::{Game, Ply};
use super::learner::{Learner, Rates};
use super::model::Model;
use super::quantise;
use super::samples::{Encoder, Sample, Targets, share};
use crate::eval::shape::Shape;
use crate::eval::{BLOCK, Trial, WIDEST};
use crate::games::Learnable;
use crate::support::random::Random;

/// One game in so many of each file is held out, so it is the same ones in every fit.
const HELD_OUT: usize = 50;

/// The positions of so many games are shuffled together, which bounds the memory.
const GAMES_AT_ONCE: usize = 20_000;

/// At a decay of 1, the vectors take one whole step toward zero for so many positions.
const POSITIONS_PER_SHRINK: f32 = 1e6;

/// A new network's noise goes to the features of so many games.
const NOISY_GAMES: usize = 200;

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
    #[arg(long, default_value_t = 0.06, value_parser = share)]
    pub rate: f32,
    /// The size of the first steps of the heads
    #[arg(long, default_value_t = 0.004, value_parser = share)]
    pub head_rate: f32,
    /// How fast the vectors shrink, which makes the file pack smaller
    #[arg(long, default_value_t = 0.0, value_parser = share)]
    pub decay: f32,
    /// Decides the random weights, and the order of the positions
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub targets: Targets,
}

/// Fits weights to the games of some files, and writes them to `out`. `report` is told how it goes.
pub fn run<G: Learnable>(
    files: &[Vec<Game>],
    settings: &Settings,
    out: &Path,
    report: &mut dyn FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for (number, game) in files.iter().flat_map(|games| (1..).zip(games)) {
        if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.push(game);
    }
    let mut fit = Fit::<G>::new(training, settings)?;
    if files.is_empty() {
        return super::store::replace(out, fit.weights()?.bytes());
    }
    let measure = |weights: &Trial| errors::measure::<G>(weights, held_out.iter().copied(), settings.targets);
    let line = |epoch: u32, training: Rms, Tally { all, close, solved }| {
        format!(
            "epoch {epoch}: training error {training}, held out {all}, in close games {close}, where solved {solved}"
        )
    };
    report(&format!("{} games to learn from, and {} held out", fit.games.len(), held_out.len()))?;

    let checkpoint = Checkpoint::beside(out, fit.fingerprint()?);
    let done = checkpoint.restore(&mut fit.learner).unwrap_or(0);
    let mut weights = fit.weights()?;
    report(&line(done, Rms::default(), measure(&weights).total))?;
    for epoch in done + 1..=settings.epochs {
        let training = fit.learn_epoch(epoch);
        checkpoint.save(&mut fit.learner, epoch)?;
        weights = fit.weights()?;
        report(&line(epoch, training, measure(&weights).total))?;
    }
    super::store::replace(out, weights.bytes())?;
    checkpoint.remove()?;
    report(&measure(&weights).by_stage())
}

struct Fit<'a, G> {
    games: Vec<&'a Game>,
    settings: &'a Settings,
    encoder: Encoder<G>,
    learner: Learner,
}

impl<'a, G: Learnable> Fit<'a, G> {
    fn new(games: Vec<&'a Game>, settings: &'a Settings) -> Result<Self> {
        let (mut encoder, mut random) = (Encoder::new(), Random::new(settings.seed, 0));
        let built_in = Shape::of::<G::View>();
        let from = settings.from.as_deref().map(|path| super::store::read_weights(path, built_in)).transpose()?;
        let width = settings.width.unwrap_or(from.as_ref().map_or(built_in, Trial::shape).width);
        ensure!(Shape::allows_width(width), "the width {width} is not a multiple of {BLOCK} from {BLOCK} to {WIDEST}");
        let model = if let Some(from) = from {
            ensure!(from.shape().width <= width, "weights of width {} cannot be made narrower", from.shape().width);
            quantise::import(&from).widened(width, &mut random)
        } else {
            let mut known = Vec::new();
            for game in games.iter().take(NOISY_GAMES) {
                settings.targets.label(game, |sample| known.extend(encoder.input(&sample.position).features));
            }
            known.sort_unstable();
            known.dedup();
            Model::random(Shape { width, ..built_in }, known, &mut random)
        };
        Ok(Self { games, settings, encoder, learner: Learner::new(model) })
    }

    /// One pass over the games, with those of all files mixed. Gives the error that it met.
    fn learn_epoch(&mut self, epoch: u32) -> Rms {
        let Settings { epochs, rate, head_rate, decay, seed, targets, .. } = *self.settings;
        let (mut games, mut random) = (self.games.clone(), Random::new(seed, epoch.into()));
        random.shuffle(&mut games);
        let positions: usize = games.iter().map(|game| game.len()).sum();
        let mut steps_left = positions as u64 * u64::from(epochs - epoch + 1);
        let pace = |steps_left: u64| steps_left as f32 / (positions as f32 * epochs as f32);

        let (mut errors, mut samples) = (Rms::default(), Vec::<Sample<G>>::new());
        for games in games.chunks(GAMES_AT_ONCE) {
            games.iter().for_each(|game| targets.label(game, |sample| samples.push(sample)));
            random.shuffle(&mut samples);
            if decay > 0.0 {
                let shrinks = decay * samples.len() as f32 / POSITIONS_PER_SHRINK;
                self.learner.shrink(pace(steps_left) * rate * shrinks);
            }
            for Sample { position, target, .. } in samples.drain(..) {
                let pace = pace(steps_left);
                let rates = Rates { vectors: pace * rate, heads: pace * head_rate };
                let target = target - position.known_margin() as f32;
                errors.add(self.learner.learn(self.encoder.input(&position), target, rates));
                steps_left -= 1;
            }
        }
        errors
    }

    fn weights(&self) -> Result<Trial> {
        let model = &self.learner.model;
        Trial::new(&quantise::export(model, &self.encoder.representatives), model.shape)
    }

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
