//! People who play an event's games in a real terminal.

use serde_json::json;

use crate::SHORT_GAME;
use crate::common::terminal::{CTRL_D, Terminal};
use crate::events::{event, people, typed};
use crate::scratch::{Scratch, assert_has, moves};

const ON_4X4: &str = "[pool]\nvariant = '4x4'\n[final]\nvariant = '4x4'\n";

/// Runs the event, types each line at a prompt, and gives the terminal at the next one.
fn sit(scratch: &Scratch, lines: &[&str]) -> (Terminal, String) {
    let mut terminal = Terminal::start(&["event", scratch.path("e.toml").to_str().unwrap()]);
    let mut shown = terminal.wait_for(")> ");
    for line in lines {
        terminal.enter(line);
        shown += &(terminal.wait_for("\n") + &terminal.wait_for(")> "));
    }
    (terminal, shown)
}

/// Runs the event, types each line at a prompt, and quits at the next prompt.
fn visit(scratch: &Scratch, lines: &[&str]) -> String {
    let (mut terminal, shown) = sit(scratch, lines);
    terminal.press(CTRL_D);
    terminal.wait_for("The event is saved");
    assert_eq!(terminal.exit_code(), Some(0));
    shown
}

#[test]
fn a_move_is_final_and_a_game_resumes_where_it_was_left() {
    let scratch = event(&(people("a b") + ON_4X4));
    let shown = visit(&scratch, &["b1", "undo", "hint", "A1"]);
    assert_has(&shown, "pool game 1 of 1: a - b…a (black)> …b (white)> …In an event a move is final.");
    assert!(!shown.contains("Hint"));
    assert_has(&visit(&scratch, &SHORT_GAME[2..]), "white wins…3-11…round 1 of the final: b - a");
    assert_eq!(moves(&scratch.games("e.games")[0]), SHORT_GAME);
    assert!(!scratch.path("e.games/adjourned.json").exists());
}

#[test]
fn a_person_plays_an_engine_and_may_resign() {
    let scratch = event(&(people("a") + "[[player]]\nname = 'b'\ndepth = 1\n"));
    let shown = visit(&scratch, &["resign", "no", "c2", "resign", "yes"]);
    assert_has(&shown, "Resign this game?…Black plays c2…White plays…Resign this game?…a forfeits: resigned");
    let game = &scratch.games("e.games")[0];
    assert_eq!([&game["winner"], &game["reason"]], ["white", "resign"]);
}

#[test]
fn no_move_is_lost_when_the_runner_is_killed_at_a_prompt() {
    let scratch = event(&(people("a b") + ON_4X4));
    drop(sit(&scratch, &SHORT_GAME[..3]));
    let sitting = sit(&scratch, &SHORT_GAME[3..6]);
    scratch.write("engines.toml", people("a b").replace("human = true", "depth = 1") + ON_4X4);
    scratch.fails("event engines.toml --out e.games", 1, "another runner");
    drop(sitting);
    visit(&scratch, &SHORT_GAME[6..]);
    assert_eq!(moves(&scratch.games("e.games")[0]), SHORT_GAME);
}

#[test]
fn a_begun_game_is_kept_while_another_is_played_first() {
    let players = people("a b c") + ON_4X4;
    let scratch = event(&(players.clone() + &typed("pool", "b c 9 7")));
    assert_has(&visit(&scratch, &SHORT_GAME[..4]), "pool game 2 of 3: c - a");

    // The result was a mistake, so its game is due again, and comes first.
    scratch.write("e.toml", &players);
    assert_has(&visit(&scratch, &SHORT_GAME), "pool game 1 of 3: b - c");
    scratch.append("e.toml", &typed("pool", "a b 9 7, c b 11 3"));
    assert_has(&visit(&scratch, &SHORT_GAME[4..]), "round 1 of the final: a - c");
    let played = scratch.games("e.games");
    assert!(!played.is_empty() && played.iter().all(|game| moves(game) == SHORT_GAME), "{played:?}");
    assert_eq!(scratch.json("event e.toml")["pool"][0], json!({"name": "a", "points": 2, "discs": 20}));
}

#[test]
fn a_typed_result_overrules_a_game_that_was_played_only_if_it_says_so() {
    let scratch = event(&(people("a b") + ON_4X4));
    visit(&scratch, &SHORT_GAME);
    scratch.append("e.toml", &typed("pool", "a b 11 3"));
    scratch.fails("event e.toml", 1, "e.toml:12: this game was played here, and ended 3-11; overrule = true");
    let stored = scratch.read("e.games/games.jsonl");
    scratch.append("e.toml", "overrule = true\n");
    assert_has(&scratch.ok("event e.toml").stdout, "a - b 11-3 a starts; id 0; overruled from 3-11…1 a 1 1 11");
    assert_eq!(scratch.read("e.games/games.jsonl"), stored);
}

#[test]
fn a_round_that_was_played_and_typed_in_too_does_not_count_twice() {
    let scratch = event(&(people("a b") + ON_4X4 + &typed("pool", "a b 9 7")));
    visit(&scratch, &SHORT_GAME);
    let file = scratch.read("e.toml");
    for (rounds, wins) in [
        (typed("final", "b a 11 3") + "round = 1\n", [0, 1]),
        (typed("final", "b a 11 3") + "round = 2\n", [0, 2]),
        (typed("final", "a b 9 7"), [1, 1]),
    ] {
        scratch.write("e.toml", file.clone() + &rounds);
        assert_eq!(scratch.json("event e.toml")["final"]["wins"], json!(wins));
    }
    scratch.write("e.toml", file + &typed("final", "b a 11 3"));
    scratch.fails("event e.toml", 1, "round 1 was played here with this score; add round = 1");
}

#[test]
fn a_begun_game_goes_on_under_a_corrected_name() {
    let scratch = event(&(people("Jhon b") + ON_4X4));
    visit(&scratch, &SHORT_GAME[..3]);
    scratch.write("e.toml", scratch.read("e.toml").replace("'Jhon'", "'John'\nformerly = 'Jhon'"));
    assert_has(&visit(&scratch, &SHORT_GAME[3..]), "John (black)> …3-11");
}

#[test]
fn a_person_s_clock_is_shown_and_kept_and_earns_nothing_by_leaving() {
    let scratch = event(&(people("a b") + "tc = 7200\n[pool]\nvariant = '4x4'\ntc = '3600+600'\n"));
    assert_has(&visit(&scratch, &["b1", "a1"]), "Time left: black 60:00, white 120:00");
    let clock = || {
        let saved: serde_json::Value = serde_json::from_str(&scratch.read("e.games/adjourned.json")).unwrap();
        saved["games"][0]["clocks"][0].as_f64().unwrap()
    };
    let left = clock();
    assert_has(&visit(&scratch, &["time"]), "Time left: …Time left: ");
    assert!(4000.0 < clock() && clock() < left && left < 4200.0);
}

#[test]
fn a_person_loses_when_the_flag_falls() {
    let scratch = event(&(people("a b") + "[pool]\ntc = 0.05\n"));
    let mut terminal = Terminal::start(&["event", scratch.path("e.toml").to_str().unwrap()]);
    if !terminal.wait_for("The time is up").contains(")> ") {
        terminal.wait_for(")> ");
    }
    terminal.enter("c2");
    terminal.wait_for("a forfeits: ran out of time");
    let game = &scratch.games("e.games")[0];
    assert_eq!(json!([game["winner"], game["reason"], game["moves"]]), json!(["white", "time", []]));
}
