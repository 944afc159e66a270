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
fn first_move_game(variant: &str) -> String {
    let mut engine = Session::after(&[&format!("newgame {variant}")]);
    while let Some(mv) = engine.legal().first() {
        engine.ok(&format!("play {mv}"));
    }
    moves(&engine.state())
}

#[test]
fn the_endgame_agrees_with_the_solver_whatever_the_limits() {
    for (variant, game, empties) in
        [("othello4", SHORT_GAME.to_owned(), 12), ("othello", first_move_game("othello"), 10)]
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
        let (game, flags) = (first_move_game(variant), format!("--variant {variant} --set nodes=3000 --exact 8"));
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

#[test]
fn the_better_line_is_legal_and_ends_at_its_value() {
    let review = review(&first_move_game("othello4"), "");
    let mut engine = Session::after(&["newgame othello4"]);
    for judged in judgements(&review) {
        let line: Vec<&str> = judged["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
        assert_eq!(line[0], judged["best"]);
        engine.ok(&format!("playmoves {}", line.join(" ")));
        let [black, white] = [0, 1].map(|side| engine.state()["score"][side].as_f64().unwrap());
        let margin = if black == white { 0.0 } else { (16.0 - 2.0 * black.min(white)).copysign(black - white) };
        assert_eq!(judged["best_value"], if judged["side"] == "black" { margin } else { -margin }, "{judged}");
        line.iter().for_each(|_| drop(engine.ok("undo")));
        engine.ok(&format!("play {}", judged["move"].as_str().unwrap()));
    }
}

#[test]
fn the_totals_have_the_endgame_apart_and_the_worst_move() {
    let review = review(&first_move_game("othello6"), "--set depth=2 --exact 10 --variant othello6");
    let placed = |upto: usize| judgements(&review)[..upto].iter().filter(|judged| judged["move"] != "pass").count();
    for (side, total) in ["black", "white"].into_iter().zip(review["totals"].as_array().unwrap()) {
        let own = || judgements(&review).iter().enumerate().filter(|(_, judged)| judged["side"] == side);
        let loss = |(_, judged): (usize, &Value)| judged["loss"].as_f64().unwrap();
        assert_eq!(total["endgame_loss"], own().filter(|&(ply, _)| 32 - placed(ply) <= 10).map(loss).sum::<f64>());
        let worst = own().find(|&judged| loss(judged) == own().map(loss).fold(0.0, f64::max)).unwrap().1;
        assert_eq!(total["worst"], json!({"number": worst["number"], "move": worst["move"], "loss": worst["loss"]}));
    }
}

#[test]
fn nobody_is_blamed_for_given_moves() {
    let [whole, later] = ["", "--from 2"].map(|flags| review("b1 c1 d3 a1", flags));
    assert!(whole["moves"][1]["mark"] == "blunder" && whole["turning_points"][0] == 2);
    assert_eq!([&later["moves"][1]["given"], &later["moves"][1]["loss"]], [&json!(true), &json!(0.0)]);
    assert_eq!((&judgements(&later)[2..], &later["totals"][1]["moves"]), (&judgements(&whole)[2..], &json!(1)));
    assert_ne!(later["turning_points"][0], 2);

    let xot = review("[Variant \"xot\"]\n\nf5 d6 c3 d3 c4 f4 f6 f3 e6 e7 *", "--set depth=1");
    assert_eq!(judgements(&xot).iter().position(|judged| judged["given"] == false), Some(8));
    assert_has(&Folder::new().run("review b1c1 --from 2", "").stderr, "none to review after the first 2");
}

#[test]
fn the_moves_may_be_the_argument_and_the_opening_is_named() {
    let folder = Folder::new();
    for moves in ["f5d6c3d3c4", "D3 C5 F6 F5 E6", "1. f5 d6 2. c3 d3 3. c4"] {
        assert_has(&folder.ok(&format!("review {moves} --set depth=1"), "").stdout, "Opening: Tiger\n");
    }
    for (argument, message) in [
        ("f5d6d6", "illegal move 'd6'"),
        ("f5.txt", "cannot read f5.txt"),
        ("missing", "neither a file nor a game"),
        ("games --game 2", "there is no file 'games'"),
    ] {
        assert_has(&folder.run(&format!("review {argument}"), "").stderr, message);
    }
}

#[test]
fn many_games_get_a_line_each_and_totals_for_each_player() {
    let folder = Folder::new();
    let game =
        |black: &str, white: &str, moves: &str| format!("[Black \"{black}\"]\n[White \"{white}\"]\n\n{moves} *\n\n");
    let games =
        [game("Ann", "Bo", "b1 c1 d3"), game("Bo", "Ann", "b1 a3 d4"), game("x", "y", "b1 b1"), game("Cy", "Bo", "b1")];
    folder.write("games", games.concat());
    let output = folder.run("review games --game all --json", "");
    let lines = lines_of_json(&output.stdout);
    assert_eq!(lines.iter().map(|line| line["game"].clone()).collect::<Vec<_>>(), [1, 2, 4]);
    assert_eq!(lines[1]["moves"], review("b1 a3 d4", "")["moves"]);
    assert_has(&output.stderr, "illegal move 'b1'…reviewed 3 games, with 1 failure");
    assert_eq!(output.code, Some(1));

    let totals = &lines_of_json(&folder.ok("review games --game 1-2 --totals --json", "").stdout)[0];
    let bo = totals["players"].as_array().unwrap().iter().find(|player| player["name"] == "Bo").unwrap();
    let loss = lines[0]["totals"][1]["loss"].as_f64().unwrap() + lines[1]["totals"][0]["loss"].as_f64().unwrap();
    assert_eq!([&bo["games"], &bo["total"]["moves"], &bo["total"]["loss"]], [&json!(2), &json!(3), &json!(loss)]);
    assert_has(
        &folder.ok("review games --game 1-2", "").stdout,
        "== game 1 ==…== game 2 ==…== 2 games ==…Bo … in game ",
    );
    assert_eq!(lines_of_json(&folder.ok("review games --game 4- --json", "").stdout).len(), 1);
    for (flags, code, message) in [
        ("--game 5-6", 1, "no game 5, only 4"),
        ("--game 2-1", 2, "ends before"),
        ("--game all --html p", 2, "one game"),
    ] {
        let output = folder.run(&format!("review games {flags}"), "");
        assert_eq!((output.code, &*output.stdout), (Some(code), ""), "{flags}");
        assert_has(&output.stderr, message);
    }
}

#[test]
fn a_review_is_written_back_as_the_same_game_with_notes() {
    let folder = Folder::new();
    for format in ["pgn", "sgf", "jsonl"] {
        let annotate = |game: &str| folder.ok(&format!("review - --to {format}"), game).stdout;
        let written = annotate("[Black \"Ann\"] b1 c1 {oops} d3 *");
        let game = &games(&written)[0];
        assert_eq!((&*moves(game), &game["players"][0]), ("b1 c1 d3", &json!("Ann")));
        assert_matches(
            "oops\n-…, a blunder that puts off taking the corner a1; a1 is better by …",
            game["comments"][1][1].as_str().unwrap(),
        );
        assert_has(&convert(&written, "--to pgn").stdout, "(…a1…+10…a2…)");
        assert_eq!(annotate(&written), written);
    }
    assert_eq!(folder.run("review b1 --to transcript", "").code, Some(2));
}
