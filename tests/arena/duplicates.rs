//! Games that were played before are counted, and are not taken for new evidence.

use serde_json::Value;

use crate::scratch::{Scratch, assert_has};

#[test]
fn engines_that_always_choose_alike_get_a_count_and_one_warning() {
    let scratch = Scratch::new();
    let output = scratch.ok("match --variant 4x4 --games 10 --openings random:0 --out m \
        --each cmd=mock_engine arg=bot arg=none --engine --engine");
    assert_has(&output.stdout, "10 games, 9 duplicates…8 games repeated an earlier game exactly…--openings balanced:8");
    assert_has(&output.stdout, "1 game repeated an earlier game with the sides swapped");
    assert_eq!(output.stderr.matches("warning: after 6 games: Duplicates: 4 games").count(), 1, "{}", output.stderr);
    assert!(!output.stderr.contains("after 7 games"));
    assert_eq!(scratch.json("report m --html page.html")["duplicates"], 9);
    assert_has(&scratch.read("page.html"), "othello4…10 games, 9 duplicates");
}

#[test]
fn copies_of_a_match_add_no_confidence() {
    let scratch = Scratch::new();
    scratch.ok("match --variant 6x6 --games 12 --openings random:4 --sprt --out m \
        --each option.hash=1 option.level=1 --engine --engine");
    let once = scratch.json("report m --anchor sowflip");
    assert!(once["duplicates"].is_null() && once["pairings"][0]["los"].is_f64(), "{once}");

    let games = scratch.read("m/games.jsonl");
    for line in games.lines() {
        let mut game: Value = serde_json::from_str(line).unwrap();
        game["id"] = (game["id"].as_u64().unwrap() + 12).into();
        scratch.append("m/games.jsonl", &format!("{game}\n"));
    }
    scratch.write("m/match.json", scratch.read("m/match.json").replace("\"games\": 12", "\"games\": 24"));
    let twice = scratch.json("report m --anchor sowflip");
    assert_eq!([&twice["games"], &twice["duplicates"]], [24, 12]);
    for path in ["/pairings/0/los", "/ratings/0/interval/1", "/ratings/1/interval/1", "/sprt/llr"] {
        let [once, twice] = [&once, &twice].map(|report| report.pointer(path).unwrap().as_f64().unwrap());
        assert!((once - twice).abs() <= 0.01 * once.abs() + 1e-3, "{path}: {once} {twice}");
    }
}
