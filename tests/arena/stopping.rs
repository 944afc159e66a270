//! A scheduler cancels a job by signalling all its processes, in any order. No engine forfeits because of it.

use std::path::Path;
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use crate::children::pids;
use crate::scratch::{Scratch, wait_until};

/// Each script starts an engine that hangs, once in a folder. The signal goes to the process in the file `engine`.
const SCRIPTS: [&str; 5] = [
    // It dies of the signal.
    "echo engine $$ >> pids; exec mock_engine hang",
    // A shell around it passes on the signal as an exit code.
    "exec 3<&0; mock_engine hang <&3 & echo engine $! >> pids; wait $!",
    // It catches the signal, and exits cleanly.
    "trap 'kill $!; exit 0' TERM; exec 3<&0; mock_engine hang <&3 & echo engine $$ >> pids; wait $!",
    // Its last output looks like a move.
    "trap 'printf \"= bye\\n\\n\"; exit 0' TERM; exec 3<&0; mock_engine hang <&3 & echo engine $$ >> pids; wait $!",
    // It refuses the move.
    "trap 'printf \"? stopped\\n\\n\"' TERM; exec 3<&0; mock_engine hang <&3 & echo engine $$ >> pids; wait; wait",
];

#[derive(Clone, Copy)]
struct Job {
    command: &'static str,
    folder: &'static str,
}

const MATCH: Job = Job {
    command: "match --variant othello4 --games 2 --openings random:0 --out m --each depth=1 option.hash=1 \
        --engine name=a --engine name=b cmd=sh arg=engine.sh",
    folder: "m",
};
const EVENT: Job = Job { command: "event e.toml", folder: "e.games" };

/// A job whose engine `b` is thinking, and that engine.
fn start(job: Job, script: &str) -> (Scratch, crate::common::Process, Pid) {
    let scratch = Scratch::new();
    scratch.write("engine.sh", format!("[ -e struck ] && exec \"$REAL_ENGINE\"\n{script}\n"));
    let players = "{name = 'a', depth = 1}, {name = 'b', cmd = 'sh', arg = 'engine.sh', depth = 1}";
    scratch.write("e.toml", format!("player = [{players}]"));
    let runner = scratch.start_until_fault(job.command);
    wait_until("each engine is listed", || pids(&scratch, "engine").len() == pids(&scratch, "child").len());
    let engine = pids(&scratch, "engine").last().unwrap().parse().unwrap();
    (scratch, runner, Pid::from_raw(engine).unwrap())
}

#[track_caller]
fn assert_resumes_without_a_forfeit(job: Job, scratch: &Scratch) {
    assert_eq!(scratch.read(&format!("{}/games.jsonl", job.folder)), "");
    scratch.ok(job.command);
    let games = scratch.games(job.folder);
    assert!(games.len() >= 2 && games.iter().all(|game| game["reason"] == "no-moves"), "{games:?}");
}

#[test]
fn no_forfeit_is_stored_if_the_runner_is_signalled_first() {
    for job in [MATCH, EVENT] {
        let (scratch, mut runner, engine) = start(job, SCRIPTS[0]);
        kill_process(Pid::from_child(&runner.0), Signal::TERM).unwrap();
        // The runner may have ended it already.
        let _ = kill_process(engine, Signal::TERM);
        assert_eq!(runner.exit_code(), Some(1));
        assert_resumes_without_a_forfeit(job, &scratch);
    }
}

fn stop_the_engine_first(job: Job, script: &str, signal: Signal) {
    let (scratch, mut runner, engine) = start(job, script);
    kill_process(engine, signal).unwrap();
    wait_until("the runner has seen the engine fail", || !Path::new(&format!("/proc/{engine}")).exists());
    // A runner that stored forfeits too early would do so in this time.
    crate::common::activity::wait_for_work(runner.0.id());
    kill_process(Pid::from_child(&runner.0), signal).unwrap();
    assert_eq!(runner.exit_code(), (signal != Signal::KILL).then_some(1), "{script}");
    assert_resumes_without_a_forfeit(job, &scratch);
}

#[test]
fn no_forfeit_is_stored_if_the_engine_is_signalled_first() {
    for job in [MATCH, EVENT] {
        SCRIPTS.into_iter().for_each(|script| stop_the_engine_first(job, script, Signal::TERM));
        stop_the_engine_first(job, SCRIPTS[0], Signal::KILL);
    }
}

#[test]
fn an_engine_that_is_signalled_alone_has_crashed() {
    let check = |job: Job| {
        let (scratch, mut runner, engine) = start(job, SCRIPTS[0]);
        kill_process(engine, Signal::TERM).unwrap();
        assert_eq!(runner.exit_code(), Some(0));
        assert_eq!(scratch.games(job.folder)[0]["reason"], "crash");
    };
    thread::scope(|scope| [MATCH, EVENT].into_iter().for_each(|job| drop(scope.spawn(move || check(job)))));
}
