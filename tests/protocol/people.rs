//! Playing like people: ratings, predictions, winning chances, and the opponents that a person is offered.

use serde_json::{Value, json};

use crate::common::assert_matches;
use crate::common::session::Session;
use crate::{VARIANTS, WIPE_OUT};

const JSON: &str = "setoption json on";

fn option(engine: &mut Session, name: &str) -> u64 {
    let options = engine.json("options");
    let option = options["options"].as_array().unwrap().iter().find(|option| option["name"] == name).unwrap();
    option["value"].as_u64().unwrap()
}

#[test]
fn the_last_of_level_and_rating_applies_and_the_other_follows_in_each_variant() {
    let mut engine = Session::after(&[JSON, "setoption rating 50", "setoption level 4"]);
    for variant in VARIANTS {
        engine.ok(&format!("newgame {variant}"));
        let opponents = engine.json(&format!("variants {variant}"))["opponents"].as_array().unwrap().clone();
        let fourth = opponents.iter().find(|opponent| opponent["name"] == "level 4").unwrap();
        assert_eq!(
            [option(&mut engine, "level"), option(&mut engine, "rating")],
            [4, fourth["rating"].as_u64().unwrap()]
        );
        assert!(opponents.is_sorted_by(|weak, strong| weak["rating"].as_u64() < strong["rating"].as_u64()));
        assert_eq!(opponents[1]["name"], "rating 200");
    }
    engine.all(&["setoption rating 50", "newgame oware"]);
    assert_eq!([option(&mut engine, "level"), option(&mut engine, "rating")], [1, 50]);
    assert_eq!(engine.ask("setoption rating 4001"), "? rating must be 0 to 4000, not '4001'");
}

#[test]
fn the_engine_plays_moves_as_often_as_it_predicts_them() {
    for (variant, moves, rating) in [("othello", "f5d6c3d3c4", 700), ("abapa", "FfBa", 900), ("kalah", "Af", 400)] {
        let mut engine = Session::after(&[JSON, "setoption seed 1", &format!("setoption rating {rating}")]);
        engine.all(&[&format!("newgame {variant}"), &format!("playmoves {moves}")]);
        let played: Vec<String> = (0..500).map(|_| engine.ok("reg_genmove")).collect();
        let prediction = engine.json(&format!("predict {rating}"));
        assert_eq!(prediction["moves"].as_array().unwrap().len(), engine.legal().len());
        for likely in prediction["moves"].as_array().unwrap() {
            let share = played.iter().filter(|mv| likely["move"] == **mv).count() as f64 / 500.0;
            assert!((share - likely["probability"].as_f64().unwrap()).abs() < 0.07, "{variant}: {likely}, {share}");
        }
    }
}

#[test]
fn a_prediction_depends_on_the_game_alone() {
    let mut engine = Session::after(&["playmoves f5d6c3d3c4f4f6f3e6e7"]);
    let first = engine.ok("predict 2000");
    assert_matches("… 0.…\nwin_chance 0.…", &first);
    engine.all(&["setoption depth 8", "analyze", "setoption selective off", "setoption level 2", "predict"]);
    assert_eq!(engine.ok("predict 2000"), first);
    engine.all(&["newgame", &format!("playmoves {WIPE_OUT}")]);
    assert_eq!(engine.ask("predict"), "? game over");
}

#[test]
fn a_review_gives_each_movers_chance_and_ends_with_the_result() {
    let mut engine = Session::after(&[JSON, "setoption depth 3", &format!("playmoves {WIPE_OUT}")]);
    let review = engine.json("review");
    let chances: Vec<&Value> = review["moves"].as_array().unwrap().iter().map(|mv| &mv["win_chance"]).collect();
    assert!((0.4..0.6).contains(&chances[0].as_f64().unwrap()) && chances[7].as_f64().unwrap() < 0.05);
    assert_eq!(chances[8], &json!(1.0));
}

#[test]
fn a_rated_seat_is_named_and_kept_and_the_result_suggests_the_next_opponent() {
    let mut engine = Session::after(&["seat person rating 200"]);
    assert_eq!(engine.json("tree")["play"]["suggested"], Value::Null);
    engine.ok(&format!("playmoves {WIPE_OUT}"));
    let mut restored = Session::after(&[&format!("restore {}", engine.ok("snapshot"))]);
    let tree = restored.json("tree");
    assert_eq!(tree["players"], json!([null, "Sowflip rating 200"]));
    assert_eq!(
        [&tree["play"]["seats"], &tree["play"]["suggested"]],
        [&json!([null, "rating 200"]), &json!("rating 400")]
    );

    for (seats, suggested) in [("level 3 person", json!("level 2")), ("person 10", Value::Null), ("2 3", Value::Null)] {
        engine.ok(&format!("seat {seats}"));
        assert_eq!(engine.json("tree")["play"]["suggested"], suggested, "{seats}");
    }
}

#[test]
fn a_hint_says_why() {
    let mut engine =
        Session::after(&["newgame abapa", "setoption depth 4", "setposition 3-1-2-0-4-3-1-2-1-3-1-1-13-13-S"]);
    assert_matches("E captures 7 seeds…", &engine.ok("hint"));
}

#[test]
fn uci_limits_the_strength_only_while_it_is_asked_to() {
    let mut engine = Session::start(&["--variant", "othello", "--set", "depth=1", "--set", "seed=1"]);
    engine.send("uci");
    assert!(engine.lines_until("uciok").iter().any(|line| line.starts_with("option name UCI_Elo type spin")));
    // The book knows that f4 is far the worst of White's three moves.
    let mut plays_f4 = |option: &str| {
        engine.send(&format!("setoption name {option}\nposition startpos moves f5"));
        (0..30).any(|_| {
            engine.send("go");
            engine.lines_until("bestmove …").pop().unwrap().starts_with("bestmove f4")
        })
    };
    let steps = ["UCI_Elo value 0", "UCI_LimitStrength value true", "UCI_LimitStrength value false"];
    assert_eq!(steps.map(&mut plays_f4), [false, true, false]);
}
