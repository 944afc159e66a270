//! Studying through the protocol: reviews, endgame practice, and a collection of games.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::ENDLESS_MOVETIME;
use crate::common::session::Session;
use crate::common::{assert_matches, run};

const JSON: &str = "setoption json on";

/// On 4×4, where c1 throws away White's win, which a1 keeps.
const BLUNDER: &str = "playmoves b1 c1 d3";

#[test]
fn a_review_is_of_the_whole_line_and_is_that_of_the_subcommand() {
    let mut engine = Session::after(&["newgame 4x4", BLUNDER, "goto 1"]);
    let (state, tree) = (engine.state(), engine.json("tree"));
    assert_matches("? - ?, othello4: …blunder…Better lines:…not c1 but a1…worst move…2. c1…", &engine.ok("review"));
    engine.ok(JSON);
    for (command, flags) in [("review", &[][..]), ("review from 2", &["--from", "2"])] {
        let written = run(&[&["review", "b1c1d3", "--json"], flags].concat(), "").stdout;
        assert_eq!(engine.json(command), serde_json::from_str::<Value>(&written).unwrap());
    }
    assert_eq!((engine.state(), engine.json("tree")), (state, tree));
}

#[test]
fn a_review_reports_its_progress_and_can_be_stopped() {
    let mut engine = Session::after(&["newgame 4x4", BLUNDER, "setoption info on"]);
    assert_matches("info reviewed 1 of 2\ninfo reviewed 2 of 2\n= …", &engine.ask("review from 1"));
    engine.all(&["newgame othello", "playmoves f5d6", ENDLESS_MOVETIME]);
    let tree = engine.json("tree");
    engine.send("review from 1 annotate");
    engine.expect_silence();
    assert_eq!([engine.ask("stop"), engine.reply()], ["? stopped", "= "]);
    assert_eq!(engine.json("tree"), tree);
}

#[test]
fn a_review_annotates_a_variation_and_leaves_the_game_in_its_place() {
    let mut engine = Session::after(&["newgame 4x4", "playmoves b1 a3", "goto 0", BLUNDER, "goto 1"]);
    engine.all(&["review annotate", "redo"]);
    assert_eq!(engine.state()["moves"], json!(["b1", "c1"]));
    assert_matches("\"…a blunder…; a1 is better by …\"", &engine.ok("comment"));
    engine.all(&["undo", "play a1", "redo 3"]);
    assert_eq!(engine.json("tree")["nodes"][2]["move"], "a3");
}

#[test]
fn an_endgame_to_practise_has_a_result_to_lose() {
    for variant in ["othello", "abapa", "kalah"] {
        let mut engine = Session::after(&[JSON, "setoption seed 1", &format!("newgame {variant}")]);
        let positions = [(); 2].map(|()| {
            let position = engine.ok("practice 8");
            assert_eq!((&engine.ok("position"), &engine.state()["moves"]), (&position, &json!([])));
            let moves = engine.json("solve all")["moves"].as_array().unwrap().clone();
            let [best, worst] = [&moves[0], &moves[moves.len() - 1]].map(|line| line["result"].as_str().unwrap());
            assert!(best != worst && best != "loss", "{moves:?}");
            position
        });
        assert_ne!(positions[0], positions[1]);
    }
    let mut engine = Session::after(&["newgame 4x4", BLUNDER, "goto 0"]);
    assert_eq!(engine.ok("practice 11 game"), "-X---XX--XO----- O");
}

#[test]
fn a_resignation_is_recorded_at_the_end_of_a_line() {
    let mut engine = Session::after(&["playmoves f5d6", "undo"]);
    assert_eq!(engine.ask("resign white"), "? cannot resign: the line goes on from here");
    for (command, winner, reason) in [("resign black", "white", "resign"), ("resign white time", "black", "time")] {
        engine.all(&["goto 1", "play f6", command]);
        let exported: Value = serde_json::from_str(engine.json("export jsonl tree").as_str().unwrap()).unwrap();
        for game in [engine.json("tree"), exported] {
            assert_eq!([&game["winner"], &game["reason"]], [winner, reason]);
        }
    }
    engine.ok("play e6");
    assert_eq!([&engine.json("tree")["winner"], &engine.state()["result"]], [&json!("black"), &Value::Null]);
}

#[test]
fn the_tree_has_the_readers_notes() {
    let mut engine = Session::after(&[r#"import "Club games\nf5d6""#]);
    assert_matches("…skipped 'Club games'", engine.json("tree")["notes"][0].as_str().unwrap());
    engine.ok("newgame");
    assert_eq!(engine.json("tree")["notes"], json!([]));
}

#[test]
fn collected_games_are_explored_and_recalled() {
    let game = |black: &str, moves: &str| format!("[Black \"{black}\"]\n[Result \"1-0\"]\n\n{moves} 1-0\n\n");
    let text =
        [game("Ann", "f5 d6 {sharp} c3"), game("Bo", "f5 f5"), game("Bo", "d3 c5"), game("Ann", "f5 f6")].concat();
    let mut engine = Session::after(&["play f5"]);
    let answer = engine.ok(&format!("collect {}", json!(text)));
    assert_matches("added 3 games and left out 1; 3 in all\nline 9: illegal move 'f5'…", &answer);
    assert_matches("3 games reached this position. White is to move.\nmove…\nd6…\nf6…", &engine.ok("explore"));
    engine.ok(JSON);
    assert_eq!(
        engine.json("explore")["moves"][0],
        json!({"move": "d6", "games": 2, "wins": 0, "draws": 0, "losses": 2})
    );
    let of_bo = engine.json("explore list 5 side black player bo");
    assert_eq!([&of_bo["games"], &of_bo["list"][0]["game"]], [1, 2]);
    engine.all(&["recall 1", "undo"]);
    assert_eq!((engine.json("comment"), &engine.json("tree")["players"][0]), (json!("sharp"), &json!("Ann")));
    engine.ok("collect clear");
    assert_eq!(engine.json("explore"), json!({"games": 0, "moves": []}));
}

#[test]
fn a_client_is_told_which_variants_a_game_could_be_and_of_no_flag() {
    let stranded = "1-0-0-0-0-0-0-0-0-0-0-0-23-24-S";
    let mut engine = Session::after(&[JSON]);
    let guessed = engine.json("collect FfDb");
    assert_eq!((&guessed["added"], &guessed["could_be"]), (&json!(1), &json!(["oware", "abapa", "kalah"])));
    assert_eq!(guessed["notes"], json!(["read as oware, though it may be abapa"]));
    // In Kalah, South would move again after C.
    assert_eq!(engine.json(r#"collect "FfDb\nCaBb""#)["could_be"], json!(["oware", "abapa"]));
    let refused = engine.json(&format!("collect {stranded}"));
    assert_eq!((&refused["added"], &refused["could_be"][1]), (&json!(0), &json!("abapa")));
    assert_matches("? …24-24 in abapa; start a game of one of them first…", &engine.ask(&format!("import {stranded}")));
    engine.ok("newgame abapa");
    let settled = engine.json(&format!("collect {stranded}"));
    assert_eq!((&settled["added"], settled.get("could_be")), (&json!(1), None));
}

#[test]
fn a_binary_file_is_collected_in_pieces_with_its_names() {
    let header = |games: u8, names: u8| [20, 0, 1, 1, games, 0, 0, 0, names, 0, 0xd0, 7, 8, 0, 0, 0];
    let padded = |bytes: &[u8], width: usize| [bytes, &vec![0; width - bytes.len()]].concat();
    let players = [&header(0, 2)[..], &padded(b"Ann", 20), &padded(b"Bo", 20)].concat();
    let games = [&header(1, 0)[..], &padded(&[0, 0, 1, 0, 0, 0, 32, 32, 56, 64], 68)].concat();
    let piece = |bytes: &[u8], kind: &str| format!("collect base64 {} {kind}", BASE64_STANDARD.encode(bytes));

    let mut engine = Session::after(&[JSON, &piece(&players, "jou"), &piece(&games[..9], "more")]);
    assert_matches("? the file is cut short…", &engine.ask(&piece(&games[9..20], "")));
    assert_eq!(engine.ask(&piece(&games, "jou")), "? it is not a file of WTHOR's names");
    engine.ok(&piece(&games[..9], "more"));
    assert_eq!(engine.json(&piece(&games[9..], ""))["games"], 1);
    engine.ok("recall 1");
    assert_eq!(
        (&engine.state()["moves"], &engine.json("tree")["players"]),
        (&json!(["f5", "d6"]), &json!(["Bo", "Ann"]))
    );
}
