//! The worked cases of the rules, the perft counts, and the variants' names.

use serde_json::Value;

use crate::VARIANTS;
use crate::common::session::Session;

/// Counts above this take seconds each.
const QUICK_LEAVES: u64 = 30_000_000;

#[test]
fn every_worked_case_gives_its_state() {
    let lines = include_str!("../cases/rules.jsonl").lines().chain(include_str!("../cases/variants.jsonl").lines());
    let cases: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let mut engine = Session::start(&[]);
    for case in cases {
        engine.ok(&format!("newgame {}", case["variant"].as_str().unwrap()));
        if let Some(start) = case["start"].as_str() {
            engine.ok(&format!("setposition {start}"));
        }
        for mv in case["play"].as_array().unwrap() {
            engine.ok(&format!("play {}", mv.as_str().unwrap()));
        }
        let state = engine.state();
        for (key, expected) in case["state"].as_object().unwrap() {
            assert_eq!(&state[key], expected, "{key} of {} in {}", case["name"], case["variant"]);
        }
    }
}

fn check_perft(is_wanted: fn(u64) -> bool) {
    let rows = include_str!("../cases/perft.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| is_wanted(row[2].parse().unwrap())).collect();
    assert!(!rows.is_empty());
    let mut engine = Session::start(&[]);
    for row in rows {
        engine.ok(&format!("newgame {}", row[0]));
        assert_eq!(engine.ok(&format!("perft {}", row[1])), row[2], "{row:?}");
    }
}

#[test]
fn perft_counts_the_leaves() {
    check_perft(|leaves| leaves <= QUICK_LEAVES);
    assert_eq!(Session::start(&[]).ok("perft 0"), "1");
}

#[test]
#[ignore = "two billion leaves"]
fn perft_counts_the_leaves_of_the_deepest_trees() {
    check_perft(|leaves| leaves > QUICK_LEAVES);
}

#[test]
fn every_name_in_the_rules_page_selects_its_variant() {
    let page = include_str!("../../docs/rules.md");
    let regional = page.split("\n\n").find(|paragraph| paragraph.starts_with("Adji,")).unwrap().replace('\n', " ");
    let mut names: Vec<_> = regional.trim_end_matches(['.', ' ']).split(", ").map(|name| (name, "oware")).collect();
    assert_eq!(names.len(), 53);
    names.extend(VARIANTS.map(|name| (name, name)));
    names.extend([("othello8", "othello"), ("reversi", "othello"), ("8x8", "othello")]);
    names.extend([("6x6", "othello6"), ("4x4", "othello4"), ("10x10", "othello10")]);
    names.extend([("mancala", "kalah"), ("kalaha", "kalah")]);
    let mut engine = Session::start(&[]);
    for (name, variant) in names {
        for spelling in [name.to_owned(), name.to_uppercase(), name.replace('-', " "), name.replace([' ', '-'], "")] {
            assert_eq!(engine.ok(&format!("setvariant {spelling}")), variant, "{spelling}");
        }
    }
}

#[test]
fn accents_may_be_left_out_or_decomposed() {
    let mut engine = Session::start(&[]);
    for name in ["awale", "AWELE", "Awale\u{301}", "oroa", "aiu"] {
        assert_eq!(engine.ok(&format!("setvariant {name}")), "oware", "{name}");
    }
}
