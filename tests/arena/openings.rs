//! Where games start.

use std::collections::HashSet;

use crate::BEFORE_A_PASS;
use crate::common::session::Session;
use crate::scratch::{Scratch, assert_has, moves};

const ENGINES: &str = "--each depth=1 option.hash=1 --engine name=a --engine name=b";

#[test]
fn random_openings_are_paired_distinct_and_from_the_seed() {
    let scratch = Scratch::new();
    let openings = |seed: u32| {
        scratch.ok(&format!(
            "match --variant othello4 --games 40 --openings random:3 --seed {seed} --out {seed} {ENGINES}"
        ));
        let games = scratch.games(&seed.to_string());
        let opening_of = |pair: &[serde_json::Value]| {
            assert_eq!(moves(&pair[0])[..3], moves(&pair[1])[..3]);
            assert_eq!([&pair[0]["players"][0], &pair[1]["players"][0]], ["a", "b"]);
            moves(&pair[0])[..3].join(" ")
        };
        games.chunks(2).map(opening_of).collect::<Vec<_>>()
    };
    let (first, mut session) = (openings(1), Session::start(&[]));
    let position = |opening: &String| {
        session.all(&["newgame othello4", &format!("playmoves {opening}")]);
        session.ok("position")
    };
    assert_eq!(first.iter().map(position).collect::<HashSet<_>>().len(), 20);
    assert_ne!(first, openings(2));
}

#[test]
fn every_dialect_starts_from_an_opening_with_a_pass() {
    let scratch = Scratch::new();
    scratch.write("openings", format!("{BEFORE_A_PASS}\n{BEFORE_A_PASS}e3\n"));
    let engines = "--engine proto=gtp option.depth=1 --engine proto=uci depth=1 --engine proto=nboard depth=1";
    scratch.ok(&format!("match --games 4 --openings openings --out m {engines}"));
    let games = scratch.games("m");
    assert_eq!(games.len(), 12);
    for game in games {
        assert!(moves(&game).concat().starts_with(&format!("{BEFORE_A_PASS}pass")), "{game}");
        assert_eq!(game["reason"], "no-moves");
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let scratch = Scratch::new();
    let line = format!("match --games 4 --openings openings --out m {ENGINES}");
    scratch.write("openings", format!("f5d6\n{BEFORE_A_PASS}e3\n"));
    scratch.ok(&line);
    let utf16 = format!("\u{feff}f5d6\r\n{BEFORE_A_PASS}e3").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("My openings\n--------\n2\n\nF5 D6   Perpendicular\r\n{BEFORE_A_PASS} pass e3 # rare\r\n"),
        format!("\"moves\",\"name\"\n\"f5d6\",\"Line 1\"\n\"{BEFORE_A_PASS}PAe3\",\"Line 2\"\n"),
        format!("f5,d6\r{BEFORE_A_PASS}--e3\r"),
    ];
    for contents in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        scratch.write("openings", contents);
        // Other openings would be other settings, which the folder refuses.
        assert_has(&scratch.ok(&line).stdout, "4 games");
    }
}

#[test]
fn an_oware_file_gives_its_openings_in_order() {
    let scratch = Scratch::new();
    scratch.write("openings", "FfBe\nC a\n");
    scratch.ok(&format!("match --variant oware --games 4 --openings openings --out m {ENGINES}"));
    let starts: Vec<String> = scratch.games("m").iter().map(|game| moves(game)[..2].concat()).collect();
    assert_eq!(starts, ["Ff", "Ff", "Ca", "Ca"]);
}

#[test]
fn too_few_openings_are_a_wrong_call() {
    let scratch = Scratch::new();
    scratch.write("openings", "d3c3c4\nc4c3d3\n");
    let message = "skipped 1 that lead to the same position…3 games need 2 distinct openings, and --openings gives 1";
    scratch.fails(&format!("match --games 3 --openings openings {ENGINES}"), 2, message);
    scratch.fails(&format!("match --games 10 --openings random:1 {ENGINES}"), 2, "need 5 distinct openings…gives 4");
}

#[test]
fn a_bad_opening_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, message) in [
        ("f5d6\nf5a1\n", "openings:2: illegal move 'a1'"),
        ("f5d6\nf5d6c9\n", "openings:2: 'c9' is not a move of othello (opening 2, move 3)"),
        ("f5d6\n\nand so on\n", "openings:3: 'and so on' is not an opening"),
        ("d3c3b3d2e1d6d7e3f4\n", "openings:1: the game is over"),
        ("", "holds no openings"),
    ] {
        scratch.write("openings", text);
        scratch.fails(&format!("match --games 2 --openings openings {ENGINES}"), 1, message);
    }
}
