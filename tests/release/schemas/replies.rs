//! Makes the protocol give every kind of JSON reply.

use serde_json::Value;

use super::{Samples, json_lines};
use crate::common::session::Session;

pub const SOURCES: &[fn() -> Samples] =
    &[every_command, every_variant, odd_positions, proofs, playing_and_variations, collections, drills];

/// The schemas of a command's reply and of its `info` lines.
fn schemas_of(command: &str) -> (Option<&'static str>, &'static str) {
    let reply = match command.split(' ').collect::<Vec<_>>()[..] {
        ["analyze" | "solve", ..] => "analysis",
        ["book"] => "book",
        ["collect", ..] => "collection",
        ["comment"] | ["export", ..] => "text",
        ["convert", ..] => "conversion",
        ["drill", "progress"] => "drill-progress",
        ["drill", ..] => "drill",
        ["evaluate"] => "evaluation",
        ["explore", ..] => "explorer",
        ["hint"] => "hint",
        ["predict", ..] => "prediction",
        ["judge", ..] => "judgement",
        ["options"] => "options",
        ["review", ..] => return (Some("review"), "review-progress"),
        ["puzzles", ..] => return (Some("text"), "review-progress"),
        ["snapshot"] => "snapshot",
        ["state"] => "state",
        ["tree"] => "tree",
        ["variants"] => "variants",
        ["variants", _] => "variant",
        _ => return (None, "analysis"),
    };
    (Some(reply), "analysis")
}

/// A session that keeps all its JSON.
struct Recorder {
    engine: Session,
    samples: Samples,
}

impl Recorder {
    fn new() -> Self {
        let options = ["json on", "info on", "depth 2", "hash 1", "seed 1"].map(|option| format!("setoption {option}"));
        Self { engine: Session::after(&options.each_ref().map(String::as_str)), samples: Samples::new() }
    }

    /// The answer to a command, or its error.
    fn ask(&mut self, command: &str) -> Result<String, String> {
        let (reply, (schema, info_schema)) = (self.engine.ask(command), schemas_of(command));
        let mut rest = reply.as_str();
        while let Some((info, after)) = rest.strip_prefix("info ").and_then(|text| text.split_once('\n')) {
            self.samples.extend(json_lines(info_schema, info));
            rest = after;
        }
        let answer = rest.strip_prefix("= ").ok_or(rest)?;
        match schema {
            Some(schema) => self.samples.extend(json_lines(schema, answer)),
            None => assert!(!answer.starts_with(['{', '[', '"']), "the reply to {command:?} has no schema"),
        }
        Ok(answer.to_owned())
    }

    /// Sends commands that must succeed, with `; ` between them.
    fn run(&mut self, commands: &str) {
        for command in commands.split("; ") {
            self.ask(command).unwrap_or_else(|error| panic!("{command:?} got {error:?}"));
        }
    }

    fn describe_game(&mut self) {
        self.run("state; tree; snapshot");
    }
}

/// This notices a new command that answers in JSON.
fn every_command() -> Samples {
    let mut recorder = Recorder::new();
    for command in recorder.engine.ok("list_commands").lines().filter(|name| !["quit", "uci"].contains(name)) {
        recorder.run("newgame othello4; play b1");
        // Those that need an argument fail.
        let _ = recorder.ask(command);
    }
    recorder.samples
}

/// A whole game of each variant and house rule.
fn every_variant() -> Samples {
    let mut recorder = Recorder::new();
    let names = Session::start(&[]).ok("variants");
    for name in names.split_whitespace() {
        recorder.run(&format!("newgame {name}; variants {name}; state; book; evaluate; analyze; genmove; state"));
        while let Some(mv) = recorder.engine.legal().pop() {
            recorder.engine.ok(&format!("play {mv}"));
        }
        recorder.run("state; export jsonl; undo; state; analyze");
    }
    recorder.samples
}

fn odd_positions() -> Samples {
    let mut recorder = Recorder::new();
    for commands in [
        // A forced pass, and a wipe-out.
        "newgame othello; playmoves d3c3b3b2f5a3a1c1; state; evaluate; analyze; book; genmove; review",
        "newgame othello; playmoves d3c3b3d2e1d6d7e3f4; book",
        // A named opening.
        "newgame othello; playmoves f5d6; review",
        // A second move in a row, a grand slam, and a repetition.
        "newgame kalah; play C",
        "newgame oware; setposition 4-0-0-0-0-2-1-1-0-0-0-0-20-20-S; play F",
        "newgame abapa; setposition 0-0-0-0-0-1-0-0-0-0-0-1-23-23-S; playmoves FfAaBbCcDdEe; review",
        // Only one side has a clock.
        "newgame othello; time_left white 10 0",
    ] {
        recorder.run(commands);
        recorder.describe_game();
    }
    recorder.samples
}

fn proofs() -> Samples {
    let mut recorder = Recorder::new();
    recorder
        .run("setoption depth 20; newgame othello4; play b1; analyze; analyze moves c1; solve all; judge; judge c1");
    for (variant, position) in [
        ("abapa", "3-0-0-0-0-1-1-4-0-0-0-0-23-16-S"),
        ("abapa", "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"),
        ("oware", "1-0-0-0-0-1-1-2-1-0-0-0-18-24-S"),
        ("kalah", "0-0-0-0-1-1-3-2-0-0-0-0-20-21-S"),
    ] {
        recorder.run(&format!("newgame {variant}; setposition {position}; analyze; solve all; judge; genmove; review"));
    }
    recorder.samples
}

fn playing_and_variations() -> Samples {
    let mut recorder = Recorder::new();
    for commands in [
        "clock 60 2; seat person 3; makemove f5; elapse 5; makemove d6; elapse 1",
        "elapse 100",
        "takeback; setplayer black Zoë; comment \"two\\nlines\"; comment; resign",
        "goto 0; play d3; play c5; resign black; convert transcript; convert sgf",
        "review annotate; export jsonl tree",
        "import [Event \"Club\"] [Date \"2020.01.02\"] [Result \"1-0\"] 1. f5 d6 (1... a1)",
        "goto 1; goon; makemove f6",
        "import f5d6c3d3; review from 2",
    ] {
        recorder.run(commands);
        recorder.describe_game();
    }
    recorder.samples
}

fn drills() -> Samples {
    let mut recorder = Recorder::new();
    recorder.run("newgame othello4; playmoves b1 c1; puzzles; practice 11 game; drill play c1; drill play a1");
    recorder.run("newgame othello; collect \"1. f5 {Good.} d6 2. c3\"; drill games; drill next; drill play f5");
    recorder.run("drill hint; drill play c3; drill skip; drill progress; drill off");
    recorder.samples
}

fn collections() -> Samples {
    let mut recorder = Recorder::new();
    let games =
        Value::from("f5d6c3\nf5a1\nf5\nd3c3b3d2e1d6d7e3f4\n[Event \"Club\"]\n[Date \"2020.01.02\"]\n1. f5 f6 1-0");
    recorder.run(&format!("explore; collect {games}; collect FfAa; play f5; explore; explore list 10"));
    recorder.samples
}
