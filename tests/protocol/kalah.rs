//! Kalah: repeated turns, and the values of its starts.

use serde_json::json;

use crate::common::session::Session;
use crate::common::{assert_matches, run};

fn assert_start_is_worth(engine: &mut Session, options: &str, value: &str) {
    engine.ok(&format!("newgame kalah:{options}"));
    assert_matches(&format!("… {value} nodes …"), &engine.ok("solve"));
}

/// Under `capture=empty` these are Irving, Donkers and Uiterwijk's.
#[test]
fn the_small_starts_have_their_known_values() {
    let mut engine = Session::start(&[]);
    for (options, value) in [
        ("seeds=1", "+2"),
        ("seeds=2", "+6"),
        ("seeds=1,capture=empty", "+2"),
        ("seeds=2,capture=empty", "+10"),
        ("seeds=3,capture=empty", "+2"),
    ] {
        assert_start_is_worth(&mut engine, options, value);
    }
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_usual_start_has_its_known_values() {
    let mut engine = Session::after(&["setoption hash 512"]);
    engine.wait_limit *= 10;
    assert_start_is_worth(&mut engine, "capture=standard", "+8");
    assert_start_is_worth(&mut engine, "capture=empty", "+10");
}

#[test]
fn a_proven_line_ends_in_its_margin() {
    let mut engine = Session::after(&["newgame kalah:seeds=2", "setoption depth 100"]);
    for line in engine.ok("analyze").lines() {
        let (head, moves) = line.split_once(" pv ").unwrap();
        engine.all(&["newgame", &format!("playmoves {moves}")]);
        let state = engine.state();
        let margin = state["score"][0].as_i64().unwrap() - state["score"][1].as_i64().unwrap();
        assert_eq!(state["over"], true);
        assert_matches(&format!("… score {margin:+}.00 depth exact …"), head);
    }
}

#[test]
fn a_move_into_the_store_keeps_the_turn() {
    let mut engine = Session::after(&["setvariant mancala", "play south C"]);
    let last = json!({"move": "C", "side": "south", "sown": ["D", "E", "F", "store"], "captured": [], "again": true});
    assert_eq!((&engine.state()["turn"], &engine.state()["last"]), (&json!("south"), &last));
    assert_eq!(engine.ask("genmove north"), "? it is south's turn");
    assert_matches("? illegal move 'a': that pit is north's, …", &engine.ask("play a"));
    assert_matches(
        "…\n[ 0]                        [ 1]\n      4   4 ( 0)  5   5   5       south\n…",
        &engine.ok("board"),
    );
    assert_matches(
        "? bad position: the seeds sum to 72, not 48",
        &engine.ask("setposition 6-6-6-6-6-6-6-6-6-6-6-6-0-0-S"),
    );
}

#[test]
fn a_person_is_told_the_rules_and_of_another_turn() {
    let output = run(&["play", "kalah:seeds=6,capture=empty", "--level", "1"], "rules\na\nundo\nquit\n");
    assert_matches(
        "…even if there are none…72 seeds…South plays A: sown B C D E F store (+1 seed), and moves again.…",
        &output.stdout,
    );
    assert!(!output.stdout.contains("North plays"));
}
