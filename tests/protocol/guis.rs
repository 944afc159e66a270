//! What a front end that knows no rules needs: JSON, live values, clocks and whole moves.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::common::{assert_matches, run};
use crate::plain_solver::Board;
use crate::{ENDLESS_MOVETIME, VARIANTS};

const JSON: &str = "setoption json on";

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn every_proof_and_bound_holds_wherever_the_search_is_cut() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..12 {
        let mut engine =
            Session::after(&[JSON, "setoption hash 1", "setoption level 3", &format!("setoption seed {seed}")]);
        engine.play_out();
        engine.ok("goto 50");
        let position = engine.ok("position");
        let values = Board::parse(&position).move_values();
        let searches = (0..40)
            .flat_map(|step| [(1.25_f64.powi(step) as u64 * 5, "analyze 1"), (step as u64 * 300 + 1, "analyze")]);
        for (nodes, command) in searches.chain([(1, "solve all")]) {
            engine.all(&["newgame", &format!("setposition {position}"), &format!("setoption nodes {nodes}")]);
            for line in list(&engine.json(command)["moves"]) {
                let truth = f64::from(values.iter().find(|(mv, _)| line["move"] == *mv).unwrap().1);
                let score = line["score"].as_f64().unwrap();
                let holds = match line["proof"].as_str() {
                    Some("exact") => truth == score && !line["result"].is_null(),
                    Some("at-least") => truth >= score,
                    Some("at-most") => truth <= score,
                    _ => line["proof"].is_null() && command != "solve all",
                };
                let result = if truth == 0.0 { "draw" } else { ["loss", "win"][usize::from(truth > 0.0)] };
                assert!(holds && (line["result"].is_null() || line["result"] == result), "{line} in {position}");
                seen.insert(line["proof"].as_str().map(str::to_owned));
            }
        }
    }
    assert!(seen.len() >= 3, "{seen:?}");
}

#[test]
fn in_oware_a_proof_is_of_the_result() {
    let mut engine = Session::after(&[JSON, "newgame abapa"]);
    for (position, proof, result) in [
        ("0-0-0-0-0-1-0-0-0-0-0-1-23-23-S", "exact", "draw"),
        ("3-0-0-0-0-1-1-4-0-0-0-0-23-16-S", "at-least", "win"),
        ("0-0-0-0-0-1-0-0-0-0-2-1-20-24-S", "at-most", "loss"),
    ] {
        engine.ok(&format!("setposition {position}"));
        for command in ["solve", "analyze 1"] {
            let best = &engine.json(command)["moves"][0];
            assert_eq!((&best["proof"], &best["result"]), (&json!(proof), &json!(result)), "{command} {position}");
        }
    }
}

#[test]
fn each_iteration_is_one_line_of_json() {
    let reply = Session::after(&[JSON, "setoption info on", "setoption depth 3"]).ask("analyze 2");
    let lines: Vec<_> = reply.lines().map(|line| line.split_once(' ').unwrap()).collect();
    assert_eq!(lines.len(), 4);
    for ((head, text), (wanted, depth)) in lines.into_iter().zip([("info", 1), ("info", 2), ("info", 3), ("=", 3)]) {
        let analysis: Value = serde_json::from_str(text).unwrap();
        assert_eq!((head, &analysis["depth"], list(&analysis["moves"]).len()), (wanted, &json!(depth), 2));
        assert!(analysis["nodes"].is_u64() && analysis["seconds"].is_f64() && analysis["moves"][0]["proof"].is_null());
    }
}

#[test]
fn options_and_variants_describe_themselves() {
    let mut engine = Session::after(&["setoption level 4"]);
    let count = engine.ok("options").lines().count();
    engine.ok(JSON);
    let options = engine.json("options")["options"].clone();
    let level = list(&options).iter().find(|option| option["name"] == "level").unwrap();
    assert_eq!(
        json!(["type", "value", "default", "min", "max"].map(|key| &level[key])),
        json!(["number", 4, 10, 1, 10])
    );
    assert_eq!(list(&options).len(), count);

    let variants = engine.json("variants")["variants"].clone();
    assert_eq!(
        list(&variants).iter().map(|variant| &variant["name"]).collect::<Vec<_>>(),
        VARIANTS.iter().collect::<Vec<_>>()
    );
    let kalah = engine.json("variants kalah:seeds=6");
    assert_eq!((&kalah["options"][0]["value"], &kalah["options"][0]["default"]), (&json!("6"), &json!("4")));
    assert_matches("Lift the seeds…72 seeds…", kalah["rules"].as_str().unwrap());
    assert_eq!(kalah["start"], "6-6-6-6-6-6-6-6-6-6-6-6-0-0-S");
    assert_eq!(kalah["formats"], json!(["jsonl"]));
    assert_eq!(variants[0]["formats"], json!(["jsonl", "transcript", "ggf", "pgn", "sgf"]));
}

#[test]
fn any_command_ends_a_live_analysis_but_a_blank_line_does_not() {
    for variant in ["othello", "othello4"] {
        let mut engine = Session::start(&["--variant", variant]);
        engine.send("1 analyze 2 live\n\n# a remark");
        engine.expect_silence();
        assert_matches("=1 … score …\n… score …", &engine.ask("2 name"));
        assert_eq!(engine.reply(), "=2 Sowflip");
    }
    assert_matches("= … score …\n\n= … score …\n\n", &run(&[], "analyze 1 live\nanalyze 1 live\n").stdout);
}

#[test]
fn clocks_are_read_and_switched_off() {
    let mut engine = Session::after(&["setoption depth 1"]);
    assert_eq!((engine.ok("clock"), &engine.state()["clocks"]), ("off".to_owned(), &Value::Null));
    engine.ok("time_left white 2.5 3");
    assert_eq!(
        (engine.ok("clock"), &engine.state()["clocks"]),
        ("black off\nwhite 2.500 3".to_owned(), &json!([null, 2.5]))
    );
    engine.all(&["clock 100 1000", "genmove"]);
    let clocks = engine.state()["clocks"].clone();
    assert!(clocks[0].as_f64().unwrap() > 1000.0 && clocks[1] == 100.0, "{clocks}");
    engine.all(&["clock 0", "clock off", "newgame oware", "setoption depth 0", "setoption book off", ENDLESS_MOVETIME]);
    assert_eq!(engine.state()["clocks"], Value::Null);
    engine.send("genmove");
    engine.expect_silence();
    assert!(engine.ask("stop").starts_with("= "));
}

#[test]
fn last_reports_a_grand_slam_and_the_final_sweep() {
    let last = |variant: &str, position: &str, mv: &str| {
        let commands = [format!("newgame {variant}"), format!("setposition {position}"), format!("play {mv}")];
        Session::after(&commands.each_ref().map(String::as_str)).state()["last"].clone()
    };
    let slam = "4-0-0-0-0-2-1-1-0-0-0-0-20-20-S";
    for (variant, captured, spared) in [
        ("oware", json!([]), json!(["b", "a"])),
        ("oware:slam=spare", json!(["b"]), json!(["a"])),
        ("oware:slam=capture", json!(["b", "a"]), Value::Null),
    ] {
        let last = last(variant, slam, "F");
        assert_eq!((&last["captured"], &last["spared"]), (&captured, &spared), "{variant}");
    }
    let starved = "0-0-0-0-0-1-0-1-0-0-0-0-23-23-S";
    assert_eq!(last("abapa", starved, "F")["swept"], json!([{"side": "north", "pits": ["a", "b"], "seeds": 2}]));
    assert_eq!(last("oware", starved, "F")["swept"], json!([{"side": "south", "pits": ["a", "b"], "seeds": 2}]));
    let kalah = last("kalah", "0-0-0-0-0-1-0-3-0-0-0-2-22-20-S", "F");
    assert_eq!(
        (&kalah["swept"], &kalah["again"]),
        (&json!([{"side": "north", "pits": ["b", "f"], "seeds": 5}]), &Value::Null)
    );
}
