//! `sowflip tablebase`: building an endgame table, and checking one.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{HumanBytes, HumanCount};

use super::{print_line, usage_error};
use crate::engine::Variant;
use crate::search::tablebase::{Format, HasLayers, TablebaseGenerator};
use crate::support::columns::{row, table};
use crate::support::threads::cores;
use crate::tools::files::tablebase::{BuildRequest, PartialTable, TablebaseFile, default_path};
use crate::tools::files::{Force, OutputPath, display_path, folder_of};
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
    let threads = arguments.threads.map_or_else(cores, usize::from);
    match &arguments.action {
        Action::Build { variant, seeds, out, force } => build(variant, *seeds, out.as_deref(), *force, threads),
        Action::Check { file } => check(file, threads),
    }
}

fn generator_for(variant: &Variant) -> Result<Box<dyn TablebaseGenerator>> {
    variant.tablebase_generator().ok_or_else(|| anyhow!("{} has no tablebase; oware and abapa do", variant.name))
}

fn build(variant: &Variant, seeds: u8, out: Option<&Path>, is_forced: bool, threads: usize) -> Result<()> {
    let generator = &*generator_for(variant).map_err(usage_error)?;
    if seeds > generator.most_seeds() {
        return Err(usage_error(anyhow!("--seeds {seeds} is more than the {} of a game", generator.most_seeds())));
    }
    let path = match out {
        Some(path) => path.to_owned(),
        None => default_path(variant.name).context("there is no cache folder; use --out")?,
    };
    if let Ok(existing) = TablebaseFile::open(&path, variant)
        && existing.header.seeds >= seeds
    {
        let (name, held) = (display_path(&path), existing.header.seeds);
        let is_outdated = existing.header.format != Format::LATEST;
        if !(is_outdated && is_forced && held == seeds) {
            if is_outdated {
                note(&format!("{name} has an older format, which proves less; --seeds {held} --force builds it anew"));
            }
            return print_line(&format!("{name} has up to {held} seeds already, and stays"));
        }
    }
    ensure!(path.file_name().is_some() && !path.is_dir(), "{} is a folder; --out names a file", display_path(&path));
    let output = OutputPath { path: &path, force: Force::from_flag(is_forced) };
    let request = BuildRequest { output, variant: variant.name, seeds };
    request.check_overwrites()?;
    check_resources(request, generator)?;

    let started = Instant::now();
    let mut partial = PartialTable::open(request)?;
    if partial.format() != Format::LATEST {
        let partial_path = display_path(&request.partial_path());
        note(&format!("this build began in an older format, which proves less; delete {partial_path} to start afresh"));
    }
    solve_layers(&mut partial, seeds, generator, threads, started)?;
    // Hours may have passed, so another file may be at the output path by now.
    request.check_overwrites()?;
    partial.finish(&path)?;
    print_line(&format!("wrote {} in {:.1} s", display_path(&path), started.elapsed().as_secs_f64()))
}

/// Reports the memory and the disk space that a build needs, and fails if either is lacking. It also makes the output
/// folder, which must exist before its free space can be measured.
fn check_resources(request: BuildRequest, generator: &dyn TablebaseGenerator) -> Result<()> {
    let BuildRequest { output, variant, seeds } = request;
    let disk = generator.bytes_below(Format::LATEST, seeds + 1);
    // Captures probe the finished layers at random, so those layers have to fit in memory too.
    let memory = generator.working_bytes(seeds) + generator.bytes_below(Format::LATEST, seeds);
    let positions = HumanCount(generator.positions_below(seeds + 1));
    let needs = format!("{} of memory and {} of disk", HumanBytes(memory), HumanBytes(disk));
    note(&format!("{variant} up to {seeds} seeds has {positions} positions, and needs {needs}"));
    let installed = crate::tools::os::memory_size().unwrap_or(u64::MAX);
    ensure!(memory < installed, "that does not fit in the {} of memory here; try fewer seeds", HumanBytes(installed));

    let folder = folder_of(output.path);
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", display_path(folder)))?;
    let already_written = request.partial_path().metadata().map_or(0, |partial| partial.len());
    let free = fs4::available_space(folder).unwrap_or(u64::MAX).saturating_add(already_written);
    ensure!(
        disk < free,
        "that does not fit in the {} free in {}; try fewer seeds",
        HumanBytes(free),
        display_path(folder)
    );
    Ok(())
}

/// Solves the missing layers, from the fewest seeds up to `max_seeds`. A capture leads into a smaller layer, so each
/// layer needs only those before it.
fn solve_layers(
    partial: &mut PartialTable,
    max_seeds: u8,
    generator: &dyn TablebaseGenerator,
    threads: usize,
    started: Instant,
) -> Result<()> {
    let first_layer = partial.next_layer();
    if first_layer > 0 {
        note(&format!("resuming: all up to {} seeds is done", first_layer - 1));
    }
    // The bar counts only the positions of this run.
    let positions_before = |layer| generator.positions_below(layer) - generator.positions_below(first_layer);
    let bar = progress::percent_bar();
    bar.set_length(positions_before(max_seeds + 1));
    // The solver visits a position several times. The bar assumes as many visits as in the previous layer.
    let mut visits_per_position = 1.0;
    for layer in first_layer..=max_seeds {
        bar.set_message(format!("{layer} seeds"));
        let layer_size = positions_before(layer + 1) - positions_before(layer);
        let visits = AtomicU64::new(0);
        let on_progress = |new_visits: u64| {
            let estimated_done = (visits.fetch_add(new_visits, Relaxed) as f64 / visits_per_position) as u64;
            bar.set_position(positions_before(layer) + estimated_done.min(layer_size));
        };
        partial.add_layer(|smaller_layers| generator.solve_layer(layer, smaller_layers, threads, &on_progress))?;
        visits_per_position = visits.into_inner() as f64 / layer_size as f64;
        log::info!("{layer} seeds after {:.1?}, {visits_per_position:.1} visits a position", started.elapsed());
    }
    bar.finish_and_clear();
    Ok(())
}

fn check(path: &Path, threads: usize) -> Result<()> {
    // The standard variant has no tablebases, so a table for any variant is accepted.
    let file = TablebaseFile::open(path, Variant::standard())?;
    let generator = generator_for(Variant::named(&file.header.variant)?)?;
    let bar = progress::percent_bar();
    bar.set_length(generator.positions_below(file.header.seeds + 1));
    let percentage = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole as f64);
    let mut rows = vec![row!["seeds", "positions", "exact", "decided"]];
    for seeds in 0..=file.header.seeds {
        let stats = generator
            .check_layer(seeds, file.layers(), threads)
            .with_context(|| format!("{} is wrong at {seeds} seeds", display_path(path)))?;
        let exact = percentage(stats.exact, stats.positions);
        let decided = percentage(stats.decided, stats.games);
        rows.push(row![seeds, stats.positions, exact, decided]);
        bar.inc(stats.positions);
    }
    bar.finish_and_clear();
    print_line(&format!("{}\nevery value follows from those after it", table(">>>>", rows)))
}
