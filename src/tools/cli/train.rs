//! `sowflip train`: the steps that make the weights and books. See `docs/training.md`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::inputs::GameFiles;
use super::print_line;
use crate::engine::Variant;
use crate::eval::shape::Shape;
use crate::games::Trainable;
use crate::games::kalah;
use crate::games::othello::{Othello, Othello10};
use crate::games::oware::Position;
use crate::record::{GameFilter, Record};
use crate::search::Tablebase;
use crate::tools::files::tablebase::TablebaseFile;
use crate::tools::files::{self, Force, OutputPath};
use crate::tools::train::people::{self, PlayedGame};
use crate::tools::train::perfect_book::Prover;
use crate::tools::train::samples::Targets;
use crate::tools::train::{game_file, selfplay, spread, store, trainer, validation};

/// The value of the 6×6 start position for Black. With any other value, both building and verifying the book would
/// fail.
const VALUE_OF_6X6: i32 = -4;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = Variant::named)]
    variant: &'static Variant,
    #[arg(long, global = true, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// An Oware table to search with, in place of the built-in one
    #[arg(long, global = true)]
    tablebase: Option<PathBuf>,
    /// Let --out replace a file of another kind
    #[arg(long, global = true)]
    force: bool,
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play the batches of games that a folder still lacks
    Selfplay {
        folder: PathBuf,
        #[command(flatten)]
        settings: selfplay::Settings,
    },
    /// Fit weights to folders of games; without any, write the weights that a fit would start from
    Fit {
        games: Vec<PathBuf>,
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        settings: trainer::Settings,
    },
    /// Measure the error of a file of weights on all games in some folders
    Error {
        weights: PathBuf,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[command(flatten)]
        targets: Targets,
    },
    /// Measure how far searches of different depths disagree, in hundredths
    Spread { games: usize },
    /// Fit the model of how people play to their games of Othello
    People {
        #[arg(required = true)]
        games: Vec<PathBuf>,
        #[arg(long)]
        out: PathBuf,
    },
    /// Make the perfect book of 6x6
    Book {
        #[arg(long)]
        out: PathBuf,
    },
    /// Prove the built-in 6x6 book by solving
    Verify,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    check_output(arguments)?;
    let threads = usize::from(arguments.threads);
    let prover = || Prover::new(VALUE_OF_6X6, threads, 2048);
    match (arguments.variant.name, &arguments.step) {
        ("othello6", Step::Book { out }) => files::write_atomically(out, &prover()?.build()?),
        ("othello6", Step::Verify) => print_line(&prover()?.verify()?),
        ("othello", Step::People { games, out }) => fit_people(games, out),
        ("othello", _) => run_step::<Othello<8>>(arguments),
        ("othello6", _) => run_step::<Othello<6>>(arguments),
        ("othello4", _) => run_step::<Othello<4>>(arguments),
        ("othello10", _) => run_step::<Othello10>(arguments),
        ("kalah", _) => run_step::<kalah::TrainingPosition>(arguments),
        ("oware", _) => run_step::<Position<false, true>>(arguments),
        ("abapa", _) => run_step::<Position<true, true>>(arguments),
        (name, _) => bail!("{name} has nothing to train"),
    }
}

/// Refuses an `--out` that would replace a file of another kind, before any long work begins.
fn check_output(arguments: &Arguments) -> Result<()> {
    let (path, header) = match &arguments.step {
        Step::Fit { out, .. } | Step::People { out, .. } => (out, "sowflip network"),
        Step::Book { out } => (out, "sowflip book"),
        _ => return Ok(()),
    };
    OutputPath { path, force: Force::from_flag(arguments.force) }.check_overwrite("the result would replace", |file| {
        let mut start = Vec::new();
        file.take(header.len() as u64).read_to_end(&mut start)?;
        Ok((start != header.as_bytes()).then_some("is another kind of file"))
    })
}

fn fit_people(paths: &[PathBuf], out: &Path) -> Result<()> {
    let records = GameFiles::new(paths, None, GameFilter::default()).map(|(record, _)| record);
    let whole_games =
        records.filter(|record| record.variant() == Variant::standard() && record.special_start().is_none());
    let played_game = |record: Record| {
        let game = record.game().clone();
        Some(PlayedGame { winner: record.result()?.0, players: record.details.players, game })
    };
    let (weights, report) = people::run(&whole_games.filter_map(played_game).collect::<Vec<_>>())?;
    store::replace(out, weights.bytes())?;
    print_line(&report)
}

/// `G` is the form of the game that is used for training.
fn run_step<G: Trainable>(arguments: &Arguments) -> Result<()> {
    let variant = arguments.variant.name;
    let threads = usize::from(arguments.threads);
    let tablebase = match &arguments.tablebase {
        Some(path) => Tablebase::Supplied(Arc::new(TablebaseFile::open(path, arguments.variant)?)),
        None => Tablebase::BuiltIn,
    };
    match &arguments.step {
        Step::Selfplay { folder, settings } => selfplay::run::<G>(folder, variant, *settings, &tablebase, threads),
        Step::Fit { games, out, settings } => {
            trainer::run::<G>(&game_file::read_folders::<G>(games, variant)?, settings, out, &mut print_line)
        }
        Step::Error { weights, games, targets } => {
            let weights = store::read_weights(weights, Shape::of::<G::NetworkInput>())?;
            let games = game_file::read_folders::<G>(games, variant)?.concat();
            print_line(&validation::measure::<G>(&weights, &games, *targets).by_stage())
        }
        Step::Spread { games } => print_line(&spread::run::<G>(*games)?),
        Step::People { .. } => bail!("only othello has a network of habits"),
        Step::Book { .. } | Step::Verify => bail!("only othello6 has a proven book; 'sowflip book learn' makes others"),
    }
}
