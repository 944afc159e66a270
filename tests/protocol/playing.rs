//! The rules of play that a GUI relies on, and the answers that must not mislead it.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::common::assert_matches;
use crate::common::session::Session;

fn after(commands: &str) -> Session {
    Session::after(&commands.split("; ").collect::<Vec<_>>())
}

fn transcript(engine: &mut Session) -> Value {
    engine.json("convert transcript")["text"].clone()
}

#[test]
fn a_resignation_that_is_taken_back_does_not_return() {
    let mut engine = after("seat person 3; makemove f5; makemove d6; resign");
    assert_eq!(engine.state()["result"], json!({"winner": "white", "reason": "resign"}));
    assert_matches("? the game is over", &engine.ask("makemove c3"));
    engine.all(&["takeback", "makemove f5", "makemove d6"]);
    let tree = engine.json("tree");
    assert_eq!(
        [&engine.state()["result"], &tree["winner"], &tree["play"]["live"]],
        [&json!(null), &json!(null), &json!(true)]
    );
}

#[test]
fn a_take_back_earns_no_increment_and_leaves_the_given_moves() {
    let mut engine = after("clock 60 5; setoption seed 1; balanced 4; seat person 3");
    for _ in 0..3 {
        for _ in 0..2 {
            let mv = engine.legal().remove(0);
            engine.all(&["elapse 2", &format!("makemove {mv}")]);
        }
        assert_eq!(engine.state()["clocks"], json!([63.0, 63.0]));
        engine.ok("takeback 9");
        let state = engine.state();
        assert_eq!((&state["clocks"], state["moves"].as_array().unwrap().len()), (&json!([60.0, 60.0]), 4));
    }
    assert_eq!(engine.ask("takeback"), "? there is no move of yours to take back");
}

#[test]
fn a_flag_falls_only_while_the_game_waits_and_the_game_then_stays() {
    let mut engine = after("clock 10; seat person 3; elapse 99; makemove f5; makemove d6; undo; elapse 99; redo");
    assert_eq!(engine.state()["clocks"], json!([10.0, 10.0]));
    engine.all(&["elapse 6", "elapse 4"]);
    assert_eq!(engine.state()["result"], json!({"winner": "white", "reason": "time"}));
    engine.all(&["goto 1", "seat 9 person", "goon", "makemove f6", "elapse 99", "resign"]);
    let tree = engine.json("tree");
    assert_eq!([&tree["players"], &tree["reason"]], [&json!([null, "Sowflip level 3"]), &json!("time")]);
    assert_eq!((transcript(&mut engine), &engine.state()["result"]["reason"]), (json!("f5d6\n"), &json!("resign")));
}

#[test]
fn the_line_that_is_played_is_the_main_one_until_there_is_a_result() {
    let mut engine = after("makemove f5; makemove d6; makemove c3; goto 1; makemove f6; makemove e6; takeback; resign");
    assert_eq!((transcript(&mut engine), &engine.json("tree")["winner"]), (json!("f5f6\n"), &json!("white")));
    assert_eq!(engine.json("tree")["nodes"].as_array().unwrap().len(), 6);
}

#[test]
fn an_imported_result_is_not_withdrawn() {
    let mut engine = after("import 1. f5 d6 0-1; seat person 3; takeback; makemove f5; makemove d6; makemove c3");
    let tree = engine.json("tree");
    assert_eq!([&tree["winner"], &tree["players"]], [&json!("white"), &json!([null, null])]);
    assert_eq!(transcript(&mut engine), "f5d6\n");
}

#[test]
fn a_bad_snapshot_changes_nothing() {
    let mut engine = after("clock 5; makemove f5");
    let (snapshot, state) = (engine.json("snapshot"), engine.state());
    for (key, value, message) in [
        ("format", json!(2), "format 2 is unknown"),
        ("line", json!(["d3"]), "no move 'd3' at ply 1"),
        ("ply", json!(2), "no ply 2"),
        ("levels", json!([0, null]), "no such level"),
        ("clocks", json!({"main": 1e300, "increment": 0, "left": [1, 1]}), "out of range"),
    ] {
        let mut bad = snapshot.clone();
        bad[key] = value;
        assert_matches(&format!("? cannot restore: …{message}…"), &engine.ask(&format!("restore {bad}")));
    }
    assert_eq!(engine.state(), state);
}

#[test]
fn a_proven_loss_is_not_rated_best_while_the_other_moves_are_unproven() {
    let mut engine = after("newgame oware; setposition 1-0-0-0-0-1-1-0-1-3-0-1-20-20-S; setoption json on");
    let judged = engine.json("judge F");
    assert_eq!([&judged["result"], &judged["retry"]], [&json!("loss"), &json!(true)], "{judged}");
    assert_ne!(engine.json("judge")["move"], "F");
}

#[test]
fn a_sessions_games_differ_until_the_seed_is_set_again() {
    let mut engine = after("setoption seed 5; setoption level 2");
    let mut game = |start: &[&str]| {
        engine.all(start);
        (0..12).map(|_| engine.ok("genmove")).collect::<String>()
    };
    let games: Vec<String> = (0..5).map(|_| game(&["newgame"])).collect();
    assert_eq!(games.iter().collect::<HashSet<_>>().len(), 5, "{games:?}");
    assert_eq!([game(&["setoption seed 5", "newgame"]), game(&["newgame"])], games[..2]);
}

#[test]
fn the_last_info_line_names_the_move_that_is_played() {
    for level in [1, 5] {
        let mut engine = after(&format!("setoption seed 1; setoption info on; setoption level {level}"));
        for _ in 0..20 {
            let reply = engine.ask("genmove");
            let words: Vec<&str> = reply.lines().rev().take(2).map(|line| line.split(' ').nth(1).unwrap()).collect();
            assert_eq!(words[0], words[1], "{reply}");
        }
        engine.send("uci");
        engine.lines_until("uciok");
        for _ in 0..10 {
            engine.send("position startpos\ngo");
            let lines = engine.lines_until("bestmove …");
            let played = lines[lines.len() - 1].split(' ').nth(1).unwrap();
            assert_matches(&format!("info … pv {played}…"), &lines[lines.len() - 2]);
        }
    }
}
