//! Game files, reviews and pages, through the real binary.
//!
//! Nothing here depends on speed, or on a value that is not proven.

#[path = "../common/mod.rs"]
mod common;

mod analyze;
mod annotations;
mod as_saved;
mod bad_games;
mod by_hand;
mod choosing;
mod completions;
mod drawn;
mod explore;
mod formats;
mod keeping;
mod labelled;
mod loading;
mod nothing_lost;
mod own_file;
mod pages;
mod pasted;
mod reasons;
mod replacing;
mod review;
mod writing;

use serde_json::Value;
use tempfile::TempDir;

use common::{Output, assert_matches, run, run_command, sowflip};

/// After the first eight of these Black must pass.
const WITH_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1 pass e3";
/// A whole game on 4×4 that White wins by 11 discs to 3.
const SHORT_GAME: &str = "b1 a1 a2 c1 d4 a3 d1 b4 a4 c4";
const OWARE_START: &str = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S";

fn convert(input: impl AsRef<[u8]>, flags: &str) -> Output {
    run(&["convert", "-"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), input)
}

fn lines_of_json(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The games of a file that must be read without a failure.
#[track_caller]
fn games(input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = convert(&input, "--to jsonl");
    assert_eq!(output.code, Some(0), "{}\n{}", output.stderr, String::from_utf8_lossy(input.as_ref()));
    lines_of_json(&output.stdout)
}

fn moves(game: &Value) -> String {
    game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(text: &str, pattern: &str) {
    assert_matches(&format!("…{pattern}…"), text);
}

/// A folder in which the binary is run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = sowflip(&line.split_whitespace().collect::<Vec<_>>());
        command.current_dir(&self.0);
        command
    }

    fn run(&self, line: &str, input: &str) -> Output {
        run_command(&mut self.command(line), input)
    }

    #[track_caller]
    fn ok(&self, line: &str, input: &str) -> Output {
        let output = self.run(line, input);
        assert_eq!(output.code, Some(0), "{line}: {}", output.stderr);
        output
    }
}
