//! `mock_engine FAULT [MOVES]` is a proxy for the engine in `$REAL_ENGINE`, in any dialect.
//! It passes on the first `MOVES` moves, and then misbehaves in the way that `FAULT` names.
//!
//! It misbehaves only once in a folder, and creates the file `struck` when it does. It appends its own process id,
//! and that of any child that it leaves running, to the file `pids`.

#[path = "mock_bots.rs"]
mod bots;
#[path = "mock_peers.rs"]
mod peers;

use std::fs::File;
use std::io::{BufRead, BufReader, Write, stderr, stdin, stdout};
use std::path::Path;
use std::process::{Command, Stdio, exit};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{env, thread};

static IS_MOVE_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Ignores all input, until the test's folder is deleted.
fn hang() -> ! {
    while Path::new("pids").exists() {
        thread::sleep(Duration::from_millis(50));
    }
    exit(0)
}

fn flood(mut pipe: impl Write, text: &str) {
    let block = text.repeat(100);
    while pipe.write_all(block.as_bytes()).is_ok() {
        // Far more than a pipe holds, without taking a whole core from the other tests.
        thread::sleep(Duration::from_millis(1));
    }
}

/// The line to print instead of `answer`, which starts with `prefix`.
fn misbehave(fault: &str, prefix: &str, answer: &str) -> String {
    match fault {
        "crash" => {
            eprintln!("out of cheese");
            exit(3)
        }
        "hang" | "stubborn" => hang(),
        "late" => thread::sleep(Duration::from_secs(4)),
        "illegal" => return format!("{prefix}b2"),
        "resign" => return format!("{prefix}resign"),
        "garbage" => return format!("{prefix}\u{1b}[2J%$!"),
        "no-reply" => return "Segmentation fault".to_owned(),
        "stdout" => flood(stdout(), "info still thinking about it\n"),
        "deluge" => flood(stdout(), &format!("info {}\n", "x".repeat(4000))),
        "one-line" => flood(stdout(), &"x".repeat(100)),
        "stderr" => flood(stderr(), "warning: still thinking about it\n"),
        "noisy" => {
            stderr().write_all("warning: nothing is wrong\n".repeat(50_000).as_bytes()).unwrap();
            print!("{}", "info nothing is wrong\n".repeat(50_000));
        }
        _ => panic!("unknown fault {fault}"),
    }
    answer.to_owned()
}

#[allow(clippy::zombie_processes, reason = "ending them is the runner's job")]
fn main() {
    let fault = env::args().nth(1).unwrap();
    if fault == "as" {
        return peers::imitate(env::args().nth(2).unwrap());
    }
    if fault == "bot" {
        return bots::play(&env::args().nth(2).unwrap());
    }
    let mut moves_left: u64 = env::args().nth(2).map_or(0, |moves| moves.parse().unwrap());
    let mut pids = File::options().create(true).append(true).open("pids").unwrap();
    let role = if fault == "helper" { "grandchild" } else { "child" };
    pids.write_all(format!("{role} {}\n", std::process::id()).as_bytes()).unwrap();
    match fault.as_str() {
        "helper" | "mute" => hang(),
        "stubborn" => drop(Command::new(env::current_exe().unwrap()).arg("helper").spawn().unwrap()),
        _ => {}
    }

    let mut real = Command::new(env::var_os("REAL_ENGINE").unwrap());
    let mut real = real.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = real.stdin.take().unwrap();
    thread::spawn(move || {
        for line in stdin().lines().map_while(Result::ok) {
            IS_MOVE_REQUESTED.fetch_or(matches!(line.split(' ').next(), Some("genmove" | "go")), SeqCst);
            let _ = writeln!(input, "{line}");
        }
    });
    for mut line in BufReader::new(real.stdout.take().unwrap()).lines().map_while(Result::ok) {
        let prefix = ["= ", "bestmove ", "=== "].into_iter().find(|prefix| line.trim_end().starts_with(prefix));
        if let Some(prefix) = prefix.filter(|_| IS_MOVE_REQUESTED.swap(false, SeqCst)) {
            if moves_left == 0 && File::create_new("struck").is_ok() {
                line = misbehave(&fault, prefix, &line);
            }
            moves_left = moves_left.saturating_sub(1);
        }
        println!("{line}");
    }
    if fault == "stubborn" {
        hang();
    }
}
