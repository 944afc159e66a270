//! Games that the referee ends early.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::scratch::{Scratch, assert_has, moves};

fn play(flags: &str) -> (Scratch, Vec<Value>) {
    let scratch = Scratch::new();
    let output = scratch.ok(&format!("match --out m --each depth=2 option.hash=1 --engine --engine {flags}"));
    let games: Vec<Value> = scratch.games("m").into_iter().filter(|game| game["reason"] == "adjudicated").collect();
    assert_has(&output.stdout, &format!(" games, {} adjudicated", games.len()));
    let report = scratch.ok("report m --html page");
    assert_eq!((report.stdout, &*report.stderr), (output.stdout, ""));
    (scratch, games)
}

/// The winner with best play, as the protocol's `solve` has it.
fn solved(game: &Value) -> Value {
    let commands =
        [format!("newgame {}", game["variant"].as_str().unwrap()), format!("playmoves {}", moves(game).join(" "))];
    let mut session = Session::after(&[&commands[0], &commands[1]]);
    let (mover, solution) = (session.state()["turn"].clone(), session.ok("solve"));
    let sides = if game["variant"] == "othello" { ["black", "white"] } else { ["south", "north"] };
    match solution.split(' ').nth(1).unwrap() {
        "+0" | "draw" => json!("draw"),
        value if value == "win" || value.starts_with('+') => mover,
        _ => json!(sides[usize::from(mover == sides[0])]),
    }
}

#[test]
fn othello_is_solved_from_so_many_empties() {
    let (_, games) = play("--games 10 --adjudicate empties=12");
    assert!(games.len() >= 8);
    for game in games {
        assert_eq!(game["score"][0].as_u64().unwrap() + game["score"][1].as_u64().unwrap(), 52);
        assert_eq!(game["winner"], solved(&game), "{game}");
    }
}

#[test]
fn oware_ends_where_the_table_proves_its_result() {
    let (_, games) = play("--variant abapa --games 10 --adjudicate table=on");
    games.iter().for_each(|game| assert_eq!(game["winner"], solved(game), "{game}"));
    Scratch::new().fails("match --variant abapa --engine --engine --adjudicate table=nowhere", 1, "cannot adjudicate");
}

#[test]
fn a_win_needs_both_engines_to_see_it_for_so_many_moves() {
    let (_, games) = play("--games 6 --adjudicate win=8 moves=2");
    for game in games.iter().filter(|game| !moves(game).contains(&"pass")) {
        let sign = |ply: usize| if ply.is_multiple_of(2) == (game["winner"] == "black") { 1.0 } else { -1.0 };
        let values = game["thinking"]["values"].as_array().unwrap().iter().enumerate();
        let sees: Vec<bool> =
            values.map(|(ply, value)| value.as_f64().is_some_and(|value| value * sign(ply) >= 8.0)).collect();
        assert_eq!(sees.windows(4).position(|window| window == [true; 4]), Some(sees.len() - 4), "{game}");
    }
    let scratch = Scratch::new();
    let engines = "--engine depth=1 --engine proto=gtp cmd=mock_engine arg=as arg=Mute";
    scratch.ok(&format!("match --games 2 --out m --adjudicate win=1 {engines}"));
    assert!(scratch.games("m").iter().all(|game| game["reason"] == "no-moves"));
}

#[test]
fn an_agreed_draw_waits_for_its_ply_and_survives_converting() {
    let (scratch, games) = play("--games 2 --adjudicate draw=64 after=20");
    assert!(games.iter().all(|game| game["winner"] == "draw" && moves(game).len() == 20));
    assert_has(&scratch.read("page"), "a draw by adjudication");
    assert_eq!(scratch.ok("convert m/games.jsonl --to jsonl").stdout, scratch.read("m/games.jsonl"));
}
