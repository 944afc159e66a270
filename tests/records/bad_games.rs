//! A bad game is reported, and the other games are still read.

use crate::formats::wthor;
use crate::*;

/// Puts `bad` between two games of one line each.
#[track_caller]
fn assert_refused(good: &str, bad: &str, message: &str) {
    let output = convert(format!("{good}\n{bad}\n{good}\n"), "--to transcript");
    assert_eq!((output.code, output.stdout.lines().count()), (Some(1), 2), "{:.200}: {}", bad, output.stderr);
    assert_has(&output.stderr, &format!("stdin:{message}…converted 2 games, with 1 failure"));
}

const PGN: &str = "[Black \"a\"] 1. f5 d6 *";
const SGF: &str = "(;GM[2];B[fe];W[df])";
const GGF: &str = "(;GM[Othello]B[f5]W[d6];)";

#[test]
fn it_is_named_by_file_line_game_and_move() {
    for (good, bad, message) in [
        ("f5d6", "f5d6a1", "2: illegal move 'a1': it flips no disc (game 2, move 3)"),
        ("f5d6", "f5d6c0d3", "2: 'c0' is not a move of Othello (game 2, move 3)"),
        ("f5d6", "f5d6c9d3", "2: illegal move 'c9': it is not a square from a1 to h8, or pass (game 2, move 3)"),
        ("f5d6", "f5 d6 zzz c3", "2: 'zzz' is not a move of Othello (game 2, move 3)"),
        ("f5d6", "f5,d6,z9", "2: 'z9' is not a move"),
        ("f5d6", "f5d6  c3z9  c4f4", "2: 'c3z9' is not a move"),
        ("f5d6", "f5d6c", "2: 'c' is not a move"),
        ("f5d6", "f5 pass", "2: illegal move 'pass'…(game 2, move 2)"),
        ("f5d6", "and so on", "2: 'and so on' is not a game"),
        ("f5d6", "c2b2a1", "2: illegal move 'a1'…(game 2, move 3)"),
        ("f5d6", "d3c3b3d2e1d6d7e3f4a1", "2: illegal move 'a1': the game is over (game 2, move 10)"),
        ("f5d6", "FBe", "2: illegal move 'B': that pit is south's…(game 2, move 2)"),
        ("f5d6", "-----OX--XZ----- X", "2: bad position: 'Z' is not a cell"),
        ("f5d6", "4-4-4-4-4-4-4-4-4-4-4-4-1-0-S moves F", "2: bad position: the seeds sum to 49"),
        ("f5d6", "{\"format\":2}", "2: format 2 is unknown"),
        ("f5d6", "{\"format\":1,\"id", "2: the JSON is cut short"),
        ("f5d6", r#"{"format":1,"id":"one"}"#, r#"2: the JSON has a wrong value near '{"format":1,"id":"one"'"#),
        ("f5d6", r#"{"format":1 "id":1}"#, r#"2: the JSON is damaged near '{"format":1 "'"#),
        ("f5d6", r#"{"format":1,"id":1,"id":2}"#, "2: the JSON has 'id' twice"),
        ("f5d6", r#"{"name":"Ann"}"#, "2: this JSON is not a game in any known format"),
        (PGN, "[Black \"b\"]\n\n1. f5 d6\n2. a1 *", "5: illegal move 'a1'…(game 2, move 3)"),
        (PGN, "[Black \"b\"]\n1. f5 { open\n", "3: a comment is not closed (game 2)"),
        (PGN, "[Black \"b\"]\n1. f5 (1. d3", "3: a variation is not closed"),
        (PGN, "[Black \"b\"]\n[White b]\n1. f5 *", "3: '[White b]' is not a tag"),
        (PGN, "[Black \"b\"]\n1. f5 1-0 d6 *", "3: 'd6' follows the result"),
        (PGN, "[Black \"b\"]\n1. e4 Nf6 *", "3: 'Nf6' is not a move"),
        (PGN, "[Variant \"Chess960\"]\n*", "2: unknown variant 'Chess960'"),
        (SGF, "(;GM[2]\n;B[fe]\n;B[df])", "4: illegal move 'd6': it is white's turn (game 2, move 2)"),
        (SGF, "(;GM[2];B[fe];W[d", "2: the game is cut short"),
        (SGF, "(;GM[1]SZ[19];B[pd])", "2: GM is '1', so this is no game of Othello"),
        (SGF, "(;GM[2];B[fe];AW[aa])", "2: discs are set up in mid-game"),
        (SGF, "(;GM[2]SZ[4]AB[ee])", "2: 'ee' is not on the board"),
        (SGF, "(;GM[2];B fe)", "2: expected a property such as B[f5] at 'B fe)'"),
        (GGF, "(;GM[Othello]BO[12 - *];)", "2: there is no board of size '12'"),
        (GGF, "(;GM[Othello]TY[8a]B[f5];)", "2: TY '8a' is anti-Othello"),
        (GGF, "(;GM[Othello]B[f5]W[z9];)", "2: illegal move 'z9'…(game 2, move 2)"),
    ] {
        assert_refused(good, bad, message);
    }
}

#[test]
fn an_error_in_the_first_game_is_not_taken_for_a_title() {
    let output = convert("z5d6c3d3\nf5\n", "--to transcript");
    assert_eq!((output.code, &*output.stdout), (Some(1), "f5\n"));
}

#[test]
fn games_beyond_the_limits_are_refused_and_those_at_them_are_read() {
    let (long, lines) = ("x".repeat(1 << 20), "some words\n".repeat(100_000));
    let nested = |depth: usize| format!("(;GM[2];B[fe]{}{})", "(;C[]".repeat(depth - 1), ")".repeat(depth - 1));
    let variations = |depth: usize| format!("[Black \"b\"] 1. f5 {}{} *", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(games(format!("{}\n{}", nested(1000), variations(1000))).len(), 2);
    assert_refused(SGF, &nested(1001), "2: variations are nested more than 1000 deep");
    assert_refused(PGN, &variations(1001), "2: variations are nested more than 1000 deep");
    assert_refused(SGF, &format!("(;GM[2]C[{lines}])"), "2: the game is larger than 1 MiB");
    assert_refused(PGN, &format!("[Black \"b\"] {{{lines}}} *"), "2: the game is larger than 1 MiB");
    assert_refused(PGN, &format!("[Black \"{long}\"]"), "2: the line is longer than 1 MiB");
    assert_refused("f5", &"Ff".repeat(2501), "2: the game has more than 5000 moves");
}

#[test]
fn a_damaged_database_gives_its_undamaged_games() {
    let good: ([u8; 3], &[u8]) = ([0; 3], &[56]);
    for (bytes, message) in [
        (wthor(3, &[good, ([0; 3], &[56, 99]), good]), "stdin: 99 is not a square (game 2, move 2)"),
        (wthor(3, &[good, ([0; 3], &[56, 11]), good]), "stdin: illegal move 'a1'…(game 2, move 2)"),
        (wthor(3, &[good; 3])[..200].to_vec(), "stdin: the file is cut short"),
    ] {
        let output = convert(bytes, "--to transcript");
        assert_eq!((output.code, &*output.stdout), (Some(1), "f5\nf5\n"));
        assert_has(&output.stderr, message);
    }
}

#[test]
fn a_bad_file_does_not_stop_other_files_from_being_read() {
    let folder = Folder::new();
    folder.write("good", "f5");
    folder.write("empty", "");
    std::fs::create_dir(folder.path("bare")).unwrap();
    folder.write("picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    folder.write("array", "[\n  {\n    \"format\": 1\n  }\n]\n");
    let output = folder.run("convert missing empty picture bare array good --to transcript", "");
    assert_eq!((output.code, &*output.stdout), (Some(1), "f5\n"));
    let messages = "cannot read missing…empty holds no games…picture:3: this is not a text file";
    assert_has(&output.stderr, &format!("bare has no game files…{messages}…array:2: the JSON lacks 'id'"));
    assert_has(&convert(b"PK\x03\x04\x14\0", "--to transcript").stderr, "stdin: this is an archive");
    assert_eq!(folder.run("convert good --to obf", "").code, Some(2));
}
