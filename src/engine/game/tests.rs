//! The contract that every variant keeps, checked along seeded random games.

use super::Game;
use crate::engine::every_variant;
use crate::rules::{Ending, Move, Side};
use crate::support::random::Random;

const GAMES: u64 = 25;
const GAMES_UNDER_HOUSE_RULES: u64 = 3;
const LONGEST_GAME: usize = 2000;

/// Shows `check` every position of the games, the last included.
fn along_random_games(mut check: impl FnMut(&mut Game, &mut Random)) {
    for variant in every_variant() {
        for seed in 0..if variant.name.contains(':') { GAMES_UNDER_HOUSE_RULES } else { GAMES } {
            let (mut game, mut random) = (Game::new(variant), Random::new(seed, 0));
            check(&mut game, &mut random);
            while let Some(mv) = random.pick(game.legal()) {
                assert!(game.history().len() < LONGEST_GAME, "{variant:?} does not end");
                game.push(mv);
                check(&mut game, &mut random);
            }
        }
    }
}

fn snapshot(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let effects: Vec<_> = game.effects().into_iter().map(|effect| (effect.name, effect.places)).collect();
    (game.position(), game.key(), game.mover(), game.legal(), game.score(), game.outcome(), game.move_names(), effects)
}

/// Every move that the variant's notation can name, in the order of a position's text.
fn nameable_moves(game: &Game) -> Vec<Move> {
    let squares = (1..=10).flat_map(|row| ('a'..='j').map(move |column| format!("{column}{row}")));
    let names = squares.chain("ABCDEFabcdef".chars().map(String::from)).chain(["pass".to_owned()]);
    names.filter_map(|name| (game.variant().parse_move)(&name, game.mover()).ok()).collect()
}

#[test]
fn undo_restores_everything() {
    along_random_games(|game, _| {
        let before = snapshot(game);
        for mv in game.legal() {
            game.play(None, &game.variant().move_name(mv)).unwrap();
            assert_ne!(snapshot(game), before);
            game.pop();
            assert_eq!(snapshot(game), before);
        }
    });
}

#[test]
fn a_position_reads_back_as_itself() {
    along_random_games(|game, _| {
        let copy = Game::from_position(game.variant(), &game.position()).unwrap();
        assert_eq!((copy.position(), copy.score()), (game.position(), game.score()));
        // A repetition may leave seeds on the board, and a position cannot tell of one.
        let has_repeated = game.outcome().is_some_and(|outcome| outcome.ending == Ending::Repetition);
        assert!(copy.mover() == game.mover() && (has_repeated || copy.legal() == game.legal()));
        assert!(game.is_over() || copy.key() == game.key());
    });
}

#[test]
fn a_moves_name_reads_back_as_the_move() {
    along_random_games(|game, _| {
        for mv in game.legal() {
            assert_eq!(game.parse_legal(&game.variant().move_name(mv)).unwrap(), mv);
        }
    });
}

#[test]
fn legal_moves_have_rising_actions_that_read_back() {
    along_random_games(|game, _| {
        let variant = game.variant();
        let actions: Vec<usize> = game.legal().map(variant.action).collect();
        assert!(actions.is_sorted() && actions.iter().all(|&action| action < variant.actions));
        assert!(actions.iter().map(|&action| (variant.move_of_action)(action, game.mover())).eq(game.legal()));
    });
}

#[test]
fn an_observation_has_its_shape_and_shows_each_side_its_own_score_first() {
    along_random_games(|game, _| {
        for side in Side::BOTH {
            let cells = game.observation(side);
            assert_eq!(cells.len(), game.variant().observation_shape.iter().product::<usize>());
            let scores: Vec<u8> = match game.variant().board_size {
                Some(size) => cells.chunks(size * size).skip(1).map(|plane| plane.iter().sum::<u8>()).collect(),
                None => cells[12..].to_vec(),
            };
            assert_eq!(scores, side.orient(game.score()));
        }
    });
}

#[test]
fn a_game_replays_from_its_moves_spaced_joined_or_without_passes() {
    along_random_games(|game, _| {
        if game.is_over() {
            let names = game.move_names();
            for text in [names.join(" "), names.concat(), names.concat().replace("pass", "")] {
                let mut copy = Game::from_position(game.variant(), &game.start()).unwrap();
                copy.play_all(&text).unwrap();
                assert_eq!(snapshot(&copy), snapshot(game));
            }
        }
    });
}

#[test]
fn an_illegal_move_is_refused_and_changes_nothing() {
    along_random_games(|game, random| {
        let (before, side) = (snapshot(game), random.pick(Side::BOTH).unwrap());
        let mut turned = game.clone();
        let has_turn = turned.give_turn_to(side).is_ok();
        for mv in nameable_moves(game) {
            if !(has_turn && turned.legal().contains(mv)) {
                let error = game.play(Some(side), &game.variant().move_name(mv)).unwrap_err();
                assert!(error.to_string().starts_with("illegal move"));
            }
        }
        assert_eq!(snapshot(game), before);
    });
}

#[test]
fn a_game_has_an_outcome_exactly_when_it_has_no_moves() {
    along_random_games(|game, _| {
        assert_eq!(game.outcome().is_some(), game.legal().is_empty());
        assert!(!game.legal().contains(Move::PASS) || game.must_pass());
        if let Some(outcome) = game.outcome() {
            let [first, second] = game.score();
            assert!(game.variant().can_end_at([first, second]));
            assert_eq!(outcome.winner.is_none(), outcome.margin == 0);
            assert!((first.abs_diff(second).into()..=game.variant().max_score.into()).contains(&outcome.margin));
        }
    });
}

/// Applies the effects of `after`'s last move to the text of the position before it, as a GUI would.
fn animated(before: &Game, after: &Game, fields: &[Move]) -> String {
    let (played, text) = (after.history().last().unwrap(), before.position());
    let places = |name| after.effects().into_iter().find(|effect| effect.name == name).unwrap().places;
    let field = |mv: Move| fields.iter().position(|&field| field == mv).unwrap();
    match before.variant().game {
        "Othello" => {
            let mut cells: Vec<char> = text.chars().collect();
            let disc = std::mem::replace(cells.last_mut().unwrap(), ['O', 'X'][played.side.index()]);
            for square in places("flipped").into_iter().chain([played.mv]).filter(|&mv| mv != Move::PASS) {
                assert_ne!(std::mem::replace(&mut cells[field(square)], disc), disc);
            }
            cells.into_iter().collect()
        }
        "Oware" | "Kalah" => {
            // The one place that is no move is the mover's store.
            let store = 12 + played.side.index();
            let field = |mv: Move| if fields.contains(&mv) { field(mv) } else { store };
            let mut seeds: Vec<u8> = text.split('-').filter_map(|count| count.parse::<u8>().ok()).collect();
            seeds[field(played.mv)] = 0;
            places("sown").into_iter().for_each(|pit| seeds[field(pit)] += 1);
            for pit in places("captured") {
                seeds[store] += std::mem::take(&mut seeds[field(pit)]);
            }
            for sweep in after.sweeps() {
                let taken: u8 = sweep.pits.iter().map(|&pit| std::mem::take(&mut seeds[field(pit)])).sum();
                assert_eq!(taken, sweep.seeds);
                seeds[12 + sweep.side.index()] += taken;
            }
            let moves_again = places("sown").last().is_some_and(|&place| field(place) == store);
            let mover = if moves_again { played.side } else { played.side.opponent() };
            seeds.iter().map(|count| format!("{count}-")).collect::<String>() + ["S", "N"][mover.index()]
        }
        other => panic!("say how a GUI animates {other}"),
    }
}

#[test]
fn the_effects_explain_each_change() {
    along_random_games(|game, _| {
        let fields = nameable_moves(game);
        for mv in game.legal() {
            let mut after = game.clone();
            after.push(mv);
            assert_eq!(animated(game, &after, &fields), after.position(), "{mv:?} in {}", game.position());
        }
    });
}
