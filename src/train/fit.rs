//! Fitting a model to self-play games, and measuring it on games that it has not seen.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::games::{self, Kind, Ply};
use super::model::Model;
use crate::columns::{row, table};
use crate::game::{Path, Rules};
use crate::network::{Features, Learnable};
use crate::random::Random;
use crate::search::UNIT;

/// One game in so many is held out.
const HELD_OUT: usize = 50;

/// The positions of so many files are shuffled together, which bounds the memory.
const FILES_AT_ONCE: usize = 50;

/// A game is close if its value is within this many discs or seeds of a draw.
const CLOSE: f32 = 12.0;

#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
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

/// Learns from each folder in turn, in ever smaller steps; so the best games belong last.
pub fn run<G: Learnable>(folders: &[PathBuf], Settings { lambda }: Settings) -> Result<Fitted> {
    let courses = folders.iter().map(|folder| games::files_in(folder)).collect::<Result<Vec<_>>>()?;
    let total: usize = courses.iter().map(Vec::len).sum();
    let (mut model, mut random) = (Model::<G>::new(), Random::new(0, 0));
    let (mut done, mut held_out) = (0, Vec::new());
    for mut files in courses {
        held_out.clear();
        random.shuffle(&mut files);
        for files in files.chunks(FILES_AT_ONCE) {
            let mut training = Vec::new();
            for file in files {
                label_file(file, lambda, &mut training, &mut held_out).with_context(|| crate::files::shown(file))?;
            }
            random.shuffle(&mut training);
            for (step, (position, target)) in training.iter().enumerate() {
                let progress = done as f32 + files.len() as f32 * step as f32 / training.len() as f32;
                model.learn(position, *target, 1.0 - progress / total as f32);
            }
            done += files.len();
        }
    }
    let weights = model.export();
    Ok(Fitted { report: errors(&weights, &held_out), weights })
}

type Samples<G> = Vec<(G, f32)>;

fn label_file<G: Rules>(
    file: &std::path::Path,
    lambda: f32,
    training: &mut Samples<G>,
    held_out: &mut Samples<G>,
) -> Result<()> {
    let (mut plies, mut game) = (&games::read(file)?[..], 0);
    while !plies.is_empty() {
        plies = label_game(plies, lambda, if game % HELD_OUT == 0 { held_out } else { training })?;
        game += 1;
    }
    Ok(())
}

/// Adds the first game's positions to `samples`, each with its target, and gives the other plies.
fn label_game<'a, G: Rules>(plies: &'a [Ply], lambda: f32, samples: &mut Samples<G>) -> Result<&'a [Ply]> {
    let mut path = Path::new(G::start());
    while !path.legal().is_empty() && path.plies() < games::LONGEST_GAME {
        let ply = plies.get(path.plies()).filter(|ply| path.legal().contains(ply.mv));
        path.play(ply.context("a game is damaged, or of another variant")?.mv);
    }
    let (game, rest) = plies.split_at(path.plies());
    let mut later = path.ending().map(|_| (path.current().mover(), path.shown().margin() as f32));
    for (position, ply) in path.positions().iter().zip(game).rev() {
        let searched = f32::from(ply.value) / UNIT as f32;
        let followed = later.map_or(searched, |(mover, value)| if mover == position.mover() { value } else { -value });
        let target = if ply.kind == Kind::Searched { lambda * followed + (1.0 - lambda) * searched } else { searched };
        later = Some((position.mover(), target));
        samples.push((*position, target));
    }
    Ok(rest)
}

/// The root of the mean squared error for each head: of all positions, and of the close ones.
fn errors<G: Learnable>(weights: &[u8], samples: &Samples<G>) -> String {
    let mut heads = vec![[(0.0_f64, 0.0_f64); 2]; G::View::HEADS + 1];
    for (position, target) in samples {
        let view = position.view();
        let value = crate::network::evaluate(crate::simd::Portable, weights, &view) as f32 / UNIT as f32;
        let error = f64::from(value + position.known_margin() as f32 - target);
        for head in [view.head(), G::View::HEADS] {
            for (count, squares) in &mut heads[head][..1 + usize::from(target.abs() <= CLOSE)] {
                (*count, *squares) = (*count + 1.0, *squares + error * error);
            }
        }
    }
    let row = |(head, sums): (usize, &[(f64, f64); 2])| {
        let [all, close] = sums.map(|(count, squares)| format!("{:.3}", (squares / count.max(1.0)).sqrt()));
        row![if head < G::View::HEADS { head.to_string() } else { "all".to_owned() }, all, close]
    };
    table(">", [row!["stage", "held-out error", "in close games"]].into_iter().chain(heads.iter().enumerate().map(row)))
}
