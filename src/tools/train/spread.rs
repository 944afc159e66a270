//! Measures how much searches of different depths disagree. ProbCut's margins are derived from this.

use anyhow::Result;

use crate::rules::GamePath;
use crate::search::{MAX_DEPTH, SearchControl, SearchRequest, SearchTables, Searchable, iterative_deepening};
use crate::support::columns::{row, table};
use crate::support::random::Random;

const SHALLOW_DEPTHS: [u8; 4] = [0, 2, 4, 6];
const DEEP_DEPTH: u8 = 8;
/// With at most this many plies left, the deep value is the exact one.
const SOLVED_PLIES: u8 = 20;

/// Returns a table with a row for each stage of the game. A cell is the root mean square difference between the
/// deep value and one shallow value.
pub fn run<G: Searchable>(games: usize) -> Result<String> {
    let tables = SearchTables::new(16)?;
    let mut random = Random::new(0, 0);
    let search = |path: &GamePath<G>, depth: u8| {
        let request = SearchRequest {
            moves: path.legal().collect(),
            multi_pv: 1,
            depth,
            solver_max_plies: depth,
            threads: 1,
            selective: false,
        };
        iterative_deepening(path, &request, &tables, &SearchControl::default(), &mut |_| {}).swap_remove(0)
    };
    // For each number of plies left: the count of positions, and the sum of squared differences at each shallow
    // depth.
    let mut rows = std::collections::BTreeMap::<u8, (f64, [f64; SHALLOW_DEPTHS.len()])>::new();
    for _ in 0..games {
        let mut path = GamePath::new(G::start());
        while let Some((random_move, endgame)) = random.pick(path.legal()).zip(path.current().endgame()) {
            if endgame.plies_left % 6 == 2 && endgame.plies_left > DEEP_DEPTH {
                let deep = search(&path, if endgame.plies_left <= SOLVED_PLIES { MAX_DEPTH } else { DEEP_DEPTH }).value;
                let (count, squares) = rows.entry(endgame.plies_left).or_default();
                *count += 1.0;
                for (squares, depth) in squares.iter_mut().zip(SHALLOW_DEPTHS) {
                    let shallow = if depth == 0 { path.current().evaluate() } else { search(&path, depth).value };
                    *squares += f64::from(deep - shallow).powi(2);
                }
            }
            path.play(if path.plies() < 8 || random.below(8) == 0 {
                random_move
            } else {
                search(&path, 3).first_move()
            });
        }
    }
    let line = |(plies, (count, squares)): (u8, (f64, [f64; SHALLOW_DEPTHS.len()]))| {
        let deep = if plies <= SOLVED_PLIES { plies } else { DEEP_DEPTH };
        [row![plies, deep], squares.map(|squares| format!("{:.0}", (squares / count).sqrt())).to_vec()].concat()
    };
    let header = [row!["plies left", "deep"], SHALLOW_DEPTHS.map(|depth| format!("vs {depth}")).to_vec()].concat();
    Ok(table(">", [header].into_iter().chain(rows.into_iter().map(line))))
}
