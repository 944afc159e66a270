//! Each kind of clock ends a search that nothing else would.

use crate::ENDLESS_MOVETIME;
use crate::common::session::Session;

fn assert_moves_under(clock: &[&str]) {
    for variant in ["othello", "oware"] {
        let mut engine = Session::after(&[ENDLESS_MOVETIME, &format!("newgame {variant}")]);
        engine.all(clock);
        for _ in 0..4 {
            let (legal, mv) = (engine.legal(), engine.ok("genmove"));
            assert!(legal.contains(&mv), "{clock:?}");
        }
    }
}

#[test]
fn sudden_death_and_increment() {
    for clock in ["clock 0.5", "clock 0.2 0.01", "time_settings 1 0 0", "time_settings 0.2 0.01 0"] {
        assert_moves_under(&[clock]);
    }
}

#[test]
fn per_move_and_canadian() {
    for clock in
        ["time_settings 0 0.05 0", "time_settings 0 0.05 1", "time_settings 0 0.1 3", "time_settings 0.01 0.1 2"]
    {
        assert_moves_under(&[clock]);
    }
}

#[test]
fn a_zero_or_negative_clock_still_gets_a_move() {
    for clock in ["clock 0", "clock -5 -1", "time_settings 0 0 0"] {
        assert_moves_under(&[clock]);
    }
}

#[test]
fn time_left_corrects_a_clock_or_sets_one() {
    assert_moves_under(&["clock 1e8", "time_left black 0.25 0", "time_left white -3 0"]);
    assert_moves_under(&["time_left b 0 0", "time_left w 0.1 5"]);
}

#[test]
fn a_clock_holds_in_the_next_game() {
    assert_moves_under(&["clock 0.1", "newgame"]);
}

#[test]
fn a_new_game_refills_the_clock() {
    let mut engine = Session::after(&["setoption selective off", "newgame oware", "clock 1e8", "time_left b 0 0"]);
    engine.all(&["genmove", "setposition 5-3-4-4-4-4-4-4-4-4-4-4-0-0-S", "genmove", "newgame"]);
    engine.ok("setposition 5-3-4-4-4-4-4-4-4-4-4-4-0-0-S");
    engine.send("genmove");
    engine.expect_silence();
    assert!(engine.ask("stop").starts_with("= "));
}

#[test]
fn a_forced_move_does_not_use_the_clock() {
    let mut engine = Session::after(&["newgame oware", "clock 1e8", "setposition 0-0-0-0-0-9-7-7-7-6-6-6-0-0-S"]);
    assert_eq!(engine.ok("genmove"), "F");
}
