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
    assert_has(&text, "a vs b 277 118 185 57.9% +55.58 +28 to +84 100.00% 34,54,63,64,75");
    assert_has(&text, "1 a 336 580 870.0 1.500 - 336 0");
}

#[test]
fn a_sweep_and_all_draws_give_no_infinity() {
    for (games, elo, why) in
        [("++++", None, "a clean sweep"), ("----", None, "a clean sweep"), ("====", Some(0.0), "all alike")]
    {
        let scratch = results(games);
        let report = scratch.json("report m");
        let figures = ["elo", "margin", "los", "interval"].map(|key| &report["pairings"][0][key]);
        assert_eq!(json!(figures), json!([elo, null, null, [null, null]]));
        assert_has(report["pairings"][0]["why"].as_str().unwrap(), why);
        let best = &report["ratings"][0];
        assert_eq!(best["name"], if games == "----" { "b" } else { "a" });
        let figures = [&best["interval"][0], &best["elo"], &best["interval"][1]].map(|figure| figure.as_f64().unwrap());
        assert!(figures.is_sorted() && figures[2] - figures[0] > 100.0, "{best}");
        let text = scratch.ok("report m").stdout;
        assert_has(&text, &format!("Missing figures: …{why}"));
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
fn a_truncated_line_is_skipped_and_not_changed() {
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

#[test]
fn both_ends_of_an_interval_are_given_where_there_are_two() {
    let scratch = results("++++++++++=++-+---++");
    assert_has(&scratch.ok("report m").stdout, "+214.85 +");
    let pairing = &scratch.json("report m")["pairings"][0];
    let [low, high] = [0, 1].map(|end| pairing["interval"][end].as_f64().unwrap());
    assert!(214.85 - low < high - 214.85 && ((high - low) / 2.0 - pairing["margin"].as_f64().unwrap()).abs() < 1e-6);
    assert_has(&scratch.ok("report m").stdout, &format!("{low:+.0} to {high:+.0}"));
    assert_has(&results("+++++++-").ok("report m").stdout, " or more …Missing figures: with so few games");
}

#[test]
fn ratings_count_from_an_anchor_and_leave_out_those_whom_no_games_link() {
    let scratch = results(&"+++-".repeat(100));
    let games = scratch.read("m/games.jsonl");
    scratch.write("bc", games.replace("\"b\"", "\"c\"").replace("\"a\"", "\"b\""));
    scratch.write("xy", games.replace("\"b\"", "\"y\"").replace("\"a\"", "\"x\""));
    // Odds of 3 to 1 are 191 Elo.
    let list =
        "1 a +1881 …400\n2 b +1690 …800\n3 c +1500 +1500 to +1500 400\n4 x - - 400\n5 y - - 400\nMissing ratings";
    assert_has(&scratch.ok("report m bc xy --anchor c=1500").stdout, list);
    let ratings = &scratch.json("report m bc")["ratings"];
    assert_eq!([0, 1, 2].map(|rank| ratings[rank]["elo"].as_f64().unwrap().round()), [190.0, 0.0, -190.0]);
    scratch.fails("report m --anchor z", 2, "unknown player 'z'");
}

#[test]
fn a_shard_that_has_not_begun_is_passed_over() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{MATCH} --shard 1/3 --out 1"));
    scratch.write("2/lock", "");
    let output = scratch.ok("report 3 2 1");
    assert_has(&(output.stderr + &output.stdout), "3: passed over…2: passed over…from shard 2, 3 of 3…4 games");
    scratch.fails("report 2 3", 1, "2 holds no match");
}
