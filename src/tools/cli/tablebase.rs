//! `sowflip tablebase`: building an endgame table, and checking one.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{HumanBytes, HumanCount};

use super::{say, wrong_call};
use crate::engine::Variant;
use crate::search::tablebase::TablebaseGenerator;
use crate::support::columns::{row, table};
use crate::tools::files::tablebase::{Draft, Order, TablebaseFile, default_path};
use crate::tools::files::{Force, Target, folder_of, shown};
use crate::tools::terminal::progress::{self, note};

#[derive(clap::Args)]
pub struct Arguments {
    /// Threads that work [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build a table, or go on with one that was interrupted
    Build {
        /// oware or abapa, with any house rules, as in abapa:slam=avoid,cycle=none
        #[arg(long, value_name = "NAME", value_parser = Variant::named)]
        variant: &'static Variant,
        /// The most seeds on the board
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
        seeds: u8,
        /// The file to write [default: in your cache folder, where the engine finds it]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
        /// Let the table replace any file, even a table for other rules or a larger unfinished build
        #[arg(long)]
        force: bool,
    },
    /// Check every value of a table against the values after it, and show how much is proven
    Check { file: PathBuf },
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = arguments.threads.map_or_else(cores, usize::from);
    match &arguments.action {
        Action::Build { variant, seeds, out, force } => {
            let recipe = &*recipe(variant).map_err(wrong_call)?;
            if *seeds > recipe.most_seeds() {
                return Err(wrong_call(anyhow!("--seeds {seeds} is more than the {} of a game", recipe.most_seeds())));
            }
            let path =
                out.clone().or_else(|| default_path(variant.name)).context("there is no cache folder; use --out")?;
            if let Some(found) = TablebaseFile::open(&path, variant).ok().filter(|found| found.header.seeds >= *seeds) {
                return say(&format!("{} has up to {} seeds already, and stays", shown(&path), found.header.seeds));
            }
            ensure!(path.file_name().is_some() && !path.is_dir(), "{} is a folder; --out names a file", shown(&path));
            let table = Target { path: &path, force: Force::by_flag(*force) };
            let order = Order { table, variant: variant.name, seeds: *seeds };
            order.check_place()?;
            make_room(&path, variant, recipe, *seeds)?;
            build(order, recipe, threads)
        }
        Action::Check { file } => check(file, threads),
    }
}

fn recipe(variant: &Variant) -> Result<Box<dyn TablebaseGenerator>> {
    variant.tablebase_generator().ok_or_else(|| anyhow!("{} has no tablebase; oware and abapa do", variant.name))
}

/// Says what the build needs, and refuses if it is not there.
fn make_room(path: &Path, variant: &Variant, recipe: &dyn TablebaseGenerator, seeds: u8) -> Result<()> {
    // Captures look into the finished layers at random, so those have to be in memory too.
    let (disk, memory) = (recipe.bytes_below(seeds + 1), recipe.working_bytes(seeds) + recipe.bytes_below(seeds));
    let (name, positions) = (variant.name, HumanCount(recipe.positions_below(seeds + 1)));
    let needs = format!("{} of memory and {} of disk", HumanBytes(memory), HumanBytes(disk));
    note(&format!("{name} up to {seeds} seeds has {positions} positions, and needs {needs}"));
    let installed = crate::tools::os::memory_size().unwrap_or(u64::MAX);
    ensure!(memory < installed, "that does not fit in the {} of memory here; try fewer seeds", HumanBytes(installed));

    let folder = folder_of(path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", shown(folder)))?;
    let begun = Draft::path_for(path).metadata().map_or(0, |draft| draft.len());
    let free = fs4::available_space(folder).unwrap_or(u64::MAX).saturating_add(begun);
    ensure!(disk < free, "that does not fit in the {} free in {}; try fewer seeds", HumanBytes(free), shown(folder));
    Ok(())
}

fn build(order: Order, recipe: &dyn TablebaseGenerator, threads: usize) -> Result<()> {
    let (path, seeds) = (order.table.path, order.seeds);
    let (started, mut draft) = (Instant::now(), Draft::open(order)?);
    if draft.next_layer() > 0 {
        note(&format!("resuming: all up to {} seeds is done", draft.next_layer() - 1));
    }
    let positions_below = |seeds| recipe.positions_below(seeds);
    let (first, bar) = (positions_below(draft.next_layer()), progress::share_bar());
    bar.set_length(positions_below(seeds + 1) - first);
    // A position is worked out about as often as one of the layer before was.
    let mut visits_each = 1.0;
    for layer in draft.next_layer()..=seeds {
        bar.set_message(format!("{layer} seeds"));
        let (size, visits) = (positions_below(layer + 1) - positions_below(layer), AtomicU64::new(0));
        let show = |more: u64| {
            let done = (visits.fetch_add(more, Relaxed) as f64 / visits_each) as u64;
            bar.set_position(positions_below(layer) - first + done.min(size));
        };
        draft.add_layer(|below| recipe.solve_layer(layer, below, threads, &show))?;
        visits_each = visits.into_inner() as f64 / size as f64;
        log::info!("{layer} seeds after {:.1?}, {visits_each:.1} visits a position", started.elapsed());
    }
    bar.finish_and_clear();
    // Hours may have passed.
    order.check_place()?;
    draft.finish(path)?;
    say(&format!("wrote {} in {:.1} s", shown(path), started.elapsed().as_secs_f64()))
}

fn check(path: &Path, threads: usize) -> Result<()> {
    let file = TablebaseFile::open(path, Variant::standard())?;
    let (recipe, bar) = (recipe(Variant::named(&file.header.variant)?)?, progress::share_bar());
    bar.set_length(recipe.positions_below(file.header.seeds + 1));
    let mut rows = vec![row!["seeds", "positions", "exact", "decided"]];
    for seeds in 0..=file.header.seeds {
        let census = recipe
            .check_layer(seeds, file.as_ref(), threads)
            .with_context(|| format!("{} is wrong at {seeds} seeds", shown(path)))?;
        let share = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
        rows.push(row![
            seeds,
            census.positions,
            share(census.exact, census.positions),
            share(census.decided, census.games)
        ]);
        bar.inc(census.positions);
    }
    bar.finish_and_clear();
    say(&format!("{}\nevery value follows from those after it", table(">>>>", rows)))
}
