use super::*;
use crate::engine::{Engine, Limits, NoHost, VARIANTS};
use crate::search::UNIT;

/// The file of a book that is grown to `positions` positions, with leaves searched to `depth`.
fn build_book(variant: &'static Variant, positions: usize, depth: u8) -> Vec<u8> {
    let (mut builder, mut engine) = (BookBuilder::new(variant), Engine::new(variant, NoHost).unwrap());
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    loop {
        let mut searches = builder.back_up();
        if searches.is_empty() {
            searches =
                builder.select_expansions((positions - builder.position_count()).min(50), &[Vec::new()], 50, |_| true);
        }
        if searches.is_empty() {
            return builder.encode();
        }
        for search in searches {
            let entry = search.run(&mut engine, &limits).unwrap();
            builder.insert(&search, entry);
        }
    }
}

#[test]
fn shallow_searches_grow_into_the_true_value_of_a_small_game() {
    let variant = Variant::named("othello4").unwrap();
    let value = |positions| {
        let file = build_book(variant, positions, 1);
        let moves = Book::parse(&file).unwrap().recommended(&Game::new(variant));
        assert_eq!(moves.len(), 4, "the first moves are all the same");
        moves[0].value
    };
    assert_ne!(value(1), -10 * UNIT);
    assert_eq!(value(1500), -10 * UNIT);
}

#[test]
fn every_variant_grows_a_book_that_only_it_plays_from() {
    for variant in VARIANTS {
        let file = build_book(variant, 30, 2);
        let book = Book::parse(&file).unwrap();
        assert_eq!(book.records.len(), 30);
        for other in VARIANTS {
            assert_eq!(book.recommended(&Game::new(other)).is_empty(), other != variant, "{variant:?} in {other:?}");
        }
    }
}

#[test]
fn an_earlier_copy_of_a_book_adds_nothing_to_it_even_if_its_searches_were_deeper() {
    let (variant, later) = (Variant::standard(), build_book(Variant::standard(), 40, 1));
    let mut builder = BookBuilder::new(variant);
    for file in [&build_book(variant, 2, 3), &later] {
        builder.merge(Book::parse(file).unwrap()).unwrap();
    }
    assert!(builder.position_count() == 40 && builder.back_up().is_empty());
}

#[test]
fn any_change_to_a_file_is_noticed() {
    let file = build_book(Variant::standard(), 5, 1);
    for index in 0..file.len() {
        let mut changed = file.clone();
        changed[index] ^= 1;
        assert!(Book::parse(&changed).is_err() && Book::parse(&file[..index]).is_err(), "at {index}");
    }
    let newer = Book::parse(b"sowflip book 3\n").err().unwrap();
    assert_eq!(newer.to_string(), "it has format version 3, which needs a newer Sowflip");
}

#[test]
fn the_built_in_books_are_sound() {
    for (name, positions) in [("othello", 20_000), ("othello6", 12_966), ("oware", 10_000), ("abapa", 10_000)] {
        let variant = Variant::named(name).unwrap();
        let book = Book::parse((variant.book)()).unwrap();
        assert!(book.records.len() >= positions, "{name}");
        assert!(!book.recommended(&Game::new(variant)).is_empty(), "{name}");
    }
}

#[test]
fn the_more_a_move_gives_away_the_rarer_it_is() {
    let variant = Variant::named("abapa").unwrap();
    let mut game = Game::new(variant);
    let moves: Vec<Move> = game.legal().collect();
    let entry = |value| BookEntry { value, leaf_value: -9 * UNIT, leaf: BookEntry::NO_LEAF, depth: 1 };
    let mut entries = std::collections::BTreeMap::from([(game.canonical_key(), entry(0))]);
    for (&mv, loss) in moves.iter().zip([0, 0, 14, 34, 49, 200]) {
        game.push(mv);
        entries.insert(game.canonical_key(), entry(loss));
        game.pop();
    }
    let file = format::encode(variant.name, entries.into_iter());
    let (book, mut random) = (Book::parse(&file).unwrap(), Random::new(0, 0));
    let mut percentages = |allowed: &[Move]| {
        let picks: Vec<_> = (0..10_000).filter_map(|_| book.pick(&game, allowed, &mut random)).collect();
        moves.iter().map(|&mv| picks.iter().filter(|pick| pick.mv == mv).count() / 100).collect::<Vec<_>>()
    };
    let is_near = |found: Vec<usize>, expected: [usize; 6]| {
        found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2)
    };
    assert!(is_near(percentages(&moves), [38, 38, 20, 4, 0, 0]));
    assert_eq!(percentages(&moves[3..]), [0, 0, 0, 100, 0, 0]);
    assert_eq!(percentages(&moves[4..]), [0; 6]);
}
