//! Variations, times, results and dates on their way through the formats.

use serde_json::json;

use crate::common::rng::Rng;
use crate::common::session::Session;
use crate::*;

#[track_caller]
fn assert_kept(text: &str, formats: &[&str]) {
    for format in formats {
        let written = convert(text, &format!("--to {format}"));
        assert_eq!((games(&written.stdout), &*written.stderr), (games(text), ""), "{}", written.stdout);
    }
}

#[test]
fn variations_are_read_and_written() {
    let pgn = "1. f5 {a} (1. d3) d6 ({b} 1... f6 2. e6 {c} (2. d3)) (1... f4) 2. c3 *";
    let sgf = "(;GM[2](;B[f5]C[a](;W[d6];B[c3])(;C[b]W[f6](;B[e6]C[c])(;B[d3]))(;W[f4]))(;B[d3]))";
    let expected = json!([
        {"line": 0, "ply": 0, "moves": ["d3"]},
        {"line": 0, "ply": 1, "moves": ["f6", "e6"], "comments": [[2, "b"], [3, "c"]]},
        {"line": 0, "ply": 1, "moves": ["f4"]},
        {"line": 2, "ply": 2, "moves": ["d3"]},
    ]);
    for text in [pgn, sgf] {
        assert_eq!((moves(&games(text)[0]), &games(text)[0]["variations"]), ("f5 d6 c3".to_owned(), &expected));
    }
    let after_a_pass = "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- {forced} e3 (f6) *";
    let past_the_end = "1. f5 d6 (1... d6 2. c3) 0-1";
    for text in [pgn, after_a_pass, past_the_end, "[Black \"a\"] (1. d3) *"] {
        assert_kept(text, &["jsonl", "pgn", "sgf"]);
    }
    assert_eq!(moves(&games(past_the_end)[0]), "f5 d6");
    let ogn = "[South \"s\"] 1. E c 2. B e (2... f {takes} 3. A) 3. A *";
    assert_kept(ogn, &["jsonl", "ogn"]);
    assert_has(&convert(ogn, "--to ogn").stdout, "1. E c 2. B e (2... f+2 { takes } 3. A) 3. A *");
}

#[test]
fn random_trees_read_back_the_same() {
    let mut rng = Rng(1);
    let mut below = |bound: usize| rng.below(bound);
    for (variant, formats) in [("4x4", &["pgn", "sgf"][..]), ("othello", &["pgn", "sgf"]), ("abapa", &["ogn"])] {
        let mut engine = Session::after(&[&format!("newgame {variant}")]);
        for step in 0..200 {
            let legal = engine.legal();
            if legal.is_empty() || below(8) == 0 {
                let plies = engine.state()["moves"].as_array().unwrap().len();
                engine.ok(&format!("goto {}", below(plies + 1)));
            } else {
                engine.ok(&format!("play {}", legal[below(legal.len())]));
                (below(4) == 0).then(|| engine.ok(&format!("comment step {step}")));
            }
        }
        let text = engine.json("export jsonl tree").as_str().unwrap().to_owned();
        assert!(games(&text)[0]["variations"].as_array().unwrap().len() > 5);
        assert_kept(&text, formats);
    }
}

#[test]
fn a_bad_variation_is_named_and_its_file_is_not_saved_over() {
    let text = "[Black \"a\"]\n1. f5 d6\n(1... f6 2. a1 (2. e6)) *";
    let output = convert(text, "--to pgn");
    assert_has(&output.stdout, "1. f5 d6 (1... f6 2. e6) *");
    assert_has(
        &output.stderr,
        "stdin:3: warning: left out the rest of 1 variation: illegal move 'a1'…(game 1, move 3)",
    );
    let folder = Folder::new();
    folder.write("a.pgn", text);
    assert_has(&folder.ok("", "load a.pgn\nsave a.pgn tree\n").stdout, "has unreadable variations that would be lost");

    let mut game = games("f5d6").remove(0);
    for (line, ply, mv, message) in
        [(0, 1, "a1", "illegal move 'a1'"), (1, 0, "d3", "no earlier line 1"), (0, 3, "d3", "ply 3")]
    {
        game["variations"] = json!([{"line": line, "ply": ply, "moves": [mv]}]);
        assert_has(&convert(game.to_string(), "--to pgn").stderr, &format!("{message}…1 failure"));
    }
}

#[test]
fn a_tree_replaces_only_variations_that_it_knows() {
    let folder = Folder::new();
    folder.write("a.pgn", "1. f5 (1. d3 {mine}) *");
    let refused = folder.ok("", "play f5\nsave a.pgn tree\nload a.pgn\nsave a.pgn\n").stdout;
    assert_has(&refused, "not this game's own file…variations that would be lost");
    folder.ok("", "load a.pgn\nundo\nplay d3\ndelete\nplay c4\nsave a.pgn tree\n");
    assert_has(&folder.read("a.pgn"), "1. f5 (1. c4) *");
}

#[test]
fn an_unfinished_game_keeps_its_result() {
    for (text, winner, reason) in [
        ("[Result \"0-1\"] 1. f5 d6", "white", "stated"),
        ("[Result \"40-24\"][Termination \"Time forfeit\"] 1. f5 d6", "black", "time"),
        ("1. f5 d6 {Black resigns} 0-1", "white", "resign"),
        ("1. f5 d6 1/2-1/2", "draw", "stated"),
        ("f5d6 0-1", "white", "stated"),
        ("(;GM[2]RE[W+Resign];B[f5])", "white", "resign"),
        ("(;GM[2]RE[B+T];B[f5])", "black", "time"),
        ("(;GM[Othello]RE[-64.000:t]B[f5];)", "white", "time"),
        ("(;GM[Othello]RE[+2]B[f5];)", "black", "stated"),
    ] {
        assert_eq!([&games(text)[0]["winner"], &games(text)[0]["reason"]], [winner, reason], "{text}");
        // Only a file's own format keeps its words for the result, and GGF has no comments.
        let mut game = games(text).remove(0);
        game.as_object_mut().unwrap().remove("tags");
        assert_kept(&game.to_string(), &["jsonl", "pgn", "sgf"]);
        game.as_object_mut().unwrap().remove("comments");
        assert_kept(&game.to_string(), &["ggf"]);
    }
    assert_kept("[South \"s\"][Termination \"resign\"] 1. F f 1-0", &["ogn"]);
    let output = convert(
        format!(
            "(;GM[Othello]RE[+64:t]KM[2.5]BO[4 -----O*--*O----- *]{};)",
            "B[b1]W[a1]B[a2]W[c1]B[d4]W[a3]B[d1]W[b4]B[a4]W[c4]"
        ),
        "--to jsonl",
    );
    assert_eq!(lines_of_json(&output.stdout)[0]["winner"], "white");
    assert_has(
        &output.stderr,
        "left out the komi of 2.5…left out the stated result, a win for black, as the moves end 3-11",
    );
}

#[test]
fn times_and_given_moves_are_kept() {
    let ggf = "(;GM[Othello]B[d3//0.01]W[c3]B[b3//1:02,5]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3//3700];)";
    assert_eq!(
        games(ggf)[0]["thinking"]["seconds"],
        json!([0.01, null, 62.5, null, null, null, null, null, null, 3700.0])
    );
    assert_kept(ggf, &["jsonl", "pgn", "sgf", "ggf"]);
    assert_kept("(;GM[Othello]B[d3/-1.25/2]W[c3/3/];)", &["jsonl", "ggf"]);
    assert_kept("[South \"s\"] 1. F {so [%emt 0:00:02]} f *", &["ogn"]);
    assert_eq!(games("(;GM[2]TM[60];B[f5]BL[58.9];W[d6]WL[50];B[c3]BL[55])")[0]["seconds"], json!([5.0, 10.0]));
    assert_kept("[Given \"2\"] f5 d6 c3 *\n[Variant \"xot\"] f5d6c3d3c4f4f6f3e6 *", &["jsonl", "pgn", "sgf"]);
}

#[test]
fn what_a_format_cannot_hold_is_reported_once() {
    let text = "1. f5 {good [%emt 0:00:02]} (1. d3) 1-0\n1. f5 {so} *";
    let told = |format: &str| convert(text, &format!("--to {format}")).stderr;
    assert_eq!(
        told("ggf"),
        "left out what ggf cannot hold: variations (1 game), comments (2 games); jsonl keeps all\n"
    );
    assert_has(&told("transcript"), "move times (1 game), the result (1 game)");
}

#[test]
fn a_date_is_written_in_the_formats_own_form() {
    for (date, pgn, sgf, ggf) in [
        ("2020-1-2", "2020.01.02", "2020-01-02", "2020.01.02"),
        ("2020.01.??", "2020.01.??", "2020-01", "2020.01"),
        ("1977", "1977.??.??", "1977", "1977"),
        ("2003.12.15_12:33:18.MST", "2003.12.15", "2003-12-15", "2003.12.15_12:33:18.MST"),
        ("2024-05-03T10:00:00Z", "2024.05.03", "2024-05-03", "2024.05.03"),
        ("3rd May 2024", "2024.05.03", "2024-05-03", "2024.05.03"),
        ("31.12.2024", "2024.12.31", "2024-12-31", "2024.12.31"),
        ("01/02/2024", "01/02/2024", "01/02/2024", "01/02/2024"),
    ] {
        for (format, written) in
            [("pgn", format!("[Date \"{pgn}\"]")), ("sgf", format!("DT[{sgf}]")), ("ggf", format!("DT[{ggf}]"))]
        {
            assert_has(&convert(format!("[Date \"{date}\"] 1. f5 *"), &format!("--to {format}")).stdout, &written);
        }
    }
}
