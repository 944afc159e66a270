//! Bad input gets one error that names the cause, and changes nothing.

use crate::common::session::Session;
use crate::common::{assert_matches, run};
use crate::{BEFORE_A_PASS, WIPE_OUT};

/// A second reply to any command would be taken for the state, and fail.
#[track_caller]
fn assert_refused(setup: &[&str], cases: &[(&str, &str)]) {
    let mut engine = Session::after(setup);
    let before = (engine.state(), engine.ok("options"));
    for (command, cause) in cases {
        let reply = engine.ask(command);
        assert_matches(&format!("? {cause}"), &reply);
        assert_eq!(reply.lines().count(), 1);
        assert_eq!((engine.state(), engine.ok("options")), before, "{command}");
    }
    engine.finish_quietly();
}

#[test]
fn illegal_othello_moves() {
    assert_refused(
        &["play f5"],
        &[
            ("play a1", "illegal move 'a1': it flips no disc"),
            ("play f5", "illegal move 'f5': the square is taken"),
            ("play i9", "illegal move 'i9': it is not a square from a1 to h8…"),
            ("play é", "illegal move 'é': it is not a square…"),
            ("play pass", "illegal move 'pass': white has a move…"),
            ("play black d6", "illegal move 'd6': it is white's turn"),
            ("play south d6", "illegal move 'd6': 'south' is not a side…"),
            ("genmove black", "it is white's turn"),
            ("playmoves d6c3a1", "illegal move 'a1': …(move 3 of the list)"),
            ("playmoves d6c", "illegal move 'c': …"),
        ],
    );
    assert_refused(&["newgame 6x6"], &[("play g4", "illegal move 'g4': it is not a square from a1 to f6…")]);
}

#[test]
fn a_refused_move_leaves_no_pass_filled_in() {
    assert_refused(
        &[&format!("playmoves {BEFORE_A_PASS}")],
        &[
            ("play h8", "illegal move 'h8': …"),
            ("play white h8", "illegal move 'h8': it flips no disc"),
            ("play white pass", "illegal move 'pass': white has a move…"),
            ("play black e3", "illegal move 'e3': black has no move and must pass"),
        ],
    );
}

#[test]
fn moves_after_the_end() {
    let cases = [("play a1", "illegal move 'a1': the game is over"), ("play pass", "illegal move …over")];
    assert_refused(&[&format!("playmoves {WIPE_OUT}")], &cases);
}

#[test]
fn illegal_oware_moves() {
    assert_refused(
        &["newgame oware", "setposition 1-5-1-2-2-0-0-0-0-0-0-0-19-18-S"],
        &[
            ("play a", "illegal move 'a': that pit is north's, and south plays A to F"),
            ("play F", "illegal move 'F': the pit is empty"),
            ("play A", "illegal move 'A': north has no seeds, and this move gives none"),
            ("play 7", "illegal move '7': it is not a pit…"),
            ("play AB", "illegal move 'AB': it is not a pit…"),
            ("play pass", "illegal move 'pass': there is no passing in Oware"),
            ("play north a", "illegal move 'a': it is south's turn"),
        ],
    );
}

#[test]
fn impossible_positions() {
    assert_refused(
        &["newgame 4x4", "play b1"],
        &[
            ("setposition -----OX--XO---- X", "bad position: …15 cells…16"),
            ("setposition -----OX--XO-----", "bad position: …the mover…"),
            ("setposition -----OX--XO----- Z", "bad position: 'Z' is not a mover…"),
            ("setposition -----OX--XO----? X", "bad position: '?' is not a cell…"),
        ],
    );
    assert_refused(
        &["newgame oware", "play A"],
        &[
            ("setposition 4-4-4-4-4-4-4-4-4-4-4-4-0-1-S", "bad position: the seeds sum to 49, not 48"),
            ("setposition 4-4-4-4-4-4-4-4-4-4-4-4-0-S", "bad position: …15 fields…not 14"),
            ("setposition 260-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "bad position: '260' is not a number of seeds…"),
            ("setposition 4-4-4-4-4-4-4-4-4-4-4-4-0-0-X", "bad position: 'X' is not a mover…"),
        ],
    );
}

#[test]
fn numbers_out_of_range() {
    assert_refused(
        &["play f5"],
        &[
            ("setoption depth 101", "depth must be 0 to 100, not '101'"),
            ("setoption nodes -1", "nodes must be …"),
            ("setoption movetime 99999999999999999999999", "movetime must be …"),
            ("setoption threads 0", "threads must be 1 to …"),
            ("setoption level 11", "level must be 1 to 10, not '11'"),
            ("setoption hash 0", "hash must be 1 to …"),
            ("setoption hash 16777216", "hash 16777216 MiB…memory…"),
            ("setoption seed 1.5", "seed must be …"),
            ("setoption info maybe", "info must be on or off, not 'maybe'"),
            ("perft -1", "depth must be a number…"),
            ("perft 256", "depth must be a number…"),
            ("analyze 0", "N must be a number…"),
            ("clock NaN", "main time must be a number…"),
            ("clock 1 inf", "increment must be a number…"),
            ("time_settings 1 1 -1", "moves must be a number…"),
            ("time_left black 1e300 0", "time must be a number…"),
            ("boardsize 19", "unacceptable size…"),
            ("nboard 3", "version must be…"),
        ],
    );
}

#[test]
fn wrong_names_and_arguments() {
    assert_refused(
        &["play f5"],
        &[
            ("genmvoe", "unknown command 'genmvoe'; did you mean 'genmove'?"),
            ("xyzzy", "unknown command 'xyzzy'; 'help' lists them"),
            ("help xyzzy", "unknown command 'xyzzy'…"),
            ("setvariant otello", "unknown variant 'otello'; did you mean 'othello'?"),
            ("newgame backgammon", "unknown variant 'backgammon'; the variants are othello, …"),
            ("setoption thread 2", "unknown option 'thread'; did you mean 'threads'?"),
            ("setoption depth", "missing value; usage: setoption NAME VALUE"),
            ("play", "missing move; usage: …"),
            ("undo 1 2", "unexpected '2'; usage: undo [N]"),
            ("undo 2", "cannot undo 2: the start is 1 move back"),
            ("undo -1", "N must be a number…"),
            ("redo", "cannot redo: the line ends here"),
            ("goto 2", "there is no ply 2…"),
            ("import", "missing text; usage: …"),
            ("import f5d6a1", "cannot import: …a1…"),
            ("import \"f5", "the text begins with a quote, but is no JSON string…"),
            ("export doc", "…'doc'…"),
            ("export ogn", "OGN cannot hold a game of Othello…"),
            ("setplayer red Ann", "'red' is not a side…"),
            ("balanced 100", "found no level opening of 100 moves in this game"),
            ("review from", "missing ply; usage: …"),
            ("review from 1", "the game has 1 move, so there is none to review…"),
            ("practice 40", "an endgame has 2 to 24 empty squares, not 40"),
            ("practice game", "the position has 59 empty squares…"),
            ("collect f5f5", "line 1: illegal move 'f5'…"),
            ("collect base64 f5!", "the data is not base64…"),
            ("recall 1", "the collection has no game 1, only 0 games"),
            ("explore side black", "a side needs a player"),
            ("clock on", "main time must be a number…"),
            ("quit now", "unexpected 'now'…"),
            ("time_left red 1 0", "'red' is not a side…"),
        ],
    );
}

#[test]
fn hints_say_what_to_write() {
    assert_refused(
        &["play f5"],
        &[
            ("move d6", "unknown command 'move'; did you mean 'play d6'?"),
            ("exit", "unknown command 'exit'; did you mean 'quit'?"),
            ("level 3", "unknown command 'level'; to set that option, write 'setoption level 3'"),
            ("book off", "unexpected 'off'; usage: book; to set that option, write 'setoption book off'"),
            ("d6", "unknown command 'd6'; to play that move, write 'play d6'"),
            ("d6c3 d3", "unknown command 'd6c3'; to play those moves, write 'playmoves d6c3 d3'"),
            ("frobnicate", "unknown command 'frobnicate'; 'help' lists them"),
        ],
    );
    let cases = [("F", "…write 'play F'"), ("face", "unknown command 'face'; 'help' lists them")];
    assert_refused(&["newgame oware"], &cases);
}

#[test]
fn lines_that_are_not_text_or_too_long() {
    let long = format!("2 play f5 {}\n", " ".repeat(1 << 20));
    let output = run(&[], [b"1 play f5 # \xff\n", long.as_bytes(), b"3 legal\n"].concat());
    assert_eq!(
        output.stdout,
        "?1 the line is not valid UTF-8\n\n?2 the line is longer than 1 MiB\n\n=3 d3 c4 f5 e6\n\n"
    );
}

#[test]
fn an_error_does_not_echo_a_huge_word() {
    let word = "x".repeat(1_000_000);
    let mut engine = Session::start(&[]);
    for command in ["", "play", "playmoves", "newgame", "setposition", "setoption depth", "perft", "set_game"] {
        let reply = engine.ask(&format!("{command} {word}"));
        assert!(reply.starts_with("? ") && reply.len() < 400, "{command}");
    }
}

#[cfg(target_os = "linux")]
fn within_a_gigabyte() -> Session {
    let script = r#"ulimit -v 1000000 && exec "$0""#;
    Session::spawn(std::process::Command::new("sh").args(["-c", script, crate::common::BINARY]))
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_that_the_system_refuses() {
    let mut engine = within_a_gigabyte();
    let options = engine.ok("options");
    assert_matches("? hash 1500 MiB…memory…", &engine.ask("setoption hash 1500"));
    assert_eq!(engine.ok("options"), options);
    engine.ok("newgame 4x4");
    assert_matches("… -10 nodes …", &engine.ok("solve"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "pipes two gigabytes"]
fn a_line_larger_than_memory() {
    let (mut engine, megabyte) = (within_a_gigabyte(), vec![b'x'; 1 << 20]);
    (0..2048).for_each(|_| engine.write(&megabyte));
    assert_eq!(engine.ask(""), "? the line is longer than 1 MiB");
    assert_eq!(engine.ok("name"), "Sowflip");
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    for (arguments, cause) in [
        (&["--variant", "otello"][..], "did you mean 'othello'?"),
        (&["--set", "depth"], "NAME=VALUE"),
        (&["--set", "level=0"], "level must be 1 to 10"),
        (&["--colour"], "--colour"),
        (&["solve"], "<FILE>"),
        (&["solve", "-", "--threads", "0"], "threads must be"),
        (&["solve", "-", "--hash", "16777216"], "memory"),
    ] {
        let output = run(arguments, "name\n");
        assert_eq!((output.code, &*output.stdout), (Some(2), ""), "{arguments:?}");
        assert!(output.stderr.contains(cause), "{output:?}");
    }
}
