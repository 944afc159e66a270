//! The files in `schemas/` describe what the binary writes, no less and no more.

mod checker;
mod replies;
mod subcommands;

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use serde_json::{Value, json};

use crate::CASES;
use crate::common::session::Session;
use checker::Checker;

/// Output, each with the name of its schema.
type Samples = Vec<(&'static str, Value)>;

fn json_lines(schema: &'static str, text: &str) -> Samples {
    assert!(!text.is_empty(), "no output for the schema {schema}");
    text.lines().map(|line| (schema, serde_json::from_str(line).expect(line))).collect()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The files that any release has stored, if their names end in one of these ways.
fn stored_files(endings: &[&str]) -> Vec<PathBuf> {
    let mut files = files_in(Path::new(CASES));
    files.retain(|path| path.strip_prefix(CASES).unwrap().iter().any(|part| part == "stored"));
    files.retain(|path| endings.iter().any(|ending| path.to_str().unwrap().ends_with(ending)));
    assert!(!files.is_empty(), "{endings:?}");
    files
}

fn check_all(checker: &mut Checker, samples: Samples) {
    for (schema, value) in samples {
        checker.check(schema, &value).unwrap_or_else(|error| panic!("{error}\nin {value}"));
    }
}

#[test]
fn the_schemas_describe_exactly_the_keys_that_are_written() {
    let sources = replies::SOURCES.iter().chain(subcommands::SOURCES);
    let running: Vec<_> = sources.map(thread::spawn).collect();
    let mut checker = Checker::new();
    running.into_iter().for_each(|source| check_all(&mut checker, source.join().unwrap()));
    let unseen = checker.unseen();
    assert!(unseen.is_empty(), "no output has {unseen:#?}");
}

#[test]
fn the_files_of_earlier_releases_are_valid() {
    let mut checker = Checker::new();
    for (schema, ending) in [("game", ".jsonl"), ("review", "review.json")] {
        for file in stored_files(&[ending]) {
            check_all(&mut checker, json_lines(schema, &fs::read_to_string(file).unwrap()));
        }
    }
}

#[test]
fn a_wrong_value_or_a_missing_key_is_invalid() {
    let (checker, state) = (Checker::new(), Session::after(&["play f5"]).state());
    assert_eq!(checker.validate("state", &state), Ok(()));
    for (pointer, wrong) in [
        ("/over", json!("no")),
        ("/turn", json!("red")),
        ("/score", json!([4])),
        ("/last/flipped/0", json!("z9")),
        ("/last", json!({"move": "f5"})),
    ] {
        let mut state = state.clone();
        *state.pointer_mut(pointer).unwrap() = wrong;
        assert!(checker.validate("state", &state).is_err(), "{pointer}");
    }
}

#[test]
fn a_new_key_is_valid_for_users_but_fails_these_tests() {
    let (mut checker, mut book) = (Checker::new(), Session::after(&["setoption json on"]).json("book"));
    book["moves"][0]["novelty"] = json!(true);
    assert_eq!(checker.validate("book", &book), Ok(()));
    assert!(checker.check("book", &book).unwrap_err().contains("'novelty'"));
}

#[test]
fn a_property_is_unseen_until_some_output_has_it() {
    let (mut checker, mut engine) = (Checker::new(), Session::start(&[]));
    let flipped = "state.schema.json#/$defs/lastMove/properties/flipped".to_owned();
    checker.check("state", &engine.state()).unwrap();
    assert!(checker.unseen().contains(&flipped));
    engine.ok("play f5");
    checker.check("state", &engine.state()).unwrap();
    assert!(!checker.unseen().contains(&flipped));
}
