//! Games whose parts have names: labelled lines, tables, and Egaroucid's JSON.

use serde_json::json;

use crate::*;

/// Each game's first player and moves.
fn summary(text: &str) -> String {
    let summary = |game: &Value| format!("{} {}", game["players"][0].as_str().unwrap(), moves(game));
    games(text).iter().map(summary).collect::<Vec<_>>().join(", ")
}

#[test]
fn labels_above_or_below_go_to_their_own_game() {
    for text in [
        "Black: Ann\nWhite: Al\nf5d6\nBlack: Bob\nWhite: Bo\nd3c3",
        "Black: Ann\n\nMoves: f5d6\nResult: 1-0\n\nBlack: Bob\n\nMoves: d3c3",
        "f5d6\nRound: 1\nBlack: Ann\nNotes: c4 c5 d6 was better\nd3c3\nBlack: Bob",
        "f5d6\n\nBlack: Ann\n\nd3c3\n\nBlack: Bob\nBlack disks: 3",
    ] {
        assert_eq!(summary(text), "Ann f5 d6, Bob d3 c3", "{text}");
    }
    assert_eq!(summary("f5d6\nBlack: 3\n\nBlack: Bob\nd3c3"), "? f5 d6, Bob d3 c3");
    let game = &games("f5\nd6\nTournament: Cup\nYear: 2025\nResult: 0-1")[0];
    assert_eq!([&game["event"], &game["date"], &game["winner"]], ["Cup", "2025", "white"]);
}

#[test]
fn labels_are_found_wherever_a_read_of_the_file_ends() {
    let folder = Folder::new();
    for padding in (0..16).chain((1 << 16) - 48..(1 << 16) + 16) {
        folder.write("game", "\n".repeat(padding) + "f5d6\nWhite: Bob\nBlack: Ann\n");
        assert_eq!(summary(&folder.ok("convert game --to jsonl", "").stdout), "Ann f5 d6", "{padding}");
    }
}

#[test]
fn a_line_break_in_a_quoted_cell_is_text() {
    for separator in [",", ";", "\t"] {
        let rows =
            "Ann,f5d6c3,\"not\n\nc4 c5 \"\"d6\"\"\n(;GM[2])\"\nBob,\"d3\nc3\",5\" disc\n".replace(',', separator);
        let header = "black,moves,notes\n".replace(',', separator);
        assert_eq!(summary(&(header + &rows)), "Ann f5 d6 c3, Bob d3 c3");
    }
    assert_eq!(summary("Ann,f5d6c3d3,\"better was\nc4 c5 d6\""), "? f5 d6 c3 d3");
    assert_eq!(summary("notes,black,moves\n\"see\nc4 c5 d6\nabove\",Ann,f5d6"), "Ann f5 d6");
    assert_eq!(summary("\"see\nc4 c5 d6\n\"\"above\"\"\";Ann;f5d6c3"), "? f5 d6 c3");
    assert_eq!(summary("\"My game:\nf5d6c3\nwas short\" he said"), "? f5 d6 c3");
    let output = convert("moves,notes\nf5,\nd3,\"open\nc4,", "--to transcript");
    assert_eq!((output.code, &*output.stdout), (Some(1), "f5\n"));
    assert_has(&output.stderr, "stdin:3: a quoted cell is not closed");
}

#[test]
fn a_game_of_egaroucid_may_be_set_up_and_have_passes() {
    let mut engine = common::session::Session::after(&["playmoves d3c3b3"]);
    let start = engine.state()["position"].as_str().unwrap().to_owned();
    let bits = |disc: char| start[..64].chars().fold(0_u64, |bits, cell| bits << 1 | u64::from(cell == disc));
    let step =
        |policy: i32| json!({"board_player": bits('O'), "board_opponent": bits('X'), "player": 1, "policy": policy});
    let mut saved = json!({"black_player": "Ann", "white_player": "", "black_discs": -1, "7": step(-1)});
    for (discs, square) in (8..).zip(["b2", "f5", "a3", "a1", "c1", "e3"].map(str::as_bytes)) {
        saved[discs.to_string()] = step(63 - i32::from(8 * (square[1] - b'1') + square[0] - b'a'));
    }
    assert_eq!(summary(&format!("{saved:#}")), "Ann b2 f5 a3 a1 c1 pass e3");
    assert_eq!(games(saved.to_string())[0]["start"], start);
    saved.as_object_mut().unwrap().remove("9");
    assert_has(&convert(saved.to_string(), "--to jsonl").stderr, "the position with 9 discs is missing");
}

#[test]
fn sgf_may_state_its_result_as_in_chess() {
    for (result, winner) in [("1-0", "black"), ("0-1", "white"), ("1/2-1/2", "draw")] {
        assert_eq!(games(format!("(;GM[2]RE[{result}];B[fe])"))[0]["winner"], winner);
    }
}
