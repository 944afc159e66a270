//! `mock_engine as PEER` makes the real engine imitate another engine, with that engine's quirks.

use std::env;
use std::io::{BufRead, BufReader, Write, stdin};
use std::process::{Command, Stdio};
use std::thread;

/// The command to send to the real engine instead of `command`.
fn rewrite_command(peer: &str, command: &str) -> String {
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

/// The text to print instead of the real engine's `line`, if any.
fn rewrite_reply(peer: &str, line: &str) -> Option<String> {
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
    let (mut input, peer_name) = (real.stdin.take().unwrap(), peer.clone());
    if peer == "Ntest" {
        println!("Ntest version as of today\nTesting the evaluator\n");
    }
    thread::spawn(move || {
        stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| writeln!(input, "{}", rewrite_command(&peer_name, &line)))
    });
    let lines = BufReader::new(real.stdout.take().unwrap()).lines().map_while(Result::ok);
    lines.filter_map(|line| rewrite_reply(&peer, &line)).for_each(|line| println!("{line}"));
    real.wait().unwrap();
}
