//! GTP 2, as Quarry and match runners speak it.

use crate::common::assert_matches;
use crate::common::session::Session;
use crate::{BEFORE_A_PASS, WIPE_OUT};

fn greeted_by_quarry(size: u8, clock: &str) -> Session {
    let mut engine = Session::start(&["--set", "depth=2"]);
    assert_eq!(engine.ok("protocol_version"), "2");
    assert_eq!(engine.ok("name"), "Sowflip");
    assert_eq!(engine.ok("version"), env!("CARGO_PKG_VERSION"));
    let commands = engine.ok("list_commands");
    for needed in
        ["list_games", "set_game", "boardsize", "clear_board", "play", "genmove", "time_settings", "time_left"]
    {
        assert!(commands.lines().any(|name| name == needed), "{needed}");
    }
    assert_eq!(engine.ok("list_games"), "Othello\nOware\nKalah");
    engine.all(&["set_game Othello", &format!("boardsize {size}"), "clear_board", clock]);
    engine
}

/// Quarry never sends a pass: it asks the same colour again.
#[test]
fn quarry_runs_whole_games_between_two_engines() {
    for (size, opening, clock, time_left) in [
        (8, BEFORE_A_PASS, "time_settings 600 0 0", "600 0"),
        (8, "f5", "time_settings 0 15 1", "15 1"),
        (6, "c2", "time_settings 0 300 10", "300 10"),
    ] {
        let mut players = [(); 2].map(|()| greeted_by_quarry(size, clock));
        let mut referee = Session::after(&[&format!("boardsize {size}")]);
        for engine in players.iter_mut().chain([&mut referee]) {
            engine.ok(&format!("playmoves {opening}"));
        }
        while let Some(colour) = referee.state()["turn"].as_str() {
            if referee.legal() == ["pass"] {
                referee.ok("play pass");
                continue;
            }
            let mover = usize::from(colour == "white");
            players[mover].ok(&format!("time_left {colour} {time_left}"));
            let play = format!("play {colour} {}", players[mover].ok(&format!("genmove {colour}")).to_uppercase());
            referee.ok(&play);
            players[1 - mover].ok(&play);
        }
        for mut player in players {
            player.ok("clock off");
            assert_eq!((player.state(), player.ok("final_score")), (referee.state(), referee.ok("final_score")));
            player.ok("quit");
            player.finish_quietly();
        }
    }
}

#[test]
fn a_controller_that_sends_every_pass_gets_two_at_the_end() {
    let mut players = [(); 2].map(|()| Session::after(&["setoption depth 2", &format!("playmoves {BEFORE_A_PASS}")]));
    let mut moves: Vec<String> = Vec::new();
    while !moves.ends_with(&["pass".to_owned(), "pass".to_owned()]) {
        let mover = moves.len() % 2;
        let colour = ["b", "w"][mover];
        let mv = players[mover].ok(&format!("genmove {colour}"));
        players[1 - mover].ok(&format!("play {colour} {mv}"));
        moves.push(mv);
    }
    assert_eq!(moves[0], "pass");
    assert_eq!(players[0].state()["over"], true);
    assert_eq!(players[0].state(), players[1].state());
}

#[test]
fn final_score_gives_the_empty_squares_to_the_winner() {
    let mut engine = Session::start(&[]);
    assert_eq!(engine.ask("final_score"), "? cannot score");
    engine.ok(&format!("playmoves {WIPE_OUT}"));
    assert_eq!(engine.ok("final_score"), "B+64");
    engine.ok("boardsize 4");
    for (position, score) in
        [("OOOOOOOOOXXXXXXX X", "W+2"), ("OOOOOOOOXXXXXXXX O", "0"), ("O--------------- X", "W+16")]
    {
        engine.ok(&format!("setposition {position}"));
        assert_eq!(engine.ok("final_score"), score);
    }
}

#[test]
fn reg_genmove_and_komi_change_nothing() {
    let mut engine = Session::after(&["setoption depth 2", &format!("playmoves {BEFORE_A_PASS}")]);
    let before = engine.state();
    let mv = engine.ok("reg_genmove white");
    engine.ok("komi 6.5");
    assert_eq!(engine.state(), before);
    assert_eq!(engine.ok("showboard"), engine.ok("board"));
    engine.ok(&format!("play white {mv}"));
}

#[test]
fn set_game_keeps_a_variant_of_that_game() {
    let mut engine = Session::after(&["boardsize 6", "set_game othello"]);
    assert_eq!(engine.state()["variant"], "othello6");
    engine.ok("set_game Oware");
    assert_eq!(engine.state()["variant"], "oware");
    assert_matches("? unknown game 'Go'…", &engine.ask("set_game Go"));
}

#[test]
fn known_command_agrees_with_list_commands() {
    let mut engine = Session::start(&[]);
    for name in engine.ok("list_commands").lines() {
        assert_eq!(engine.ok(&format!("known_command {name}")), "true");
    }
    assert_eq!(engine.ok("known_command fixed_handicap"), "false");
}
