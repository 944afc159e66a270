//! A fault loses one game, with its reason, and the next game is clean.

use std::thread;

use crate::scratch::{Scratch, assert_has};

const DIALECTS: [&str; 4] = ["native", "gtp", "uci", "nboard"];

/// Long enough that the game without a fault passes on a busy machine.
const TIMEOUT: &str = "timeout=3";
const MARGIN: &str = "timemargin=3000";

fn play(fault: &str, keys: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    let output = scratch.ok(&format!(
        "match --variant othello4 --games 2 --openings random:0 --out m --each option.hash=1 \
         --engine name=mock cmd=mock_engine arg={fault} arg=1 {keys} --engine name=good"
    ));
    (scratch, output.stderr + &output.stdout)
}

/// Plays a match for each set of engine keys. The matches run in parallel, because they mostly wait.
fn assert_forfeits(fault: &str, keys: &[String], reason: &str, detail: &str) {
    let check = |keys: &str| {
        let (scratch, said) = play(fault, keys);
        let games = scratch.games("m");
        assert_eq!(
            [&games[0]["winner"], &games[0]["reason"], &games[1]["reason"]],
            ["white", reason, "no-moves"],
            "{keys}"
        );
        assert_has(games[0]["fault"].as_str().unwrap(), detail);
        assert_has(&said, &format!("game 0: mock forfeits: …{detail}… 1 {reason}\n"));
        assert!(!said.contains('\x1b'), "{said:?}");
    };
    thread::scope(|scope| keys.iter().for_each(|keys| drop(scope.spawn(|| check(keys)))));
}

fn in_every_dialect(keys: &str) -> Vec<String> {
    DIALECTS.map(|dialect| format!("proto={dialect} {keys}")).into()
}

#[test]
fn a_crash_is_reported_with_the_engines_last_output() {
    assert_forfeits("crash", &in_every_dialect(""), "crash", "3) after saying 'out of cheese'");
}

#[test]
fn an_illegal_move_or_garbage_loses() {
    assert_forfeits("illegal", &in_every_dialect(""), "illegal-move", "'b2': the square is taken");
    assert_forfeits("garbage", &in_every_dialect(""), "illegal-move", "it is not a square");
    assert_forfeits("no-reply", &in_every_dialect("")[..2], "illegal-move", "'Segmentation fault', which is no reply");
}

#[test]
fn resigning_loses() {
    assert_forfeits("resign", &in_every_dialect(""), "resign", "resigned");
}

#[test]
fn a_hang_without_a_time_limit_loses_at_the_timeout() {
    let limits = ["depth=2", "nodes=100"].map(|limit| format!("{limit} {TIMEOUT}"));
    assert_forfeits("hang", &[in_every_dialect(TIMEOUT), limits.into()].concat(), "time", "silent for 3 s");
}

#[test]
fn a_hang_under_a_time_limit_loses_at_the_margin() {
    let keys = [in_every_dialect(&format!("tc=0.5+0.1 {MARGIN}")), vec![format!("movetime=50 {MARGIN}")]].concat();
    assert_forfeits("hang", &keys, "time", "no answer within 3.");
}

#[test]
fn a_late_answer_loses_and_does_not_reach_the_next_game() {
    let keys = ["movetime=50", "tc=0.5", "proto=uci movetime=50"].map(|limit| format!("{limit} {MARGIN}"));
    assert_forfeits("late", &keys, "time", "no answer within 3.");
}

#[test]
fn endless_output_is_no_answer() {
    thread::scope(|scope| {
        for fault in ["stdout", "one-line", "stderr"] {
            scope.spawn(move || assert_forfeits(fault, &[format!("movetime=50 {MARGIN}")], "time", "no answer within"));
        }
    });
}

#[test]
fn endless_output_loses_without_a_time_limit_too() {
    assert_forfeits("deluge", &["depth=2".to_owned()], "time", "endless output without an answer");
}

#[test]
fn much_output_or_a_slow_answer_within_the_limit_is_no_fault() {
    for (fault, keys) in [("noisy", "proto=native"), ("noisy", "proto=uci"), ("late", "movetime=50 timemargin=60000")] {
        let (scratch, said) = play(fault, keys);
        assert!(scratch.path("struck").exists());
        assert_eq!(scratch.games("m").iter().filter(|game| game["reason"] == "no-moves").count(), 2, "{said}");
    }
}
