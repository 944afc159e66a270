//! Makes the subcommands write every kind of line that has a schema.

use std::fs;

use tempfile::TempDir;

use super::{Samples, json_lines, stored_files};
use crate::common::{run_command, sowflip};

pub const SOURCES: &[fn() -> Samples] = &[forfeits, matches, an_event, conversions, studies];

/// A folder to run the program in, and the output so far.
struct Workspace {
    folder: TempDir,
    samples: Samples,
}

impl Workspace {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), samples: Samples::new() }
    }

    fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let output = run_command(sowflip(&arguments.split(' ').collect::<Vec<_>>()).current_dir(&self.folder), input);
        assert_eq!(output.code, Some(0), "{arguments}\n{}", output.stderr);
        output.stdout
    }

    fn record(&mut self, schema: &'static str, arguments: &str, input: impl AsRef<[u8]>) {
        self.samples.extend(json_lines(schema, &self.run(arguments, input)));
    }

    /// Runs a match or an event, and keeps its games.
    fn play(&mut self, arguments: &str) {
        self.run(&format!("{arguments} --out played"), "");
        let played = self.folder.path().join("played");
        self.samples.extend(json_lines("game", &fs::read_to_string(played.join("games.jsonl")).unwrap()));
        fs::remove_dir_all(played).unwrap();
    }
}

const MATCH: &str = "match --games 2 --seed 1 --each depth=2 option.hash=1 --engine --engine";

/// The second engine quits as each game begins.
fn forfeits() -> Samples {
    let mut workspace = Workspace::new();
    workspace.play(&format!("{MATCH} init=quit --variant othello4 --concurrency 2"));
    workspace.samples
}

fn matches() -> Samples {
    let mut workspace = Workspace::new();
    for flags in ["othello4", "othello6 --adjudicate empties=10", "othello10", "abapa", "kalah:seeds=3"] {
        workspace.play(&format!("{MATCH} --variant {flags}"));
    }
    workspace.samples
}

fn an_event() -> Samples {
    let mut workspace = Workspace::new();
    let players = ["a", "b"].map(|name| format!("[[player]]\nname = '{name}'\ndepth = 2\noption.hash = 1\n")).concat();
    let stages = "[pool]\nvariant = 'othello4'\n[final]\nvariant = 'othello4'\nbest_of = 1\n";
    fs::write(workspace.folder.path().join("club.toml"), format!("seed = 1\n{players}{stages}")).unwrap();
    workspace.play("event club.toml");
    workspace.samples
}

fn conversions() -> Samples {
    let mut workspace = Workspace::new();
    for file in stored_files(&[".jsonl", ".pgn", ".sgf", ".ggf", ".ogn"]) {
        workspace.record("game", "convert - --to jsonl", fs::read(file).unwrap());
    }
    let tagged = "(;GM[2]SZ[8]PC[Oslo]RO[3];B[f5]LB[f5:A](;W[d6])(;W[f6]LB[f6:B]))";
    workspace.record("game", "convert - --to jsonl", tagged);
    workspace.samples
}

fn studies() -> Samples {
    let mut workspace = Workspace::new();
    // The first game is over, and in the second White throws away the win.
    let games = "(;GM[2]SZ[4];B[b1];W[a1];B[a2];W[c1];B[d4];W[a3];B[d1];W[b4];B[a4];W[c4])\n\
        (;GM[2]SZ[4];B[b1];W[c1];B[d2])";
    workspace.record("review", "review - --game all --set depth=2 --set hash=1 --json", games);
    workspace.record("review-totals", "review - --game all --set depth=2 --set hash=1 --json --totals", games);
    workspace.record("game", "review - --game all --set depth=2 --set hash=1 --to jsonl", games);
    workspace.record("explorer", "explore - --list --json", games);
    let named = "(;GM[2]SZ[4]PW[Ann];B[b1];W[c1];B[d2])".repeat(2);
    workspace.record("review-totals", "review - --player Ann --set hash=1 --json --totals", &named);
    workspace.record("explorer", "explore - --player Ann --moves b1 --set hash=1 --json", &named);
    for input in [games, "3-0-0-0-0-1-1-4-0-0-0-0-23-16-S"] {
        workspace.record("analyzed-position", "analyze - --every-move --lines all --set depth=4 --json", input);
        workspace.record("solution", "solve - --hash 1 --json", input);
        workspace.record("solution", "solve - --hash 1 --json --all", input);
    }
    // The first is at least a draw, and the second at most.
    let undecided = "0-0-1-3-4-0-0-0-0-0-0-2-17-21-S\n0-0-3-0-0-3-0-0-0-1-3-0-18-20-S";
    workspace.record("solution", "solve - --variant abapa --hash 1 --json --all", undecided);
    workspace.record("analyzed-position", "analyze - --variant abapa --set depth=8 --json", undecided);
    workspace.samples
}
