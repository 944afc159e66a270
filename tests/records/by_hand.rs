//! Studying in `sowflip play`, through a pipe. `tests/arena/play.rs` has what needs a terminal.

use serde_json::json;

use crate::common::session::Session;
use crate::*;

/// What is shown for these lines, which are separated by commas.
#[track_caller]
fn shown(folder: &Folder, flags: &str, lines: &str) -> String {
    folder.ok(&format!("play {flags}"), &lines.replace(", ", "\n")).stdout
}

#[track_caller]
fn two(lines: &str) -> String {
    shown(&Folder::new(), "--two-players", lines)
}

fn whole_game() -> String {
    SHORT_GAME.replace(' ', ", ")
}

#[test]
fn what_people_type_works_or_gets_advice() {
    assert_has(&two("play f5, move D6, play black c3"), "Black plays f5…White plays d6…Black plays c3");
    let against_engine = shown(&Folder::new(), "", "level 7, level 11, level, resign, f5");
    assert_has(
        &against_engine,
        "level 7 of 10…1 to 10, not '11'…level 7 of 10…Black resigns; white wins.…game is over",
    );
    for (line, advice) in [
        ("play white f5", "It is black's turn"),
        ("play a1", "Illegal move 'a1'"),
        ("f5d6", "one move at a time"),
        ("hint me", "Type hint alone"),
        ("reveiw", "Did you mean 'review'?"),
        ("frobnicate", "neither a move nor a command"),
        ("undo x", "'x' is not a number of moves"),
        ("goto 3", "from 0 to 0"),
        ("redo", "no move to play again"),
        ("review", "no move to review"),
    ] {
        assert_has(&two(line), advice);
    }
}

#[test]
fn moves_are_listed_taken_back_and_played_again() {
    let text = two("f5, d6, c3, d3, c4, undo 3, moves, redo 2, moves, redo 9, moves");
    assert_has(&text, "Opening: Tiger…1.  f5  2.  (d6)  3.  c3…4.  (d3)…5.  (c4)");
    let text = shown(&Folder::new(), "", "f5, undo, redo, moves");
    assert_eq!(text.matches("White plays").count(), 1, "the reply is not thought out again");
    assert_has(&text, "1.  f5  2.  (");
}

#[test]
fn sides_are_swapped_and_the_engine_waits_where_one_only_looks() {
    assert_has(&shown(&Folder::new(), "", "swap"), "You are white…Black plays…white to move");
    let text = shown(&Folder::new(), "--set depth=1", "f5, goto 1, f4, goto 1, go");
    assert_has(&text, "White plays…Type go to let the engine move…White plays f4…Type go…White plays");
}

#[test]
fn values_are_given_for_every_move() {
    let text = shown(&Folder::new(), "4x4 --two-players", "b1, values");
    let solved = Session::after(&["newgame 4x4", "play b1"]).ok("solve all");
    for (mv, value) in solved.lines().filter_map(|line| line.split(" nodes").next()?.split_once(' ')) {
        let is_its_row = |row: &str| row.split_whitespace().take(3).eq([mv, value, "exact"]);
        assert!(text.lines().any(is_its_row), "{mv} {value} in {text}");
    }
    assert_eq!(text.matches("exact").count(), 3);
}

#[test]
fn a_finished_game_is_reviewed_and_gone_on_from_and_stays_in_its_file() {
    let folder = Folder::new();
    let play = |name: &str, more: &str| {
        shown(&folder, &format!("4x4 --two-players --save {name}"), &format!("{}, {more}", whole_game()))
    };
    assert_has(&play("look.pgn", "goto 1, review, undo"), "white wins…Person - Person, othello4: 3-11…10  white  c4");
    assert_has(&play("new.pgn", "new, a2"), "new.pgn keeps the last game");
    assert_has(&play("plain.txt", "goto 1, c1"), "Left out of plain.txt: variations");
    for name in ["look.pgn", "new.pgn", "plain.txt"] {
        assert_eq!(moves(&games(folder.read(name))[0]), SHORT_GAME, "{name}");
    }
    play("tree.pgn", "goto 1, c1");
    shown(&folder, "--resume tree.pgn --save tree.pgn", "goto 1, c1, d1");
    assert_eq!(moves(&games(folder.read("tree.pgn"))[0]), SHORT_GAME);
    assert_has(&folder.read("tree.pgn"), "(1... c1 2. d1)");
}

#[test]
fn every_line_is_saved_again_and_again_where_the_format_holds_them() {
    let folder = Folder::new();
    let lines = "f5, d6, undo, f6, save a.sgf tree, undo, f4, save a.sgf tree, save a.ggf tree";
    assert_has(
        &shown(&folder, "--two-players", lines),
        "Saved in a.sgf…Saved in a.sgf…Not saved: ggf holds no variations",
    );
    assert_has(&folder.read("a.sgf"), "(;W[fd])…(;W[ff])…(;W[df])");
}

#[test]
fn a_whole_game_can_replace_a_practice() {
    let text = shown(&Folder::new(), "--set seed=1", "practice off, practice 6, level 2, practice off, level 2");
    assert_has(&text, "This is no practice…With best play…plays perfectly…against level 3…level 2 of 10");
}

#[test]
fn a_resignation_is_saved() {
    let folder = Folder::new();
    shown(&folder, "--two-players --save game", "f5, resign");
    let game = &games(folder.read("game"))[0];
    assert_eq!([&game["winner"], &game["reason"]], ["black", "resign"]);
    assert_has(&two("f5, resign, undo, d6"), "White resigns…White plays d6");
}

#[test]
fn a_balanced_opening_is_given_and_nobody_is_blamed_for_it() {
    let folder = Folder::new();
    let text = shown(&folder, "--xot --two-players --set seed=1 --set depth=1 --save game", "undo, go");
    assert_has(&text, "The opening is given: …no move of yours to take back");
    let review = &lines_of_json(&folder.ok("review game --json --set depth=1", "").stdout)[0];
    let counted = [0, 1].map(|side| review["totals"][side]["moves"].clone());
    assert_eq!((review["moves"].as_array().unwrap().len(), counted), (9, [json!(1), json!(0)]));
}

#[test]
fn a_practice_refuses_a_move_that_throws_the_result_away_once() {
    let folder = Folder::new();
    // After b1 White wins by a1, and loses by c1.
    folder.write("games", format!("{SHORT_GAME}\nb1\n"));
    let text = shown(&folder, "4x4 --practice --left 11 --resume games", "c1, moves, hint, a1, undo, c1, c1, new, new");
    assert_has(&text, "With best play white wins by 10.…No: c1 throws away the win; it loses…No move has been played");
    assert_has(
        &text,
        "Hint: a1, which wins by 10.…Best: a1 wins by 10.…Black plays…No: c1…White plays c1…You are white…no game 3",
    );
}

#[test]
fn an_endgame_of_our_own_has_a_result_to_lose() {
    for (variant, left) in [("othello", 8), ("othello6", 6), ("oware", 8), ("kalah", 8)] {
        let folder = Folder::new();
        shown(&folder, &format!("{variant} --practice --left {left} --set seed=1"), "save one, new, save two");
        let [one, two] = ["one", "two"].map(|name| games(folder.read(name)).swap_remove(0));
        assert_ne!(one["start"], two["start"]);
        let start = one["start"].as_str().unwrap();
        assert!(!variant.starts_with("othello") || start.matches('-').count() == left, "{start}");
        let solved = Session::after(&[&format!("newgame {variant}"), &format!("setposition {start}")]).ok("solve all");
        let result = |line: &str| match line.split(' ').nth(1).unwrap() {
            "win" => 1,
            "draw" => 0,
            "loss" => -1,
            margin => margin.parse::<i32>().unwrap().signum(),
        };
        let results: Vec<i32> = solved.lines().map(result).collect();
        assert!(results[0] >= 0 && results.iter().any(|&other| other < results[0]), "{solved}");
    }
    assert_has(&Folder::new().run("play --practice --left 40", "").stderr, "2 to 24 empty squares, not 40");
}
