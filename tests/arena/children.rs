//! No engine outlives its runner, even if it ignores `quit` and the end of its input.

use std::fs;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::terminal::Terminal;
use crate::common::{BINARY, Process};
use crate::scratch::{MOCK_ENGINE, Scratch, wait_until};

const MATCH: &str = "match --variant othello4 --games 2 --openings random:0 --out m \
    --engine name=sound --engine cmd=mock_engine arg=stubborn";

pub fn pids(scratch: &Scratch, role: &str) -> Vec<String> {
    scratch.read("pids").lines().filter_map(|line| Some(line.strip_prefix(role)?.trim().to_owned())).collect()
}

#[track_caller]
pub fn assert_all_end(scratch: &Scratch, role: &str) {
    let is_running = |pid: &String| {
        // A zombie has ended, and only waits for whoever adopted it.
        fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    assert!(!pids(scratch, role).is_empty());
    wait_until(&format!("each {role} has ended"), || !pids(scratch, role).iter().any(is_running));
}

fn signalled(line: &str, scratch: &Scratch, signal: Signal) -> Process {
    let runner = scratch.start_until_fault(line);
    wait_until("there is a grandchild", || !pids(scratch, "grandchild").is_empty());
    kill_process(Pid::from_child(&runner.0), signal).unwrap();
    runner
}

/// This test's own child that works in the scratch folder.
fn runner_in(scratch: &Scratch) -> Pid {
    let (folder, parent) = (scratch.path("").canonicalize().unwrap(), format!("PPid:\t{}\n", std::process::id()));
    let runner = fs::read_dir("/proc").unwrap().flatten().find(|process| {
        fs::read_to_string(process.path().join("status")).is_ok_and(|status| status.contains(&parent))
            && fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == folder)
    });
    Pid::from_raw(runner.unwrap().file_name().to_str().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn none_is_left_after_the_last_game() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{MATCH} arg=1000"));
    assert_all_end(&scratch, "child");
    assert_all_end(&scratch, "grandchild");
}

#[test]
fn none_is_left_after_an_interruption_and_the_broken_game_does_not_count() {
    for signal in [Signal::INT, Signal::TERM, Signal::QUIT, Signal::USR1, Signal::USR2, Signal::ALARM, Signal::XCPU] {
        let scratch = Scratch::new();
        assert_eq!(signalled(MATCH, &scratch, signal).exit_code(), Some(1));
        assert_all_end(&scratch, "child");
        assert_all_end(&scratch, "grandchild");
        assert_eq!(scratch.read("m/games.jsonl"), "");
    }
}

#[test]
fn none_is_left_after_an_interrupted_check() {
    let scratch = Scratch::new();
    let line = "check --variant othello4 cmd=mock_engine arg=stubborn timeout=600";
    assert_eq!(signalled(line, &scratch, Signal::INT).exit_code(), Some(1));
    assert_all_end(&scratch, "child");
    assert_all_end(&scratch, "grandchild");
}

#[test]
fn none_is_left_after_an_interrupted_event() {
    [Signal::INT, Signal::QUIT].into_iter().for_each(interrupt_an_event);
}

fn interrupt_an_event(signal: Signal) {
    let scratch = Scratch::new();
    let players = "{name = 'a', depth = 1}, {name = 'b', cmd = 'mock_engine', arg = 'stubborn', depth = 1}";
    scratch.write("e.toml", format!("player = [{players}]"));
    assert_eq!(signalled("event e.toml", &scratch, signal).exit_code(), Some(1));
    assert_all_end(&scratch, "child");
    assert_all_end(&scratch, "grandchild");
    assert_eq!(scratch.read("e.games/games.jsonl"), "");
}

#[test]
fn none_is_left_after_the_terminal_is_closed() {
    for redirects_stderr in [false, true] {
        let scratch = Scratch::new();
        let (terminal, its_end) = pty_process::blocking::open().unwrap();
        // The tests themselves may be run under `nohup`.
        let mut command = pty_process::blocking::Command::new("env")
            .args(["--default-signal=HUP", BINARY])
            .args(MATCH.split_whitespace())
            .arg(format!("cmd={}", MOCK_ENGINE.display()))
            .current_dir(scratch.path(""))
            .env("REAL_ENGINE", BINARY);
        if redirects_stderr {
            command = command.stderr(Stdio::null());
        }
        let mut runner = Process(command.spawn(its_end).unwrap());
        wait_until("the game hangs", || scratch.path("struck").exists() && !pids(&scratch, "grandchild").is_empty());
        drop(terminal);
        assert_eq!(runner.exit_code(), Some(1));
        assert_all_end(&scratch, "child");
        assert_all_end(&scratch, "grandchild");
        assert_eq!(scratch.read("m/games.jsonl"), "");
    }
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let (scratch, mut nohup) = (Scratch::new(), Command::new("nohup"));
    nohup.arg(BINARY);
    let mut runner = Process::piped(&mut scratch.command_of(nohup, MATCH));
    wait_until("the game hangs", || scratch.path("struck").exists());
    kill_process(Pid::from_child(&runner.0), Signal::HUP).unwrap();
    // Without this file the mock engine exits, and the match can go on.
    fs::remove_file(scratch.path("pids")).unwrap();
    assert_eq!(runner.exit_code(), Some(0));
    assert_eq!(scratch.games("m").len(), 2);
}

#[test]
fn no_direct_child_is_left_after_the_runner_is_killed() {
    let scratch = Scratch::new();
    assert_eq!(signalled(MATCH, &scratch, Signal::KILL).exit_code(), None);
    assert_all_end(&scratch, "child");
}

#[test]
fn an_event_can_be_terminated_while_it_waits_for_a_person() {
    for signal in [Signal::TERM, Signal::QUIT] {
        let scratch = crate::events::event(&crate::events::people("a b"));
        let mut terminal = Terminal::start_with(&["event", "e.toml"], |command| command.current_dir(scratch.path("")));
        terminal.wait_for("(black)> ");
        kill_process(runner_in(&scratch), signal).unwrap();
        assert_eq!(terminal.exit_code(), Some(1));
    }
}
