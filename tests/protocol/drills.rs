//! Drills and puzzles, through the protocol, `sowflip puzzles` and `sowflip play --drill`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::common::{Output, assert_matches, run};
use crate::{BEFORE_A_PASS, VARIANTS};

/// For Black: five questions, in three lines.
const REPERTOIRE: &str =
    "1. f5 d6 {The usual reply.} (1... f6 2. e6 f4 3. e3) (1... f4 2. e3) 2. c3 (2. c7? {Too wide.})";

/// On 4×4 White wins by a1 here, and loses by c1.
const ENDGAME: &str = "-X---XX--XO----- O";

fn drilling(games: &str, side: &str) -> Session {
    Session::after(&["setoption hash 1", &format!("collect {}", json!(games)), &format!("drill games {side}")])
}

fn moves(engine: &mut Session) -> String {
    engine.state()["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// An accepted move. The progress is put back, so that the hint does not count.
fn peek(engine: &mut Session) -> String {
    let progress = engine.ok("drill progress");
    let hint = engine.json("drill hint");
    engine.ok(&format!("drill progress {progress}"));
    hint["moves"][0].as_str().unwrap().to_owned()
}

/// Plays the next exercise without a mistake, and gives its moves.
fn perfect_exercise(engine: &mut Session) -> String {
    engine.ok("drill next");
    loop {
        let mv = peek(engine);
        let answer = engine.json(&format!("drill play {mv}"));
        assert_eq!(answer["retry"], false, "{answer}");
        if answer["finished"] == true {
            return moves(engine);
        }
    }
}

fn perfect_round(engine: &mut Session) -> Vec<String> {
    let mut lines = vec![perfect_exercise(engine)];
    while engine.json("drill")["left"] != 0 {
        assert!(lines.len() < 100, "the round does not end");
        lines.push(perfect_exercise(engine));
    }
    lines
}

fn play_drill(games: &str, flags: &str, lines: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, games).unwrap();
    let arguments = ["play", "--drill", file.path().to_str().unwrap()].into_iter().chain(flags.split_whitespace());
    run(&arguments.collect::<Vec<_>>(), lines.replace(", ", "\n"))
}

#[test]
fn a_repertoire_is_played_line_by_line_for_either_side() {
    let mut engine = drilling(REPERTOIRE, "");
    assert_eq!(engine.json("drill"), json!({"left": 5, "total": 5}));
    assert_eq!(perfect_round(&mut engine), ["f5 d6 c3", "f5 f6 e6 f4 e3", "f5 f4 e3"]);
    // White may answer f5 in three ways, and only one of them leads to another question.
    assert_eq!(perfect_round(&mut drilling(REPERTOIRE, "white")), ["f5 d6 c3", "f5 f6 e6 f4 e3"]);
}

#[test]
fn a_move_outside_the_repertoire_or_marked_as_bad_is_not_played() {
    let mut engine = drilling(REPERTOIRE, "");
    engine.ok("drill next");
    let answer = engine.json("drill play f5");
    assert_eq!([&answer["reply"], &answer["comment"]], [&json!(["d6"]), &json!("The usual reply.")]);
    for (mv, comment) in [("c5", Value::Null), ("c7", json!("Too wide."))] {
        let answer = engine.json(&format!("drill play {mv}"));
        assert_eq!([&answer["grade"], &answer["retry"], &answer["comment"]], [&json!("wrong"), &json!(true), &comment]);
        assert_eq!(moves(&mut engine), "f5 d6");
    }
}

#[test]
fn mirror_images_and_transpositions_are_one_position() {
    // The second game is the first turned round. The last two reach one position in two ways.
    assert_eq!(drilling("f5d6c3\nc4e3f6", "").json("drill")["total"], 2);
    assert_eq!(drilling("f5d6c3d3c4f4c5\nf5d6c4d3c3f4f6", "").json("drill")["total"], 5);

    let mut engine = drilling("f5d6c3d3c4", "");
    engine.ok("drill next");
    assert_eq!(engine.json("drill play d3")["reply"], json!(["c5"]));
    assert_eq!(engine.json("drill play f6")["reply"], json!(["f5"]));
    assert_eq!(engine.json("drill play e6")["left"], 0);
}

#[test]
fn passes_and_given_moves_are_played_for_the_person() {
    let mut engine = drilling(&format!("{BEFORE_A_PASS}e3c2"), "");
    assert_eq!(engine.json("drill")["total"], 5);
    assert_eq!(perfect_round(&mut engine), ["d3 c3 b3 b2 f5 a3 a1 c1 pass e3 c2"]);

    let mut engine = Session::after(&["setoption seed 1", "balanced 4", "setoption depth 1", "genmove"]);
    let mut engine = drilling(engine.json("export jsonl").as_str().unwrap(), "");
    assert_eq!(engine.json("drill next")["total"], 1);
    assert_eq!(engine.state()["moves"].as_array().unwrap().len(), 4);
}

/// Four lines for White, with one question each.
const FOUR_LINES: &str = "[Variant \"Oware\"]\n1. A (1. B b) (1. C c) (1. D d) 1... a";

#[test]
fn what_was_missed_comes_back_sooner_and_the_progress_can_be_restored() {
    let mut engine = drilling(FOUR_LINES, "white");
    engine.all(&["drill next", "drill play f"]);
    assert_eq!(engine.json("drill play a")["left"], 4, "a second try does not count");
    assert_eq!(perfect_round(&mut engine), ["B b", "C c", "A a", "D d"]);

    let progress = engine.ok("drill progress");
    let mut engine = drilling(FOUR_LINES, "white");
    assert_eq!(engine.json(&format!("drill progress {progress}"))["left"], 0);
    assert_eq!(perfect_round(&mut engine), ["A a"]);
    assert_eq!(perfect_round(&mut engine), ["B b", "C c", "D d"]);
    assert_eq!(perfect_round(&mut engine), ["A a"]);
}

#[test]
fn a_hint_and_a_skip_count_as_misses() {
    let mut engine = drilling(FOUR_LINES, "white");
    engine.all(&["drill next", "drill skip"]);
    assert_eq!(engine.json("drill hint")["moves"], json!(["b"]));
    engine.ok("drill play b");
    assert_eq!(perfect_round(&mut engine), ["C c", "A a", "B b", "D d"]);
}

#[test]
fn an_endgame_is_a_drill_that_the_solver_judges() {
    let mut engine = Session::after(&["setoption seed 1", "newgame 4x4", "play b1", "practice 11 game"]);
    assert_matches("No: c1 throws away the win…", engine.json("drill play c1")["text"].as_str().unwrap());
    let answer = engine.json("drill play a1");
    assert_eq!(answer["grade"], "best");
    assert_eq!(moves(&mut engine), format!("a1 {}", answer["reply"][0].as_str().unwrap()));
    let next = [(); 4].map(|()| engine.ok("practice 6") == ENDGAME);
    assert_eq!(next, [false, false, true, false], "the missed endgame comes back once");

    let mut engine = drilling(ENDGAME, "");
    assert_eq!(perfect_round(&mut engine).len(), 1);
    assert_eq!(engine.state()["winner"], "white");
}

#[test]
fn a_bad_step_changes_nothing() {
    assert_matches("? collect the drill's games first…", &Session::start(&[]).ask("drill games"));
    assert_matches("? the position has 60 empty squares…", &Session::start(&[]).ask("drill play f5"));
    let mut engine = drilling("f5", "");
    engine.all(&["drill next", "drill hint", "play f5"]);
    let before = (engine.ok("drill progress"), engine.ok("drill"), engine.state());
    let bad_card = before.0.replace("---", "");
    for (command, error) in [
        ("drill games white", "there is no move to ask for that side"),
        ("drill games red", "'red' is not a side…"),
        ("drill play d6", "the drill asks nothing in this position"),
        ("drill hint", "the drill asks nothing in this position"),
        ("drill play a1", "illegal move 'a1'…"),
        ("drill play", "…usage: drill …"),
        ("drill sideways", "…usage: drill …"),
        ("drill progress {\"format\":2}", "cannot read the progress: format 2 is unknown…"),
        (&format!("drill progress {bad_card}"), "cannot read the progress: bad position…"),
        ("practice 40", "an endgame has 2 to 24…"),
    ] {
        assert_matches(&format!("? {error}"), &engine.ask(command));
        assert_eq!((engine.ok("drill progress"), engine.ok("drill"), engine.state()), before, "{command}");
    }
}

/// A session after a game in which each side always takes its last legal move.
fn after_a_poor_game(variant: &str, plies: usize) -> Session {
    let mut engine = Session::after(&["setoption hash 1", "setoption nodes 300", &format!("newgame {variant}")]);
    for _ in 0..plies {
        let Some(mv) = engine.legal().pop() else { break };
        engine.ok(&format!("play {mv}"));
    }
    engine
}

#[test]
fn every_variant_has_puzzles_and_repertoires() {
    for variant in VARIANTS {
        let mut engine = after_a_poor_game(variant, 100);
        let (line, game, text) = (moves(&mut engine), engine.json("export jsonl"), engine.json("puzzles"));
        let puzzles: Vec<Value> = text.as_str().unwrap().lines().map(|line| line.parse().unwrap()).collect();
        assert!(!puzzles.is_empty(), "{variant}");
        let solutions: Vec<_> = puzzles.iter().map(|puzzle| puzzle["moves"][0].as_str().unwrap()).collect();
        let mut drill = drilling(text.as_str().unwrap(), "");
        assert_eq!(drill.json("drill")["total"], puzzles.len(), "{variant}");
        // In Kalah, one puzzle's solution may lead straight to the next puzzle.
        let played: BTreeSet<_> = perfect_round(&mut drill).join(" ").split(' ').map(str::to_owned).collect();
        assert_eq!(played, solutions.into_iter().map(str::to_owned).collect(), "{variant}");

        let lines = perfect_round(&mut drilling(game.as_str().unwrap(), "white"));
        assert!(lines.len() == 1 && line.starts_with(&lines[0]), "{variant}: {lines:?}");
    }
}

#[test]
fn the_puzzles_of_an_endgame_are_the_mistakes_that_the_solver_finds() {
    let mut engine = after_a_poor_game("othello", 100);
    engine.all(&["setoption json on", "setoption nodes 0"]);
    let (mut line, mut expected) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        let played = engine.state()["last"]["move"].clone();
        engine.ok("undo");
        let solved = engine.json("solve all")["moves"].clone();
        let [best, second] = [0, 1].map(|rank| solved[rank]["score"].as_f64().unwrap_or(f64::INFINITY));
        let lead = if second >= 16.0 || best <= -16.0 { 8.0 } else { 4.0 };
        if best - second >= lead && solved[0]["move"] != played {
            expected.insert(0, json!([engine.ok("position"), solved[0]["move"], played]));
        }
        line.insert(0, played.as_str().unwrap().to_owned());
    }
    let position = engine.ok("position");
    engine.all(&[&format!("setposition {position}"), &format!("playmoves {}", line.join(" "))]);
    let output = run(&["puzzles", "-", "--set", "hash=1"], engine.json("export pgn").as_str().unwrap());
    let summary = |puzzle: Value| json!([puzzle["start"], puzzle["moves"][0], puzzle["variations"][0]["moves"][0]]);
    let found: Vec<Value> = output.stdout.lines().map(|line| summary(line.parse().unwrap())).collect();
    assert!(!expected.is_empty());
    assert_eq!(found, expected);
}

#[test]
fn a_mistake_with_several_good_answers_accepts_each() {
    let mut engine = after_a_poor_game("othello", 100);
    engine.all(&["undo 10", "setoption json on"]);
    let (position, mut several) = (engine.ok("position"), 0);
    engine.all(&["setoption nodes 0", &format!("setposition {position}")]);
    while !engine.legal().is_empty() {
        let worst = engine.json("solve all")["moves"].as_array().unwrap().last().unwrap()["move"].clone();
        engine.ok(&format!("play {}", worst.as_str().unwrap()));
    }
    let text = engine.json("puzzles all");
    for line in text.as_str().unwrap().lines() {
        let mut drill = drilling(line, "");
        drill.all(&["setoption json on", "drill next"]);
        let (accepted, solved) = (drill.json("drill hint")["moves"].clone(), drill.json("solve all")["moves"].clone());
        let (accepted, best) = (accepted.as_array().unwrap(), solved[0]["score"].as_f64().unwrap());
        for valued in solved.as_array().unwrap() {
            let (loss, is_accepted) = (best - valued["score"].as_f64().unwrap(), accepted.contains(&valued["move"]));
            assert!(if is_accepted { loss < 8.0 } else { loss >= 4.0 }, "{valued} in {line}");
        }
        several += usize::from(accepted.len() > 1);
    }
    assert!(several > 0, "{text}");
}

#[test]
fn puzzles_are_ordinary_records_in_any_format_that_holds_a_position() {
    let game = "[Black \"Ann\"]\n[White \"Bo\"]\n[Variant \"othello4\"]\n\nb1 c1 d3 *\n\n";
    for format in ["jsonl", "pgn", "sgf", "ggf"] {
        let output = run(&["puzzles", "-", "--to", format, "--side", "white"], game.repeat(2));
        assert_eq!(output.stderr, "1 puzzle from 2 games\n");
        let read: Value = run(&["convert", "--to", "jsonl"], &output.stdout).stdout.parse().unwrap();
        assert_eq!(
            [&read["start"], &read["moves"], &read["players"]],
            [&json!(ENDGAME), &json!(["a1"]), &json!(["Ann", "Bo"])]
        );
        let shown = play_drill(&output.stdout, "", "c1, a1").stdout;
        assert_matches("…No: c1 is not the move here.…Right: a1.…", &shown);
    }
    for (format, code, error) in [("transcript", 2, "…cannot hold a puzzle…"), ("ogn", 1, "…OGN cannot hold a game…")]
    {
        let output = run(&["puzzles", "-", "--to", format], game);
        assert_eq!((output.code, output.stdout.as_str()), (Some(code), ""));
        assert_matches(error, &output.stderr);
    }
}

#[test]
fn the_terminal_drills_a_file_to_its_end() {
    let shown = play_drill(REPERTOIRE, "", "f5, c7, undo, c3, f5, e6, e3, f5, e3, f5, c3, d3, new, f5, hint").stdout;
    assert_matches(
        "The drill has 5 positions.…White plays d6…The usual reply.…No: c7 is not the move here.…Too wide.…\
         'undo' is neither…Right: c3.…White plays f6…White plays f4…White plays f4…1 to go.…Right: c3.…\
         You have done them all.…This round is over…1 to go.…Hint: c3.…",
        &shown,
    );
    assert_matches("…You are white. Find the move after f5.…Right: d6.…", &play_drill("f5d6", "--side w", "go").stdout);
    for (games, flags, error) in [("f5", "--side white", "…no move to ask…"), ("", "", "…no games…")] {
        let output = play_drill(games, flags, "");
        assert_eq!(output.code, Some(1));
        assert_matches(error, &output.stderr);
    }
}
