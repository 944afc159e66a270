//! `sowflip report`.

use serde_json::json;

use crate::scratch::{Scratch, assert_has, case};

const MATCH: &str = "match --variant othello4 --openings random:3 --games 12 --each depth=1 --engine --engine";

/// Games in which `a` and `b` take turns to start, with `a`'s results as `+`, `=` and `-`.
fn results(results: &str) -> Scratch {
    let game = |(id, result): (usize, char)| {
        let winner = if result == '=' { "draw" } else { ["black", "white"][(id + usize::from(result == '-')) % 2] };
        let game = json!({
            "format": 1, "id": id, "variant": "othello4", "players": if id % 2 == 0 { ["a", "b"] } else { ["b", "a"] },
            "start": "-----OX--XO----- X", "moves": [], "score": [2, 2], "winner": winner, "reason": "no-moves",
            "seconds": [1.0, 2.0],
        });
        format!("{game}\n")
    };
    let scratch = Scratch::new();
    scratch.write("m/games.jsonl", results.chars().enumerate().map(game).collect::<String>());
    scratch
}

#[test]
fn the_margin_comes_from_the_pairs() {
    let pairs = [("--", 34), ("-=", 54), ("+-", 63), ("=+", 64), ("++", 75)];
    let text = results(&pairs.map(|(pair, count)| pair.repeat(count)).concat()).ok("report m").stdout;
    assert_has(&text, "a vs b 277 118 185 57.9% +55.58 27.65 100.00% 34,54,63,64,75");
    assert_has(&text, "1 a 336 580 870.0 1.500 - 336 0");
}

#[test]
fn a_sweep_and_all_draws_give_no_infinity() {
    for (games, [wins, draws, losses], elo) in
        [("++++", [4, 0, 0], None), ("----", [0, 0, 4], None), ("====", [0, 4, 0], Some(0.0))]
    {
        let scratch = results(games);
        let pairing = json!({
            "players": ["a", "b"], "wins": wins, "draws": draws, "losses": losses, "elo": elo, "margin": null, "los": null,
        });
        assert_eq!(scratch.json("report m"), json!({"games": 4, "pairings": [pairing]}));
        let text = scratch.ok("report m").stdout;
        assert!(!text.contains("inf") && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn shards_are_merged_with_no_game_twice_and_the_missing_named() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{MATCH} --shard 1/3 --out 1"));
    scratch.ok(&format!("{MATCH} --shard 3/3 --out 3"));
    let output = scratch.ok("report 1 3 1/games.jsonl");
    assert_has(&output.stdout, "8 games");
    assert_has(
        &output.stderr,
        "left out 4 games counted already…missing 4 of 12 games: id 2, 3, 8, 9; from shard 2 of 3",
    );
    assert_eq!(scratch.json("report 1 3")["missing"], 4);

    scratch.ok(&format!("{MATCH} --out all"));
    assert_eq!(scratch.json("report 1 all 3"), scratch.json("report all"));
    scratch.ok(&format!("{MATCH} --seed 1 --out other"));
    let output = scratch.ok("report all other");
    assert_has(&(output.stderr + &output.stdout), "different matches…24 games");
}

#[test]
fn what_is_no_part_of_the_match_is_refused() {
    let scratch = results("+-");
    scratch.fails("report nowhere", 1, "nowhere holds no match");
    scratch.ok("match --variant oware --games 1 --each depth=1 --engine --engine --out oware");
    scratch.fails("report m oware", 1, "holds a match of 'oware', not othello4");
    let utf16 = format!("\u{feff}{}", scratch.read("m/games.jsonl"));
    scratch.write("m/games.jsonl", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.fails("report m", 1, "this is UTF-16; save it as UTF-8");
}

#[test]
fn a_torn_line_is_left_out_and_left_alone() {
    let scratch = results("+-");
    scratch.append("m/games.jsonl", "{\"format\":1,\"id");
    let output = scratch.ok("report m");
    assert_has(&(output.stderr + &output.stdout), "left out the last line…2 games");
    assert!(scratch.read("m/games.jsonl").ends_with("\"id"));
}

#[test]
fn a_variant_may_go_by_any_of_its_names() {
    let scratch = Scratch::new();
    scratch.write("games", case("release-0.1.0/stored/finished/games.jsonl").replacen("othello4", "4x4", 1));
    assert!(scratch.read("games").contains("4x4"));
    assert_eq!(scratch.json("report games")["games"], 4);
}
