mod steering;

use std::sync::Arc;

use super::encoding::{TWO_BYTE_SEEDS, bytes_below};
use super::index::{index_in_layer, layer_size, position_at_index};
use super::*;
use crate::games::oware::HALF;
use crate::rules::minimax::{can_get, gets};
use crate::rules::{GamePath, HouseRuleChoices, Move};
use crate::search::tablebase::HasLayers;
use crate::search::{HasTablebase, SearchControl, SearchTables, Tablebase};
use crate::solve::solve_wdl;
use crate::support::random::Random;

fn build_in<const OWNERS_KEEP: bool>(format: Format, house: HouseRules, seeds: u8, threads: usize) -> Vec<u8> {
    let mut table = Vec::new();
    for layer in 0..=seeds {
        let below = Layers { format, bytes: &table };
        table.extend(Generator::<OWNERS_KEEP> { house }.solve_layer(layer, below, threads, &|_| {}).unwrap());
    }
    table
}

fn build<const OWNERS_KEEP: bool>(house: HouseRules, seeds: u8, threads: usize) -> Vec<u8> {
    build_in::<OWNERS_KEEP>(Format::LATEST, house, seeds, threads)
}

fn view(table: &[u8]) -> TablebaseView<'_> {
    TablebaseView { built_in: Layers::NONE, supplied: Layers::latest(table) }
}

impl HasLayers for Vec<u8> {
    fn layers(&self) -> Layers<'_> {
        Layers::latest(self)
    }
}

#[test]
fn indices_and_positions_correspond_one_to_one() {
    assert_eq!([13, 21, 25].map(positions_below), [2_704_156, 225_792_840, 1_251_677_700]);
    let mut random = Random::new(8, 0);
    for seeds in 0..=SEEDS {
        let size = layer_size(seeds);
        for wanted in (0..200).map(|_| random.bits() % size).chain([0, size - 1]) {
            let (own, other) = position_at_index(seeds, wanted);
            assert_eq!((own.seeds() + other.seeds(), index_in_layer(own, other)), (seeds, wanted));
        }
    }
}

#[test]
fn bounds_have_distinct_codes_that_fit_their_layer() {
    for seeds in 0..=SEEDS {
        let margins = |least| (least..=seeds.cast_signed()).step_by(2);
        for bounds in
            margins(-seeds.cast_signed()).flat_map(|lower| margins(lower).map(move |upper| Bounds { lower, upper }))
        {
            let code = bounds.encode(CycleRule::Owners, seeds);
            assert_eq!(Bounds::decode(code, CycleRule::Owners, seeds), Some(bounds));
            assert!(seeds >= TWO_BYTE_SEEDS || code < 256);
        }
    }
}

#[test]
fn the_first_layer_of_two_bytes_is_read_where_it_is_written() {
    let (cycle, size) = (CycleRule::Owners, layer_size(TWO_BYTE_SEEDS));
    for format in [Format::Plain, Format::Steering] {
        // Zeroed memory costs nothing until it is touched.
        let mut bytes = vec![0; bytes_below(format, cycle, TWO_BYTE_SEEDS + 1) as usize];
        let (bounds, end) = (Bounds::exactly(18), (bytes_below(format, cycle, TWO_BYTE_SEEDS) + 2 * size) as usize);
        bytes[end - 2..end].copy_from_slice(&bounds.encode(cycle, TWO_BYTE_SEEDS).to_le_bytes());
        bytes.get_mut(end).into_iter().for_each(|first_moves| *first_moves = 5);
        let table = Layers { format, bytes: &bytes };
        let read = |(own, other)| read_bounds(table, cycle, own, other);
        assert_eq!(read(position_at_index(TWO_BYTE_SEEDS, size - 1)), Some(bounds));
        assert_eq!(read(position_at_index(TWO_BYTE_SEEDS, size - 2)), Some(Bounds { lower: -22, upper: 22 }));
        assert_eq!(read(position_at_index(TWO_BYTE_SEEDS + 1, 0)), None);
        let (own, other) = position_at_index(TWO_BYTE_SEEDS, 0);
        assert_eq!(read_move(table, cycle, own, other), (format == Format::Steering).then_some(5));
    }
}

#[test]
fn the_plain_format_is_built_as_earlier_releases_built_it() {
    let oware = include_bytes!("../../../../../tests/cases/release-0.1.0/stored/oware.tablebase");
    assert!(oware[HEADER_BYTES..] == build_in::<false>(Format::Plain, HouseRules::DEFAULT, 4, 1));
    let awari = include_bytes!("../../../../../tests/cases/release-0531266/stored/house.tablebase");
    let house = HouseRules::from_choices(HouseRuleChoices([1, 1]));
    assert!(awari[HEADER_BYTES..] == build_in::<true>(Format::Plain, house, 4, 1));
}

#[test]
fn the_built_in_tables_are_what_a_build_gives_on_any_number_of_threads() {
    assert!(
        built_in(false) == build::<false>(HouseRules::DEFAULT, 10, 1)
            && built_in(true) == build::<true>(HouseRules::DEFAULT, 10, 3)
    );
}

#[test]
fn the_check_passes_a_sound_table_and_finds_any_wrong_value() {
    for house in [HouseRules::DEFAULT, HouseRules::from_choices(HouseRuleChoices([1, 1]))] {
        let (mut table, generator) = (build::<true>(house, 4, 1), Generator::<true> { house });
        let is_sound =
            |table: &[u8]| (0..=4).all(|seeds| generator.check_layer(seeds, Layers::latest(table), 1).is_ok());
        assert!(is_sound(&table) && !is_sound(&build::<false>(house, 4, 1)));
        let layer_starts =
            [3, 4].map(|seeds| (generator.bytes_below(Format::LATEST, seeds) as usize, layer_size(seeds)));
        for index in layer_starts.into_iter().flat_map(|(start, size)| (start..start + size as usize).step_by(37)) {
            table[index] ^= 1;
            assert!(!is_sound(&table), "{index}");
            table[index] ^= 1;
        }
        table.last_chunk_mut::<400>().unwrap().fill(encoding::pack_moves([5; 3].into_iter()));
        assert!(!is_sound(&table));
    }
}

/// The position at `index`, with captures such that the mover needs `need` of the seeds in play to draw.
fn position_needing<const OWNERS_KEEP: bool>(
    house: HouseRules,
    seeds: u8,
    index: u64,
    need: u8,
) -> Position<OWNERS_KEEP> {
    let (own, other) = position_at_index(seeds, index);
    let (own, other) = (Row::new(own.pits(), HALF - need), Row::new(other.pits(), HALF + need - seeds));
    Position { own, other, mover: Side::First, house }
}

/// Checks every result that the table proves for a position against a plain search. Returns whether that search
/// always finished within its `budget`.
fn agrees_with_plain_search<const OWNERS_KEEP: bool>(
    position: Position<OWNERS_KEEP>,
    table: &[u8],
    budget: u64,
) -> bool {
    let (lower, upper) = position.margin_bounds(&view(table)).unwrap();
    assert!(lower == upper || !position.has_exact_tablebase());
    let mut finished = true;
    for result in [0, 1].into_iter().filter(|&result| lower.signum() >= result || upper.signum() < result) {
        let found = can_get(&mut GamePath::new(position), result, &mut { budget });
        assert_ne!(found, Some(lower.signum() < result), "{position:?}");
        finished &= found.is_some();
    }
    finished
}

/// Checks every position of up to `exhaustive_seeds` seeds, and a sample of those up to `max_seeds`, each at every
/// score.
fn check_against_plain_search<const OWNERS_KEEP: bool>(
    house: HouseRules,
    table: &[u8],
    exhaustive_seeds: u8,
    max_seeds: u8,
    budget: u64,
) {
    let mut random = Random::new(9, 0);
    for seeds in 0..=max_seeds {
        let size = layer_size(seeds);
        let indices: Vec<u64> = if seeds <= exhaustive_seeds {
            (0..size).collect()
        } else {
            (0..40).map(|_| random.bits() % size).collect()
        };
        let budget = if seeds <= exhaustive_seeds { 2_000_000 } else { budget };
        let positions =
            indices.iter().flat_map(|&index| (0..=seeds).map(move |need| position_needing(house, seeds, index, need)));
        let unfinished =
            positions.filter(|&position| !agrees_with_plain_search::<OWNERS_KEEP>(position, table, budget));
        let (unfinished, all) = (unfinished.count(), indices.len() * usize::from(seeds + 1));
        assert!(
            if seeds <= exhaustive_seeds { unfinished == 0 } else { unfinished < all },
            "{house:?} {seeds}: {unfinished}"
        );
    }
}

#[test]
fn no_proven_result_contradicts_a_plain_search_with_the_repetition_rule() {
    check_against_plain_search::<false>(HouseRules::DEFAULT, built_in(false), 3, 8, 4_000);
    check_against_plain_search::<true>(HouseRules::DEFAULT, built_in(true), 3, 8, 4_000);
}

#[test]
fn no_proven_result_contradicts_a_plain_search_under_any_house_rules() {
    for house in HouseRules::all_choices().map(HouseRules::from_choices).skip(1) {
        check_against_plain_search::<false>(house, &build::<false>(house, 2, 1), 2, 2, 0);
        check_against_plain_search::<true>(house, &build::<true>(house, 5, 1), 2, 5, 300);
    }
}

/// The histories come from random moves, so a repetition often blocks the line that the table's value relies on.
#[test]
fn an_exact_table_settles_every_move_after_any_history() {
    let (mut tables, mut random) = (SearchTables::new(1).unwrap(), Random::new(10, 0));
    let (mut compared, mut unlike_the_table) = (0, 0);
    for house in
        HouseRules::all_choices().map(HouseRules::from_choices).filter(|house| house.cycle == CycleRule::Nobody)
    {
        let table = build::<true>(house, 5, 1);
        tables.tablebase = Tablebase::Supplied(Arc::new(table.clone()));
        for _ in 0..60 {
            let seeds = 2 + random.below(4) as u8;
            let (index, need) = (random.bits() % layer_size(seeds), seeds / 2 + random.below(2) as u8);
            let mut path = GamePath::new(position_needing::<true>(house, seeds, index, need));
            while let Some(next) = random.pick(path.legal()) {
                let moves: Vec<Move> = path.legal().collect();
                let solve = |all| solve_wdl(&path, &moves, all, &tables, &SearchControl::default()).unwrap();
                let (each, best) = (solve(true), solve(false)[0]);
                assert!(each.contains(&best) && each[0].1 == best.1, "{best:?} in {path:?}");
                for (mv, range) in each {
                    assert_eq!(range.lower, range.upper);
                    let result = i32::from(range.lower);
                    let plain = [0, 1].map(|lower| gets(&mut path.clone(), mv, lower, &mut 300));
                    assert!(plain[0] != Some(result < 0) && plain[1] != Some(result < 1), "{mv:?} in {path:?}");
                    let by_table = -path.current().play(mv).margin_bounds(&view(&table)).unwrap().0.signum();
                    if !plain.contains(&None) {
                        (compared, unlike_the_table) = (compared + 1, unlike_the_table + u32::from(by_table != result));
                    }
                }
                path.play(next);
            }
        }
    }
    assert!(compared > 500 && unlike_the_table > 5, "{compared} {unlike_the_table}");
}
