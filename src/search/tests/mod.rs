//! The search and the WDL solver, against plain searches with no table, ordering or windows.

mod stopping;

use super::{
    PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Tablebase, Value, Wdl, iterative_deepening,
};
use crate::games::kalah::Kalah;
use crate::games::othello::{Othello, Othello10};
use crate::games::oware::{Abapa, Oware};
use crate::rules::{GamePath, HouseRuleChoices, Move, MoveSet, Notation, Rules, minimax::gets};
use crate::solve::solve_wdl;
use crate::support::random::Random;

/// Minimax with the search's conventions: a pass costs no depth, the mover may capture at the
/// horizon, and repeating a position from after the `root` is valued as a cycle.
fn minimax<G: Searchable>(path: &mut GamePath<G>, root: usize, depth: u8) -> Value {
    let (position, moves) = (path.current(), path.legal());
    if moves.is_empty() {
        let margin = path.displayed().margin();
        let is_cycle = path.repetition_index() > Some(root);
        return if is_cycle {
            G::GOAL.cycle_value(margin)
        } else {
            G::GOAL.terminal_value(margin, path.plies() - root)
        };
    }
    let is_horizon = depth == 0 && moves != MoveSet::PASS;
    let moves = if is_horizon { position.captures() } else { moves };
    moves.map(|mv| move_value(path, root, mv, depth)).chain(is_horizon.then(|| position.evaluate())).max().unwrap()
}

fn move_value<G: Searchable>(path: &mut GamePath<G>, root: usize, mv: Move, depth: u8) -> Value {
    let mover = path.current().mover();
    path.play(mv);
    let value = path.current().sign_for(mover) * minimax(path, root, depth.saturating_sub(u8::from(mv != Move::PASS)));
    path.undo();
    value
}

/// Checks the values of the best `lines` moves at every iteration. The game's own solver stays out.
fn assert_search_is_minimax<G: Searchable>(
    path: &GamePath<G>,
    depth: u8,
    lines: usize,
    threads: usize,
    tables: &mut SearchTables,
) {
    let request = SearchRequest {
        moves: path.legal().collect(),
        multi_pv: lines,
        depth,
        solver_max_plies: 0,
        threads,
        selective: false,
    };
    let mut iterations = 0;
    let mut check = |found: &[PvLine]| {
        iterations += 1;
        let value = |mv| (mv, move_value(&mut path.clone(), path.plies(), mv, iterations));
        let mut expected: Vec<(Move, Value)> = path.legal().map(value).collect();
        expected.sort_by_key(|&(_, value)| -value);
        assert_eq!(found.len(), lines.min(expected.len()));
        for (line, (_, value)) in found.iter().zip(&expected) {
            let is_right = line.value == *value && expected.contains(&(line.first_move(), line.value));
            assert!(is_right, "{found:?} is not {expected:?} in {path:?}");
            assert_is_playable(path, line);
        }
    };
    tables.new_search();
    tables.tablebase = Tablebase::Off;
    let best = iterative_deepening(path, &request, tables, &SearchControl::default(), &mut check);
    assert!(iterations == depth || best.iter().all(|line| line.is_exact));
}

fn assert_is_playable<G: Searchable>(path: &GamePath<G>, line: &PvLine) {
    let mut path = path.clone();
    for &mv in &line.moves {
        assert!(path.legal().contains(mv), "{line:?}");
        path.play(mv);
    }
}

fn random_game<G: Searchable>(start: G, random: &mut Random) -> GamePath<G> {
    let mut path = GamePath::new(start);
    while let Some(mv) = random.pick(path.legal()) {
        path.play(mv);
    }
    path
}

/// An Oware position with so many seeds in play, and the captures about level. Half have house rules.
fn few_seeds<G: Notation>(seeds: usize, random: &mut Random) -> G {
    let mut counts = [0; 14];
    (0..seeds).for_each(|_| counts[random.below(12)] += 1);
    counts[12] = (48 - seeds) / 2 + random.below(2);
    counts[13] = 48 - seeds - counts[12];
    let text = counts.map(|count| format!("{count}-")).concat() + random.pick(["S", "N"]).unwrap();
    let house_rules = HouseRuleChoices([0, 1].map(|rule| random.below(G::HOUSE_RULES[rule].values.len())));
    G::parse_position(&text, random.pick([HouseRuleChoices::DEFAULT, house_rules]).unwrap()).unwrap()
}

/// Goes back through random games with one small table, so that it is warm and crowded.
fn check_random_games<G: Searchable>(games: u64, depth: u8, threads: usize) {
    let mut tables = SearchTables::new(1).unwrap();
    for seed in 0..games {
        let mut random = Random::new(seed, 0);
        let mut path = random_game(G::start(), &mut random);
        while path.plies() > 0 {
            path.undo();
            if random.below(4) == 0 {
                let lines = random.pick([1, 1, 3, Move::COUNT]).unwrap();
                assert_search_is_minimax(&path, depth, lines, threads, &mut tables);
            }
        }
    }
}

#[test]
fn othello_values_are_minimax() {
    check_random_games::<Othello<8>>(4, 4, 1);
    check_random_games::<Othello<6>>(6, 5, 1);
    check_random_games::<Othello<4>>(20, 12, 1);
    check_random_games::<Othello10>(1, 3, 1);
}

#[test]
fn oware_values_are_minimax() {
    check_random_games::<Oware>(4, 6, 1);
    check_random_games::<Abapa>(4, 6, 1);
}

#[test]
fn values_are_minimax_where_turns_do_not_alternate() {
    check_random_games::<Kalah>(6, 6, 1);
}

#[test]
fn helper_threads_do_not_change_the_values() {
    check_random_games::<Othello<4>>(10, 9, 2);
    check_random_games::<Abapa>(1, 8, 8);
}

/// The last positions of a random game that a repetition ended, if it did.
fn before_a_repetition<G: Searchable + Notation>(seeds: usize, random: &mut Random) -> Vec<GamePath<G>> {
    let mut path = random_game(few_seeds::<G>(seeds, random), random);
    let plies = if path.repetition_index().is_some() { 6 } else { 0 };
    let step_back = |_| {
        path.undo();
        path.clone()
    };
    (0..plies).map(step_back).collect()
}

fn check_near_repetitions<G: Searchable + Notation>() {
    let (mut tables, mut checked) = (SearchTables::new(1).unwrap(), 0);
    for seed in 0..600 {
        let mut random = Random::new(seed, 1);
        for path in before_a_repetition::<G>(3 + random.below(4), &mut random) {
            // The same position without its history fills the table with values that no longer hold.
            tables.clear();
            assert_search_is_minimax(&GamePath::new(path.current()), 8, 1, 1, &mut tables);
            assert_search_is_minimax(&path, 8, random.pick([1, Move::COUNT]).unwrap(), 1, &mut tables);
            checked += 1;
        }
    }
    assert!(checked > 300, "{checked}");
}

#[test]
fn values_respect_the_games_history() {
    check_near_repetitions::<Oware>();
    check_near_repetitions::<Abapa>();
}

fn minimax_wdl<G: Searchable>(path: &GamePath<G>, mv: Move) -> Option<Wdl> {
    let (mut path, mut nodes) = (path.clone(), 20_000);
    Some(match (gets(&mut path, mv, 1, &mut nodes)?, gets(&mut path, mv, 0, &mut nodes)?) {
        (true, _) => Wdl::Win,
        (false, true) => Wdl::Draw,
        (false, false) => Wdl::Loss,
    })
}

/// What the selective search calls exact must be so too.
fn assert_exact_lines_agree<G: Searchable>(path: &GamePath<G>, plain: &[(Move, Wdl)], tables: &mut SearchTables) {
    tables.clear();
    let moves = path.legal().collect();
    let request =
        SearchRequest { moves, multi_pv: Move::COUNT, depth: 12, solver_max_plies: 0, threads: 1, selective: true };
    for line in iterative_deepening(path, &request, tables, &SearchControl::default(), &mut |_| {}) {
        let wdl = [Wdl::Loss, Wdl::Draw, Wdl::Win][(line.value.signum() + 1) as usize];
        assert!(!line.is_exact || plain.contains(&(line.first_move(), wdl)), "{line:?} in {path:?}");
    }
}

fn check_wdl<G: Searchable + Notation>() {
    let (mut tables, mut found) = (SearchTables::new(1).unwrap(), Vec::new());
    for seed in 0..300 {
        let mut random = Random::new(seed, 2);
        let seeds = 2 + random.below(3);
        let fresh = GamePath::new(few_seeds::<G>(seeds, &mut random));
        for path in before_a_repetition(seeds, &mut random).into_iter().chain([fresh]) {
            let moves: Vec<Move> = path.legal().collect();
            let plain: Option<Vec<_>> = moves.iter().map(|&mv| Some((mv, minimax_wdl(&path, mv)?))).collect();
            let Some(plain) = plain.filter(|plain| !plain.is_empty()) else { continue };
            let best = plain.iter().map(|&(_, wdl)| wdl).max_by_key(|&wdl| wdl as u8).unwrap();
            tables.tablebase = if seed % 3 == 0 { Tablebase::Off } else { Tablebase::BuiltIn };
            assert_exact_lines_agree(&path, &plain, &mut tables);
            for all in [false, true] {
                tables.clear();
                let proven = solve_wdl(&path, &moves, all, &tables, &SearchControl::default()).unwrap();
                assert_eq!(proven.len(), if all { moves.len() } else { 1 });
                assert!(all || [best, Wdl::Unknown].contains(&proven[0].1.wdl()), "{proven:?} in {path:?}");
                for (mv, range) in proven {
                    let possible =
                        &[Wdl::Loss, Wdl::Draw, Wdl::Win][(range.lower + 1) as usize..=(range.upper + 1) as usize];
                    assert!(possible.iter().any(|&wdl| plain.contains(&(mv, wdl))), "{mv:?} in {path:?}");
                    found.push(range.wdl());
                }
            }
        }
    }
    let count = |wanted| found.iter().filter(|&&wdl| wdl == wanted).count();
    let counts = [Wdl::Win, Wdl::Draw, Wdl::Loss, Wdl::Unknown].map(count);
    assert!(counts[..3].iter().all(|&count| count > 50) && counts[3] * 10 < found.len(), "{counts:?}");
}

#[test]
fn wdl_results_agree_with_a_plain_search_under_the_repetition_rule() {
    check_wdl::<Oware>();
    check_wdl::<Abapa>();
}

#[test]
fn wdl_results_hold_where_turns_do_not_alternate() {
    let (mut tables, mut checked) = (SearchTables::new(1).unwrap(), 0);
    for seed in 0..100 {
        let mut path = random_game(Kalah::start(), &mut Random::new(seed, 5));
        (0..6).for_each(|_| path.undo());
        tables.clear();
        let moves: Vec<Move> = path.legal().collect();
        let Some(plain) = moves.iter().map(|&mv| Some((mv, minimax_wdl(&path, mv)?))).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let proven = solve_wdl(&path, &moves, true, &tables, &SearchControl::default()).unwrap();
        assert!(proven.iter().all(|&(mv, range)| plain.contains(&(mv, range.wdl()))), "{proven:?} in {path:?}");
        checked += 1;
    }
    assert!(checked > 50, "{checked}");
}
