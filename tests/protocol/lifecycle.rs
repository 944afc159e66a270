//! Stopping searches, and ending the session.

use std::io::Write;

use crate::ENDLESS_MOVETIME;
use crate::common::session::Session;
use crate::common::{Process, assert_matches, collect, run, run_command, sowflip};

const MIDGAME: &str = "playmoves e6f4e3d2d3e7f2c5d6g1b4c2";

#[test]
fn stop_makes_a_running_search_answer() {
    for (search, reply) in [
        ("genmove", "= …"),
        ("analyze 1", "= … score …"),
        ("analyze 1 infinite", "= … score …"),
        ("solve", "? stopped"),
        ("perft 40", "? stopped"),
    ] {
        let mut engine = Session::after(&[ENDLESS_MOVETIME, MIDGAME, "setoption threads 2"]);
        engine.send(search);
        engine.expect_silence();
        assert_matches(reply, &engine.ask("5 STOP # now"));
        assert_eq!(engine.reply(), "=5 ");
        engine.finish_quietly();
    }
}

#[test]
fn stop_reaches_every_search_queued_before_it() {
    let output =
        run(&[], format!("{ENDLESS_MOVETIME}\n1 genmove\n2 name\n3 analyze 1 infinite\n4 solve\n5 genmove\n6 stop\n"));
    assert_matches("= \n\n=1 …\n\n=2 Sowflip\n\n=3 … score …\n\n?4 stopped\n\n=5 …\n\n=6 \n\n", &output.stdout);
}

#[test]
fn stop_does_not_reach_a_later_search() {
    let output = run(&[], format!("{MIDGAME}\nanalyze 1 infinite\nstop\nsetoption depth 6\n1 analyze 1\n"));
    assert_matches("…=1 … depth 6 nodes…", &output.stdout);
}

#[test]
fn infinite_analysis_ignores_limits_and_waits_even_with_a_proof() {
    let mut engine = Session::after(&["newgame 4x4", "setoption depth 1", "setoption movetime 1", "setoption info on"]);
    engine.send("analyze 1 infinite");
    engine.lines_until("info … depth exact …");
    engine.send("name");
    engine.expect_silence();
    assert_matches("= … score -10.00 depth exact …", &engine.ask("stop"));
    assert_eq!([engine.reply(), engine.reply()], ["= Sowflip", "= "]);
}

#[test]
fn quit_and_the_end_of_input_wait_for_a_search() {
    for (ending, farewell) in [("quit\nname\n", "= \n\n"), ("", "")] {
        let output = run(&["--set", "depth=8"], format!("{MIDGAME}\nanalyze 1\n{ending}"));
        assert_matches(&format!("= \n\n= … depth 8 nodes …\n\n{farewell}"), &output.stdout);
        assert!(!output.stdout.contains("Sowflip"));
        assert_eq!(output.code, Some(0));
    }
}

#[test]
fn quit_and_the_end_of_input_stop_endless_work() {
    for work in ["analyze infinite", "setoption ponder on\nsetoption nodes 100\ngenmove"] {
        for ending in ["quit\n", ""] {
            let mut engine = Session::after(&[MIDGAME]);
            engine.send(work);
            engine.wait_for_work();
            engine.write(ending.as_bytes());
            if !ending.is_empty() {
                assert_eq!(engine.exit_code(), Some(0));
            }
            let output = engine.finish();
            let replies = output.stdout.lines().filter(|line| line.starts_with('=')).count();
            assert_eq!((output.code, replies), (Some(0), work.lines().count() + ending.lines().count()));
        }
    }
}

#[test]
fn a_full_queue_ends_infinite_analysis_rather_than_hiding_the_stop() {
    let filler = format!("# {}\n", "x".repeat(500_000)).repeat(40);
    let output = run(&[], format!("1 analyze 1 infinite\n{filler}2 stop\n"));
    assert_matches("=1 … score …\n\n=2 \n\n", &output.stdout);
}

#[test]
fn a_long_script_is_answered_in_order() {
    let script: String = (0..30_000).map(|id| format!("{id} {}\n", ["play f5", "undo"][id % 2])).collect();
    let expected: String = (0..30_000).map(|id| format!("={id} \n\n")).collect();
    assert!(run(&[], script).stdout == expected);
}

/// Stdin stays open, so only the loss of the reader can end the program.
fn assert_quiet_exit_without_a_reader(arguments: &[&str], input: &str) {
    let mut process = Process::piped(&mut sowflip(arguments));
    drop(process.0.stdout.take());
    // It may have gone already.
    let _ = process.0.stdin.as_mut().unwrap().write_all(input.as_bytes());
    let stderr = collect(process.0.stderr.take().unwrap());
    assert_eq!((process.exit_code(), stderr.join().unwrap()), (Some(0), String::new()), "{input}");
}

#[test]
fn a_closed_stdout_is_a_quiet_exit() {
    for input in ["name\n", "uci\n", "nboard 2\n"] {
        assert_quiet_exit_without_a_reader(&[], input);
    }
    assert_quiet_exit_without_a_reader(&["bench"], "");
    assert_quiet_exit_without_a_reader(&["solve", "-"], "-----OX--XO----- X\n");
}

#[test]
#[cfg(unix)]
fn a_closed_stdout_ends_a_silent_search() {
    for input in ["solve\n", "analyze infinite\n", "perft 40\n"] {
        assert_quiet_exit_without_a_reader(&[], input);
    }
}

#[test]
fn the_debug_log_shows_the_exchange_on_stderr() {
    let output = run_command(sowflip(&[]).env("RUST_LOG", "debug"), "3 name\n");
    assert_eq!(output.stdout, "=3 Sowflip\n\n");
    assert_matches("…< 3 name\n…> =3 Sowflip\n…", &output.stderr);
}
