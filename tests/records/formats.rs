//! Each format, with the quirks of the programs that write it.

use serde_json::json;

use crate::*;

#[track_caller]
fn assert_moves(expected: &str, files: &[&str]) {
    for file in files {
        assert_eq!(games(file).iter().map(moves).collect::<Vec<_>>(), [expected], "{file}");
    }
}

#[test]
fn a_game_has_the_documented_line() {
    let start = "-----OX--XO----- X";
    let (finished, begun) = (SHORT_GAME.split(' ').collect::<Vec<_>>(), ["b1"]);
    let expected = [
        json!({"format": 1, "id": 0, "variant": "othello4", "players": ["?", "?"], "start": start, "moves": finished,
            "score": [3, 11], "winner": "white", "reason": "no-moves", "seconds": [0.0, 0.0]}),
        json!({"format": 1, "id": 1, "variant": "othello4", "players": ["?", "?"], "start": start, "moves": begun,
            "score": [4, 1], "winner": null, "reason": null, "seconds": [0.0, 0.0]}),
    ];
    assert_eq!(games(format!("{SHORT_GAME}\nb1\n")), expected);
}

#[test]
fn transcripts_are_found_among_other_columns_and_words() {
    assert_moves(
        "f5 d6 c3",
        &[
            "F5D6c3",
            "f5 d6 c3",
            "f5,d6,c3",
            "f5-d6-c3",
            "+f5-d6+c3",
            "1. f5 d6 2. c3",
            "1. f5d6c3",
            "Game #12: f5d6c3",
            "1\nf5d6c3        Tiger / Line 2",
            "f5 d6 c3 34-30",
            "f5d6c3 # d3 c4 is usual",
            "id,winner,moves\n1056,-1,f5d6c3",
            "#N/A is a comment here\n7,#N/A,50%,f5d6c3",
            "a3f5c2d9,Abe,f5d6c3",
            "\"Smith, Ann\";\"f5 d6 c3\";B",
            "F5 openings\n===========\nA list\nBad games\n```\nf5d6c3\n```",
        ],
    );
}

#[test]
fn passes_may_be_written_in_any_way_or_left_out() {
    let begun = "d3c3b3b2f5a3a1c1";
    for pass in ["", "pass", "PA", "ps", "--"] {
        let pgn = format!("[Black \"a\"]\n1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. {pass} e3");
        assert_moves(WITH_A_PASS, &[&format!("{begun}{pass}e3"), &pgn]);
    }
    for pass in ["", ";B[]", ";B[tt]", ";B[PA]", ";B[pass]"] {
        let sgf = format!("(;GM[2];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa];W[ca]{pass};W[ec])");
        let ggf = format!("(;GM[Othello]B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]{}W[e3];)", pass.replace(';', ""));
        assert_moves(WITH_A_PASS, &[&sgf, &ggf]);
    }
    assert_moves(SHORT_GAME, &[&format!("{SHORT_GAME} pass pass")]);
}

#[test]
fn positions_are_read_in_any_notation() {
    for line in [
        "-----OX--XO----- O; C1:+2; --:-127;",
        "% a comment\n.....wb..bw..... w",
        "---- -O*- -*O- ---- O % rows",
        "-----OX--XO-----O",
        "-----OX--XO-----,White",
    ] {
        let game = &games(line)[0];
        assert_eq!([&game["start"], &game["variant"]], ["-----OX--XO----- O", "othello4"], "{line}");
    }
    assert_moves("b1 a1", &["-----OX--XO----- X b1a1", "-----OX--XO----- X moves b1 a1"]);
}

#[test]
fn ggf_has_counts_values_times_and_other_starts() {
    let file = "2 (;GM[Othello]PB[a\\]PW[b;)]RB[1]KB[a1]RE[+64:r]BO[4 -----O*--*O----- O]W[C1/1,5/2]B[d1//0.01];)\
                (;GM[othello]RE[?]B[F5];)";
    let games = games(file);
    assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), ["c1 d1", "f5"]);
    assert_eq!((&games[0]["players"], &games[0]["winner"]), (&json!(["a\\", "b;)"]), &json!("black")));
}

#[test]
fn pgn_has_comments_variations_and_loose_tags() {
    let file = "[Event \"e\"] [Date \"1977\"]\n[Date \"0.0.0\"]\n[Black \"Jo \"JJ\" Li\"]\n[Odd \"x\"]\n[Result \"1-0\"]\n\
                1.f5! {first\n[Note \"quoted\"]\n} 1... d6 (1... f6 (1... f4) {)} 2. e6) $2 ; rest\n2 c3?! 1-0";
    let game = &games(file)[0];
    assert_eq!((moves(game), &game["winner"]), ("f5 d6 c3".to_owned(), &json!("black")));
    assert_eq!((&game["players"], &game["date"]), (&json!(["Jo \"JJ\" Li", "?"]), &json!("1977")));
    assert_eq!(game["comments"], json!([[1, "first\n[Note \"quoted\"]"], [2, "rest"]]));
    for fen in ["4/1Pp1/1pP1/p3 w - - 0 1", "X----XO--OX----- O"] {
        assert_eq!(games(format!("[FEN \"{fen}\"]\n*"))[0]["start"], "X----XO--OX----- O");
    }
}

#[test]
fn games_of_pgn_need_no_result_or_empty_line_between_them() {
    let file = "[Black \"a\"]\n1. f5\n[Black \"b\"]\n\n[Black \"c\"]\n1. d3 *\nRound 2\n1. c4\n1. e6 f4\n2. c3";
    assert_eq!(games(file).iter().map(moves).collect::<Vec<_>>(), ["f5", "", "d3", "c4", "e6 f4 c3"]);
}

#[test]
fn sgf_gives_its_main_line_from_any_start() {
    assert_moves(
        "f5 d6 c3",
        &[
            "(;GM[2]SZ[8];B[fe];W[df];B[cc])",
            "(;FF[4]GM[2]\nAB[e4][d5]AW[d4][e5]PL[B]\nB[f5];W[d6];\nB[c3];\n)",
            "(\n;B[fe]C[a \\] ) ;B[aa\\]\n](;W[df](;B[cc])(;B[ce]))(;W[ff]))",
        ],
    );
    assert_eq!(games("(;SZ[4]AB[aa:ab]AE[cc];W[db])")[0]["start"], "X---XOX--X------ O");
}

#[test]
fn ogn_and_suites_are_abapa_unless_they_say_otherwise() {
    let suite = format!("{OWARE_START} moves EcBf");
    let ogn = "[South \"s\"]\n1. E { a bad face } c (d 2. A) 2. B f+2";
    for (file, flags, variant) in [
        (ogn, "", "abapa"),
        (ogn, "--variant oware", "oware"),
        (&suite, "", "abapa"),
        (&suite, "--variant oware", "oware"),
        (&format!("[Variant \"Oware\"]\n{ogn}"), "", "oware"),
        (&format!("[Variant \"Oware Abapa\"]\n{ogn}"), "--variant oware", "abapa"),
    ] {
        let game = &lines_of_json(&convert(file, &format!("--to jsonl {flags}")).stdout)[0];
        assert_eq!((moves(game), game["variant"].as_str()), ("E c B f".to_owned(), Some(variant)), "{file} {flags}");
    }
}

#[test]
fn a_suite_is_cut_at_the_majority_with_a_warning() {
    let output = convert("3-3-2-2-2-1-1-2-2-2-2-2-24-0-S moves FbA", "--to jsonl");
    assert_eq!((output.code, moves(&lines_of_json(&output.stdout)[0])), (Some(0), "F".to_owned()));
    assert_has(&output.stderr, "stdin:1: warning: the game is over after move 1; left out 2 moves (game 1)");
}

#[test]
fn where_the_rules_are_not_said_the_flag_settles_them() {
    assert_has(&convert("FfBe", "--to jsonl").stderr, "read as oware; if it is abapa, give --variant abapa");
    assert_eq!(convert("FfBe", "--to jsonl --variant abapa").stderr, "");
    let stranded = "1-0-0-0-0-0-0-0-0-0-0-0-23-24-S";
    let output = convert(stranded, "--to jsonl");
    assert_eq!((output.code, &*output.stdout), (Some(1), ""));
    assert_has(&output.stderr, "it ends 23-25 in oware and 24-24 in abapa; choose with --variant");
    assert_eq!(lines_of_json(&convert(stranded, "--to jsonl --variant abapa").stdout)[0]["winner"], "draw");
}

#[test]
fn one_file_may_hold_several_formats_and_sizes() {
    let file = format!("[Black \"a\"]\n1. f5\n(;GM[2];B[dc])\nc2b2\n{}\n{OWARE_START}\n", games("b1")[0]);
    let variants: Vec<_> = games(file).iter().map(|game| game["variant"].clone()).collect();
    assert_eq!(variants, ["othello", "othello", "othello6", "othello4", "oware"]);
}

/// A header, then for each game its event, its players and its moves.
pub fn wthor(promised: u8, games: &[([u8; 3], &[u8])]) -> Vec<u8> {
    let mut bytes = vec![20, 24, 2, 29, promised, 0, 0, 0, 0, 0, 0xe8, 7, 0, 0, 22, 0];
    for ([event, black, white], moves) in games {
        let end = bytes.len() + 68;
        bytes.extend([*event, 0, *black, 0, *white, 0, 40, 40].iter().chain(*moves));
        bytes.resize(end, 0);
    }
    bytes
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let names = |names: &[&[u8]], width: usize| {
        let header = vec![20, 24, 2, 29, 0, 0, 0, 0, names.len() as u8, 0, 0, 0, 0, 0, 0, 0];
        names.iter().fold(header, |bytes, name| [&bytes, *name, &vec![0; width - name.len()]].concat())
    };
    let folder = Folder::new();
    folder.write("Y.WTB", wthor(2, &[([0, 1, 0], &[34, 33, 32, 22, 56, 31, 11, 13, 35]), ([0, 0, 2], &[56])]));
    assert_has(&folder.ok("convert Y.WTB --to jsonl", "").stderr, "Y.WTB: WTHOR.JOU is not beside it");

    folder.write("wth.jou", names(&[b"Ann", b"Ren\xe9"], 20));
    folder.write("WTHOR.TRN", names(&[b"Cup"], 26));
    let output = folder.ok("convert wth.jou Y.WTB WTHOR.TRN --to jsonl", "");
    let games = lines_of_json(&output.stdout);
    assert_eq!((moves(&games[0]), &games[0]["winner"]), (WITH_A_PASS.to_owned(), &json!("black")));
    assert_eq!([&games[0]["players"], &games[1]["players"]], [&json!(["René", "Ann"]), &json!(["Ann", "#2"])]);
    assert_eq!([&games[0]["event"], &games[0]["date"]], ["Cup", "2024"]);
    assert_has(&output.stderr, "WTHOR.JOU lacks some names");
}

#[test]
fn solve_and_openings_read_the_same_formats() {
    let folder = Folder::new();
    folder.write("game", "(;GM[2]SZ[4];B[ba];W[aa])");
    let solved = lines_of_json(&folder.ok("solve game --json", "").stdout);
    assert_eq!(solved[0]["position"], "OX---OX--XO----- X");
    let play = "match --games 2 --openings game --each depth=1 option.hash=1 --engine name=a --engine name=b";
    folder.ok(&format!("{play} --variant 4x4 --out m"), "");
    let played = games(folder.read("m/games.jsonl"));
    assert_eq!(played.iter().filter(|game| moves(game).starts_with("b1 a1")).count(), 2);
    assert_has(&folder.run(play, "").stderr, "game:1: this is an opening of othello4, not othello");
}
