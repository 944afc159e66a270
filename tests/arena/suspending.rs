//! Nobody loses on time because the runner was suspended.

use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::children::pids;
use crate::common::{Process, collect};
use crate::scratch::{Scratch, assert_has, moves, wait_until};

const MATCH: &str = "match --variant othello4 --games 1 --openings random:0 --out m --each option.hash=1 \
    --engine name=a depth=1 --engine name=b";

/// Longer than the delay of the mock engine's fault `late`.
const PAUSE: Duration = Duration::from_secs(5);

fn suspend(processes: &[Pid], pause: Duration) {
    // A process may have ended meanwhile.
    processes.iter().for_each(|&process| _ = kill_process(process, Signal::STOP));
    thread::sleep(pause);
    processes.iter().for_each(|&process| _ = kill_process(process, Signal::CONT));
}

/// Waits for a clean exit, and gives stderr.
#[track_caller]
fn finish(mut runner: Process) -> String {
    let said = collect(runner.0.stderr.take().unwrap());
    assert_eq!(runner.exit_code(), Some(0));
    said.join().unwrap()
}

/// Suspends the runner, and perhaps the mock engine, while the mock engine is thinking.
fn run_suspended(scratch: &Scratch, command: &str, stops_the_engine: bool) -> String {
    let runner = scratch.start_until_fault(command);
    let engine = pids(scratch, "child").pop().and_then(|pid| Pid::from_raw(pid.parse().unwrap()));
    let processes = [Some(Pid::from_child(&runner.0)), engine.filter(|_| stops_the_engine)];
    suspend(&Vec::from_iter(processes.into_iter().flatten()), PAUSE);
    finish(runner)
}

#[test]
fn a_game_of_a_match_is_played_again() {
    let check = |keys: &str, stops_the_engine: bool| {
        let scratch = Scratch::new();
        let command = format!("{MATCH} cmd=mock_engine arg=late arg=1 timemargin=3000 {keys} --log log");
        let said = run_suspended(&scratch, &command, stops_the_engine);
        assert_has(&said, "game 0: suspended while b was thinking, so the game is played again\n");
        assert_eq!(scratch.read("log").matches("game 0 begins, as white").count(), 2);
        let games = scratch.games("m");
        assert_eq!((games.len(), &games[0]["reason"]), (1, &"no-moves".into()), "{keys}");
    };
    thread::scope(|scope| {
        for keys in ["movetime=50", "tc=1", "proto=uci movetime=50"] {
            [false, true]
                .into_iter()
                .for_each(|stops_the_engine| _ = scope.spawn(move || check(keys, stops_the_engine)));
        }
    });
}

#[test]
fn a_game_of_an_event_is_played_again() {
    let scratch = Scratch::new();
    let late = "cmd = 'mock_engine', arg = ['late', '1'], movetime = 50, timemargin = 3000";
    let stages = "pool.variant = 'othello4'\nfinal.variant = 'othello4'";
    scratch.write("e.toml", format!("player = [{{name = 'a', depth = 1}}, {{name = 'b', {late}}}]\n{stages}"));
    assert_has(&run_suspended(&scratch, "event e.toml", false), "game 0: suspended while b was thinking");
    let games = scratch.games("e.games");
    assert!(games.len() >= 2 && games.iter().all(|game| game["reason"] == "no-moves"), "{games:?}");
}

#[test]
fn a_pause_that_runs_out_no_time_limit_is_neither_charged_nor_taken_for_a_hang() {
    let check = |keys: &str| {
        let scratch = Scratch::new();
        let said = run_suspended(&scratch, &format!("{MATCH} cmd=mock_engine arg=late depth=1 {keys}"), false);
        let game: serde_json::Value = serde_json::from_str(&scratch.read("m/games.jsonl")).unwrap();
        assert!(game["reason"] == "no-moves" && !said.contains("again"), "{said}");
        assert!(game["thinking"]["seconds"][1].as_f64().unwrap() < PAUSE.as_secs_f64() - 1.0, "{game}");
    };
    thread::scope(|scope| ["tc=600", "timeout=3"].into_iter().for_each(|keys| _ = scope.spawn(move || check(keys))));
}

#[test]
fn an_engine_that_never_answers_loses_though_the_runner_is_suspended_in_every_attempt() {
    let scratch = Scratch::new();
    scratch.write("engine.sh", "rm -f struck; exec mock_engine hang");
    let mut runner = scratch.start_until_fault(&format!("{MATCH} cmd=sh arg=engine.sh movetime=50 timemargin=1000"));
    wait_until("the match ends", || {
        suspend(&[Pid::from_child(&runner.0)], Duration::from_millis(250));
        thread::sleep(Duration::from_millis(300));
        runner.0.try_wait().unwrap().is_some()
    });
    let said = finish(runner);
    assert_eq!(said.matches("played again").count(), 3, "{said}");
    let game = &scratch.games("m")[0];
    assert_eq!((moves(game).len(), &game["reason"]), (1, &"time".into()));
}
