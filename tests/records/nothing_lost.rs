//! Seeded random edits and play, after which everything must still be there.

use std::collections::BTreeSet;

use serde_json::json;

use crate::annotations::{GGF, JSONL, OGN, PGN, SGF};
use crate::common::rng::Rng;
use crate::common::session::Session;
use crate::*;

const COMMENTS: [&str; 8] = [
    "plain",
    "One.\n\nTwo, with a (bracket).\n  Indented\tand tabbed.",
    "Quoting\n\n[Event \"x\"]\n% not a remark\n1. f5 d6 *",
    "a ] and a \\ and a {",
    "\n(;GM[2];B[aa])",
    "&#41; &amp; <b>é語",
    "{\"format\":1",
    "",
];

fn whole(engine: &mut Session) -> Value {
    serde_json::from_str(engine.json("export jsonl tree").as_str().unwrap()).unwrap()
}

fn random_edit(engine: &mut Session, rng: &mut Rng, has_variations: bool) {
    let (legal, ply) = (engine.legal(), engine.state()["moves"].as_array().unwrap().len());
    let side = *rng.pick(&["b", "w"]);
    let command = match rng.below(if has_variations { 20 } else { 12 }) {
        1 => format!("setplayer {side} {}", json!(rng.pick(&["Ann", "B \"[1]\" \\", "Łu (100%)"]))),
        2 if has_variations => format!("resign {side} {}", rng.pick(&["", "time"])),
        2..12 if !legal.is_empty() => format!("play {}", rng.pick(&legal)),
        0 | 2..12 => "delete".to_owned(),
        12..15 => format!("goto {}", rng.below(ply + 1)),
        15 => "promote".to_owned(),
        16 => "redo".to_owned(),
        _ => format!("comment {}", json!(rng.pick(&COMMENTS))),
    };
    // Some are refused, as a resignation in the middle of a line is.
    engine.ask(&command);
}

#[test]
fn random_edits_saves_and_reloads_lose_nothing() {
    let small = "[Variant \"othello4\"]\n[Round \"1\"] b1 *";
    let files = [("a.pgn", PGN), ("a.pgn", small), ("a.ogn", OGN), ("a.sgf", SGF), ("a.ggf", GGF), ("a.jsonl", JSONL)];
    for (seed, (name, text)) in (1..).zip(files.into_iter().chain([("a.txt", "f5d6c3"), ("a.sgf", "(;GM[2]SZ[4])")])) {
        let (folder, mut rng) = (Folder::new(), Rng(seed));
        let has_variations = !name.ends_with("ggf") && !name.ends_with("txt");
        folder.write(name, text);
        let mut engine = Session::spawn(&mut folder.command(""));
        engine.ok(&format!("load {name}"));
        let tags = whole(&mut engine)["tags"].clone();
        for round in 0..25 {
            (0..12).for_each(|_| random_edit(&mut engine, &mut rng, has_variations));
            if name == "a.txt" {
                engine.all(&["setplayer b ?", "setplayer w ?"]);
            }
            let before = whole(&mut engine);
            assert_eq!(engine.ok(&format!("save {name} tree")), "", "{name}, round {round}");
            if rng.below(3) > 0 {
                engine.ok(&format!("load {name}"));
            }
            assert_eq!(whole(&mut engine), before, "{name}, round {round}:\n{}", folder.read(name));
            assert_eq!(before["tags"], tags, "{name}, round {round}");
        }
    }
}

/// Every line of moves in a stored game, as far as each of its moves.
fn all_lines(game: &Value) -> BTreeSet<Vec<String>> {
    let names = |line: &Value| -> Vec<String> { serde_json::from_value(line["moves"].clone()).unwrap() };
    let mut lines = vec![names(game)];
    for variation in game["variations"].as_array().into_iter().flatten() {
        let [line, ply] = ["line", "ply"].map(|key| variation[key].as_u64().unwrap() as usize);
        lines.push([&lines[line][..ply], &names(variation)].concat());
    }
    lines.iter().flat_map(|line| (1..=line.len()).map(|length| line[..length].to_vec())).collect()
}

/// Follows a game through its changes.
#[derive(Default)]
struct GameTracker {
    last: Value,
    checks_of_finished_games: usize,
}

impl GameTracker {
    /// Only a take-back may change a finished game, by withdrawing a resignation or a loss on time.
    #[track_caller]
    fn check(&mut self, game: Value, action: &str, may_retract: bool) {
        let last = std::mem::replace(&mut self.last, game.clone());
        if last.is_null() {
            return;
        }
        assert!(all_lines(&game).is_superset(&all_lines(&last)), "{action} lost a move:\n{last}\n{game}");
        let is_retracted =
            may_retract && game["winner"].is_null() && (last["reason"] == "resign" || last["reason"] == "time");
        if !last["winner"].is_null() && !is_retracted {
            self.checks_of_finished_games += 1;
            for key in ["players", "winner", "reason", "moves"] {
                assert_eq!(game[key], last[key], "{action} changed the {key}");
            }
        }
    }
}

#[test]
fn random_actions_in_play_never_lose_a_move_or_change_a_finished_game() {
    let squares: Vec<String> = (0..16).map(|index| format!("{}{}", &"abcd"[index % 4..][..1], index / 4 + 1)).collect();
    let commands =
        ["go", "go", "go", "undo", "undo 2", "redo", "goto 1", "goto 4", "goto end", "swap", "harder", "resign"];
    let mut finished = 0;
    for seed in 0..4 {
        let (folder, mut rng, mut tracker) = (Folder::new(), Rng(seed), GameTracker::default());
        let name = ["a.jsonl", "a.pgn", "a.sgf"][seed as usize % 3];
        for sitting in 0..3 {
            let resume = if sitting > 0 { format!("--resume {name}") } else { String::new() };
            let mut play =
                Session::spawn(&mut folder.command(&format!("play 4x4 --save {name} --set seed={seed} {resume}")));
            let mut has_resigned_here = false;
            for _ in 0..25 {
                let action = if rng.below(3) == 0 { rng.pick(&squares).as_str() } else { rng.pick(&commands) };
                play.send(&format!("{action}\nxyzzy"));
                let said = play.lines_until("…xyzzy…").join("\n");
                assert!(!said.contains("Not saved"), "{said}");
                let was_open = tracker.last["winner"].is_null();
                tracker.check(
                    games(folder.read(name)).remove(0),
                    action,
                    has_resigned_here && action.starts_with("undo"),
                );
                has_resigned_here |= was_open && said.contains("resigns");
            }
            let before = folder.read(name);
            play.send("new\ngo\ngo");
            play.finish();
            assert_eq!(folder.read(name), before);
        }
        finished += tracker.checks_of_finished_games;
    }
    assert!(finished > 50, "{finished}");
}

/// The board has no rules of play but these commands.
#[test]
fn random_actions_of_a_gui_never_lose_a_move_or_change_a_finished_game() {
    let commands =
        ["takeback", "goon", "goon", "resign", "elapse 1", "elapse 4", "seat person 3", "seat 7 person", "redo"];
    let mut finished = 0;
    for (seed, variant) in (0..12).zip(["4x4", "othello6", "kalah:seeds=1"].into_iter().cycle()) {
        let (mut rng, mut tracker) = (Rng(seed), GameTracker::default());
        let mut engine = Session::after(&[&format!("newgame {variant}"), "clock 9 1", "seat person 2"]);
        for _ in 0..100 {
            let (legal, ply) = (engine.legal(), engine.state()["moves"].as_array().unwrap().len());
            let action = match rng.below(10) {
                0 => format!("goto {}", rng.below(ply + 1)),
                1 => {
                    let seen = [engine.state(), engine.json("tree")["play"].clone()];
                    engine = Session::after(&[&format!("restore {}", engine.ok("snapshot"))]);
                    assert_eq!([engine.state(), engine.json("tree")["play"].clone()], seen);
                    "name".to_owned()
                }
                2..7 if !legal.is_empty() => format!("makemove {}", rng.pick(&legal)),
                _ => (*rng.pick(&commands)).to_owned(),
            };
            engine.ask(&action);
            tracker.check(whole(&mut engine), &action, action == "takeback");
        }
        finished += tracker.checks_of_finished_games;
    }
    assert!(finished > 100, "{finished}");
}
