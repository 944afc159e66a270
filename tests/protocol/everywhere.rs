//! The variants with options, repeated turns or a wide board, in each dialect, file and subcommand.

use std::fs;

use serde_json::Value;

use crate::common::session::Session;
use crate::common::{Output, assert_matches, run};

const AWARI: &str = "abapa:slam=avoid,cycle=none";
const KALAH: &str = "kalah:seeds=3,capture=empty";
const UNUSUAL: [&str; 3] = [AWARI, KALAH, "othello10"];

#[track_caller]
fn succeed(arguments: &[&str], input: &str) -> String {
    let Output { code, stdout, stderr } = run(arguments, input);
    assert_eq!(code, Some(0), "{arguments:?}: {stderr}");
    stdout
}

/// A session after a whole game at a low level.
fn finished(variant: &str) -> Session {
    let mut engine = Session::after(&[&format!("newgame {variant}"), "setoption level 2", "setoption seed 1"]);
    engine.play_out();
    engine
}

#[test]
fn a_format_gives_a_game_back_or_refuses_it() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, holders) in UNUSUAL.into_iter().zip(["jsonl ogn", "jsonl", "jsonl txt pgn sgf ggf"]) {
        let (mut engine, mut reader) = (finished(variant), Session::start(&[]));
        for extension in ["jsonl", "txt", "pgn", "ogn", "sgf", "ggf"] {
            let path = format!("\"{}\"", folder.path().join(format!("game.{extension}")).display());
            let reply = engine.ask(&format!("save {path} force"));
            if holders.contains(extension) {
                reader.all(&["newgame othello", &format!("load {path}")]);
                assert_eq!(reader.state(), engine.state(), "{extension}: {reply}");
            } else {
                assert_matches("? …cannot …; write …jsonl", &reply);
            }
        }
    }
}

#[test]
fn a_special_start_of_the_wide_board_survives_each_format() {
    let start = format!("{}XO{}OX--------{}XO- X", "-".repeat(44), "-".repeat(34), "-".repeat(7));
    let game = succeed(&["convert", "-", "--to", "jsonl"], &format!("{start} moves j10"));
    for format in ["pgn", "sgf", "ggf"] {
        let text = succeed(&["convert", "-", "--to", format], &game);
        let back: Value = serde_json::from_str(&succeed(&["convert", "-", "--to", "jsonl"], &text)).unwrap();
        assert_eq!((&back["start"], &back["moves"][0]), (&start.as_str().into(), &"j10".into()), "{text}");
    }
}

#[test]
fn bare_moves_and_positions_are_read_under_the_variant_that_is_given() {
    let game = succeed(&["convert", "-", "--to", "jsonl", "--variant", "kalah"], "CFbe\n");
    assert_matches("…\"variant\":\"kalah\"…[\"C\",\"F\",\"b\",\"e\"]…", &game);
    assert_eq!(run(&["convert", "-", "--to", "jsonl"], "CFbe\n").code, Some(1));
    let solved = succeed(&["solve", "-", "--variant", "kalah:seeds=2"], "2-2-2-2-2-2-2-2-2-2-2-2-0-0-S\n");
    assert_matches("  1  … +6 …", &solved);
}

#[test]
fn uci_plays_each_to_the_end_on_a_clock() {
    for variant in UNUSUAL {
        let (mut gui, mut referee) = (Session::start(&[]), Session::after(&[&format!("newgame {variant}")]));
        gui.send(&format!("uci\nsetoption name UCI_Variant value {variant}\nuci"));
        gui.lines_until(&format!("option name UCI_Variant type combo default {variant} …var {variant}…"));
        let mut moves = String::new();
        while referee.state()["over"] == false {
            gui.send(&format!("position startpos moves {moves}\ngo nodes 200 wtime 60000 btime 60000"));
            let best = gui.lines_until("bestmove …").pop().unwrap().split(' ').nth(1).unwrap().replace("0000", "pass");
            referee.ok(&format!("play {best}"));
            moves += &best;
        }
    }
}

#[test]
fn gtp_and_nboard_play_on_the_wide_board() {
    let mut engine = Session::after(&["set_game Othello", "boardsize 10", "clear_board", "setoption depth 1"]);
    assert_eq!(engine.legal(), ["e4", "d5", "g6", "f7"]);
    assert!(engine.play_out()["moves"].as_array().unwrap().iter().any(|mv| mv.as_str().unwrap().ends_with("10")));
    engine.send(&format!("nboard 2\nset depth 2\nset game (;GM[Othello]BO[10 {}*O- *];)\ngo", "-".repeat(97)));
    assert_matches("=== J10/100.00/…", &engine.lines_until("=== …").pop().unwrap());
}

#[test]
fn a_match_is_played_reported_and_reviewed() {
    for variant in UNUSUAL {
        let folder = tempfile::tempdir().unwrap();
        let [out, games, page] = ["match", "match/games.jsonl", "page.html"].map(|name| folder.path().join(name));
        let [out, games, page] = [&out, &games, &page].map(|path| path.to_str().unwrap());
        let other = if variant == "othello10" { "proto=gtp" } else { "proto=uci" };
        let engines =
            ["--engine", "name=a", "nodes=200", "--engine", "name=b", other, "arg=--set", "arg=level=2", "tc=600"];
        succeed(&[&["match", "--variant", variant, "--games", "2", "--out", out], &engines[..]].concat(), "");
        for line in fs::read_to_string(games).unwrap().lines() {
            let game: Value = serde_json::from_str(line).unwrap();
            assert_eq!(game["variant"], variant);
            assert!(["no-moves", "majority", "repetition"].contains(&game["reason"].as_str().unwrap()), "{game}");
        }
        succeed(&["report", out, "--html", page], "");
        assert_matches(
            "…Turning points:…",
            &succeed(&["review", games, "--set", "nodes=100", "--exact", "8", "--html", page], ""),
        );
    }
}

#[test]
fn a_review_of_perfect_kalah_finds_no_loss() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.jsonl");
    let mut engine = Session::after(&["newgame kalah:seeds=2", "setoption depth 100"]);
    engine.play_out();
    engine.ok(&format!("save \"{}\"", path.display()));
    let review: Value = serde_json::from_str(&succeed(&["review", path.to_str().unwrap(), "--json"], "")).unwrap();
    for judged in review["moves"].as_array().unwrap() {
        let value = if judged["side"] == "south" { 6.0 } else { -6.0 };
        assert_eq!((&judged["value"], &judged["loss"]), (&value.into(), &0.0.into()), "{judged}");
    }
}

#[test]
fn an_event_plays_them_and_knows_their_scores() {
    for (variant, possible, impossible) in
        [(AWARI, "20, 19", "30, 19"), (KALAH, "20, 16", "28, 20"), ("othello10", "60, 40", "60, 41")]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("event.toml");
        let event = |score: &str| {
            let stages = format!("[pool]\nvariant = '{variant}'\n[final]\nvariant = '{variant}'\nbest_of = 1\n");
            let players = ["a", "b", "c"].map(|name| format!("[[player]]\nname = '{name}'\nnodes = 50\n")).concat();
            fs::write(&path, format!("{stages}{players}[[pool.result]]\nplayers = ['a', 'b']\nscore = [{score}]\n"))
                .unwrap();
            run(&["event", path.to_str().unwrap(), "--json"], "")
        };
        assert_matches(&format!("…impossible score in {variant}…"), &event(impossible).stderr);
        let played = event(possible);
        assert!(serde_json::from_str::<Value>(&played.stdout).unwrap()["champion"].is_string(), "{played:?}");
    }
}
