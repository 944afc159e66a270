//! `sowflip review`.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::*;

#[track_caller]
fn review(game: &str, flags: &str) -> Value {
    serde_json::from_str(&Folder::new().ok(&format!("review - --json {flags}"), game).stdout).unwrap()
}

fn judgements(review: &Value) -> &[Value] {
    review["moves"].as_array().unwrap()
}

/// A whole game in which each side takes the first move that is listed.
fn careless_game(variant: &str) -> String {
    let mut engine = Session::after(&[&format!("newgame {variant}")]);
    while let Some(mv) = engine.legal().first() {
        engine.ok(&format!("play {mv}"));
    }
    moves(&engine.state())
}

#[test]
fn the_endgame_agrees_with_the_solver_whatever_the_limits() {
    for (variant, game, empties) in [("othello4", SHORT_GAME.to_owned(), 12), ("othello", careless_game("othello"), 10)]
    {
        let review = review(&game, &format!("--set depth=1 --exact {empties}"));
        let mut engine = Session::after(&[&format!("newgame {variant}")]);
        assert_eq!(judgements(&review).len(), game.split(' ').count());
        for (judged, mv) in judgements(&review).iter().zip(game.split(' ')) {
            assert_eq!([&judged["move"], &judged["side"]], [&json!(mv), &engine.state()["turn"]]);
            if engine.ok("position").matches('-').count() <= empties {
                let solved = engine.ok("solve all");
                let value = |line: &str| line.split(' ').nth(1).unwrap().parse::<f64>().unwrap();
                let of = |mv: &str| value(solved.lines().find(|line| line.starts_with(mv)).unwrap());
                let (played, best) = (of(mv), value(&solved));
                assert_eq!([&judged["value"], &judged["best_value"], &judged["loss"]], [played, best, best - played]);
                assert_eq!((of(judged["best"].as_str().unwrap()), &judged["exact"]), (best, &json!(true)));
                let is_turn = played.partial_cmp(&0.0) != best.partial_cmp(&0.0);
                assert_eq!(review["turning_points"].as_array().unwrap().contains(&judged["number"]), is_turn);
            }
            engine.ok(&format!("play {mv}"));
        }
        assert_eq!(judgements(&review)[0]["exact"], variant == "othello4");
    }
}

#[test]
fn the_losses_of_a_solved_game_add_up_to_its_result() {
    for game in [SHORT_GAME, "b1 c1 d3 a1", "b1 a3 d4"] {
        let review = review(game, "");
        let [black, white] = [0, 1].map(|side| review["totals"][side]["loss"].as_f64().unwrap());
        let last = judgements(&review).last().unwrap();
        let result = last["value"].as_f64().unwrap() * if last["side"] == "black" { 1.0 } else { -1.0 };
        assert_eq!(-10.0 - black + white, result);
        assert_eq!(black + white == 0.0, game == SHORT_GAME);
    }
}

#[test]
fn any_number_of_threads_gives_the_same_review() {
    for variant in ["othello6", "abapa"] {
        let (game, flags) = (careless_game(variant), format!("--variant {variant} --set nodes=3000 --exact 8"));
        let alone = review(&game, &format!("{flags} --set threads=1"));
        assert_eq!(alone, review(&game, &format!("{flags} --set threads=3")));
        for pair in judgements(&alone).windows(2) {
            assert_eq!(pair[0]["value"], -pair[1]["best_value"].as_f64().unwrap(), "no swing goes unexplained");
        }
        for judged in judgements(&alone) {
            let loss = judged["loss"].as_f64().unwrap();
            assert!(loss >= 0.0 && (loss == 0.0 || judged["best"] != judged["move"]), "{judged}");
        }
    }
}

#[test]
fn in_oware_the_move_that_throws_a_proven_win_away_is_the_turning_point() {
    let review = review("1-0-1-0-0-0-0-0-0-0-0-1-23-22-S moves Cf", "--set depth=6");
    let first = &judgements(&review)[0];
    assert_eq!([&first["value"], &first["best"], &first["best_result"]], [&json!(0.0), &json!("A"), &json!("win")]);
    assert_eq!((&review["turning_points"], &first["exact"]), (&json!([1]), &json!(true)));
}

#[test]
fn the_text_has_the_moves_the_turning_points_and_the_totals() {
    let text = Folder::new().ok("review -", &format!("[Black \"Ann\"] {SHORT_GAME}")).stdout;
    assert_has(&text, "Ann - ?, othello4: 3-11, white wins\n\n…1  black  b1 … -10 … exact\n");
    assert_has(&text, "Turning points:…side   player … loss…black  Ann …\nwhite  ? ");
}

#[test]
fn a_game_is_chosen_by_its_number_and_mistakes_are_refused() {
    let folder = Folder::new();
    folder.write("games", "b1a1\nb1b1\na2\n-----OX--XO----- X\n");
    assert_has(&folder.ok("review games", "").stderr, "this is its first game; --game N takes another");
    assert_has(&folder.ok("review games --game 3", "").stdout, "1  black  a2");
    for (flags, code, message) in [
        ("--game 2", 1, "games:2: illegal move 'b1'"),
        ("--game 4", 1, "no moves to review"),
        ("--game 5", 1, "has no game 5, only 4 games"),
        ("--game 0", 2, "--game"),
        ("--set dpeth=1", 2, "did you mean 'depth'"),
        ("--html games", 1, "the page would replace games"),
    ] {
        let output = folder.run(&format!("review games {flags}"), "");
        assert_eq!((output.code, &*output.stdout), (Some(code), ""), "{flags}");
        assert_has(&output.stderr, message);
    }
}
