use super::*;
use crate::engine::{FULL_STRENGTH, MAX_RATING, NoHost, VARIANTS, Variant};
use crate::search::UNIT;

fn predict(game: &Game, rating: u64) -> Prediction {
    let mut engine = Engine::new(game.variant(), NoHost).unwrap();
    engine.set_game(game.clone());
    engine.predict(Some(rating)).unwrap()
}

fn probability(variant: &str, position: &str, rating: u64, mv: &str) -> f32 {
    let game = Game::from_position(Variant::named(variant).unwrap(), position).unwrap();
    let mv = game.parse_legal(mv).unwrap();
    predict(&game, rating).moves.into_iter().find(|&(each, _)| each == mv).unwrap().1
}

#[test]
fn a_prediction_has_every_legal_move_and_is_uniform_at_rating_0() {
    let mut random = Random::new(1, 0);
    for variant in VARIANTS {
        for game in (0..60).step_by(7).filter_map(|plies| Game::random(variant, plies, &mut random)) {
            for rating in [0, 300, 1_310, MAX_RATING] {
                let Prediction { moves, win_chance } = predict(&game, rating);
                let share = 1.0 / moves.len() as f32;
                assert!(game.legal().all(|mv| moves.iter().filter(|&&(each, _)| each == mv).count() == 1));
                assert!((moves.iter().map(|(_, probability)| probability).sum::<f32>() - 1.0).abs() < 1e-4);
                assert!(moves.is_sorted_by(|one, next| one.1 >= next.1) && (0.0..=1.0).contains(&win_chance));
                assert!(rating > 0 || moves.iter().all(|(_, probability)| (probability - share).abs() < 1e-6));
            }
        }
    }
}

#[test]
fn mirror_images_of_a_game_get_the_same_habits() {
    let probabilities = |moves: &str| {
        let mut game = Game::new(Variant::standard());
        game.play_all(moves).unwrap();
        predict(&game, 1_310).moves.into_iter().map(|(_, probability)| probability).collect::<Vec<_>>()
    };
    let (tiger, mirrored) = (probabilities("f5d6c3d3c4"), probabilities("e6f4c3c4d3"));
    assert!(tiger.iter().zip(mirrored).all(|(one, other)| (one - other).abs() < 0.03) && tiger[0] > 0.6, "{tiger:?}");
}

#[test]
fn a_beginner_takes_the_bait_and_a_master_does_not() {
    // South's C is the only capture, and North's f then takes more.
    let bait = "1-2-7-10-9-0-5-1-9-2-0-2-0-0-S";
    assert!(probability("abapa", bait, 600, "C") > 0.7 && probability("abapa", bait, 2_800, "C") < 0.01);
}

#[test]
fn a_beginner_takes_a_corner_and_a_win() {
    let corners = "-O--OX---OO-XX-O-OXXXXXX-OOOOX----OOOOX----OOOO-----O----------- X";
    assert!(probability("othello", corners, 400, "a1") + probability("othello", corners, 400, "h1") > 0.8);
    assert!(probability("abapa", "3-1-2-0-4-1-1-5-0-3-1-1-23-3-S", 400, "F") > 0.99);
}

#[test]
fn levels_and_ratings_rise_together() {
    for scale in VARIANTS.iter().map(RatingScale::of) {
        let ratings: Vec<u64> = (1..=FULL_STRENGTH).map(|level| scale.rating_of_level(level)).collect();
        assert!(ratings.is_sorted_by(|low, high| low < high) && scale.full_strength() <= MAX_RATING);
        assert!((1..).zip(ratings).all(|(level, rating)| scale.level_of_rating(rating) == level));
        assert_eq!([scale.level_of_rating(0), scale.level_of_rating(MAX_RATING)], [1, FULL_STRENGTH]);
    }
}

#[test]
fn a_lead_is_safer_the_later_it_is() {
    let chance = |plies, discs| {
        win_chance(&Game::random(Variant::standard(), plies, &mut Random::new(3, 0)).unwrap(), discs * UNIT)
    };
    assert!(chance(20, -4) < 0.45 && chance(20, 0) < 0.5 && 0.55 < chance(20, 4));
    assert!(chance(20, 4) < chance(50, 4) && chance(50, 4) < chance(58, 4) && chance(58, 4) > 0.95);
}
