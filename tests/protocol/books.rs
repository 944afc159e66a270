//! The opening books.

use std::collections::HashSet;

use crate::common::session::Session;

/// The next move, if it came from the book, which searches nothing.
fn book_move(engine: &mut Session) -> Option<String> {
    let reply = engine.ask("genmove");
    reply.contains(" depth 0 nodes 0 ").then(|| reply.rsplit(' ').next().unwrap().to_owned())
}

fn book_line(variant: &str, option: &str) -> Vec<String> {
    let mut engine = Session::start(&["--variant", variant, "--set", "depth=1", "--set", "info=on", "--set", option]);
    std::iter::from_fn(|| book_move(&mut engine)).collect()
}

#[test]
fn a_book_varies_with_the_seed_and_repeats_with_it() {
    for variant in ["othello", "oware", "abapa"] {
        let lines: Vec<_> = (0..12).map(|seed| book_line(variant, &format!("seed={seed}"))).collect();
        assert!(lines.iter().all(|line| line.len() >= 3), "{variant}: {lines:?}");
        assert!(lines.iter().collect::<HashSet<_>>().len() >= 3, "{variant}: {lines:?}");
        assert_eq!(book_line(variant, "seed=5"), lines[5]);
    }
}

#[test]
fn no_book_is_read_when_it_is_off_at_a_low_level_or_for_analysis() {
    for option in ["book=off", "level=9"] {
        assert_eq!(book_line("othello", option), [""; 0]);
    }
    assert!(Session::after(&["setoption depth 2"]).ok("analyze 1").contains(" depth 2 "));
}

#[test]
fn a_longer_search_is_replaced_only_by_a_move_with_a_long_line_behind_it() {
    for variant in ["othello", "oware", "abapa"] {
        let mut engine = Session::after(&["setoption json on", &format!("newgame {variant}")]);
        let mut recommended = |nodes: u64, mv: Option<&str>| {
            mv.inspect(|mv| _ = engine.ok(&format!("play {mv}")));
            engine.ok(&format!("setoption nodes {nodes}"));
            let moves = engine.json("book")["moves"].as_array().unwrap().clone();
            moves.into_iter().filter(|mv| mv["recommended"] == true).map(|mv| mv["pv"].clone()).collect::<Vec<_>>()
        };
        let (mut lines, mut plies) = (recommended(1_000_000, None), 0);
        while let Some(best) = lines.first().cloned() {
            assert!(lines.iter().all(|line| line.as_array().unwrap().len() >= 8), "{variant}: {lines:?}");
            (lines, plies) = (recommended(1_000_000, best[0].as_str()), plies + 1);
        }
        assert!(plies >= 4 && !recommended(1_000, None).is_empty(), "{variant}");
    }
}

/// The start is worth −4 to Black. The opponent is as strong, but starts with some random moves.
#[test]
fn on_6x6_it_wins_by_four_as_white_and_loses_by_no_more_as_black() {
    let mut engine = Session::after(&["setvariant 6x6"]);
    for game in 0..8 {
        let (side, due) = if game % 2 == 0 { ("white", 4) } else { ("black", -4) };
        engine.ok("newgame");
        for ply in 0.. {
            let (state, legal) = (engine.state(), engine.legal());
            match state["turn"].as_str() {
                None => break,
                Some(turn) if turn != side && ply < game => {
                    engine.all(&[&format!("play {}", legal[game % legal.len()])])
                }
                // Where the book ends, that depth solves the game.
                Some(turn) => {
                    engine.all(&[&format!("setoption depth {}", if turn == side { 19 } else { 8 }), "genmove"])
                }
            }
        }
        let score = engine.ok("final_score");
        let for_black: i32 = score.replace("B+", "").replace("W+", "-").parse().unwrap();
        assert!(if side == "black" { for_black } else { -for_black } >= due, "{side}: {}", engine.state());
    }
}
