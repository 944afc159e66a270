//! The strategy, and the proofs and the play that rest on it.

use std::collections::HashSet;

use super::*;
use crate::search::{PvLine, SearchRequest, WdlRange};
use crate::solve::{GuidedSearch, Purpose, Verdict, solve_cycles};

/// Every set of house rules, with tables that hold the layers up to `seeds`.
fn every_table<const OWNERS_KEEP: bool>(seeds: u8) -> impl Iterator<Item = (HouseRules, SearchTables)> {
    HouseRules::all_choices().map(HouseRules::from_choices).map(move |house| {
        let mut tables = SearchTables::new(1).unwrap();
        tables.tablebase = Tablebase::Supplied(Arc::new(build::<OWNERS_KEEP>(house, seeds, 1)));
        (house, tables)
    })
}

/// Whether the opponent can bring `start` back while `side` follows the strategy.
fn can_come_back<G: HasTablebase>(start: G, side: Side, tablebase: &TablebaseView) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![start]);
    while let Some(position) = pending.pop() {
        let is_played = |&mv: &Move| position.mover() != side || position.strategy_move(tablebase).unwrap() == mv;
        for next in position.moves().filter(is_played).map(|mv| position.play(mv)) {
            if next == start {
                return true;
            }
            if next.irreversible_state() == start.irreversible_state() && seen.insert(next.exact_key()) {
                pending.push(next);
            }
        }
    }
    false
}

fn check_cycles<const OWNERS_KEEP: bool>() {
    let mut good_cycles = 0;
    for (house, tables) in every_table::<OWNERS_KEEP>(4) {
        for (own, other) in
            (2..=4).flat_map(|seeds| (0..layer_size(seeds)).map(move |index| position_at_index(seeds, index)))
        {
            let position = Generator::<OWNERS_KEEP> { house }.position(own, other);
            let tablebase = tables.tablebase.view(&position);
            let (lower, upper) = position.margin_bounds(&tablebase).unwrap();
            let margin = position.final_position(Ending::Repetition).margin();
            for (side, is_bad) in [(Side::First, margin < lower), (Side::Second, margin > upper)] {
                if is_bad {
                    assert!(!can_come_back(position, side, &tablebase), "{side:?} in {position:?}");
                } else if good_cycles < 100 {
                    good_cycles += u32::from(can_come_back(position, side, &tablebase));
                }
            }
        }
    }
    assert_eq!(good_cycles, 100);
}

#[test]
fn no_cycle_of_the_strategy_holds_a_position_that_gives_less_than_the_bound() {
    check_cycles::<false>();
    check_cycles::<true>();
}

/// A close endgame after some random moves, which often leave bad positions in the way of the strategy.
fn random_endgame<const OWNERS_KEEP: bool>(
    house: HouseRules,
    seeds: u8,
    random: &mut Random,
) -> GamePath<Position<OWNERS_KEEP>> {
    loop {
        let (index, need) = (random.bits() % layer_size(seeds), seeds / 2 + random.below(3) as u8 - 1);
        let mut path = GamePath::new(position_needing(house, seeds, index, need));
        for _ in 0..random.below(3) * random.below(15) {
            random.pick(path.legal()).into_iter().for_each(|mv| path.play(mv));
        }
        if !path.legal().is_empty() {
            return path;
        }
    }
}

/// The shortest search that there is.
fn search_one_ply<const OWNERS_KEEP: bool>(
    path: &GamePath<Position<OWNERS_KEEP>>,
    multi_pv: usize,
    tables: &SearchTables,
) -> Vec<PvLine> {
    let (tablebase, control) = (tables.tablebase.view(&path.current()), SearchControl::default());
    let mut verdicts: Vec<Verdict> = path.legal().map(|mv| Verdict::of(path, mv, &tablebase)).collect();
    // With more seeds the solver would make the test slow, and the table's own proofs are tested alone.
    for result in [0, 1].into_iter().filter(|_| path.positions()[0].seeds_in_play() <= 4) {
        solve_cycles(path, &mut verdicts, result, multi_pv > 1, &tablebase, &control);
    }
    let moves = path.legal().collect();
    let request = SearchRequest { moves, multi_pv, depth: 1, solver_max_plies: 0, threads: 1, selective: true };
    GuidedSearch::new(&verdicts, multi_pv, Purpose::Play).run(path, &request, tables, &control, &mut |_| {})
}

#[test]
fn what_the_root_probe_proves_after_any_history_agrees_with_a_plain_search() {
    let (mut random, mut confirmed, mut beyond_the_table) = (Random::new(11, 0), 0, 0);
    for (house, tables) in every_table::<true>(4) {
        for _ in 0..60 {
            let mut path = random_endgame::<true>(house, 2 + random.below(3) as u8, &mut random);
            for line in search_one_ply(&path, Move::COUNT, &tables) {
                let range = line.wdl_range();
                let by_table = Verdict::of(&path, line.first_move(), &tables.tablebase.view(&path.current())).range;
                for (result, expected) in [(range.lower, true), (range.upper + 1, false)] {
                    if (0..=1).contains(&result) {
                        let found = gets(&mut path, line.first_move(), result.into(), &mut 3_000);
                        assert_ne!(found, Some(!expected), "{line:?} in {path:?}");
                        confirmed += u32::from(found.is_some());
                        beyond_the_table += u32::from(found.is_some() && range != by_table);
                    }
                }
            }
        }
    }
    assert!(confirmed > 500 && beyond_the_table > 10, "{confirmed} {beyond_the_table}");
}

/// Plays the engine, as `side`, against the defences that `defend` gives, until it has made `budget` moves. Returns the
/// number of games that a repetition ended.
fn play_out<const OWNERS_KEEP: bool>(
    path: &mut GamePath<Position<OWNERS_KEEP>>,
    (side, sure): (Side, i8),
    tables: &SearchTables,
    defend: &mut impl FnMut(Vec<Move>) -> Vec<Move>,
    budget: &mut u32,
) -> u32 {
    let position = path.current();
    let moves = if let Some(ending) = path.ending() {
        let result = path.displayed().margin().signum() * position.sign_for(side);
        assert!(result >= sure.into(), "{side:?} was sure of {sure} in {path:?}");
        return u32::from(ending == Ending::Repetition);
    } else if position.mover() != side {
        defend(path.legal().collect())
    } else if let Some(left) = budget.checked_sub(1) {
        *budget = left;
        let line = search_one_ply(path, 1, tables).swap_remove(0);
        assert!(line.wdl_range().lower >= sure, "the proof is lost in {path:?}");
        vec![line.first_move()]
    } else {
        return 0;
    };
    let after = |mv| {
        path.play(mv);
        let repetitions = play_out(path, (side, sure), tables, defend, budget);
        path.undo();
        repetitions
    };
    moves.into_iter().map(after).sum()
}

fn check_play<const OWNERS_KEEP: bool>() {
    let (mut random, mut exhausted, mut repetitions) = (Random::new(12, 0), 0, 0);
    for (house, tables) in every_table::<OWNERS_KEEP>(4) {
        // The default rules have the built-in table.
        let (games, most_seeds) = if house == HouseRules::DEFAULT { (100, 10) } else { (10, 4) };
        for _ in 0..games {
            let seeds = 2 + random.below(most_seeds - 1) as u8;
            let mut path = random_endgame::<OWNERS_KEEP>(house, seeds, &mut random);
            let ranges: Vec<WdlRange> =
                search_one_ply(&path, Move::COUNT, &tables).iter().map(PvLine::wdl_range).collect();
            let (mover, best) =
                (path.current().mover(), |bound: fn(&WdlRange) -> i8| ranges.iter().map(bound).max().unwrap());
            let claims = [(mover, best(|range| range.lower)), (mover.opponent(), -best(|range| range.upper))];
            for claim in claims.into_iter().filter(|&(_, sure)| sure >= 0) {
                let mut budget = 500;
                let mut defend =
                    |moves: Vec<Move>| if seeds <= 4 { moves } else { vec![moves[random.below(moves.len())]] };
                repetitions += play_out(&mut path, claim, &tables, &mut defend, &mut budget);
                exhausted += u32::from(seeds <= 4 && budget > 0);
            }
        }
    }
    assert!(exhausted > 50 && repetitions > 50, "{exhausted} {repetitions}");
}

#[test]
fn a_search_of_one_ply_keeps_what_it_has_proven_against_every_defence() {
    check_play::<false>();
    check_play::<true>();
}
