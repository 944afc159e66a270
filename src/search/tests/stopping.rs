//! Searches that are stopped at arbitrary points. Whatever they call exact must be so.

use std::thread;

use super::{assert_is_playable, before_a_repetition, few_seeds, random_game};
use crate::games::kalah::Kalah;
use crate::games::othello::{Othello, Othello10};
use crate::games::oware::{Abapa, Oware};
use crate::rules::{GamePath, Move, Notation, minimax::gets};
use crate::search::{
    MAX_DEPTH, PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Tablebase, UNIT, iterative_deepening,
};
use crate::support::random::Random;

/// Asks a plain search about one position, each question once.
struct ProofChecker<G> {
    path: GamePath<G>,
    budget: u64,
    answers: std::collections::HashMap<(Move, i32), Option<bool>>,
    confirmed: usize,
}

impl<G: Searchable> ProofChecker<G> {
    fn expect(&mut self, mv: Move, least: i32, expected: bool, lines: &[PvLine]) {
        let answer =
            self.answers.entry((mv, least)).or_insert_with(|| gets(&mut self.path, mv, least, &mut { self.budget }));
        assert_ne!(*answer, Some(!expected), "{mv:?} for {least}, in {lines:?} of {:?}", self.path);
        self.confirmed += usize::from(answer.is_some());
    }

    fn check(&mut self, lines: &[PvLine]) {
        let proven: Vec<_> = lines.iter().filter(|line| line.is_exact).map(PvLine::margin).collect();
        assert!(proven.is_sorted_by(|one, next| one >= next), "{lines:?}");
        for (place, line) in lines.iter().enumerate() {
            assert_is_playable(&self.path, line);
            assert!(line.is_exact || !line.is_decided(), "{lines:?}");
            let margin = line.margin() / UNIT;
            if line.is_exact && !(line.is_decided() && margin < 0) {
                self.expect(line.first_move(), margin, true, lines);
            }
            if line.is_exact && !(line.is_decided() && margin > 0) {
                for mv in self.path.legal().filter(|&mv| lines[..place].iter().all(|ahead| ahead.first_move() != mv)) {
                    self.expect(mv, margin + 1, false, lines);
                }
            }
        }
    }
}

/// Searches once to the end or to `most_nodes`, and then again and again with less. Gives the
/// number of claims that the plain search could confirm.
fn check_stops<G: Searchable>(
    path: GamePath<G>,
    most_nodes: u64,
    budget: u64,
    tables: &mut SearchTables,
    random: &mut Random,
) -> usize {
    let mut checker = ProofChecker { path: path.clone(), budget, answers: Default::default(), confirmed: 0 };
    let mut whole = None;
    for _ in 0..16 {
        let mut moves: Vec<Move> = path.legal().collect();
        random.shuffle(&mut moves);
        let (lines, threads) = (random.pick([1, 1, 2, Move::COUNT]).unwrap(), random.pick([1, 1, 2, 8]).unwrap());
        let request = SearchRequest {
            moves,
            multi_pv: lines,
            depth: MAX_DEPTH,
            solver_max_plies: MAX_DEPTH,
            threads,
            selective: true,
        };
        let (control, nodes) = (SearchControl::default(), whole.map_or(most_nodes, |whole| 1 + random.bits() % whole));
        let is_stopped_from_outside = whole.is_some() && random.below(4) == 0;
        control.limit_nodes(if is_stopped_from_outside { most_nodes } else { nodes });
        if random.below(4) == 0 {
            tables.new_search()
        } else {
            tables.clear()
        }

        let mut answers = Vec::new();
        thread::scope(|scope| {
            let search = scope.spawn(|| {
                let last =
                    iterative_deepening(&path, &request, tables, &control, &mut |lines| answers.push(lines.to_vec()));
                answers.push(last);
            });
            while is_stopped_from_outside && !search.is_finished() {
                if control.nodes() >= nodes {
                    control.stop();
                }
                thread::yield_now();
            }
        });
        whole.get_or_insert(control.nodes());
        answers.iter().for_each(|lines| checker.check(lines));
    }
    checker.confirmed
}

/// Checks positions of random games that are so many `plies` from the end.
fn check_solver<G: Searchable>(plies: u8, games: u64, budget: u64) {
    let mut tables = SearchTables::new(1).unwrap();
    let check_game = |seed| {
        let mut random = Random::new(seed, 3);
        let mut path = random_game(G::start(), &mut random);
        while path.legal().is_empty() || path.current().endgame().unwrap().plies_left < plies {
            path.undo();
        }
        check_stops(path, u64::MAX, budget, &mut tables, &mut random)
    };
    assert!((0..games).map(check_game).sum::<usize>() > 10 * games as usize);
}

#[test]
fn othello_claims_hold_wherever_the_search_stops() {
    check_solver::<Othello<4>>(9, 10, u64::MAX);
    check_solver::<Othello<8>>(11, 20, u64::MAX);
    // From here on the solver makes a selective pass first, and shares its work.
    check_solver::<Othello<6>>(17, 3, u64::MAX);
}

#[test]
fn the_general_solvers_claims_hold_wherever_the_search_stops() {
    check_solver::<Othello10>(13, 2, 300_000);
    check_solver::<Kalah>(10, 20, 50_000);
}

fn check_oware<G: Searchable + Notation>() {
    let (mut tables, mut confirmed) = (SearchTables::new(1).unwrap(), 0);
    for seed in 0..40 {
        let mut random = Random::new(seed, 4);
        tables.tablebase = if seed % 2 == 0 { Tablebase::Off } else { Tablebase::BuiltIn };
        tables.clear();
        let mut ending = random_game(G::start(), &mut random);
        (0..=random.below(5)).for_each(|_| ending.undo());
        let fresh = GamePath::new(few_seeds::<G>(2 + random.below(4), &mut random));
        for path in before_a_repetition(4, &mut random).pop().into_iter().chain([fresh, ending]) {
            if !path.legal().is_empty() {
                confirmed += check_stops(path, 3000, 20_000, &mut tables, &mut random);
            }
        }
    }
    assert!(confirmed > 1000, "{confirmed}");
}

#[test]
fn oware_results_and_margins_hold_wherever_the_search_stops() {
    check_oware::<Oware>();
    check_oware::<Abapa>();
}
