//! Walkovers, withdrawals and corrections during an event.

use serde_json::json;

use crate::events::{engines, event, people, shown, typed};
use crate::scratch::{assert_has, case};

const SMALL: &str = "[pool]\nvariant = '4x4'\n[final]\nvariant = '4x4'\n";

fn walkover(stage: &str, winner: &str, loser: &str) -> String {
    format!("[[{stage}.result]]\nplayers = ['{loser}', '{winner}']\nwinner = '{winner}'\n")
}

fn withdrawn(text: &str, name: &str) -> String {
    text.replace(&format!("name = '{name}'\n"), &format!("name = '{name}'\nwithdrawn = true\n"))
}

#[test]
fn the_fixtures_are_in_rounds_with_byes() {
    let scratch = event(&(people("a b c") + &typed("pool", "b c 20 16")));
    let rounds =
        "round 1 b - c 20-16\n a bye\nround 2 c - a to play c starts\n b bye\nround 3 a - b to play a starts\n c bye";
    assert_has(&scratch.ok("event e.toml").stdout, rounds);
    let game =
        json!({"players": ["b", "c"], "result": {"score": [20, 16], "winner": "b"}, "id": null, "overruled": []});
    assert_eq!(
        scratch.json("event e.toml")["rounds"][0],
        json!({"stage": "pool", "round": 1, "games": [game], "bye": "a"})
    );
    assert!(!shown(&people("a b c d")).contains("bye"));
}

#[test]
fn a_walkover_neither_costs_nor_earns_discs_in_a_tie() {
    // a and b have two points. Only a got to play d, and to win every disc.
    for (b_against_c, ranks) in [
        ("b c 17 19", "1 b 3 2 37 discs (37 discs against common opponents)\n 2 a 3 2 72 discs (36 discs"),
        ("b c 10 26", "1 a 3 2 72 discs (36 discs against common opponents)\n 2 b 3 2 30 discs (30 discs"),
    ] {
        let results = typed("pool", &format!("a d 36 0, a c 20 16, b a 20 16, {b_against_c}, c d 10 26"));
        let text = shown(&(people("a b c d") + &results + &walkover("pool", "b", "d")));
        assert_has(&text, "walkover b wins");
        assert_has(&text, ranks);
    }
}

#[test]
fn a_walkover_between_those_who_are_level_leaves_out_all_their_games_together() {
    let results = typed("pool", "b c 36 0, c a 36 0, a d 22 14, b d 21 15, c d 20 16");
    assert_has(&shown(&(people("a b c d") + &results + &walkover("pool", "a", "b"))), "1 a …(22 …2 b …(21 …3 c …(20 ");
}

#[test]
fn a_player_who_withdraws_keeps_results_loses_the_rest_and_gives_up_a_place_in_the_final() {
    let pool = people("a b c d") + &typed("pool", "a b 30 6, a c 30 6, b c 20 16");
    let scratch = event(&withdrawn(&withdrawn(&pool, "a"), "d"));
    let text = scratch.ok("report e.toml --html page").stdout;
    assert_has(&text, "not played…1 a (withdrawn) 3 2 60…round 1 b - c to play");
    assert_eq!(
        scratch.json("event e.toml")["pool"][3],
        json!({"name": "d", "points": 0, "discs": 0, "withdrawn": true})
    );

    let begun = people("a b c") + &typed("pool", "a b 30 6, a c 30 6, b c 20 16") + &typed("final", "a b 40 24");
    assert_has(&shown(&withdrawn(&begun, "a")), "round 2 b - a walkover b wins…Champion: b (2-1)");
    assert_has(&shown(&(begun + &walkover("final", "a", "b"))), "round 3 cancelled…Champion: a (2-0)");
    // An engine that has withdrawn need not even start.
    event(&(engines("a b") + "[[player]]\nname = 'c'\ncmd = 'gone'\nwithdrawn = true\n" + SMALL)).ok("event e.toml");
}

#[test]
fn a_typed_result_can_be_overruled_again_and_again() {
    let overruling =
        typed("pool", "b a 20 16") + "overrule = true\n" + &walkover("pool", "a", "b") + "overrule = true\n";
    let text = shown(&(people("a b") + &overruling + &typed("pool", "a b 30 6")));
    assert_has(&text, "a - b walkover a wins; overruled from 30-6; overruled from 16-20");
}

#[test]
fn overruling_sets_aside_the_rounds_that_no_longer_count() {
    // With best play White wins on 4×4.
    let players = engines("a b c").replace("depth = 1", "depth = 20") + SMALL;
    let scratch = event(&(players + &typed("pool", "a b 9 7, a c 9 7, b c 9 7")));
    assert_has(&scratch.ok("event e.toml").stdout, "Champion: b (2-1)");
    let (file, stored) = (scratch.read("e.toml"), scratch.read("e.games/games.jsonl"));

    scratch.append("e.toml", &(typed("final", "a b 9 7") + "round = 1\noverrule = true\n"));
    let rounds = "round 1 a - b 9-7 a starts; id 3; overruled from 3-11…round 3 cancelled\n\
        set aside a - b 3-11…Champion: a (2-0)";
    assert_has(&scratch.ok("event e.toml").stdout, rounds);

    scratch.write("e.toml", file.replace("['b', 'c']", "['c', 'b']"));
    scratch.fails("event e.toml", 1, "the final that was played is not between 'a' and 'c'");
    scratch.write("e.toml", file + &typed("pool", "c b 9 7") + "overrule = true\n");
    let text = scratch.ok("event e.toml").stdout;
    assert_has(&text, "round 3 a - c …set aside a - b …set aside b - a …Champion: c (2-1)");
    assert!(scratch.read("e.games/games.jsonl").starts_with(&stored));
    assert_eq!(scratch.ok("report e.toml --html page").stdout, text);
}

#[test]
fn a_name_can_be_corrected_after_its_games() {
    let scratch = event(&(engines("Jhon b") + SMALL));
    let (before, stored) = (scratch.json("event e.toml").to_string(), scratch.read("e.games/games.jsonl"));
    scratch.write("e.toml", engines("John b") + SMALL);
    scratch.fails("event e.toml", 1, "games.jsonl:1: unknown player 'Jhon'; …formerly = 'Jhon'");
    scratch.write("e.toml", scratch.read("e.toml").replace("'John'", "'John'\nformerly = ['Jon', 'Jhon']"));
    assert_eq!(scratch.json("report e.toml --html page").to_string(), before.replace("Jhon", "John"));
    assert!(!scratch.read("page").contains("Jhon") && scratch.read("e.games/games.jsonl") == stored);
}

#[test]
fn an_edited_line_is_refused() {
    let scratch = event(&(engines("a b") + "[final]\nbest_of = 1\n"));
    scratch.ok("event e.toml");
    let mut game = scratch.games("e.games").remove(0);
    (game["score"], game["seconds"], game["thinking"]) = (json!([200, 0]), json!([0, 0]), json!({}));
    scratch.write("e.games/games.jsonl", format!("{game}\n"));
    for command in ["event e.toml", "report e.toml"] {
        scratch.fails(command, 1, "games.jsonl:1: …overrule…its score is 200-0");
    }
}

#[test]
fn spaces_and_unicode_forms_make_no_other_player_and_a_number_keeps_its_digits() {
    let players = "[[player]]\nname = 'Zoe\u{308}  A '\nhuman = true\n[[player]]\nname = 1.10\nhuman = true\n\
        [[player]]\nname = 1.1\nhuman = true\n";
    let results = "[[pool.result]]\nplayers = [' Zoë\u{a0}A', 1.10]\nscore = [16, 20]\n";
    let table = &event(&(players.to_owned() + results)).json("event e.toml")["pool"];
    assert_eq!([0, 1, 2].map(|rank| table[rank]["name"].as_str().unwrap()), ["1.10", "Zoë A", "1.1"]);
}

#[test]
fn an_event_of_the_first_release_keeps_its_stored_names() {
    for [(first, stored_first), (second, stored_second)] in
        [[("1.10", "1.1"), ("'x '", "x ")], [("'A'", "A"), ("'A '", "A ")]]
    {
        let scratch = event(&(people("a b").replace("'a'", first).replace("'b'", second) + SMALL));
        let game = case("release-0.1.0/stored/club.games/games.jsonl");
        scratch.write(
            "e.games/games.jsonl",
            game.replace(r#"["b","a"]"#, &json!([stored_second, stored_first]).to_string()),
        );
        assert_eq!(scratch.json("event e.toml")["final"]["players"], json!([stored_first, stored_second]));
    }
}
