//! Matches between the network and a classic evaluation by mobility and corners, with the same search.

use std::time::Duration;

use super::Othello10;
use super::board::{CORNERS, with_neighbours};
use crate::rules::{GamePath, Margin, Move, MoveSet, Rules, Side};
use crate::search::{
    Endgame, Goal, HasTablebase, MAX_DEPTH, PruningParams, SearchControl, SearchRequest, SearchTables, Searchable,
    Solvable, SolveTask, Stopped, TimeBudget, Value, ValueAndPv, iterative_deepening,
};
use crate::support::random::Random;

/// The same game, search and solver, with the classic evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Classic(Othello10);

impl Rules for Classic {
    fn start() -> Self {
        Self(Othello10::start())
    }

    fn mover(&self) -> Side {
        self.0.mover()
    }

    fn moves(&self) -> MoveSet {
        self.0.moves()
    }

    fn play(&self, mv: Move) -> Self {
        Self(self.0.play(mv))
    }

    fn score(&self) -> [u8; 2] {
        self.0.score()
    }

    /// This differs from the real key, because the solver stores the network's evaluations in the same cache.
    fn exact_key(&self) -> [u64; 2] {
        self.0.exact_key().map(|word| !word)
    }

    fn margin(&self) -> Margin {
        self.0.margin()
    }
}

impl Searchable for Classic {
    const GOAL: Goal = Goal::Margin;

    fn evaluate(&self) -> Value {
        let board = self.0.board;
        let lead_in =
            |squares: u128| (board.own & squares).count_ones() as Value - (board.other & squares).count_ones() as Value;
        let mobility = board.moves().count_ones() as Value - board.pass().moves().count_ones() as Value;
        100 * mobility + 800 * lead_in(CORNERS) - 200 * lead_in(with_neighbours(CORNERS & board.empties()))
    }

    fn move_score(&self, mv: Move, depth: u8) -> Value {
        self.0.move_score(mv, depth)
    }

    fn pruning_params(&self, depth: u8) -> Option<PruningParams> {
        self.0.pruning_params(depth)
    }
}

impl Solvable for Classic {
    fn endgame(&self) -> Option<Endgame> {
        self.0.endgame()
    }

    fn solve(&self, mv: Move, task: &SolveTask) -> Result<ValueAndPv, Stopped> {
        self.0.solve(mv, task)
    }
}

impl HasTablebase for Classic {}

fn choose<G: Searchable>(position: G, tables: &mut SearchTables, limit: impl Fn(&SearchControl)) -> Move {
    let (moves, control) = (position.moves().collect(), SearchControl::default());
    let request = SearchRequest {
        moves,
        multi_pv: 1,
        depth: MAX_DEPTH,
        solver_max_plies: MAX_DEPTH,
        threads: 1,
        selective: true,
    };
    tables.new_search();
    limit(&control);
    iterative_deepening(&GamePath::new(position), &request, tables, &control, &mut |_| {})[0].first_move()
}

/// Plays `pairs` pairs of games from random openings, and counts the network's wins. The second argument of `limit`
/// is true when the network is to move.
fn wins(pairs: u64, limit: impl Fn(&SearchControl, bool)) -> u64 {
    let mut wins = 0;
    for (pair, side) in (0..pairs).flat_map(|pair| Side::BOTH.map(|side| (pair, side))) {
        let (mut position, mut random) = (Othello10::start(), Random::new(pair, 0));
        let mut tables = [(); 2].map(|()| SearchTables::new(2).unwrap());
        for ply in 0.. {
            let Some(random_move) = random.pick(position.moves()) else { break };
            position = position.play(match position.mover() == side {
                _ if ply < 8 => random_move,
                true => choose(position, &mut tables[0], |control| limit(control, true)),
                false => choose(Classic(position), &mut tables[1], |control| limit(control, false)),
            });
        }
        wins += u64::from(position.margin() * position.sign_for(side) > 0);
    }
    wins
}

#[test]
fn the_network_beats_mobility_and_corners_with_a_quarter_of_the_nodes() {
    let wins = wins(10, |control, is_network| control.limit_nodes(if is_network { 250 } else { 1000 }));
    assert!(wins >= 14, "{wins} of 20");
}

/// A benchmark: `cargo test --release --lib at_equal_time -- --ignored --nocapture`.
#[test]
#[ignore = "takes a minute and a half, and depends on the machine"]
fn the_network_beats_mobility_and_corners_at_equal_time() {
    let wins = wins(50, |control, _| control.limit_time(TimeBudget::fixed(Duration::from_millis(10))));
    println!("the network won {wins} of 100 games");
    assert!(wins >= 90);
}
