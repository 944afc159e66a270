//! `sowflip book`: growing an opening book, and merging several.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::say;
use super::settings::Settings;
use crate::engine::book::{Book, Growth, Task};
use crate::engine::{Engine, Limits, Variant};
use crate::record::{Entry, ROOT, Reader};
use crate::rules::Move;
use crate::search::{UNIT, Value};
use crate::support::text::counted;
use crate::support::threads;
use crate::tools::arena::matches::schedule::Shard;
use crate::tools::files::{self, Force, Target, shown};
use crate::tools::terminal::progress::{self, note};

/// For each search, when no limit is set.
const DEFAULT_NODES: u64 = 1_000_000;

/// A kill loses at most so much, and the searches that are running.
const SAVING_INTERVAL: Duration = Duration::from_secs(5);

/// Choosing where to grow walks the whole book, so it is done again only when that has grown by this share.
const ROUND_SHARE: usize = 25;
const SMALLEST_ROUND: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Grow a book, or go on growing it
    Learn(Lesson),
    /// Add books of one variant to another, or to a new one
    Merge {
        #[arg(value_name = "FILE", required = true)]
        books: Vec<PathBuf>,
        #[command(flatten)]
        out: Out,
    },
}

#[derive(clap::Args)]
struct Out {
    /// The book to add to
    #[arg(long = "out", value_name = "FILE")]
    path: PathBuf,
    /// Let the book replace a file that is not a book
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Lesson {
    /// The game that the book is for
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: &'static Variant,
    #[command(flatten)]
    out: Out,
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
    #[arg(long, value_name = "COST", default_value_t = 0.5, value_parser = ply_cost)]
    ply_cost: f64,
    /// Grow only this part of the lines, while other machines grow the rest
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    settings: Settings,
}

fn ply_cost(text: &str) -> Result<f64> {
    text.parse().ok().filter(|cost| (0.01..=100.0).contains(cost)).context("it is not a number from 0.01 to 100")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.action {
        Action::Learn(lesson) => lesson.run(),
        Action::Merge { books, out } => {
            let mut growth = Growth::new(Book::checked(&files::book::read(&books[0])?)?.variant()?);
            for path in books {
                growth.absorb(Book::checked(&files::book::read(path)?)?).with_context(|| shown(path))?;
            }
            out.save(&mut growth)?;
            out.sum_up(&growth)
        }
    }
}

impl Out {
    fn save(&self, growth: &mut Growth) -> Result<()> {
        files::book::save(Target { path: &self.path, force: Force::by_flag(self.force) }, growth)
    }

    fn sum_up(&self, growth: &Growth) -> Result<()> {
        say(&format!("{} has {}", shown(&self.path), counted(growth.positions(), "position")))
    }
}

struct Work {
    growth: Growth,
    saved: Instant,
}

impl Lesson {
    fn run(&self) -> Result<()> {
        let (engines, lines) = (self.engines()?, self.lines()?);
        let mut work = Work { growth: Growth::new(self.variant), saved: Instant::now() };
        self.out.save(&mut work.growth)?;

        let wanted = self.positions.unwrap_or(if self.games.is_empty() { usize::MAX } else { 0 });
        let bar = self.positions.map_or_else(progress::counter, |positions| progress::bar(positions as u64));
        bar.set_position(work.growth.positions() as u64);
        bar.reset_eta();
        let is_ours = |key| self.shard.is_none_or(|shard| shard.holds(key));
        self.search_all(&work.growth.missing(&lines, is_ours), &engines, &mut work, &bar)?;
        loop {
            let mut tasks = work.growth.back_up();
            if tasks.is_empty() {
                let size = work.growth.positions();
                let count = wanted.saturating_sub(size).min(SMALLEST_ROUND.max(size / ROUND_SHARE));
                tasks = work.growth.cheapest(count, &lines, (self.ply_cost * f64::from(UNIT)) as Value, is_ours);
            }
            if tasks.is_empty() {
                break;
            }
            self.search_all(&tasks, &engines, &mut work, &bar)?;
        }
        bar.finish_and_clear();
        self.out.save(&mut work.growth)?;
        self.out.sum_up(&work.growth)
    }

    /// The option `threads` says how many there are. Each has one thread, and a position of its own.
    fn engines(&self) -> Result<Vec<Mutex<Engine>>> {
        let engine = |_| {
            let mut engine = self.settings.engine(self.variant)?;
            engine.set_option("threads", "1").map(|()| Mutex::new(engine))
        };
        (0..self.settings.engine(self.variant)?.options().threads).map(engine).collect()
    }

    /// The way to the start, and to each different position in the openings of the given games and their variations.
    fn lines(&self) -> Result<Vec<Vec<Move>>> {
        let (mut lines, mut seen) = (vec![Vec::new()], HashSet::new());
        for path in &self.games {
            let (mut taken, mut others) = (0, 0);
            for entry in Reader::open(path, "game", Some(self.variant).into())? {
                match entry {
                    Entry::Note(text) => note(&text),
                    Entry::Bad(error) => return Err(error),
                    Entry::Game(record) if record.variant() != self.variant => others += 1,
                    Entry::Game(record) if record.special_start().is_some() => others += 1,
                    Entry::Game(record) => {
                        let tree = record.tree();
                        let (mut game, mut place) = (record.beginning(), ROOT);
                        for node in tree.preorder(ROOT).skip(1).filter(|&node| tree.ply(node) <= self.plies.into()) {
                            tree.walk(&mut game, std::mem::replace(&mut place, node), node);
                            let line = || game.history().iter().map(|turn| turn.mv).collect();
                            lines.extend(seen.insert(game.canonical_key()).then(line));
                        }
                        taken += 1;
                    }
                }
            }
            let kind = format!("{} from its usual start", self.variant.name);
            ensure!(taken > 0, "{} holds no game of {kind}", shown(path));
            if others > 0 {
                note(&format!("{}: skipped {} other than {kind}", shown(path), counted(others, "game")));
            }
        }
        // A position comes after those that lead to it, so that a killed run leaves none cut off.
        lines.sort_by_key(Vec::len);
        Ok(lines)
    }

    fn search_all(&self, tasks: &[Task], engines: &[Mutex<Engine>], work: &mut Work, bar: &ProgressBar) -> Result<()> {
        let (next, work) = (AtomicUsize::new(0), Mutex::new(work));
        threads::run_all(engines.len(), |thread| {
            let mut engine = engines[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let limits = match engine.limits() {
                Limits { depth: None, nodes: None, movetime: None, .. } => {
                    Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() }
                }
                limits => limits,
            };
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
                let found = task.search(&mut engine, &limits)?;
                let mut work = work.lock().unwrap_or_else(PoisonError::into_inner);
                work.growth.learn(task, found);
                bar.set_position(work.growth.positions() as u64);
                if work.saved.elapsed() >= SAVING_INTERVAL {
                    self.out.save(&mut work.growth)?;
                    work.saved = Instant::now();
                }
            }
            Ok(())
        })
    }
}
