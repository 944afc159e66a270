//! `sowflip train`: the steps that `scripts/train.sh` strings together.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::say;
use crate::engine::Variant;
use crate::othello::PatternModel;
use crate::train::{fit, selfplay};
use crate::weights::Model;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_parser = Variant::named)]
    variant: &'static Variant,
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
    /// Fit weights to games; without games, write weights that know nothing
    Fit {
        games: Vec<PathBuf>,
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        settings: fit::Settings,
    },
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match arguments.variant.board_size {
        Some(8) => run_step::<PatternModel<8>>(&arguments.step),
        Some(6) => run_step::<PatternModel<6>>(&arguments.step),
        Some(4) => run_step::<PatternModel<4>>(&arguments.step),
        _ => bail!("{} has no learned evaluation", arguments.variant.name),
    }
}

fn run_step<M: Model>(step: &Step) -> Result<()> {
    match step {
        Step::Selfplay { folder, settings } => selfplay::run::<M::Position>(folder, *settings),
        Step::Fit { games, out, .. } if games.is_empty() => crate::files::replace(out, &M::default().export()),
        Step::Fit { games, out, settings } => {
            let fitted = fit::run::<M>(games, *settings)?;
            crate::files::replace(out, &fitted.weights)?;
            say(&fitted.report)
        }
    }
}
