//! `mock_engine bot FLAW` is a beginner's bot, which knows only the commands that it must, and has one flaw.
//! The real engine chooses its moves.

use std::io::{BufRead, BufReader, Write, stdin};
use std::process::{Command, Stdio, exit};
use std::{env, thread};

const KNOWN: [&str; 7] = ["setvariant", "boardsize", "newgame", "clear_board", "play", "genmove", "quit"];

fn reply_about_time(flaw: &str, command: &str) -> Option<&'static str> {
    match flaw {
        _ if !command.starts_with("time_settings") => None,
        "whole-seconds" if command.contains('.') => Some("? syntax error"),
        "integers" if command.contains('.') => exit(1),
        "whole-seconds" | "integers" => Some("="),
        _ => None,
    }
}

/// What the bot prints in place of a correct reply to `genmove`.
fn spoil_move(flaw: &str, reply: &str) -> String {
    let [b'=', b' ', column, row] = *reply.as_bytes() else { return reply.to_owned() };
    match flaw {
        "no-sign" => reply[2..].to_owned(),
        "debug" => format!("thinking\n{reply}"),
        "debug-block" => format!("thinking\n\n{reply}"),
        "transposed" => format!("= {}{}", (row - b'1' + b'a') as char, (column - b'a' + b'1') as char),
        "from-zero" => format!("= {}{}", column as char, (row - 1) as char),
        "numbers" => format!("= {} {}", row - b'1', column - b'a'),
        "crash" => panic!("out of cheese"),
        "slow" => {
            thread::sleep(std::time::Duration::from_millis(20));
            reply.to_owned()
        }
        _ => reply.to_owned(),
    }
}

#[allow(clippy::zombie_processes, reason = "the real engine ends with its input")]
pub fn play(flaw: &str) {
    let mut real = Command::new(env::var_os("REAL_ENGINE").unwrap());
    real.args(["--set", "depth=1", "--set", "hash=1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut real = real.spawn().unwrap();
    let (mut input, mut output) = (real.stdin.take().unwrap(), BufReader::new(real.stdout.take().unwrap()).lines());
    let mut ask = |command: &str| {
        writeln!(input, "{command}").unwrap();
        let reply = output.next().unwrap().unwrap();
        output.next();
        reply
    };
    let (mut last_side, mut unflushed) = (String::new(), String::new());
    for command in stdin().lines().map_while(Result::ok) {
        let words: Vec<&str> = command.split(' ').collect();
        let side = if matches!(words[0], "play" | "genmove") { words[1] } else { "" };
        let reply = match words[0] {
            _ if flaw == "alternates" && !side.is_empty() && side == last_side => "? not its turn".to_owned(),
            "quit" if flaw == "no-quit" => "=".to_owned(),
            "quit" => break,
            "newgame" if flaw == "no-reset" => "=".to_owned(),
            word if KNOWN.contains(&word) => {
                // The same seed before each command makes the bot's moves depend on the position alone.
                ask("setoption seed 1");
                let reply = ask(&command);
                if word == "genmove" { spoil_move(flaw, &reply) } else { reply }
            }
            _ => reply_about_time(flaw, &command).unwrap_or("? unknown command").to_owned(),
        };
        side.clone_into(&mut last_side);
        match flaw {
            "no-flush" => unflushed += &format!("{reply}\n\n"),
            "no-blank" => println!("{reply}"),
            "prompt" => println!("move> {reply}\n"),
            _ => println!("{reply}\n"),
        }
    }
    print!("{unflushed}");
}
