//! `sowflip explore`.

use serde_json::{Value, json};

use crate::*;

#[track_caller]
fn explore(games: &str, flags: &[&str]) -> Value {
    let output = run(&[&["explore", "-", "--json"], flags].concat(), games);
    assert_eq!(output.code, Some(0), "{}", output.stderr);
    serde_json::from_str(&output.stdout).unwrap()
}

/// Each move with its games, wins, draws and losses.
fn counts(found: &Value) -> Vec<String> {
    let describe = |mv: &Value| {
        format!("{} {} {}-{}-{}", mv["move"].as_str().unwrap(), mv["games"], mv["wins"], mv["draws"], mv["losses"])
    };
    found["moves"].as_array().unwrap().iter().map(describe).collect()
}

fn pgn(black: &str, white: &str, moves: &str, result: &str) -> String {
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"{result}\"]\n\n{moves} {result}\n\n")
}

/// A game on a board of `size`, in one of the four symmetries that preserve the start position.
fn mirrored(game: &str, size: u8, mirror: usize) -> String {
    let square = |name: &str| {
        let [column, row] = [name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1'];
        let [column, row] = if mirror & 1 == 1 { [row, column] } else { [column, row] };
        let [column, row] = if mirror & 2 == 2 { [column, row].map(|at| size - 1 - at) } else { [column, row] };
        format!("{}{}", char::from(b'a' + column), row + 1)
    };
    game.split(' ').map(square).collect::<Vec<_>>().join(" ")
}

#[test]
fn results_are_for_the_mover_and_the_commonest_move_is_first() {
    let games =
        [("f5 f6", "1-0"), ("f5 d6 c3", "1-0"), ("f5 d6 c5", "0-1"), ("f5 d6 c3", "1-0"), ("f5 d6", "*"), ("f5", "*")];
    let games = games.map(|(moves, result)| pgn("a", "b", moves, result)).concat();
    let d6 = json!({"move": "d6", "games": 4, "wins": 1, "draws": 0, "losses": 2});
    let f6 = json!({"move": "f6", "games": 1, "wins": 0, "draws": 0, "losses": 1});
    assert_eq!(explore(&games, &["--moves", "F5"]), json!({"games": 6, "moves": [d6, f6]}));
    assert_eq!(counts(&explore(&games, &["--moves", "f5, d6"])), ["c3 2 2-0-0", "c5 1 0-0-1"]);
    assert_eq!(explore(&games, &["--moves", "f5f4"]), json!({"games": 0, "moves": []}));
    let text = run(&["explore", "-", "--moves", "f5"], &games).stdout;
    assert_has(&text, "6 games reached this position. White is to move.…d6 … 4 … 67% … 1 … 0 … 2 … 33%");
}

#[test]
fn a_game_counts_in_any_symmetry_and_its_move_is_mapped_to_the_queried_board() {
    let games: String = (0..4).map(|mirror| mirrored(SHORT_GAME, 4, mirror) + "\n").collect();
    for mirror in 0..4 {
        let game = mirrored(SHORT_GAME, 4, mirror);
        let moves: Vec<&str> = game.split(' ').collect();
        // After three moves the position is its own mirror image.
        for ply in (1..moves.len()).filter(|&ply| ply != 3) {
            let results = if ply % 2 == 1 { "4-0-0" } else { "0-0-4" };
            let found = explore(&games, &["--variant", "4x4", "--moves", &moves[..ply].concat()]);
            assert_eq!(counts(&found), [format!("{} 4 {results}", moves[ply])]);
        }
    }
}

#[test]
fn symmetric_moves_are_merged_under_the_usual_name() {
    assert_eq!(counts(&explore("d3c5\nf5d6\nf5f6\ne6f4\n", &[])), ["f5 4 0-0-0"]);
}

#[test]
fn transpositions_and_other_starts_reach_the_same_position() {
    let position = games("f5d6c3d3c4")[0].clone();
    let text = format!("f5d6c3d3c4f4\nf5d6c4d3c3b3\nf5d6c5\n{} f5d6c3d3c4f4\n", position["start"].as_str().unwrap());
    assert_eq!(counts(&explore(&text, &["--moves", "f5d6c3d3c4"])), ["f4 2 0-0-0", "b3 1 0-0-0"]);
    let after_b1 = ["--position", "-X---XX--XO----- O", "--variant", "4x4"];
    assert_eq!(counts(&explore(SHORT_GAME, &after_b1)), ["a1 1 1-0-0"]);
}

#[test]
fn a_pass_is_a_move_and_oware_has_no_symmetries() {
    assert_eq!(counts(&explore(WITH_A_PASS, &["--moves", &WITH_A_PASS[..23]])), ["pass 1 0-0-0"]);
    assert_eq!(
        counts(&explore("Ec\nEa\nEc\nBd\n", &["--variant", "oware", "--moves", "E"])),
        ["c 2 0-0-0", "a 1 0-0-0"]
    );
}

/// A game as a JSON line, from any start.
fn game_from(variant: &str, start: &str, moves: &str) -> String {
    let commands = format!("setposition {start}\nplaymoves {moves}\nexport jsonl\n");
    let replies = run(&["--variant", variant], commands).stdout;
    assert!(!replies.contains("\n?") && !replies.starts_with('?'), "{replies}");
    serde_json::from_str(replies.rsplit_once("= ").unwrap().1).unwrap()
}

#[test]
fn a_finished_position_counts_however_the_seeds_lay_and_whoever_moved_last() {
    let kalah = [
        ("0-0-0-0-0-1-2-0-0-0-0-0-24-21-S", "F"),
        ("0-0-0-0-0-1-0-1-1-0-0-0-24-21-S", "F"),
        ("3-0-0-0-0-0-0-0-0-0-0-1-22-22-N", "f"),
        ("0-0-0-0-0-1-2-0-0-0-0-0-23-22-S", "F"),
    ];
    let abapa = [
        ("0-0-0-0-0-0-0-0-0-0-0-1-24-23-N", "f"),
        ("1-0-0-0-0-0-0-0-0-0-0-1-23-23-N", "f"),
        ("0-0-0-0-0-1-0-0-0-0-0-1-24-22-S", "FfAaBbCcDdEe"),
        ("0-0-0-0-0-1-0-0-0-0-0-1-24-22-S", "FfAaBbCcDdE"),
    ];
    for (variant, games) in [("kalah", kalah), ("abapa", abapa)] {
        let text = games.map(|(start, moves)| game_from(variant, start, moves)).concat();
        for (start, moves) in &games[..3] {
            let found = explore(&text, &["--position", start, "--moves", moves]);
            assert_eq!(found, json!({"games": 3, "moves": []}), "{start}");
        }
        for mover in ["S", "N"] {
            let end = format!("0-0-0-0-0-0-0-0-0-0-0-0-25-23-{mover}");
            assert_eq!(explore(&text, &["--position", &end])["games"], 3, "{variant} {end}");
        }
    }
}

#[test]
fn a_finished_othello_board_counts_in_any_symmetry_and_with_either_side_to_move() {
    let games: String = (0..4).map(|mirror| mirrored(SHORT_GAME, 4, mirror) + "\n").collect();
    for (position, count) in [("OOOXOOO-OOO-XOOX X", 4), ("OOOXOOO-OOO-XOOX O", 4), ("XXXOXXX-XXX-OXXO O", 0)] {
        assert_eq!(explore(&games, &["--variant", "4x4", "--position", position])["games"], count, "{position}");
    }
}

#[test]
fn a_player_is_found_as_people_type_names() {
    let games = [
        pgn("Ann Lee", "Müller René", "f5 d6", "1-0"),
        pgn("Anna", "Ann", "f5 f6", "0-1"),
        pgn("Ann", "Müller Eva", "f5 f4", "0-1"),
    ]
    .concat();
    let of = |flags: &[&str]| counts(&explore(&games, &[&["--moves", "f5", "--player"], flags].concat()));
    assert_eq!(of(&["ann"]), ["f6 1 1-0-0"]);
    assert_eq!(of(&["ann", "--side", "black"]), ["f4 1 1-0-0"]);
    assert_eq!(of(&["Ann", "--side", "white"]), ["f6 1 1-0-0"]);
    assert_eq!(of(&["rene muller"]), ["d6 1 0-0-1"]);
    assert_eq!(of(&["MÜLLER"]), ["f4 1 1-0-0", "d6 1 0-0-1"]);
    assert_has(&run(&["explore", "-", "--player", "muller"], &games).stderr, "'Müller René', 'Müller Eva'");
    assert_has(&run(&["explore", "-", "--player", "An"], &games).stderr, "no game has a player named 'An'");
}

#[test]
fn the_games_are_listed_with_the_numbers_that_review_takes() {
    let games = [pgn("a", "b", "f5 f6", "*"), pgn("c", "d", "d3 c5 f6", "0-1"), pgn("e", "f", "f5 d6", "*")].concat();
    let list = &explore(&games, &["--moves", "f5d6", "--list"])["list"];
    let facts = |game: &Value| json!([game["game"], game["players"], game["move"], game["winner"]]);
    assert_eq!(
        [facts(&list[0]), facts(&list[1])],
        [json!([2, ["c", "d"], "c3", "white"]), json!([3, ["e", "f"], null, null])]
    );
    assert_has(&run(&["explore", "-", "--list", "--limit", "1"], &games).stdout, "stdin … 1  a … b … f5 …\nand 2 more");
}

#[test]
fn skipped_games_are_reported() {
    let folder = Folder::new();
    folder.write("games", format!("f5d6\nf5d6d6\n{}\nf5f6\n", SHORT_GAME));
    let output = folder.run("explore games missing --json", "");
    assert_has(
        &output.stderr,
        "games:2: illegal move…cannot read missing…left out 1 game of other variants…2 failures",
    );
    assert_eq!((output.code, &lines_of_json(&output.stdout)[0]["games"]), (Some(1), &json!(2)));
    for (flags, message) in [("--moves f5f5", "illegal move 'f5'"), ("--player a --side red", "not a side")] {
        let output = folder.run(&format!("explore games {flags}"), "");
        assert_eq!((output.code, &*output.stdout), (Some(2), ""));
        assert_has(&output.stderr, message);
    }
}
