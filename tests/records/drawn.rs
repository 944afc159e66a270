//! Boards, grids and screens, as programs draw them.

use serde_json::json;

use crate::common::session::Session;
use crate::*;

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn all_moves(text: &str) -> Vec<String> {
    games(text).iter().map(moves).collect()
}

/// Nothing shows the mover of a finished game.
#[track_caller]
fn assert_positions(games: &[Value], states: &[Value]) {
    assert_eq!(games.len(), states.len());
    for (game, state) in games.iter().zip(states) {
        let [start, position] = [&game["start"], &state["position"]].map(|it| it.as_str().unwrap());
        let shown = position.len() - usize::from(state["over"] == true);
        assert_eq!((&game["variant"], &start[..shown]), (&state["variant"], &position[..shown]));
        assert_eq!((moves(game), &game["winner"]), (String::new(), &state["winner"]));
    }
}

#[test]
fn our_own_boards_are_read_back_at_every_stage() {
    for variant in ["othello", "othello4", "othello6", "othello10", "oware", "abapa", "kalah", "kalah:seeds=6"] {
        let mut engine = Session::after(&[&format!("newgame {variant}")]);
        let (mut states, mut commands, mut typed) = (vec![engine.state()], format!("newgame {variant}\n"), vec![]);
        while let Some(mv) = states.last().unwrap()["legal"][0].as_str().map(str::to_owned) {
            engine.ok(&format!("play {mv}"));
            states.push(engine.state());
            commands += &format!("board\nplay {mv}\n");
            typed.extend((mv != "pass").then_some(mv));
        }
        assert_positions(&games(run(&[], commands + "board\n").stdout), &states);

        // `play` does not name the variant, and lists the discs that were flipped and the pits that were sown.
        let shown = run(&["play", variant, "--two-players"], typed.join("\n")).stdout;
        let flag = if ["oware", "abapa"].contains(&variant) { format!("--variant {variant}") } else { String::new() };
        let output = convert(shown, &format!("--to jsonl {flag}"));
        let read = lines_of_json(&output.stdout);
        assert!(output.code == Some(0) && read.iter().all(|game| moves(game).is_empty()), "{}", output.stderr);
        assert_positions(&read[read.len() - 1..], &states[states.len() - 1..]);
    }
}

#[test]
fn the_boards_of_openspiel_and_the_fens_of_playstrategy_are_read() {
    let finished =
        "[FINISHED]\nPlayer 1 score = 36\n f e d c b a\n 0 0 0 0 0 0\n 0 0 0 0 0 0\n A B C D E F\nPlayer 0 score = 12";
    let othello = "White (o) to play:\n  a b c d\n1 - x - - 1\n2 - x x - 2\n3 - x o - 3\n4 - - - - 4\n  a b c d\n";
    let usual = games("f5")[0]["start"].as_str().unwrap().to_owned();
    for (text, starts) in [
        (case("spiel-pits.txt") + finished, &["0-5-2-6-10-0-6-0-2-4-6-4-0-3-N", "0-0-0-0-0-0-0-0-0-0-0-0-12-36-S"][..]),
        ("-0-0-7-2-6-1-\n6-----------3\n-6-6-1-2-0-8-\nCurrent player: 1".into(), &["6-6-1-2-0-8-1-6-2-7-0-0-3-6-N"]),
        (
            othello.to_owned() + &othello.replace("White (o)", "Black (x)"),
            &["-X---XX--XO----- O", "-X---XX--XO----- X"],
        ),
        ("8/8/8/3pP3/3Pp3/8/8/8[PPpp] w - - 0 1".into(), &[&usual]),
        ("[FEN \"8/8/8/3pP3/3Pp3/8/8/8[] w - - 0 1\"] *".into(), &[&usual]),
        ("FEN: 5,2S/1S,4,3S 20 22 S 40".into(), &["1-0-0-0-0-3-2-0-0-0-0-0-20-22-S"]),
    ] {
        assert_eq!(games(&text).iter().map(|game| game["start"].clone()).collect::<Vec<_>>(), starts, "{text}");
    }
}

/// The cells of a game's grid, by rows.
fn grid(game: &str, empty: &str) -> Vec<Vec<String>> {
    let mut rows = vec![vec![empty.to_owned(); 8]; 8];
    [rows[3][3], rows[3][4], rows[4][3], rows[4][4]] = ["()", "##", "##", "()"].map(str::to_owned);
    for (number, square) in (1..).zip(game.split(' ').filter(|&mv| mv != "pass").map(str::as_bytes)) {
        rows[usize::from(square[1] - b'1')][usize::from(square[0] - b'a')] = format!("{number:2}");
    }
    rows
}

#[test]
fn a_grid_of_move_numbers_is_one_game_in_any_layout() {
    for game in ["e6", WITH_A_PASS, &moves(&games(case("number-grid.txt"))[0])] {
        let drawn = |empty: &str, row: &dyn Fn(usize, Vec<String>) -> String| {
            (1..).zip(grid(game, empty)).map(|(number, cells)| row(number, cells) + "\n").collect::<String>()
        };
        let framed =
            "   A  B  C  D  E  F  G  H\n".to_owned() + &drawn("  ", &|n, it| format!("{n} |{}|", it.join("|")));
        let texts = [
            drawn("  ", &|n, cells| format!("{n} |{}| {n}\n  +--+--+", cells.join("|"))),
            drawn("  ", &|n, cells| format!("{n} {}", cells.join(" "))),
            drawn(" .", &|_, cells| cells.join(" ") + "  Ines"),
            drawn("00", &|_, cells| cells.join(" ") + "  1. f5 d6 2. c3"),
            drawn("00", &|_, cells| "f5 d6 c3  ".to_owned() + &cells.join(" ")),
            drawn("", &|_, cells| cells.join("\t").replace(' ', "") + "\t0"),
            format!("{game}\nInes 38 - 26 Tomas\n\n{framed}"),
            format!("1. {game}\n\n{framed}"),
            format!("{framed}\n1. {game}"),
            format!("{framed}{game}"),
        ];
        for text in texts {
            assert_eq!(all_moves(&text), [game], "{text}");
        }
        assert_eq!(all_moves(&framed.repeat(2)), [game; 2]);
    }
    for (old, new, message) in [("|25|", "|  |", "the grid has no move 25"), ("|25|", "|24|", "has move 24 twice")] {
        let output = convert(case("number-grid.txt").replace(old, new), "--to jsonl");
        assert_eq!((output.code, &*output.stdout), (Some(1), ""));
        assert_has(&output.stderr, message);
    }
}

#[test]
fn the_screen_of_edax_is_its_game_if_the_grid_leads_to_its_board() {
    let screen = case("edax-screen.txt");
    assert_eq!(games(&screen).iter().map(|game| game["score"].clone()).collect::<Vec<_>>(), [json!([32, 23])]);
    assert_has(&all_moves(&screen)[0], "d3 e3 f2 c4");
    let other_mover = games(screen.replace("White's turn (O)", "Black's turn (*)"));
    assert_eq!((other_mover.len(), moves(&other_mover[0])), (1, String::new()));
    assert_has(other_mover[0]["start"].as_str().unwrap(), "-X-XOO-- X");
}

#[test]
fn no_break_spaces_change_no_drawing() {
    for name in ["own-pits", "spiel-pits", "edax-screen", "number-grid", "bare-grid", "wzebra-export", "mover-below"] {
        let text = case(&format!("{name}.txt"));
        let read = |text: &str| convert(text, "--to jsonl --variant abapa").stdout;
        assert_eq!(read(&text.replace(' ', "\u{a0}")), read(&text), "{name}");
        assert_eq!(read(&text).lines().count(), 1, "{name}");
    }
}

#[test]
fn letters_and_cells_are_never_games() {
    for text in [
        "  f*  e*  d*  c*  b*  a\n  A   B   C   D   E   F",
        "a b c d e f g h",
        "A,B,C,total",
        "Grades: A C B D",
        "Ann,A,C,B,D",
        "square,value\nd3,4\nc4,2",
        "| 1 | Black | f5 | +0 |",
        " depth|score| time | principal variation\n------+-----\n 21   +0   0:01   f5 d6 c3 d3",
        "Black plays d3: flipped d3 c3 c4.",
    ] {
        let output = convert(text, "--to jsonl");
        assert_eq!((output.code, &*output.stdout), (Some(1), ""), "{text}");
    }
}
