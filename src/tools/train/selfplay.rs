//! Generates training games by self-play. Each batch of games becomes one file.

use std::path::Path;

use anyhow::{Context, Result};

use super::game_file::{self, Game, Ply, PlyKind};
use crate::rules::{GamePath, Move, MoveSet};
use crate::search::{
    MAX_DEPTH, SearchControl, SearchRequest, SearchTables, Searchable, Tablebase, UNIT, Value, iterative_deepening,
};
use crate::support::random::Random;

/// A random move is the one with the best evaluation after noise is added. Each game takes one of these pairs: the most
/// noise, in discs or seeds, and the mean number of random moves that it opens with. With little noise, games stay near
/// the lines that a search spends its time on, and need longer to differ. With much, they show what a blunder leads to.
const EXPLORATIONS: [(Value, usize); 5] = [(5, 14), (7, 12), (10, 10), (20, 8), (200, 6)];

/// After the opening, one move in this many is random. Most positions in a search tree follow a bad move, so the
/// network must know such positions too.
const RANDOM_MOVE_EVERY: usize = 14;

/// Precision matters most in close games. So only one game in this many uses [`RANDOM_MOVE_EVERY`] for both sides.
/// In the other games, the side that is ahead makes most of the random moves, which keeps the game close.
const UNBALANCED_GAME_EVERY: usize = 8;
const RANDOM_MOVE_EVERY_AHEAD: usize = 7;
const RANDOM_MOVE_EVERY_BEHIND: usize = 60;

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
    folder: &Path,
    variant: &str,
    settings: Settings,
    tablebase: &Tablebase,
    threads: usize,
) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| super::store::display_path(folder))?;
    let work = |thread: usize| -> Result<()> {
        let mut tables = SearchTables::new(2)?;
        tables.tablebase = tablebase.clone();
        for batch in (thread as u64..settings.batches).step_by(threads) {
            let file = folder.join(format!("{}-{batch:05}.games", settings.seed));
            if !file.exists() {
                let mut random = Random::new(settings.seed, batch);
                let games: Vec<Game> =
                    (0..settings.batch_size).map(|_| play::<G>(settings, &mut tables, &mut random)).collect();
                game_file::write(&file, variant, &games)?;
            }
        }
        Ok(())
    };
    crate::support::threads::run_all(threads, work)
}

pub fn play<G: Searchable>(settings: Settings, tables: &mut SearchTables, random: &mut Random) -> Game {
    tables.clear();
    let (mut path, mut plies) = (GamePath::new(G::start()), Vec::new());
    let (noise, mean_opening_plies) = EXPLORATIONS[random.below(EXPLORATIONS.len())];
    let opening_plies = mean_opening_plies / 2 + random.below(mean_opening_plies + 1);
    let is_unbalanced = random.below(UNBALANCED_GAME_EVERY) == 0;
    while !path.legal().is_empty() && plies.len() < game_file::MAX_GAME_PLIES {
        let solves = path.current().endgame().is_some_and(|endgame| endgame.plies_left <= settings.solve);
        let mut moves: Vec<Move> = path.legal().collect();
        random.shuffle(&mut moves);
        let depth = if solves { MAX_DEPTH } else { settings.depth };
        let request =
            SearchRequest { moves, multi_pv: 1, depth, solver_max_plies: settings.solve, threads: 1, selective: true };
        let line = iterative_deepening(&path, &request, tables, &SearchControl::default(), &mut |_| {}).swap_remove(0);

        let random_move_every = if is_unbalanced {
            RANDOM_MOVE_EVERY
        } else if line.margin() > 0 {
            RANDOM_MOVE_EVERY_AHEAD
        } else {
            RANDOM_MOVE_EVERY_BEHIND
        };
        let choices = if plies.len() < opening_plies {
            path.legal()
        } else if random.below(random_move_every) == 0 {
            path.legal().without(line.first_move())
        } else {
            MoveSet::EMPTY
        };
        let mv = noisy_move(path.current(), choices, noise * UNIT, random).unwrap_or(line.first_move());
        let kind = if line.is_exact {
            PlyKind::Solved
        } else if mv == line.first_move() {
            PlyKind::Searched
        } else {
            PlyKind::Random
        };
        plies.push(Ply { mv, kind, value: line.margin() as i16 });
        path.play(mv);
    }
    plies
}

/// The move with the best evaluation, after up to `noise` has been added to each.
fn noisy_move<G: Searchable>(position: G, choices: MoveSet, noise: Value, random: &mut Random) -> Option<Move> {
    let noisy_value = |&mv: &Move| {
        let child = position.play(mv);
        child.sign_for(position.mover()) * child.evaluate() + random.below(noise as usize) as Value
    };
    choices.max_by_key(noisy_value)
}
