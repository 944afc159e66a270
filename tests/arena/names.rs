//! Engines that are given no names.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::scratch::{Scratch, assert_has};

const MATCH: &str = "match --variant othello4 --games 2 --openings random:2 --each option.hash=1 depth=2";
const LEVELS: &str = "--engine option.level=1 --engine option.level=2 --engine option.level=3";

#[track_caller]
fn names(scratch: &Scratch, folder: &str) -> String {
    let plan: Value = serde_json::from_str(&scratch.read(&format!("{folder}/match.json"))).unwrap();
    let names = plan["engines"].as_array().unwrap().iter().map(|engine| engine["name"].as_str().unwrap());
    names.collect::<Vec<_>>().join(" ")
}

/// Holds shard 1/2 of `LEVELS` in `old`, from a release that only numbered the engines.
fn with_an_old_shard() -> Scratch {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/release-0531266/stored/unnamed");
    let scratch = Scratch::new();
    for file in ["match.json", "games.jsonl"] {
        scratch.write(&format!("old/{file}"), fs::read(stored.join(file)).unwrap());
    }
    scratch
}

#[test]
fn default_names_say_what_differs() {
    for (engines, expected) in [
        (LEVELS, "sowflip:level-1 sowflip:level-2 sowflip:level-3"),
        ("--engine --engine option.level=8", "sowflip sowflip:level-8"),
        ("--engine name=a option.level=1 --engine option.level=2", "a sowflip"),
        ("--engine depth=1 option.book=off --engine proto=uci", "sowflip:book-off,depth-1 sowflip:uci,depth-2"),
        ("--engine arg=--set arg=level=1 --engine arg=--set arg=level=2", "sowflip:level-1 sowflip:level-2"),
        ("--engine option.level=1 --engine cmd=mock_engine arg=noisy", "sowflip mock_engine"),
        ("--engine --engine", "sowflip sowflip2"),
        ("--engine --engine name=sowflip", "sowflip1 sowflip"),
        ("--engine nodes=9 --engine nodes=9 --engine", "sowflip:nodes-9 sowflip2:nodes-9 sowflip"),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("{MATCH} --out m {engines}"));
        assert_eq!(names(&scratch, "m"), expected);
        assert_has(&scratch.ok(&format!("report m --anchor {}", expected.split(' ').next().unwrap())).stdout, " games");
    }
}

#[test]
fn an_engine_that_joins_renames_no_other() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{MATCH} --out m --engine option.level=1 --engine option.level=2"));
    let more = "--engine option.level=1 depth=1 --engine option.level=1 --engine option.level=2";
    for _ in 0..2 {
        assert_has(&scratch.ok(&format!("{MATCH} --out m {more}")).stdout, "6 games");
        assert_eq!(names(&scratch, "m"), "sowflip:level-1 sowflip:level-2 sowflip:level-1,depth-1");
    }
}

#[test]
fn a_folder_with_numbered_names_keeps_them() {
    let scratch = with_an_old_shard();
    let resume = format!("{MATCH} --out old --shard 1/2 --allow-changed-engines");
    scratch.fails(&format!("{resume} {}", LEVELS.replace('3', "4")), 1, "option level was \"3\", and is now \"4\"");
    scratch.ok(&format!("{resume} --engine option.level=4 {LEVELS}"));
    assert_eq!(names(&scratch, "old"), "sowflip sowflip2 sowflip3 sowflip:level-4");
}

#[test]
fn shards_with_both_kinds_of_name_are_one_match() {
    let scratch = with_an_old_shard();
    scratch.ok(&format!("{MATCH} --out new --shard 2/2 {LEVELS}"));
    for (folders, first) in [("old new", "sowflip"), ("new old", "sowflip:level-1")] {
        let report = scratch.json(&format!("report {folders}"));
        assert!(report["games"] == 6 && report["missing"].is_null(), "{report}");
        assert_eq!(report["ratings"].as_array().unwrap().len(), 3);
        assert_eq!(report["pairings"][0]["players"][0], first);
    }
}
