//! The engine plays itself, in batches that each become a file.

use std::path::Path as FilePath;

use anyhow::{Context, Result};

use super::games::{self, Game, Kind, Ply};
use crate::rules::{GamePath, Move};
use crate::search::{
    MAX_DEPTH, SearchControl, SearchRequest, SearchTables, Searchable, Tablebase, iterative_deepening,
};
use crate::support::random::Random;

/// A game opens with up to this many random moves.
const RANDOM_OPENING: usize = 12;

/// One later move in so many is random. A search meets mostly positions after bad moves, so
/// the evaluation must know those too.
const EXPLORATION: usize = 14;

/// Close games are where precision wins. So in all but one game in so many, the random moves
/// fall mostly to whoever is ahead: one move in so many, against one in so many of the other's.
const FREE_GAMES: usize = 8;
const EXPLORATION_AHEAD: usize = 7;
const EXPLORATION_BEHIND: usize = 60;

#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// How many files of games to make
    #[arg(long)]
    pub batches: u64,
    /// The games in each; a kill loses those of the unfinished files
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub batch_size: u32,
    /// Plies to search for each move
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=30))]
    pub depth: u8,
    /// Solve from this many plies before the end
    #[arg(long)]
    pub solve: u8,
    /// Decides the games and the names of their files; machines that fill one folder each need their own
    #[arg(long)]
    pub seed: u64,
}

/// Plays the batches that are not in `folder` yet.
pub fn run<G: Searchable>(
    folder: &FilePath,
    variant: &str,
    settings: Settings,
    tablebase: &Tablebase,
    threads: usize,
) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| super::store::shown(folder))?;
    let work = |thread: usize| -> Result<()> {
        let mut tables = SearchTables::new(2)?;
        tables.tablebase = tablebase.clone();
        for batch in (thread as u64..settings.batches).step_by(threads) {
            let file = folder.join(format!("{}-{batch:05}.games", settings.seed));
            if !file.exists() {
                let mut random = Random::new(settings.seed, batch);
                let games: Vec<Game> =
                    (0..settings.batch_size).map(|_| play::<G>(settings, &mut tables, &mut random)).collect();
                games::write(&file, variant, &games)?;
            }
        }
        Ok(())
    };
    crate::support::threads::run_all(threads, work)
}

pub fn play<G: Searchable>(settings: Settings, tables: &mut SearchTables, random: &mut Random) -> Game {
    tables.clear();
    let (mut path, mut plies) = (GamePath::new(G::start()), Vec::new());
    let opening = 1 + random.below(RANDOM_OPENING);
    let is_free = random.below(FREE_GAMES) == 0;
    while let Some(any) = random.pick(path.legal()).filter(|_| plies.len() < games::LONGEST_GAME) {
        let solves = path.current().endgame().is_some_and(|horizon| horizon.plies_left <= settings.solve);
        let mut moves: Vec<Move> = path.legal().collect();
        random.shuffle(&mut moves);
        let depth = if solves { MAX_DEPTH } else { settings.depth };
        let request =
            SearchRequest { moves, multi_pv: 1, depth, solver_max_plies: settings.solve, threads: 1, selective: true };
        let line = iterative_deepening(&path, &request, tables, &SearchControl::default(), &mut |_| {}).swap_remove(0);

        let exploration = match () {
            () if is_free => EXPLORATION,
            () if line.margin() > 0 => EXPLORATION_AHEAD,
            () => EXPLORATION_BEHIND,
        };
        let mv = if plies.len() < opening || random.below(exploration) == 0 { any } else { line.first_move() };
        let kind = match () {
            () if line.is_exact => Kind::Solved,
            () if mv == line.first_move() => Kind::Searched,
            () => Kind::Explored,
        };
        plies.push(Ply { mv, kind, value: line.margin() as i16 });
        path.play(mv);
    }
    plies
}
