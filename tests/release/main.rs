//! What was released keeps working. See the README in each of `tests/cases/release-*`.

#[path = "../common/mod.rs"]
mod common;
mod pattern;
mod schemas;

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use common::session::Session;
use common::{run_command, sowflip};
use pattern::is_match;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let path = entry.unwrap().path();
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() { copy_folder(&path, &copy) } else { fs::write(copy, fs::read(path).unwrap()).unwrap() }
    }
}

/// A recording, and a copy of the stored files to replay it in.
struct Script {
    text: String,
    folder: TempDir,
}

impl Script {
    fn open(release: &str, name: &str) -> Self {
        let (release, folder) = (Path::new(CASES).join(release), TempDir::new().unwrap());
        copy_folder(&release.join("stored"), folder.path());
        Self { text: fs::read_to_string(release.join(name)).unwrap(), folder }
    }

    /// Each line that begins with `mark`, and the lines up to the next.
    fn steps(&self, mark: &str) -> Vec<(&str, Vec<&str>)> {
        let mut steps = Vec::new();
        for line in self.text.lines().filter(|line| !line.starts_with('#')) {
            match line.strip_prefix(mark) {
                Some(step) => steps.push((step, Vec::new())),
                None => steps.last_mut().unwrap().1.push(line),
            }
        }
        assert!(!steps.is_empty());
        steps
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = sowflip(&arguments.split_whitespace().collect::<Vec<_>>());
        command.current_dir(&self.folder);
        command
    }
}

/// Checks the next lines against the patterns. A run of `~` patterns may match in any order, among other lines.
fn expect(step: &str, mut patterns: &[&str], lines: &mut impl Iterator<Item = String>) {
    while !patterns.is_empty() {
        let listed: Vec<&str> = patterns.iter().map_while(|pattern| pattern.strip_prefix("~ ")).collect();
        let next = patterns.get(listed.len());
        let (mut list, mut has_next) = (Vec::new(), false);
        for line in lines.by_ref() {
            has_next = next.is_some_and(|next| is_match(next, &line));
            if has_next {
                break;
            }
            assert!(!listed.is_empty(), "{step}\nexpected {next:?}\n   found {line:?}");
            list.push(line.strip_prefix("= ").unwrap_or(&line).to_owned());
        }
        assert!(has_next || next.is_none(), "{step}\nno {next:?} after {list:#?}");
        for pattern in listed.iter().filter(|&&pattern| pattern != "…") {
            assert!(list.iter().any(|line| is_match(pattern, line)), "{step}\nno {pattern:?} in {list:#?}");
        }
        patterns = patterns.get(listed.len() + 1..).unwrap_or_default();
    }
}

fn exchanges(release: &str, name: &str) {
    let script = Script::open(release, &format!("exchanges/{name}.txt"));
    let mut engine = Session::spawn(&mut script.command(""));
    for (command, patterns) in script.steps("> ") {
        println!("> {command}");
        engine.send(command);
        expect(command, &patterns, &mut std::iter::repeat_with(|| engine.line()));
    }
    let output = engine.finish();
    assert_eq!((output.code, &*output.stdout), (Some(0), ""));
}

fn commands(release: &str, name: &str) {
    let script = Script::open(release, &format!("commands/{name}.txt"));
    for (arguments, mut patterns) in script.steps("$ ") {
        let input = patterns.extract_if(.., |line| line.starts_with("< ")).map(|line| line[2..].to_owned() + "\n");
        let output = run_command(&mut script.command(arguments), input.collect::<String>());
        let code = patterns.pop_if(|line| line.starts_with("! ")).map_or(0, |line| line[2..].parse().unwrap());
        assert_eq!(output.code, Some(code), "{arguments}\n{}", output.stderr);
        let mut lines = output.stdout.lines().map(str::to_owned);
        expect(arguments, &patterns, &mut lines);
        assert_eq!(lines.next(), None, "{arguments}");
    }
}

macro_rules! a_test_for_each {
    ($release:literal, $replay:ident: $($name:ident),*) => {
        $(#[test]
        fn $name() {
            super::$replay($release, stringify!($name));
        })*
    };
}

mod release_0_1_0 {
    a_test_for_each!("release-0.1.0", exchanges: native, gtp, uci, nboard);
    a_test_for_each!("release-0.1.0", commands: flags, games, matches, events, reviews, solving);
}

mod release_0531266 {
    a_test_for_each!("release-0531266", exchanges: trees, json);
    a_test_for_each!("release-0531266", commands: flags, games, matches, stores, studies);
}
