//! A limit that an engine cannot be told of is a warning, and does not stop the match.

use crate::scratch::{Scratch, assert_has};

#[test]
fn a_minimal_bot_plays_under_every_limit_of_each() {
    for (each, keys, warning, in_log) in [
        (
            "movetime=100",
            "none proto=gtp",
            "refuses 'time_settings', so it is not told of movetime; it still loses",
            "",
        ),
        ("tc=10+0.1", "none proto=gtp", "refuses 'time_settings', so it is not told of tc", ""),
        ("depth=2", "none proto=gtp", "plays without the depth of --each, because GTP has no depth limit", ""),
        ("nodes=100", "none proto=gtp", "plays without the nodes of --each", ""),
        ("movetime=100", "integers proto=gtp tc=9", "plays without the movetime of --each", "time_settings 9 0 0"),
        ("movetime=100", "none", "refuses 'setoption movetime 100'", ""),
        ("depth=2", "none", "refuses 'setoption depth 2'", ""),
        ("tc=10", "none", "refuses 'clock 10 0'", ""),
        (
            "movetime=2500",
            "whole-seconds proto=gtp",
            "takes only whole seconds, and is told 2 s",
            "time_settings 0 2 1",
        ),
        ("movetime=2500", "integers proto=gtp", "takes only whole seconds, and is told 2 s", "time_settings 0 2 1"),
        ("tc=10+1", "integers proto=gtp", "lists no time_left", "time_settings 10 0 0"),
    ] {
        let scratch = Scratch::new();
        let output = scratch.ok(&format!(
            "match --variant 4x4 --games 2 --openings random:0 --out m --log log --each {each} timemargin=60000 \
             --engine option.hash=1 --engine name=bot cmd=mock_engine arg=bot arg={keys}"
        ));
        assert_has(&output.stderr, &format!("warning: engine 'bot' {warning}"));
        assert_eq!(output.stderr.lines().count(), 1, "{}", output.stderr);
        assert_has(&scratch.read("log"), in_log);
        assert!(scratch.games("m").iter().all(|game| game["reason"] == "no-moves"), "{each} {keys}");
    }
}

#[test]
fn a_bot_that_is_not_told_its_time_still_loses_if_it_is_late() {
    let scratch = Scratch::new();
    scratch.ok("match --variant 4x4 --games 1 --openings random:0 --out m \
        --engine cmd=mock_engine arg=bot arg=slow proto=gtp movetime=1 timemargin=1 --engine option.hash=1");
    assert_eq!(scratch.games("m")[0]["reason"], "time");
}
