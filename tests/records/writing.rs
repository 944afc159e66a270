//! What is written reads back the same, or is refused.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::*;

const AWKWARD: [&str; 10] = [
    "</script><img src=x onerror=alert(1)>",
    "a\"] 1. f5 [White \"b",
    "]B[a1];)(;GM[Othello]",
    "(;GM[2",
    "back\\",
    "\\\" ]",
    "%5D 100%",
    "{ ; é 💥",
    " ",
    "",
];

/// Seeded random games of a variant: whole and unfinished, from the usual start and from others.
fn random_games(variant: &str) -> Vec<Value> {
    let (mut engine, mut seed) = (Session::start(&[]), 1_u64);
    let mut below = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    };
    let game = |id: usize| {
        engine.ok(&format!("newgame {variant}"));
        let mut start = engine.ok("position");
        let (restart, length) =
            (if id % 3 == 2 { below(9) } else { 0 }, if id.is_multiple_of(2) { 999 } else { 1 + below(60) });
        for ply in 0..restart + length {
            let legal = engine.legal();
            if legal.is_empty() {
                break;
            } else if ply == restart {
                start = engine.ok("position");
                engine.ok(&format!("setposition {start}"));
            }
            engine.ok(&format!("play {}", legal[below(legal.len())]));
        }
        let state = engine.state();
        json!({
            "format": 1, "id": id, "variant": variant, "players": [AWKWARD[below(10)], AWKWARD[below(10)]],
            "start": start, "moves": state["moves"], "score": state["score"], "winner": state["winner"],
            "reason": state["reason"], "seconds": [0.0, 0.0], "comments": [[0, AWKWARD[below(7)]], [1, AWKWARD[below(7)]]],
        })
    };
    (0..24).map(game).collect()
}

#[test]
fn every_format_reads_back_to_the_same_games() {
    let (othello, oware) = (&["jsonl", "transcript", "ggf", "pgn", "sgf"][..], &["jsonl", "transcript", "ogn"][..]);
    for (variant, formats) in
        [("othello", othello), ("othello6", othello), ("othello4", othello), ("oware", oware), ("abapa", oware)]
    {
        let all = random_games(variant);
        for &format in formats {
            let is_held = |game: &&Value| format != "transcript" || game["start"] == all[0]["start"];
            let text: String = all.iter().filter(is_held).map(|game| format!("{game}\n")).collect();
            let written = convert(&text, &format!("--to {format}"));
            assert_eq!((written.code, written.stderr.is_empty()), (Some(0), !["transcript", "ggf"].contains(&format)));
            let flag = if format == "transcript" { format!("--variant {variant}") } else { String::new() };
            let read = convert(&written.stdout, &format!("--to jsonl {flag}"));
            let lost: &[&str] = match format {
                "transcript" => &["id", "players", "comments"],
                "ggf" => &["comments"],
                _ => &[],
            };
            let kept = |text: &str| {
                let mut games = lines_of_json(text);
                games.iter_mut().for_each(|game| lost.iter().for_each(|&key| game[key] = Value::Null));
                games
            };
            assert_eq!((&*read.stderr, kept(&read.stdout)), ("", kept(&text)), "{variant} as {format}");
        }
    }
}

#[test]
fn a_pass_at_the_end_is_kept() {
    let begun = WITH_A_PASS.trim_end_matches(" e3");
    for format in ["transcript", "ggf", "pgn", "sgf"] {
        assert_eq!(moves(&games(convert(begun, &format!("--to {format}")).stdout)[0]), begun, "{format}");
    }
}

#[test]
fn a_comment_on_a_line_of_its_own_is_not_taken_for_a_game() {
    for text in [r#""format":1"#, "[Event \"e\"]", "(;GM[2]", "1. d3 1-0"] {
        let mut game = games("f5d6").remove(0);
        game["comments"] = json!([[1, format!("{text} {}", "x".repeat(80))]]);
        assert_eq!(games(convert(game.to_string(), "--to pgn").stdout), [game]);
    }
}

#[test]
fn other_programs_get_the_layout_that_they_know() {
    for (game, format, expected) in [
        (WITH_A_PASS, "transcript", "d3c3b3b2f5a3a1c1e3\n"),
        (SHORT_GAME, "pgn", "[Variant \"othello4\"]\n[Event…[Result \"3-13\"]\n\n1. b1 a1 2. a2 c1 …5. a4 c4 3-13\n\n"),
        (SHORT_GAME, "ggf", "(;GM[Othello]PB[?]PW[?]RE[-10.000]TY[4]BO[4 ---- -O*- -*O- ---- *]B[B1]W[A1]…;)\n"),
        (SHORT_GAME, "sgf", "(;GM[2]FF[4]…SZ[4]…RE[W+10]\nAB[cb][bc]AW[bb][cc]PL[B]\n;B[ba];W[aa]…)\n"),
        (
            "[South \"s\"] {hi} 1. E c {so} 2. B f",
            "ogn",
            "[Variant \"Oware Abapa\"]…\"]\n\n1. E c { so } 2. B f+2 *\n\n",
        ),
    ] {
        assert_matches(expected, &convert(game, &format!("--to {format}")).stdout);
    }
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    for (game, format, message) in [
        ("-----OX--XO----- O", "transcript", "a transcript cannot hold a game from a special start (game 1)"),
        ("-----OX--XO----- X", "transcript", "a transcript cannot hold a game without moves"),
        ("FfBe", "sgf", "SGF cannot hold a game of Oware; write ogn or jsonl"),
        ("FfBe", "ggf", "GGF cannot hold"),
        ("FfBe", "pgn", "PGN cannot hold"),
        ("f5d6", "ogn", "OGN cannot hold a game of Othello"),
    ] {
        let output = convert(game, &format!("--to {format}"));
        assert_eq!((output.code, &*output.stdout), (Some(1), ""));
        assert_has(&output.stderr, &format!("stdin:1: {message}"));
    }
}

#[test]
fn our_own_format_keeps_a_forfeit_but_not_a_false_result() {
    let (mut forfeit, mut finished) = (games("f5").remove(0), games(SHORT_GAME).remove(0));
    for (key, value) in
        [("id", json!(7)), ("winner", json!("black")), ("reason", json!("time")), ("seconds", json!([1.5, 2.0]))]
    {
        (forfeit[key], finished[key]) = (value.clone(), value);
    }
    let read = games(format!("{forfeit}\n{finished}"));
    assert_eq!((&read[0], &read[1]["winner"]), (&forfeit, &json!("white")));
    for (format, result) in [("pgn", "[Result \"1-0\"]"), ("sgf", "RE[B+T]"), ("ggf", "RE[+64.000:t]")] {
        assert_has(&convert(forfeit.to_string(), &format!("--to {format}")).stdout, result);
    }
}

#[test]
fn no_name_can_inject_an_escape_sequence_or_a_line() {
    let mut game = games("f5").remove(0);
    game["players"][0] = json!("a\x1b[2J\u{9b}\u{202e}\n\n[Black \"b\"]");
    game["comments"] = json!([[1, "} d6 {\x07"]]);
    let reviewed = run(&["review", "-", "--set", "depth=1"], game.to_string()).stdout;
    assert_has(&reviewed, "a\\u{1b}[2J\\u{9b}\\u{202e}\\n");
    for format in ["jsonl", "ggf", "pgn", "sgf"] {
        let text = convert(game.to_string(), &format!("--to {format}")).stdout;
        assert!(!text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{text:?}");
        assert_eq!(games(text).iter().map(moves).collect::<Vec<_>>(), ["f5"]);
    }
}
