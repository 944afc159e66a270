//! `sowflip analyze`.

use serde_json::{Value, json};

use crate::*;

const GAMES: &str = "f5 d6 c3 d3 c4 f4 c5 b3 c2 e6 c6 b4 b5 d2 e3 a6\nf5 f6 e6 f4 e3 c5 c4\nf5 d6 c5 f4 e3\n";

#[track_caller]
fn analyze(input: &str, flags: &str) -> Vec<Value> {
    lines_of_json(&Folder::new().ok(&format!("analyze - --json {flags}"), input).stdout)
}

fn column(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[test]
fn the_moves_are_those_of_the_protocol() {
    let lines = analyze(GAMES, "--lines 3 --set depth=5");
    assert_eq!([column(&lines, "game"), column(&lines, "ply")], [json!([1, 2, 3]), json!([16, 7, 5])]);
    for (line, game) in lines.iter().zip(GAMES.lines()) {
        let commands = format!("playmoves {game}\nposition\nanalyze 3\n");
        let replies = run(&["--set", "depth=5", "--set", "json=on"], commands).stdout;
        let replies: Vec<&str> = replies.split_terminator("\n\n").map(|reply| &reply[2..]).collect();
        assert_eq!(line["position"], replies[1]);
        assert_eq!(line["moves"], lines_of_json(replies[2])[0]["moves"]);
    }
}

#[test]
fn an_answer_depends_on_neither_the_other_positions_nor_the_threads() {
    for (variant, game, limit) in [
        ("othello", GAMES.lines().next().unwrap(), "depth=7"),
        ("othello4", SHORT_GAME, "nodes=500"),
        ("abapa", "F f B e E a C d", "nodes=3000"),
        ("kalah", "C F b c A", "depth=7"),
    ] {
        let flags = format!("--variant {variant} --set {limit} --lines 2");
        let together = analyze(game, &format!("{flags} --every-move --threads 1"));
        assert_eq!(together, analyze(game, &format!("{flags} --every-move --threads 5")));

        let moves: Vec<&str> = together.iter().filter_map(|line| line["played"].as_str()).collect();
        let ply = moves.len() - 2;
        let alone = analyze(&moves[..ply].join(" "), &flags);
        assert_eq!([&alone[0]["moves"], &alone[0]["nodes"]], [&together[ply]["moves"], &together[ply]["nodes"]]);
    }
}

#[test]
fn every_move_includes_passes_and_the_end() {
    let lines = analyze(WITH_A_PASS, "--every-move --set depth=1");
    assert_eq!(column(&lines, "played"), json!(["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "pass", "e3", null]));
    assert_eq!(lines[8]["moves"][0]["move"], "pass");

    let lines = analyze(SHORT_GAME, "--every-move --variant othello4 --lines all");
    assert_eq!(lines[0]["moves"].as_array().unwrap().len(), 4);
    assert_eq!([&lines[0]["moves"][0]["score"], &lines[0]["moves"][0]["proof"]], [&json!(-10.0), &json!("exact")]);
    assert_eq!(lines.last().unwrap()["moves"], json!([]));
    let text = Folder::new().ok("analyze - --variant othello4", SHORT_GAME).stdout;
    assert_matches("game 1 ply …: black 3, white 11; game over: white wins…", &text);
}

#[test]
fn the_shards_together_give_the_whole() {
    let whole = analyze(GAMES, "--set depth=2 --every-move");
    let mut shards: Vec<Value> =
        (1..=4).flat_map(|index| analyze(GAMES, &format!("--set depth=2 --every-move --shard {index}/4"))).collect();
    assert_eq!(shards, whole);
    shards = analyze(GAMES, "--set depth=2 --shard 1/2");
    assert_eq!(column(&shards, "game"), json!([1, 3]));
}

#[test]
fn what_cannot_be_read_is_reported_and_the_rest_is_analysed() {
    let folder = Folder::new();
    folder.write("a.txt", "f5d6c3\nf5d6a1\nf5f6e6\n");
    let output = folder.run("analyze missing.txt a.txt --set depth=1", "");
    assert_eq!(output.code, Some(1));
    assert_matches("a.txt game 1 ply 3: … score … depth 1 …\na.txt game 3 ply 3: …\n", &output.stdout);
    assert_matches("…missing.txt…a.txt:2…analysed 2 positions, with 2 failures\n", &output.stderr);

    for flags in ["--lines 0", "--threads 0", "--shard 3/2", "--set depth=x"] {
        let output = folder.run(&format!("analyze a.txt {flags}"), "");
        assert_eq!((output.code, output.stdout.as_str()), (Some(2), ""), "{flags}");
    }
}
