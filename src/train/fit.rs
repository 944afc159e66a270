//! Fitting a model to self-play games, and measuring it on games that it has not seen.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::games::{self, Kind, Ply};
use crate::game::{MoveSet, Path, Rules};
use crate::random::Random;
use crate::search::UNIT;
use crate::weights::Model;

/// One game in so many is held out.
const HELD_OUT: usize = 50;
const STAGES_PER_ROW: usize = 10;

#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// Passes over the games
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// TD(λ): a position's target is this much of the next one's, and the rest its own search
    /// value. At 1 it is unbiased, but noisy with every mistake that was made later on
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
}

pub struct Fitted {
    pub weights: Vec<u8>,
    /// The error on held-out games, as a table.
    pub report: String,
}

pub fn run<M: Model>(files: &[PathBuf], Settings { epochs, lambda }: Settings) -> Result<Fitted> {
    let (mut training, mut held_out, mut games) = (Vec::new(), Vec::new(), 0);
    for file in files {
        let mut read = || -> Result<()> {
            let mut plies = &games::read(file)?[..];
            while !plies.is_empty() {
                games += 1;
                plies = label_game(plies, lambda, if games % HELD_OUT == 0 { &mut held_out } else { &mut training })?;
            }
            Ok(())
        };
        read().with_context(|| crate::files::shown(file))?;
    }
    ensure!(!held_out.is_empty(), "there are too few games to fit");

    let (mut model, mut random) = (M::default(), Random::new(0, 0));
    let steps = (epochs * training.len()) as f64;
    for epoch in 0..epochs {
        random.shuffle(&mut training);
        for (step, (position, target)) in (epoch * training.len()..).zip(&training) {
            model.learn(position, *target, (1.0 - step as f64 / steps) as f32);
        }
    }
    let report = format!("{games} games, {} positions\n{}", training.len(), errors(&model, &held_out));
    Ok(Fitted { weights: model.export(), report })
}

/// Adds the first game's positions to `samples`, each with its target, and gives the other plies.
fn label_game<'a, G: Rules>(plies: &'a [Ply], lambda: f32, samples: &mut Vec<(G, f32)>) -> Result<&'a [Ply]> {
    let mut path = Path::new(G::start());
    while !path.legal().is_empty() {
        let ply = plies.get(path.plies()).filter(|ply| path.legal().contains(ply.mv));
        path.play(ply.context("a game is damaged, or of another variant")?.mv);
    }
    let (game, rest) = plies.split_at(path.plies());
    let mut later = (path.current().mover(), path.shown().margin() as f32);
    for (position, ply) in path.positions().iter().zip(game).rev() {
        let searched = f32::from(ply.value) / UNIT as f32;
        let followed = if later.0 == position.mover() { later.1 } else { -later.1 };
        let target = if ply.kind == Kind::Searched { lambda * followed + (1.0 - lambda) * searched } else { searched };
        later = (position.mover(), target);
        if position.moves() != MoveSet::PASS {
            samples.push((*position, target));
        }
    }
    Ok(rest)
}

fn errors<M: Model>(model: &M, samples: &[(M::Position, f32)]) -> String {
    let mut rows: BTreeMap<usize, (f64, f64)> = BTreeMap::new();
    for (position, target) in samples {
        let (count, squares) = rows.entry(M::stage(position).saturating_sub(1) / STAGES_PER_ROW).or_default();
        *count += 1.0;
        *squares += f64::from(model.predict(position) - target).powi(2);
    }
    let row = |(row, (count, squares)): (usize, (f64, f64))| {
        format!(
            "stage {:2} to {:2}: held-out error {:.3} (root mean square)",
            row * STAGES_PER_ROW + 1,
            (row + 1) * STAGES_PER_ROW,
            (squares / count).sqrt()
        )
    };
    rows.into_iter().map(row).collect::<Vec<_>>().join("\n")
}
