//! `sowflip book`: growing an opening book, and merging several.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::print_line;
use super::settings::Settings;
use crate::engine::book::{Book, BookBuilder, LeafSearch};
use crate::engine::{Engine, Limits, Variant};
use crate::record::{ROOT, ReadItem, Reader, Record};
use crate::rules::Move;
use crate::search::{UNIT, Value};
use crate::support::text::pluralise;
use crate::support::threads;
use crate::tools::arena::matches::schedule::Shard;
use crate::tools::files::{self, Force, OutputPath, display_path};
use crate::tools::terminal::progress::{self, note};

/// The node limit of each search, when the user sets no limit.
const DEFAULT_NODES: u64 = 1_000_000;

/// A killed run loses at most this much work, and the searches that were running.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Choosing where to expand walks the whole book, so positions are added in batches. A batch is the book's size divided
/// by this number. It does not depend on the number of threads, so neither does the book.
const BATCH_DIVISOR: usize = 25;
const MIN_BATCH_SIZE: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Grow a book, or go on growing it
    Learn(LearnArguments),
    /// Add books of one variant to another, or to a new one
    Merge {
        #[arg(value_name = "FILE", required = true)]
        books: Vec<PathBuf>,
        #[command(flatten)]
        out: OutputArguments,
    },
}

#[derive(clap::Args)]
struct OutputArguments {
    /// The book to add to
    #[arg(long = "out", value_name = "FILE")]
    path: PathBuf,
    /// Let the book replace a file that is not a book
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct LearnArguments {
    /// The game that the book is for
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: &'static Variant,
    #[command(flatten)]
    out: OutputArguments,
    /// Stop when the book has so many [default: never, or with --games once they are in]
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    /// Add the openings of these games, and grow from all their positions
    #[arg(long, value_name = "FILE", num_args = 1..)]
    games: Vec<PathBuf>,
    /// How much of each game to add
    #[arg(long, value_name = "N", default_value_t = 16, requires = "games")]
    plies: u8,
    /// What a ply costs beside the discs or seeds that a line gives away; less grows deeper and narrower
    #[arg(long, value_name = "COST", default_value_t = 0.5, value_parser = parse_ply_cost)]
    ply_cost: f64,
    /// Grow only this part of the lines, while other machines grow the rest
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    settings: Settings,
}

fn parse_ply_cost(text: &str) -> Result<f64> {
    text.parse().ok().filter(|cost| (0.01..=100.0).contains(cost)).context("it is not a number from 0.01 to 100")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.action {
        Action::Learn(arguments) => learn(arguments),
        Action::Merge { books, out } => merge(books, out),
    }
}

impl OutputArguments {
    /// Saves the book, after merging into `builder` whatever the file holds by now.
    fn save(&self, builder: &mut BookBuilder) -> Result<()> {
        files::book::save(OutputPath { path: &self.path, force: Force::from_flag(self.force) }, builder, note)
    }

    fn print_summary(&self, builder: &BookBuilder) -> Result<()> {
        print_line(&format!("{} has {}", display_path(&self.path), pluralise(builder.position_count(), "position")))
    }
}

fn merge(books: &[PathBuf], out: &OutputArguments) -> Result<()> {
    let variant = Book::parse(&files::book::read(&books[0])?)?.variant()?;
    let mut builder = BookBuilder::new(variant);
    for path in books {
        let bytes = files::book::read(path)?;
        builder.merge(Book::parse(&bytes)?).with_context(|| display_path(path))?;
    }
    out.save(&mut builder)?;
    out.print_summary(&builder)
}

/// What the searching threads share.
struct LearnState {
    builder: BookBuilder,
    last_save: Instant,
}

fn learn(arguments: &LearnArguments) -> Result<()> {
    let engines = arguments.engines()?;
    let roots = arguments.root_lines()?;
    let mut state = LearnState { builder: BookBuilder::new(arguments.variant), last_save: Instant::now() };
    // The first save loads the book that is there already, and shows that the file can be written.
    arguments.out.save(&mut state.builder)?;

    let target_size = arguments.positions.unwrap_or(if arguments.games.is_empty() { usize::MAX } else { 0 });
    let ply_cost = (arguments.ply_cost * f64::from(UNIT)) as Value;
    let shard_owns = |key| arguments.shard.is_none_or(|shard| shard.holds(key));
    let bar = match arguments.positions {
        Some(positions) => progress::bar(positions as u64),
        None => progress::open_ended_counter(),
    };
    bar.set_position(state.builder.position_count() as u64);
    bar.reset_eta();

    let searches = state.builder.missing_positions(&roots, shard_owns);
    run_searches(&searches, &engines, &mut state, &arguments.out, &bar)?;
    loop {
        // Every position must have a leaf before the next expansions are chosen.
        let mut searches = state.builder.back_up();
        if searches.is_empty() {
            let size = state.builder.position_count();
            let batch_size = (size / BATCH_DIVISOR).max(MIN_BATCH_SIZE).min(target_size.saturating_sub(size));
            searches = state.builder.select_expansions(batch_size, &roots, ply_cost, shard_owns);
        }
        if searches.is_empty() {
            break;
        }
        run_searches(&searches, &engines, &mut state, &arguments.out, &bar)?;
    }
    bar.finish_and_clear();
    arguments.out.save(&mut state.builder)?;
    arguments.out.print_summary(&state.builder)
}

/// Shares `searches` among the engines, stores each result in the book, and saves the book regularly.
fn run_searches(
    searches: &[LeafSearch],
    engines: &[Mutex<Engine>],
    state: &mut LearnState,
    out: &OutputArguments,
    bar: &ProgressBar,
) -> Result<()> {
    let next_index = AtomicUsize::new(0);
    let state = Mutex::new(state);
    threads::run_all(engines.len(), |thread| {
        let mut engine = engines[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let mut limits = engine.limits();
        if limits.depth.is_none() && limits.nodes.is_none() && limits.movetime.is_none() {
            limits = Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        }
        while let Some(search) = searches.get(next_index.fetch_add(1, Relaxed)) {
            let entry = search.run(&mut engine, &limits)?;
            let mut state = state.lock().unwrap_or_else(PoisonError::into_inner);
            state.builder.insert(search, entry);
            bar.set_position(state.builder.position_count() as u64);
            if state.last_save.elapsed() >= SAVE_INTERVAL {
                out.save(&mut state.builder)?;
                state.last_save = Instant::now();
            }
        }
        Ok(())
    })
}

impl LearnArguments {
    /// The option `threads` gives the number of engines. Each has one thread, and searches a different position.
    fn engines(&self) -> Result<Vec<Mutex<Engine>>> {
        let count = self.settings.engine(self.variant)?.options().threads;
        let mut engines = Vec::new();
        for _ in 0..count {
            let mut engine = self.settings.engine(self.variant)?;
            engine.set_option("threads", "1")?;
            engines.push(Mutex::new(engine));
        }
        Ok(engines)
    }

    /// The lines that the book grows from: the empty line, and one to each distinct opening position in `--games`.
    fn root_lines(&self) -> Result<Vec<Vec<Move>>> {
        let mut lines = vec![Vec::new()];
        let mut seen_keys = HashSet::new();
        for path in &self.games {
            let mut used = 0;
            let mut skipped = 0;
            for entry in Reader::open(path, "game", Some(self.variant).into())? {
                match entry {
                    ReadItem::Notice(text) => note(&text),
                    ReadItem::Error(error) => return Err(error),
                    ReadItem::Game(record) if record.variant() != self.variant => skipped += 1,
                    ReadItem::Game(record) if record.special_start().is_some() => skipped += 1,
                    ReadItem::Game(record) => {
                        lines.extend(new_opening_lines(&record, self.plies.into(), &mut seen_keys));
                        used += 1;
                    }
                }
            }
            let kind = format!("{} from its usual start", self.variant.name);
            ensure!(used > 0, "{} holds no game of {kind}", display_path(path));
            if skipped > 0 {
                note(&format!("{}: skipped {} other than {kind}", display_path(path), pluralise(skipped, "game")));
            }
        }
        // Short lines are added first, so that a killed run leaves no position that cannot be reached from the start.
        lines.sort_by_key(Vec::len);
        Ok(lines)
    }
}

/// A line to each position in the first `max_plies` of a game and its variations, unless its key has been seen.
fn new_opening_lines(record: &Record, max_plies: usize, seen_keys: &mut HashSet<u64>) -> Vec<Vec<Move>> {
    let tree = record.tree();
    let mut game = record.game_at_start();
    let mut previous = ROOT;
    let mut lines = Vec::new();
    for node in tree.preorder(ROOT).skip(1).filter(|&node| tree.ply(node) <= max_plies) {
        tree.walk(&mut game, previous, node);
        previous = node;
        if seen_keys.insert(game.canonical_key()) {
            lines.push(game.history().iter().map(|played| played.mv).collect());
        }
    }
    lines
}
