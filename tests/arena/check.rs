//! `sowflip check` passes sound engines, and names the flaws of others.

use std::thread;

use crate::scratch::{Scratch, assert_has};

/// Runs the checks in parallel, because many of them only wait. Each case has its keys and a pattern for its output.
fn assert_checks(code: i32, cases: &[(String, &str)]) {
    let check = |keys: &str, pattern: &str| {
        let output = Scratch::new().run(&format!("check {keys}"));
        assert_eq!(output.code, Some(code), "{keys}: {}{}", output.stdout, output.stderr);
        assert_eq!(output.stdout.contains("FAIL"), code == 1, "{keys}: {}", output.stdout);
        assert_has(&output.stdout.replace('\n', " "), pattern);
    };
    thread::scope(|scope| cases.iter().for_each(|(keys, pattern)| drop(scope.spawn(|| check(keys, pattern)))));
}

fn bot(flaw: &str) -> String {
    format!("cmd=mock_engine arg=bot arg={flaw}")
}

#[test]
fn sowflip_passes_in_every_dialect_and_game() {
    let keys = |keys: &str| format!("option.hash=1 timemargin=60000 timeout=60 {keys}");
    let othello = "ok handshake…ok game as black…ok game as white…ok passes…ok the end…ok set-up…ok clock…ok quit";
    let mut cases: Vec<_> =
        ["native", "gtp", "uci", "nboard"].map(|name| (keys(&format!("--variant 4x4 proto={name}")), othello)).into();
    let short = "depth=1 movetime=50 tc=10";
    cases.push((keys(&format!("--variant kalah {short}")), "ok game as north…ok extra turns…ok depth…ok nodes"));
    cases.push((keys(&format!("--variant oware proto=uci {short}")), "skip passes…ok movetime…ok clock"));
    assert_checks(0, &cases);
}

#[test]
fn what_a_match_can_do_without_is_no_failure() {
    assert_checks(
        0,
        &[
            (bot("none"), "ok passes…skip set-up…skip depth it refuses 'setoption depth 3'…ok quit"),
            (bot("none proto=gtp"), "skip depth GTP has no depth limit…skip clock it refuses 'time_settings'"),
            (bot("integers proto=gtp timemargin=60000"), "ok movetime 3 moves with movetime=1000"),
            (bot("debug"), "warn clean output it wrote 'thinking' on stdout…stderr"),
        ],
    );
}

#[test]
fn a_reply_that_never_completes_is_explained() {
    assert_checks(
        1,
        &[
            (bot("no-flush timeout=2"), "FAIL handshake…> name * …input is closed < ? unknown…A flush is missing"),
            (bot("no-blank timeout=2"), "FAIL handshake…> name < ? unknown command The blank line is missing"),
            (bot("prompt timeout=2"), "FAIL handshake…Print no prompt"),
            (bot("no-quit"), "ok the end…FAIL quit…> quit Exit on 'quit'"),
            ("cmd=mock_engine arg=mute proto=uci timeout=0.2".to_owned(), "> uci The command 'uci' needs 'uciok'"),
        ],
    );
}

#[test]
fn a_flaw_in_play_is_named_with_its_exchange() {
    assert_checks(
        1,
        &[
            (bot("no-sign"), "FAIL game as black…> genmove black…The '=' is missing…skip passes not tried…ok quit"),
            (bot("debug-block"), "< thinking < (empty line)…A debug print on stdout"),
            (bot("crash"), "FAIL game as black ended…! out of cheese…It stopped at 'genmove black'"),
            (bot("transposed"), "Legal for black:…it swaps rows and columns."),
            (bot("from-zero"), "it counts rows from 0"),
            (bot("numbers"), "Answer with the move alone, such as d3"),
            (bot("no-reset"), "ok game as black…FAIL new game…forgets that game"),
            (bot("alternates"), "< ? not its turn…Passes are never sent"),
            (bot("alternates --variant kalah"), "This game had an extra turn"),
            (bot("slow --variant 4x4 movetime=1 timemargin=1"), "ok the end…FAIL movetime no answer within 0.002 s"),
            ("cmd=no-such-engine".to_owned(), "FAIL handshake …no program 'no-such-engine' was found"),
        ],
    );
}

#[test]
fn a_wrong_call_exits_with_2() {
    let scratch = Scratch::new();
    scratch.fails("check python3 bot.py", 2, "give the program as cmd=PROGRAM");
    scratch.fails("check dpeth=1", 2, "did you mean 'depth'?");
    scratch.fails("check proto=gtp --variant oware", 2, "GTP cannot play oware");
}

#[test]
fn a_match_gives_the_same_advice() {
    let line = |flaw| format!("match --variant 4x4 --games 1 --openings random:0 --engine {} --engine", bot(flaw));
    thread::scope(|scope| {
        scope
            .spawn(|| Scratch::new().fails(&line("no-flush timeout=1"), 1, "silent for 1 s\nhint: A flush is missing"));
        assert_has(&Scratch::new().ok(&line("no-sign")).stderr, "forfeits…\nhint: The '=' is missing…sowflip check");
    });
}
