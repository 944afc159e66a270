//! Openings: their names, the book's values, and random level ones.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::assert_matches;
use crate::common::session::Session;

#[test]
fn state_names_the_last_opening_reached() {
    let mut engine = Session::start(&[]);
    for (moves, name) in [
        ("f5", Value::Null),
        ("f5d6", json!("Perpendicular")),
        ("f5d6c3d3c4", json!("Tiger")),
        ("f5d6c4d3c3", json!("Tiger")),
        ("d3c5f6f5e6", json!("Tiger")),
        ("f5d6c3d3c4b5b4", json!("Tiger")),
        ("f5d6c3d3c4f4f6", json!("Stephenson")),
    ] {
        engine.all(&["newgame", &format!("playmoves {moves}")]);
        assert_eq!(engine.state()["opening"], name, "{moves}");
    }
    let position = engine.ok("position");
    engine.ok(&format!("setposition {position}"));
    assert_eq!(engine.state()["opening"], "Stephenson");
    assert_eq!(Session::after(&["newgame oware", "playmoves Ff"]).state()["opening"], Value::Null);
}

#[test]
fn book_shows_more_than_it_plays() {
    let mut engine = Session::after(&["play f5"]);
    let text = engine.ok("book");
    engine.ok("setoption json on");
    let moves = engine.json("book")["moves"].as_array().unwrap().clone();
    assert_eq!(moves.len(), 3);
    assert_eq!((&moves[0]["recommended"], &moves[2]["recommended"]), (&json!(true), &json!(false)));
    assert!(moves.is_sorted_by(|one, next| one["score"].as_f64() >= next["score"].as_f64()));
    for (line, valued) in text.lines().zip(&moves) {
        let (mv, score) = (valued["move"].as_str().unwrap(), valued["score"].as_f64().unwrap());
        assert_matches(&format!("{mv} score {score:+.2} pv {mv}…"), line);
        engine.all(&[&format!("playmoves {}", line.split(" pv ").nth(1).unwrap()), "goto 1"]);
    }
    engine.all(&["newgame oware:slam=avoid"]);
    assert_eq!(engine.json("book"), json!({"moves": []}));
}

#[test]
fn balanced_openings_are_equal_vary_and_repeat_with_the_seed() {
    for variant in ["othello", "abapa"] {
        let draws = || {
            let mut engine = Session::start(&["--variant", variant, "--set", "seed=1", "--set", "depth=8"]);
            [(); 3].map(|()| {
                let moves = engine.ok("balanced");
                assert_eq!(engine.state()["moves"], json!(moves.split(' ').collect::<Vec<_>>()));
                assert_eq!((moves.split(' ').count(), &engine.json("tree")["given"]), (8, &json!(8)));
                let score: f64 = engine.ok("analyze 1").split(' ').nth(2).unwrap().parse().unwrap();
                assert!(score.abs() < 4.0, "{moves}: {score}");
                moves
            })
        };
        let first = draws();
        assert_eq!((first.iter().collect::<HashSet<_>>().len(), &first), (3, &draws()));
    }
}
