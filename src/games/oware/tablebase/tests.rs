use super::build::{layer_size, solve_layer};
use super::check::check_layer;
use super::index::{place, rows_at};
use super::*;
use crate::game::{Path, Side, plain::can_get};
use crate::games::oware::{HALF, Position};
use crate::support::random::Random;

fn build<const OWNERS_KEEP: bool>(seeds: u8, threads: usize) -> Vec<u8> {
    let mut table = Vec::new();
    for layer in 0..=seeds {
        table.extend(solve_layer::<OWNERS_KEEP>(layer, &table.clone(), threads, &|_| {}).unwrap());
    }
    table
}

#[test]
fn places_and_positions_correspond_one_to_one() {
    assert_eq!([13, 21, 25].map(positions_below), [2_704_156, 225_792_840, 1_251_677_700]);
    let mut random = Random::new(8, 0);
    for seeds in 0..=SEEDS {
        let size = layer_size(seeds);
        for wanted in (0..200).map(|_| random.bits() % size).chain([0, size - 1]) {
            let (own, other) = rows_at(seeds, wanted);
            assert_eq!((own.seeds() + other.seeds(), place(own, other)), (seeds, wanted));
        }
    }
}

#[test]
fn shares_have_distinct_codes_that_fit_their_layer() {
    for (own, other) in (0..=SEEDS).flat_map(|own| (0..=SEEDS - own).map(move |other| (own, other))) {
        let shares = Shares { own, other };
        assert_eq!(Shares::of(shares.code()), shares);
        assert!(own + other >= TWO_BYTE_SEEDS || shares.code() < 256);
    }
}

#[test]
fn the_first_layer_of_two_bytes_is_read_where_it_is_written() {
    // Zeroed memory costs nothing until it is touched.
    let mut table = vec![0; bytes_below(TWO_BYTE_SEEDS + 1) as usize];
    let (shares, last) = (Shares { own: 20, other: 2 }, layer_size(TWO_BYTE_SEEDS) - 1);
    *table.last_chunk_mut().unwrap() = shares.code().to_le_bytes();
    let read = |(own, other)| look_up(&table, own, other);
    assert_eq!(read(rows_at(TWO_BYTE_SEEDS, last)), Some(shares));
    assert_eq!(read(rows_at(TWO_BYTE_SEEDS, last - 1)), Some(Shares { own: 0, other: 0 }));
    assert_eq!(read(rows_at(TWO_BYTE_SEEDS + 1, 0)), None);
}

#[test]
fn the_built_in_tables_are_what_a_build_gives_on_any_number_of_threads() {
    assert!(built_in(false) == build::<false>(10, 1) && built_in(true) == build::<true>(10, 3));
}

#[test]
fn the_check_passes_a_sound_table_and_finds_any_wrong_value() {
    let mut table = build::<true>(4, 1);
    let is_sound = |table: &[u8]| (0..=4).all(|seeds| check_layer::<true>(seeds, table, 1).is_ok());
    assert!(is_sound(&table) && !is_sound(&build::<false>(4, 1)));
    for index in (0..table.len()).step_by(37) {
        table[index] ^= 1;
        assert!(!is_sound(&table), "{index}");
        table[index] ^= 1;
    }
}

/// Holds every result that the table proves for a position, at any score, to the plain search.
/// Says whether that search always finished.
fn agrees_with_plain_search<const OWNERS_KEEP: bool>(seeds: u8, place: u64, budget: u64) -> bool {
    let (own, other) = rows_at(seeds, place);
    let mut finished = true;
    for need in 0..=seeds {
        let (own, other) = (Row::new(own.pits(), HALF - need), Row::new(other.pits(), HALF + need - seeds));
        let position = Position::<OWNERS_KEEP> { own, other, mover: Side::First };
        let (least, greatest) = crate::search::Tabulated::margin_bounds(&position, built_in(OWNERS_KEEP)).unwrap();
        for result in [0, 1].into_iter().filter(|&result| least.signum() >= result || greatest.signum() < result) {
            let found = can_get(&mut Path::new(position), result, &mut { budget });
            assert_ne!(found, Some(least.signum() < result), "{position:?}");
            finished &= found.is_some();
        }
    }
    finished
}

fn check_against_plain_search<const OWNERS_KEEP: bool>(samples: u64, budget: u64) {
    let mut random = Random::new(9, 0);
    for seeds in 0..=8 {
        let size = layer_size(seeds);
        let places: Vec<u64> =
            if seeds <= 3 { (0..size).collect() } else { (0..samples).map(|_| random.bits() % size).collect() };
        let budget = if seeds <= 3 { 100 * budget } else { budget };
        let finished = places.iter().filter(|&&place| agrees_with_plain_search::<OWNERS_KEEP>(seeds, place, budget));
        let finished = finished.count();
        println!("owners keep {OWNERS_KEEP}, {seeds} seeds: the search finished in {finished} of {}", places.len());
        assert!(seeds > 3 || finished == places.len());
    }
}

#[test]
fn no_proven_result_contradicts_a_plain_search_with_the_repetition_rule() {
    check_against_plain_search::<false>(40, 20_000);
    check_against_plain_search::<true>(40, 20_000);
}
