//! What a line of `games.jsonl` tells, and how a game is found again.

use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_has, moves};

fn stored(scratch: &Scratch) -> Vec<Value> {
    scratch.read("m/games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_move_has_what_its_engine_reported() {
    for (keys, told) in [
        ("depth=3", &["values", "depths", "nodes", "seconds"][..]),
        ("proto=uci depth=3", &["values", "depths", "nodes", "seconds"]),
        ("proto=nboard depth=3", &["values", "nodes", "seconds"]),
        ("depth=3 option.info=off", &["seconds"]),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("match --games 1 --out m --each option.book=off {keys} --engine --engine"));
        let game = &stored(&scratch)[0];
        let thinking = game["thinking"].as_object().unwrap();
        assert_eq!(thinking.keys().collect::<Vec<_>>(), told);
        let is_given: Vec<bool> = moves(game).iter().enumerate().map(|(ply, &mv)| ply < 8 || mv == "pass").collect();
        for list in thinking.values() {
            assert_eq!(list.as_array().unwrap().iter().map(Value::is_null).collect::<Vec<_>>(), is_given, "{keys}");
        }
        let seconds = |list: &Value| list.as_array().unwrap().iter().filter_map(Value::as_f64).sum::<f64>();
        assert!((seconds(&thinking["seconds"]) - seconds(&game["seconds"])).abs() < 1e-3);
        // The last mover sees the end.
        if let Some(values) = thinking.get("values") {
            let [black, white] = [0, 1].map(|side| game["score"][side].as_f64().unwrap());
            let lead = black - white + (64.0 - black - white) * f64::from((black - white) as i32).clamp(-1.0, 1.0);
            assert_eq!(values[is_given.len() - 1], if is_given.len() % 2 == 1 { lead } else { -lead }, "{keys}");
        }
    }
}

#[test]
fn a_game_has_one_number_in_the_message_the_log_the_page_and_the_review() {
    let scratch = Scratch::new();
    let output = scratch.ok("match --variant othello4 --games 6 --openings random:2 --shard 2/2 --out m --log log \
        --each depth=1 --engine name=a --engine name=b cmd=mock_engine arg=resign");
    assert_has(&output.stderr, "game 2: b forfeits: resigned…review m…games.jsonl --id N");
    let marks = "a[…] * game 2 begins, as black…b[…] * game 2 begins, as white…referee * game 2: b forfeits: resigned";
    assert_has(
        &scratch.read("log"),
        &format!("{marks}…referee * game 2 ends: a …winner black, resign…* game 3 begins"),
    );
    scratch.ok("report m --html page");
    assert_has(&scratch.read("page"), "<option>id 2: a – b · …by resignation…<option>id 3: b – a");

    assert_eq!(scratch.json("review m/games.jsonl --id 3")["players"], json!(["b", "a"]));
    assert_has(&scratch.ok("review m/games.jsonl --game 2").stderr, "game 2 of the file has id 3");
    scratch.fails("review m/games.jsonl --id 1", 1, "has no game with id 1");
    scratch.write("twice", scratch.read("m/games.jsonl").repeat(2));
    scratch.fails("review twice --id 3", 1, "choose --game 2 or --game 4");
    scratch.write("plain", "f5d6\n");
    scratch.fails("review plain --id 0", 1, "have no ids");
}

#[test]
fn a_line_that_contradicts_itself_is_named() {
    let scratch = Scratch::new();
    let line = "match --variant othello4 --games 2 --openings random:0 --out m --each depth=20 \
        --engine --engine cmd=mock_engine arg=resign arg=1";
    scratch.ok(line);
    let games = stored(&scratch);
    assert_eq!([&games[0]["winner"], &games[1]["winner"]], ["black", "white"]);
    for (index, key, value, message) in [
        (1, "winner", json!("black"), "its winner is black, but its moves end 3-11"),
        (1, "winner", json!("draw"), "its winner is draw"),
        (1, "score", json!([200, 0]), "its score is 200-0, but its moves lead to 3-11"),
        (1, "reason", json!("time"), "its reason is 'time'"),
        (1, "moves", json!(["b1", "b1"]), "move 2: illegal move 'b1'"),
        (0, "reason", json!("no-moves"), "its moves stop before the end"),
        (0, "winner", json!("white"), "its winner is white, but the fault was white's"),
    ] {
        let mut edited = games.clone();
        edited[index][key] = value;
        scratch.write("m/games.jsonl", format!("{}\n{}\n", edited[0], edited[1]));
        for command in ["report m", line] {
            assert_has(
                &scratch.ok(command).stderr,
                &format!("games.jsonl:{}: warning: game {index} …{message}", index + 1),
            );
        }
    }
}

#[test]
fn the_page_of_an_sprt_has_its_history() {
    let scratch = Scratch::new();
    scratch.ok("match --variant 4x4 --games 12 --openings random:3 --sprt --out m --engine option.level=1 --engine");
    let ratio = scratch.json("report m --html page")["sprt"]["llr"].clone();
    assert_has(&scratch.read("page"), &format!("id=\"course\"…\"points\":[[0,0.0],[2,…[12,{ratio}]]"));
}
