//! Gauntlets, and engines that join later.

use std::collections::BTreeMap;

use crate::scratch::{Scratch, assert_has, moves};

fn line(names: &str, flags: &str) -> String {
    let engines: String = names.chars().map(|name| format!(" --engine name={name}")).collect();
    format!("match --variant othello4 --openings random:3 --each depth=1 option.hash=1{engines} {flags}")
}

/// How many games each pairing has. No two may have the same players on the same sides of one opening.
#[track_caller]
fn pairings(scratch: &Scratch, folders: &str) -> String {
    let (mut counts, mut seen) = (BTreeMap::new(), Vec::new());
    for game in scratch.games(folders) {
        let mut names = [0, 1].map(|side| game["players"][side].as_str().unwrap().to_owned());
        let fixture = (names.clone(), moves(&game)[..3].concat());
        assert!(!seen.contains(&fixture), "{game}");
        seen.push(fixture);
        names.sort();
        *counts.entry(names.concat()).or_insert(0) += 1;
    }
    counts.iter().map(|(names, count)| format!("{names}{count}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn in_a_gauntlet_the_first_engine_plays_each_of_the_others() {
    let scratch = Scratch::new();
    let output = scratch.ok(&line("abcd", "--gauntlet --games 4 --out m"));
    assert_eq!(pairings(&scratch, "m"), "ab4 ac4 ad4");
    assert_has(&output.stdout, "12 games…rating 95% interval games");
    let report = scratch.ok("report m");
    assert_eq!((report.stdout, &*report.stderr), (output.stdout, ""));
    assert_has(&scratch.read("m/match.json"), "\"format\": 2");
}

#[test]
fn an_engine_that_joins_plays_only_the_new_games() {
    let scratch = Scratch::new();
    let mut before = String::new();
    for (names, flags, expected) in [
        ("ab", "--games 3", "ab3"),
        ("acb", "--games 3", "ab3 ac3 bc3"),
        ("acb", "--games 4", "ab4 ac4 bc4"),
        ("dabc", "--games 6 --gauntlet", "ab6 ac6 ad6 bc6 bd6 cd6"),
        ("dabc", "--games 6 --gauntlet", "ab6 ac6 ad6 bc6 bd6 cd6"),
        ("dabce", "--games 6 --gauntlet", "ab6 ac6 ad6 bc6 bd6 cd6 de6"),
        ("abcde", "--games 6", "ab6 ac6 ad6 ae6 bc6 bd6 be6 cd6 ce6 de6"),
    ] {
        let output = scratch.ok(&line(names, &format!("{flags} --out m")));
        assert_eq!(pairings(&scratch, "m"), expected);
        assert!(scratch.read("m/games.jsonl").starts_with(&before));
        before = scratch.read("m/games.jsonl");
        let report = scratch.ok("report m");
        assert_eq!((report.stdout, &*report.stderr), (output.stdout, ""));
    }
    scratch.fails(&line("abcd", "--games 6 --out m"), 1, "it has 5 engines");
    scratch.fails(&line("abcde", "--games 6 --gauntlet --out m"), 1, "pairings that this --gauntlet leaves out");
}

#[test]
fn shards_take_a_new_engine_one_after_the_other() {
    let scratch = Scratch::new();
    for (names, shard) in [("abc", 1), ("abc", 2), ("abcd", 2)] {
        scratch.ok(&line(names, &format!("--games 4 --shard {shard}/2 --out {shard}")));
    }
    for folders in ["1 2", "2 1"] {
        assert_eq!(scratch.json(&format!("report {folders}"))["missing"], 6);
    }
    scratch.ok(&line("abcd", "--games 4 --shard 1/2 --out 1"));
    assert_eq!(pairings(&scratch, "1 2"), "ab4 ac4 ad4 bc4 bd4 cd4");
    assert_eq!(scratch.ok("report 1 2").stderr, "");
}
