//! Proven values: `solve`, `sowflip solve`, and playing a decided game out.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::common::{Output, assert_matches, run};

const SMALL_START: &str = "-----OX--XO----- X";
const WON: &str = "3-0-0-0-0-1-1-4-0-0-0-0-23-16-S";
const DRAWN: &str = "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S";
const LOST: &str = "1-0-0-0-0-0-0-0-0-0-0-2-21-24-S";

#[test]
fn the_4x4_start_is_lost_by_ten_whatever_the_limits() {
    let mut engine = Session::after(&["newgame 4x4", "setoption depth 1", "setoption nodes 1", "setoption level 1"]);
    assert_matches("… -10 nodes …", &engine.ok("solve"));
    let all = engine.ok("solve all");
    assert_eq!(all.lines().count(), 4);
    all.lines().for_each(|line| assert_matches("… -10 nodes …", line));
    engine.ok("playmoves b1c1d3a1");
    assert_matches("pass … nodes …", &engine.ok("solve"));
}

#[test]
fn each_solved_value_is_what_playing_the_move_leads_to() {
    let opening = "playmoves b3 b4 a5 c2 b1 e2 c5 b5 e5 a3 b2 e4 e3 c6 a6 e6 f1 a4";
    for threads in ["setoption threads 1", "setoption threads 2"] {
        let mut engine = Session::after(&[threads, "setoption depth 60", "newgame 6x6", opening]);
        let all = engine.ok("solve all");
        assert_eq!(all.lines().count(), engine.legal().len());
        for line in all.lines() {
            let words: Vec<&str> = line.split(' ').collect();
            engine.all(&["newgame", opening, &format!("play black {}", words[0])]);
            engine.play_out();
            let score = match words[1].parse::<i32>().unwrap() {
                0 => "0".to_owned(),
                margin => format!("{}+{}", if margin > 0 { "B" } else { "W" }, margin.abs()),
            };
            assert_eq!(engine.ok("final_score"), score, "{line}");
        }
    }
}

#[test]
fn oware_is_solved_to_a_win_draw_or_loss() {
    for variant in ["oware", "abapa"] {
        let mut engine = Session::start(&["--variant", variant]);
        for (position, answer) in [(WON, "… win nodes …"), (DRAWN, "F draw nodes …"), (LOST, "A loss nodes …")]
        {
            engine.ok(&format!("setposition {position}"));
            assert_matches(answer, &engine.ok("solve"));
        }
    }
}

#[test]
fn the_rule_for_stranded_seeds_decides_the_result() {
    for (variant, answer) in [("oware", "F win nodes …"), ("abapa", "F draw nodes …")] {
        let mut engine = Session::start(&["--variant", variant]);
        engine.ok("setposition 0-0-0-0-0-1-2-2-1-0-0-0-21-21-S");
        assert_matches(answer, &engine.ok("solve"));
    }
}

#[test]
fn a_decided_oware_game_is_won_without_repetition() {
    for variant in ["oware", "abapa"] {
        let mut engine = Session::start(&["--variant", variant, "--set", "depth=16"]);
        for position in [WON, "1-0-0-0-0-2-1-1-0-0-3-0-21-19-S", "2-1-0-3-0-1-1-0-0-1-0-0-24-15-S"] {
            engine.all(&["newgame", &format!("setposition {position}")]);
            let end = engine.play_out();
            assert_eq!(end["winner"], "south", "{end}");
            assert_ne!(end["reason"], "repetition", "{end}");
        }
    }
}

fn solve_file(content: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions.obf");
    std::fs::write(&path, content).unwrap();
    run(&[&["solve", path.to_str().unwrap()], flags].concat(), "")
}

fn solutions(output: &Output) -> Vec<Value> {
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_file_is_solved_a_line_for_each_position() {
    let output = solve_file(format!("A title\n% a comment\n\n{SMALL_START}; B1:-10;\n{DRAWN}\n"), &[]);
    assert_eq!(output.code, Some(0));
    assert_matches("  1  … -10 … nodes … s\n  2  F    draw … nodes … s\n", &output.stdout);
    assert_matches("…obf:1: skipped…\n2 positions, …", &output.stderr);
}

#[test]
fn json_gives_numbers_for_othello_and_words_for_oware() {
    let file = format!("{SMALL_START}\n{LOST}\nXXXXXXXXXXXXXXX- O\n");
    let solved = solutions(&solve_file(file, &["--json", "--threads", "2", "--hash", "1"]));
    let scores: Vec<&Value> = solved.iter().map(|solution| &solution["score"]).collect();
    assert_eq!(scores, [&json!(-10), &json!("loss"), &json!(-16)]);
    assert_eq!((&solved[1]["position"], &solved[1]["move"]), (&json!(LOST), &json!("A")));
    assert!(solved[0]["nodes"].is_u64() && solved[0]["seconds"].is_f64() && solved[2]["move"].is_null());
}

#[test]
fn threads_keep_the_order_of_small_and_large_positions() {
    // This one is large by its 22 empty squares, but Black takes every disc at once.
    let large = format!("{}XO{} X", "X".repeat(40), "-".repeat(22));
    let file = format!("{SMALL_START}\n{LOST}\n{large}\n{DRAWN}\n{large}\n{SMALL_START}; B1:+2;\n");
    let output = solve_file(file, &["--json", "--threads", "3", "--hash", "1"]);
    let scores: Value = solutions(&output).iter().map(|solution| solution["score"].clone()).collect();
    assert_eq!(scores, json!([-10, "loss", 64, "draw", 64, -10]));
    assert_matches("…obf:6: the file says +2, but the value is -10\n6 positions…", &output.stderr);
}

#[test]
fn a_bad_line_is_named_and_the_others_are_solved() {
    let output = solve_file(format!("{SMALL_START}\n-----OX--XO---- X\nsome words here\n{DRAWN}\n"), &["--json"]);
    assert_eq!((output.code, solutions(&output).len()), (Some(1), 2));
    assert_matches(
        "…obf:2: bad position: …15 cells…obf:3: …error: solved 2 positions, with 2 failures…",
        &output.stderr,
    );
}

#[test]
fn a_value_that_the_file_has_wrong_is_pointed_out() {
    let output = solve_file(format!("{SMALL_START}; B1:+4;\n"), &[]);
    assert_matches("…obf:1: the file says +4, but the value is -10\n…", &output.stderr);
}

#[test]
fn encodings_and_line_endings_do_not_matter() {
    let text = format!("\u{feff}% café\r\n{SMALL_START}\r\n");
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin = [b"% caf\xe9\r", SMALL_START.as_bytes()].concat();
    for bytes in [text.into_bytes(), little, big, latin] {
        for output in [solve_file(&bytes, &["--json"]), run(&["solve", "-", "--json"], &bytes)] {
            assert_eq!((output.code, &solutions(&output)[0]["score"]), (Some(0), &json!(-10)));
        }
    }
}

#[test]
fn a_file_without_positions_is_a_failure() {
    for (output, cause) in [
        (run(&["solve", "no such file"], ""), "cannot read no such file"),
        (solve_file("", &[]), "holds no positions"),
        (solve_file([1, 0, 2, 3], &[]), "not a text file"),
        (solve_file(SMALL_START, &["--variant", "6x6"]), "16 cells"),
    ] {
        assert_eq!((output.code, &*output.stdout), (Some(1), ""));
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}
