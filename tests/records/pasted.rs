//! Games among other text: what is found, what is left alone, and what is refused.

use serde_json::json;

use crate::*;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/inputs");
const LONG: &str = "d3e3f6c6f5d2e2g5b7f7h5g6e8e6c5a8g7h6c3e1h7b3b2c4a2b5d1f8b6a7a5a3f4f2a4b4d7d8b8e7f1h8g2b1g8c7c2g3d6c1c8a6f3a1g4h2h4h3g1h1";
const SOWN: &str = "FfBeBcDaAbCcDbAcCaDcBeAbBcCdDfAeAfDbCdBcAaBbEeAaDfCaDdEfBbAcAfEaDbEcAeAdBeCfFf";
const ROWS: [&str; 8] =
    ["--------", "--------", "--X-----", "--XXX---", "---XO---", "----O---", "--------", "--------"];

/// What became of a text: its games without their passes, and then any error.
fn reading(text: &str) -> (String, String) {
    let output = convert(text, "--to jsonl --variant abapa");
    let games = lines_of_json(&output.stdout).into_iter().map(|game| moves(&game).replace("pass", "").replace(' ', ""));
    let failure = (output.code != Some(0)).then(|| "error".to_owned());
    (games.chain(failure).collect::<Vec<_>>().join(" "), output.stderr)
}

#[track_caller]
fn assert_read(expected: &str, texts: &[impl AsRef<str>]) {
    let readings = texts.iter().map(|text| (text.as_ref(), reading(text.as_ref())));
    let wrong: Vec<_> = readings.filter(|(_, found)| found.0 != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
}

fn wrapped(text: &str, width: usize, gap: &str) -> String {
    text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(gap)
}

#[test]
fn every_sample_has_its_right_reading() {
    for case in lines_of_json(&std::fs::read_to_string(format!("{CASES}/expected.jsonl")).unwrap()) {
        let file = std::fs::read(format!("{CASES}/{}", case["file"].as_str().unwrap())).unwrap();
        let output = match (&case["solve"], case["variant"].as_str()) {
            (Value::Null, variant) => {
                convert(file, &format!("--to jsonl {}", variant.map_or(String::new(), |it| format!("--variant {it}"))))
            }
            _ => run(&["solve", "-", "--json"], file),
        };
        let wanted = case["games"].as_array().cloned().unwrap_or_else(|| vec![json!({"score": case["solve"]})]);
        let found = lines_of_json(&output.stdout);
        assert_eq!((output.code, found.len()), (Some(0), wanted.len()), "{case}: {}", output.stderr);
        for (mut found, wanted) in found.into_iter().zip(wanted) {
            found["plies"] = json!(found["moves"].as_array().map(Vec::len));
            wanted.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{case}"));
        }
    }
}

#[test]
fn text_around_a_game_is_left_out() {
    let dresses = [
        "Moves: @",
        "Moves:@",
        "moves=@",
        "手順：@",
        "棋譜@です。",
        "`@`",
        "```@```",
        "**@**",
        "(@)",
        "[@]",
        "\"@\"",
        "“@”",
        "> @",
        "- @",
        "3) @",
        "[code]@[/code]",
        "My game: @. Any advice?",
        "Tiger  @",
        "Tiger @",
        "@ // a remark",
        "@//remark",
        "// f5 f6\n@",
        "@ by Ann",
        "@ is what I played",
        "@ -- Tiger",
        "@ (Ann vs Bob)",
        "Ann vs Bob, 3 May 2024\n\n@\n\ngg wp",
        "@\nAnn 34-30 Bob\nSent from my phone",
        "@\n\nEd",
        "@\nBest move: g7",
        "@\nhttps://example.org/g/a3f5c2d1",
        "ID: a3f5c2d1\n@",
        "```text\n@\n```",
        "FC 2020\n@\nAbe",
        "| Ann | @ | 2024 |",
        "Ann\t@\tBob",
    ];
    for (moves, spellings) in [
        ("f5d6c3d3c4", &["f5d6c3d3c4", "F5 D6 C3 D3 C4", "f5-d6-c3-d3-c4"][..]),
        ("FfBeBc", &["FfBeBc", "F f B e B c"]),
    ] {
        let texts: Vec<_> = spellings.iter().flat_map(|it| dresses.map(|dress| dress.replace('@', it))).collect();
        let is_clear = |text: &&String| moves.starts_with('f') || !text.ends_with("\nEd");
        assert_read(moves, &texts.iter().filter(is_clear).collect::<Vec<_>>());
    }
    assert_read(
        "f5d6c3d3c4",
        &[
            "https://example.org/b4/board?id=a1b2&moves=f5d6c3d3c4&lang=en",
            "See [this](https://example.org/game/F5D6C3D3C4).",
            "www.example.org/#f5d6c3d3c4",
            "https://example.org/?m=f5%20d6%20c3%2Cd3+c4",
            "I played f5d6c3d3c4 yesterday",
            "ｆ５ｄ６ｃ３ｄ３ｃ４",
            "f5 - d6 - c3 - d3 - c4",
            "f5–d6–c3 -> d3 → c4",
            "f5 d6, c3 d3, c4",
            "f5 d6 c3, d3 c4",
            "1) f5 d6 2) c3 d3 3) c4",
            "[\"f5\", \"d6\", \"c3\", \"d3\", \"c4\"]",
            "1. f5 d6 // usual\n2. c3 d3 3. c4\n\nSent from my phone",
            "```\n1. f5 d6 2. c3 d3 3. c4\n```",
            "My game: `(;GM[2];B[f5];W[d6];B[c3];W[d3];B[c4])`",
        ],
    );
    assert_read("f5d6 d3c3", &["Game 1\nf5d6\nGame 2\nd3c3", "f5d6\nAnn 3-3 Bob\n\nd3c3\nthanks"]);
}

#[test]
fn an_adjacent_word_that_spells_moves_is_not_appended() {
    assert_read(
        "FfBeBc",
        &[
            "Kofi,Ed,FfBeBc",
            "FfBeBc,Da,Kofi",
            "Ed;Fa;FfBeBc",
            "Ed\tFfBeBc\tDa",
            "Kofi Ed FfBeBc",
            "C4,FfBeBc",
            "Abe,\"F f B e B c\",A",
            "FfBeBc A sharp line",
            "FfBeBc Da Silva",
            "FfBeBc a bad idea",
            "F f B e B c A sharp line",
            "FfBeBc    Da",
            "FfBeBc (Da)",
            "south,moves,north\nFfBeBcDa,FfBeBc,Da",
        ],
    );
    assert_read(
        "f5d6c3",
        &[
            "C4,f5d6c3",
            "f5d6c3,D3",
            "C4;f5 d6 c3;D3",
            "C4,\"f5,d6,c3\"",
            "B2 f5d6c3",
            "C4: f5 d6 c3",
            "f5d6c3 D3 variation",
            "f5 d6 c3   D3 variation",
            "--,f5d6c3,--",
            "id,moves\nf5d6c3d3c4,f5d6c3",
            "moves,game\n3,f5d6c3",
        ],
    );
    assert_read("error", &["club night, Ann vs Bob, FC 2020.", "Kofi,Ed", "Be careful", "A bad day", "Feb"]);
}

#[test]
fn ambiguous_text_is_reported() {
    for (text, message) in [
        ("f5d6c3,D3", "stdin:1: warning: 'D3' could be moves too"),
        ("FfBe A sharp line", "'A' could be moves too"),
        ("FfBeBc Da", "'Da' is read as moves"),
        ("f5d6c3,f5d6c3d3", "'f5d6c3' could be moves too"),
        ("-----OX--XO----- X; b1", "'b1' could be moves too"),
        ("f5d6\nc4", "each line is read as a game"),
    ] {
        assert_has(&reading(text).1, message);
    }
    assert_eq!(reading("table,moves\nC4,f5d6c3\n").1, "stdin:1: skipped 'table,moves'\n");
}

#[test]
fn a_header_names_the_players_and_the_result() {
    let game = &games("Date;White;Black;Moves;Winner;Reason\n2024-05-03;\"Li; \"\"Bo\"\"\";Ann;f5d6;Ann;resigned")[0];
    let found = ["players", "date", "winner", "reason"].map(|key| game[key].clone());
    assert_eq!(json!(found), json!([["Ann", "Li; \"Bo\""], "2024-05-03", "black", "resign"]));
}

#[test]
fn a_wrapped_game_is_whole() {
    let spaced = wrapped(LONG, 2, " ");
    let numbered: String =
        (1..).zip(wrapped(&spaced, 6, "\n").lines()).map(|(n, pair)| format!("{n}\t{pair}\n")).collect();
    let mut texts = vec![numbered, format!("Moves: {}\nAnn won", wrapped(LONG, 50, "\n")), wrapped(&spaced, 30, "\n")];
    texts.extend([2, 4, 20, 37, 79, 80, 118, 119].map(|width| wrapped(LONG, width, "\n")));
    texts.extend(["\r\n", "\n\n", "\n> ", " \n  ", "-\n"].map(|gap| wrapped(LONG, 40, gap)));
    assert_read(LONG, &texts);
    assert_read(SOWN, &[1, 20, 33, 76].map(|width| wrapped(SOWN, width, "\n")));
    let twice = format!("{0}\n{0}", wrapped(&LONG[..100], 40, "\n"));
    assert_read(&format!("{0} {0}", &LONG[..100]), &[twice]);

    let folder = Folder::new();
    folder.write("game", wrapped(LONG, 80, "\n"));
    assert_has(&folder.ok("", "load game\nstate\n").stdout, "\"score\":[20,44]");
}

#[test]
fn a_damaged_game_is_never_mere_text() {
    for (text, message) in [
        ("Moves: f5d6z3d3c4".to_owned(), "stdin:1: 'z3' is not a move"),
        ("Title\n`f5 d6 a1 d3`".to_owned(), "stdin:2: illegal move 'a1'"),
        ("I played f5d6c3z3c4 today".to_owned(), "stdin:1: 'z3' is not a move"),
        ("zz d6 c3 d3 c4".to_owned(), "stdin:1: illegal move"),
        ("f5 zz d3 c3".to_owned(), "stdin:1: 'zz' is not a move"),
        ("https://example.org/?moves=f5d6a1".to_owned(), "stdin:1: illegal move 'a1'"),
        ("C4,f5d6a1c3".to_owned(), "stdin:1: illegal move 'a1'"),
        ("Ed,FfBBeBc".to_owned(), "stdin:1: illegal move 'B'"),
        ("table,moves\nC4,lost".to_owned(), "stdin:2: 'lost' is not a move"),
        (wrapped(&LONG.replace("g2", "d4"), 80, "\n"), "stdin:2: illegal move 'd4'…(game 1, move 43)"),
        (wrapped(&LONG.replace("f1", "z1"), 80, "\n"), "stdin:2: …(game 1, move 41)"),
        (format!("{}\nX", ROWS.join("\n").replace("--XXX---", "--XXX--")), "stdin:1: row 4 of the board has 7 cells"),
        (format!("{}\nX", ROWS[1..].join("\n")), "stdin:1: the board has 7 rows of 8 cells"),
        (ROWS.join("\n"), "stdin:1: the board does not say who is to move"),
        ("8/8/8/3OX2/3XO4/8/8/8 b".to_owned(), "stdin:1: bad position"),
    ] {
        let (found, messages) = reading(&text);
        assert_eq!(found, "error", "{text}: {messages}");
        assert_has(&messages, message);
    }
}

#[test]
fn a_board_is_read_in_any_layout() {
    let (cells, rows) = (ROWS.concat(), ROWS.join("\n"));
    let drawn = |row: fn(usize, String) -> String| {
        (1..).zip(ROWS).map(|(n, it)| row(n, wrapped(it, 1, " "))).collect::<String>()
    };
    let boards = [
        format!("{rows}\nO"),
        format!("{}\n\nWhite to move.", rows.replace('X', "*").replace('-', ".")),
        format!("Puzzle 3, white to play\n--------\n\n{}", rows.replace('X', "●").replace('O', "○")),
        format!("```\n[8\n{rows} O]\n```"),
        format!("{rows}O"),
        format!("  A B C D E F G H\n{}  A B C D E F G H\nTurn: white", drawn(|n, row| format!("{n} {row} {n}\n"))),
        format!(
            "{}Black 5, White 2\nwhite's turn",
            drawn(|n, row| format!("+-----+\n{n} |{}|\n", row.replace(' ', "|")))
        ),
        format!("[8 {} O]", ROWS.join(" ")),
        format!("8 {cells} O"),
        format!("book;{};w;A bad day, FC 2020;", cells.replace('X', "b").replace('O', "w")),
        format!("Position: `{cells} O`"),
        format!("White to move: {cells}"),
        "8/8/2X5/2XXX3/3XO3/4O3/8/8 w".to_owned(),
        "FEN: 8/8/4P3/3pP3/2ppp3/2p5/8/8 w - - 0 1".to_owned(),
    ];
    for board in &boards {
        let read: Vec<_> = games(board).iter().map(|game| (game["start"].clone(), moves(game))).collect();
        assert_eq!(read, [(json!(format!("{cells} O")), String::new())], "{board}");
    }
    let after =
        [" c5 b6", " c5b6", "; c5 b6", ",c5,b6", " moves: c5-b6", " 1. c5 2. b6", "\nc5 b6", " to move c5 b6 wins"];
    assert_read("c5b6", &after.map(|moves| format!("{cells} O{moves}")));
    assert_read("c5b6", &after.map(|moves| format!("{rows}\nO{moves}")));
    assert_read("FfB", &[" F f B", " FfB", ";F,f,B"].map(|moves| format!("start: {OWARE_START}{moves}")));

    let shown = run(&[], "playmoves f5d6c3\nboard\n").stdout;
    let board = &shown[shown.rfind('=').unwrap() + 1..];
    assert_eq!(
        games(board)[0]["start"],
        "------------------X--------XX------OXX-----O-------------------- O",
        "{board}"
    );
}

#[test]
fn sites_exports_are_read() {
    let quest = json!({"players": [{"name": "Ann"}, {"id": "bob"}], "position": {"startPos": "d3c3", "moves": [
        {"m": "B3", "t": 1500}, {"m": "B2"}, {"m": "F5"}, {"m": "A3"}, {"m": "A1"}, {"m": "C1"}, {"m": "-"}, {"m": "E3"}, {"s": "LOSE:TIMEUP"}
    ]}});
    for (text, count) in [
        (format!("{quest}"), 1),
        (format!("{quest:#}"), 1),
        (format!("[{quest},{quest}]"), 2),
        (format!("{:#}", json!([quest, quest])), 2),
    ] {
        let games = games(&text);
        let found = ["players", "winner", "reason", "given", "seconds"].map(|key| games[0][key].clone());
        assert_eq!((games.len(), moves(&games[0])), (count, WITH_A_PASS.to_owned()));
        assert_eq!(json!(found), json!([["Ann", "bob"], "white", "time", 2, [1.5, 0.0]]));
    }
    assert_read(
        "EaD",
        &["[P1 \"a\"]\n1. e1d2 f2a2 2. d1e2 *", "[Variant \"Oware\"]\n1.e1d2 { [%clk 0:03:00] } f2a2 2.d1e2"],
    );
    assert_eq!(games(format!("[Variant \"XOT\"]\n{LONG}"))[0]["given"], 8);
}

#[test]
fn sgf_may_be_old_or_in_another_character_set() {
    let old = &games("(;GaMe[2]PlayerBlack[Ann]CoPyright[x];Comment[good]Black[fe];PLayer[W];White[df])")[0];
    assert_eq!(
        (moves(old), &old["players"][0], &old["comments"]),
        ("f5 d6".to_owned(), &json!("Ann"), &json!([[1, "good"]]))
    );
    for (label, name) in [("Shift_JIS", "表"), ("gb2312", "李"), ("KOI8-R", "Ян"), ("ISO-8859-2", "Łoś")] {
        let text = format!("(;GM[2]\nCA[{label}]\nPB[{name}];B[fe])\n(;GM[2]PB[{name}]\nCA[{label}];B[fe])\n");
        let file =
            [&encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0[..], b"(;GM[2]PB[Ren\xe9])"]
                .concat();
        assert_eq!(games(file).iter().map(|game| game["players"][0].clone()).collect::<Vec<_>>(), [name, name, "René"]);
    }
}

#[test]
fn solve_gives_every_move_if_asked() {
    let position = "OX---OX--XO----- X";
    let solved = &lines_of_json(&run(&["solve", "-", "--all", "--json"], position).stdout)[0];
    let moves = solved["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &moves[0]), (3, &json!({"move": solved["move"], "score": solved["score"]})));
    for one in moves {
        let after = run(&["solve", "-", "--json"], format!("{position} {}", one["move"].as_str().unwrap()));
        assert_eq!(lines_of_json(&after.stdout)[0]["score"], -one["score"].as_i64().unwrap());
    }
    assert_eq!(run(&["solve", "-", "--all"], position).stdout.lines().count(), 3);
}
