//! `mock_engine as PEER` has the real engine pass for somebody else's, with that one's ways.

use std::env;
use std::io::{BufRead, BufReader, Write, stdin};
use std::process::{Command, Stdio};
use std::thread;

/// What the real engine is told in place of `command`.
fn heard(peer: &str, command: &str) -> String {
    match (peer, command.split_once(' ').unwrap_or((command, ""))) {
        ("Egaroucid" | "Careless", ("boardsize", _)) => "boardsize 8".to_owned(),
        ("Egaroucid", ("time_settings" | "time_left", _)) => "unknown".to_owned(),
        (_, ("set", setting)) if setting.starts_with("depth ") => {
            println!("set myname {peer}{}", &setting["depth ".len()..]);
            "set depth 1".to_owned()
        }
        _ => command.to_owned(),
    }
}

/// What is said in place of the real engine's `line`.
fn said(peer: &str, line: &str) -> Option<String> {
    Some(match (peer, line) {
        (_, "set myname Sowflip" | "setposition") | ("Egaroucid", "time_settings" | "time_left") => return None,
        ("Careless", _) if line.starts_with("? illegal") => "=".to_owned(),
        ("Edax", _) if line.starts_with("===") => line.replace('/', " "),
        ("Edax", _) if line.starts_with("= ") && line.len() == 4 => {
            format!("*** SEARCH STILL RUNNING ? (0) ***\n{line}\n*** SEARCH STILL RUNNING ? (0) ***")
        }
        _ => line.replace("Sowflip", peer),
    })
}

pub fn imitate(peer: String) {
    let mut real = Command::new(env::var_os("REAL_ENGINE").unwrap());
    real.args(["--set", "depth=1", "--set", "hash=1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut real = real.spawn().unwrap();
    let (mut input, listener) = (real.stdin.take().unwrap(), peer.clone());
    if peer == "Ntest" {
        println!("Ntest version as of today\nTesting the evaluator\n");
    }
    thread::spawn(move || {
        stdin().lines().map_while(Result::ok).try_for_each(|line| writeln!(input, "{}", heard(&listener, &line)))
    });
    let lines = BufReader::new(real.stdout.take().unwrap()).lines().map_while(Result::ok);
    lines.filter_map(|line| said(&peer, &line)).for_each(|line| println!("{line}"));
    real.wait().unwrap();
}
