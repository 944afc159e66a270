//! The native protocol's framing, and the commands that do not search.

use serde_json::json;

use crate::common::session::Session;
use crate::common::{assert_matches, run};
use crate::{BEFORE_A_PASS, VARIANTS, WIPE_OUT};

#[test]
fn each_command_gets_one_reply_with_its_id() {
    let output = run(&[], "name\n7 name\n007 play a1\n8\n9 stop\n");
    assert_matches("= Sowflip\n\n=7 Sowflip\n\n?007 illegal move…\n\n?8 missing command\n\n=9 \n\n", &output.stdout);
}

#[test]
fn case_blanks_comments_and_line_endings_are_harmless() {
    let plain = run(&[], "newgame othello6\nplay black c2\nsetoption depth 3\nstate\noptions\n");
    let noisy =
        "\u{feff}NewGame\tOTHELLO6\r\n\r\n# note\n \t\n  PLAY Black C2#x\r\nSetOption DEPTH 3 # y\nState\noptions";
    assert!(!plain.stdout.contains('?'));
    assert_eq!(run(&[], noisy).stdout, plain.stdout);
}

#[test]
fn a_pipe_gets_no_prompt_and_no_progress() {
    let output = run(&[], "setoption movetime 600\ngenmove\n");
    assert!(["d3", "c4", "f5", "e6"].iter().any(|mv| output.stdout == format!("= \n\n= {mv}\n\n")), "{output:?}");
    assert_eq!(output.stderr, "");
}

#[test]
fn the_command_line_sets_the_variant_and_options() {
    let mut engine = Session::start(&["--variant", "Awalé", "--set", "depth=3", "--set", "INFO=on"]);
    assert_eq!(engine.state()["variant"], "oware");
    assert_matches("…depth 3 (…info on (…", &engine.ok("options"));
}

#[test]
fn variants_lists_them() {
    assert!(Session::start(&[]).ok("variants").starts_with(&VARIANTS.join("\n")));
}

#[test]
fn newgame_keeps_the_variant_and_options() {
    let mut engine = Session::after(&["newgame abapa", "setoption depth 4"]);
    let (start, options) = (engine.state(), engine.ok("options"));
    engine.all(&["playmoves FfBe", "newgame"]);
    assert_eq!((engine.state(), engine.ok("options")), (start, options));
}

#[test]
fn every_option_can_be_set_to_each_end_of_its_range() {
    let mut engine = Session::start(&[]);
    for line in engine.ok("options").lines() {
        assert_matches("… … (…): …", line);
        let (name, range) = (line.split(' ').next().unwrap(), line.split(['(', ')']).nth(1).unwrap());
        let values: Vec<&str> = match range.split([' ', ',']).collect::<Vec<_>>()[..] {
            [least, "to", _] if name == "hash" => vec![least, "16"],
            [least, "to", most] => vec![least, most],
            [least, "to", most, "", "or", other] => vec![least, most, other],
            // Once it is on, this list is JSON.
            _ if name == "json" => vec!["off"],
            ["on", "or", "off"] => vec!["on", "off"],
            _ => continue,
        };
        for value in values {
            engine.ok(&format!("setoption {name} {value}"));
            let shown = format!("{name} {value} (");
            assert!(engine.ok("options").lines().any(|line| line.starts_with(&shown)), "{shown}");
        }
    }
}

#[test]
fn moves_may_be_sent_singly_spaced_or_run_together() {
    for (variant, ways) in [
        ("othello", ["play f5;play w D6;play BLACK c3", "playmoves f5 d6 c3", "playmoves F5d6 C3", "playmoves f5d6c3"]),
        ("oware", ["play south F;play w f;play b B;play e", "playmoves F f B e", "playmoves FfBe", "playmoves 6625"]),
    ] {
        let states = ways.map(|way| {
            let mut engine = Session::start(&["--variant", variant]);
            engine.all(&way.split(';').collect::<Vec<_>>());
            engine.state()
        });
        assert_ne!(states[0]["moves"], json!([]));
        assert!(states.iter().all(|state| *state == states[0]), "{states:#?}");
    }
}

#[test]
fn a_lone_b_is_a_pit_and_not_a_side() {
    assert_eq!(Session::after(&["newgame oware", "play A", "play b"]).state()["moves"], json!(["A", "b"]));
}

#[test]
fn setposition_starts_the_history() {
    let mut engine = Session::after(&["playmoves f5d6c3"]);
    let (position, legal) = (engine.ok("position"), engine.legal());
    engine.all(&["newgame", &format!("setposition {position}")]);
    assert_eq!((engine.ok("position"), engine.legal()), (position, legal));
    assert_eq!((&engine.state()["moves"], &engine.state()["last"]), (&json!([]), &json!(null)));
    assert_matches("? cannot undo…", &engine.ask("undo"));
}

#[test]
fn last_says_what_to_animate() {
    let mut engine = Session::after(&["play f5"]);
    assert_eq!(engine.state()["last"], json!({"move": "f5", "side": "black", "flipped": ["e5"]}));
    engine.all(&["newgame oware", "setposition 1-0-0-0-0-4-1-4-2-1-0-0-18-17-S", "play F"]);
    let last = json!({"move": "F", "side": "south", "sown": ["a", "b", "c", "d"], "captured": ["d", "c"]});
    assert_eq!(engine.state()["last"], last);
}

#[test]
fn the_board_shows_the_mover_or_the_result() {
    let mut engine = Session::start(&[]);
    assert_matches("othello: black 2, white 2; black to move\n…h\n1 …\n8 …\nlegal: d3 c4 f5 e6", &engine.ok("board"));
    engine.ok(&format!("playmoves {WIPE_OUT}"));
    assert_matches("othello: black 13, white 0; game over: black wins…", &engine.ok("board"));
    assert_eq!(engine.ok("legal"), "");
}

#[test]
fn a_pass_may_be_sent_or_left_out() {
    let after = |moves: &str| Session::after(&[&format!("playmoves {BEFORE_A_PASS}{moves}")]);
    let sent = after("passe3").state();
    assert_eq!(sent["moves"][8], "pass");
    assert_eq!(after("e3").state(), sent);
    for command in ["play e3", "play white e3"] {
        let mut engine = after("");
        engine.ok(command);
        assert_eq!(engine.state(), sent, "{command}");
    }
}

#[test]
fn genmove_passes_or_fills_the_pass_in() {
    let mut engine = Session::after(&["setoption depth 2", &format!("playmoves {BEFORE_A_PASS}")]);
    assert_matches("pass score …", &engine.ok("analyze"));
    for command in ["genmove", "genmove black"] {
        assert_eq!(engine.ok(command), "pass");
        engine.ok("undo");
    }
    let mv = engine.ok("genmove white");
    assert_eq!(engine.state()["moves"].as_array().unwrap()[8..], [json!("pass"), json!(mv)]);
}

#[test]
fn undo_takes_back_what_one_command_played() {
    let mut engine = Session::after(&[&format!("playmoves {BEFORE_A_PASS}")]);
    let before = engine.state();
    engine.all(&["play e3", "undo"]);
    assert_eq!(engine.state(), before);
    engine.all(&["play pass", "play e3", "undo"]);
    assert_eq!(engine.state()["last"]["move"], "pass");
    engine.ok("undo");
    assert_eq!(engine.state(), before);
}

#[test]
fn passes_after_the_end_are_accepted_and_are_no_moves() {
    let mut engine = Session::after(&[&format!("playmoves {WIPE_OUT}")]);
    let end = engine.state();
    assert_eq!(engine.ok("genmove white"), "pass");
    engine.ok("play black pass");
    assert_eq!(engine.state(), end);
    for command in ["genmove", "analyze", "analyze infinite", "solve"] {
        assert_eq!(engine.ask(command), "? game over");
    }
    engine.all(&["undo", "undo"]);
    assert_eq!(engine.state(), end);
    engine.ok("undo");
    assert_eq!(engine.state()["over"], false);
}

#[test]
fn help_explains_every_command() {
    let mut engine = Session::start(&[]);
    let help = engine.ok("help");
    for name in engine.ok("list_commands").lines() {
        assert!(help.contains(&format!("\n{name} ")), "{name}");
        assert_matches(&format!("{name}…: …"), &engine.ok(&format!("help {name}")));
    }
}
