//! A game replaces only its own file, and only if nothing that the file holds is lost.

use serde_json::json;

use crate::common::rng::Rng;
use crate::common::session::Session;
use crate::*;

const RATED: &str =
    "[Site \"Club\"]\n[Round \"3\"]\n[Black \"Ann\"]\n[White \"Bo\"]\n[BlackElo \"1224\"]\n\n1. f5 d6 *\n";
const RESIGNED: &str = "(;GM[2]RE[B+R];B[fe];W[df];B[cc])";

fn engine_in(folder: &Folder) -> Session {
    Session::spawn(&mut folder.command(""))
}

/// Asserts that the last of `commands` is refused for a `reason`, and that the file stays.
#[track_caller]
fn assert_refused(name: &str, old: &str, commands: &[&str], reason: &str) {
    let folder = Folder::new();
    folder.write(name, old);
    let (mut engine, (last, before)) = (engine_in(&folder), commands.split_last().unwrap());
    engine.all(before);
    let held = folder.read(name);
    assert_matches(
        &format!("? the game would replace {name}, which {reason}…'save FILE force' allows it"),
        &engine.ask(last),
    );
    assert_eq!(folder.read(name), held);
    engine.ok(&format!("{last} force"));
}

#[test]
fn another_games_file_is_not_replaced() {
    for old in ["d3c5\n", "f5\n", RESIGNED, "Try f5 d6 c3 on Sunday\n", "Dear diary\n"] {
        assert_refused("a.txt", old, &["play f5", "save a.txt"], "is not this game's own file");
    }
    for start in
        ["newgame", "import f5", "setposition ---------------------------OX------XO--------------------------- O"]
    {
        assert_refused("a", "", &["play f5", "save a", start, "save a"], "is not this game's own file");
    }
    assert_refused("a.pgn", RATED, &["load a.pgn", "save b.pgn", "save a.pgn"], "is not this game's own file");
}

#[test]
fn a_file_that_has_changed_on_disk_is_not_replaced() {
    let folder = Folder::new();
    folder.write("a.pgn", RATED);
    let mut engine = engine_in(&folder);
    for command in ["load a.pgn", "save a.pgn force"] {
        engine.ok(command);
        let changed = folder.read("a.pgn").replace("1224", "1225").replace("Ann", "Ana");
        folder.write("a.pgn", &changed);
        assert_matches("? …has been changed since…", &engine.ask("save ./a.pgn tree"));
        assert_eq!(folder.read("a.pgn"), changed);
    }
}

#[test]
fn what_would_be_lost_is_named() {
    for (name, old, commands, lost) in [
        ("a.pgn", RATED, &["goto 1"][..], "moves"),
        ("a.pgn", RATED, &["undo", "play f6"], "moves"),
        ("a.pgn", "1. f5 (1. d3) *", &[], "variations"),
        ("a.sgf", RESIGNED, &["play d3"], "a result"),
        ("a.pgn", "1. f5 *\n\n1. d3 *\n", &[], "other games"),
        ("a.pgn", "My best game\n1. f5 *\n", &[], "other text"),
        ("a.pgn", "1. f5 *\n\nPlayed in the rain, with much luck\n", &[], "other text"),
        ("a.txt", "f5d6c3 Tiger\n", &[], "other text"),
        ("a.txt", "f5d6\n# to be studied\n", &[], "other text"),
        ("a.txt", "[Round \"3\"] 1. f5! {good} *", &[], "comments, the tag 'Round' and the sign '!'"),
        ("a.pgn", "1. f5 ; a } b\n*", &[], "braces in comments"),
        ("a.pgn", "1. f5 (1. a1) *", &[], "unreadable variations"),
        ("a.pgn", &format!("[Result \"1-0\"] {SHORT_GAME}"), &[], "a result against its moves"),
    ] {
        let (load, save) = (format!("load {name}"), format!("save {name}"));
        let commands = [&[load.as_str()], commands, &[save.as_str()]].concat();
        assert_refused(name, old, &commands, &format!("has {lost} that would be lost"));
    }
}

#[test]
fn what_was_saved_is_as_safe_as_what_was_loaded() {
    assert_refused("a", "", &["playmoves f5d6", "save a", "goto 1", "save a"], "has moves");
    assert_refused("a", "", &["playmoves f5d6", "save a tree", "undo", "save a"], "has moves");
    assert_refused("a", "", &["playmoves f5d6", "comment Hm", "save a", "undo", "save a"], "has moves");
    assert_refused("a", "", &["playmoves f5d6", "resign b", "save a", "undo", "save a"], "has moves and a result");
}

#[test]
fn what_the_user_has_deleted_edited_or_taken_back_may_go() {
    let folder = Folder::new();
    folder.write("a.pgn", "[Black \"Ann\"] 1. f5 {old} d6 (1... f6) 2. c3 *");
    let mut engine = engine_in(&folder);
    engine.all(&["load a.pgn", "delete", "undo", "comment new", "play f6", "delete", "redo", "setplayer b Bo"]);
    engine.all(&["save a.pgn", "play c4", "save a.pgn", "undo", "play c5", "save a.pgn"]);
    assert_has(&folder.read("a.pgn"), "[Black \"Bo\"]…1. f5 { new } d6 2. c5 *");
}

#[test]
fn a_result_stays_where_it_stands() {
    let folder = Folder::new();
    folder.write("a.sgf", RESIGNED);
    let mut engine = engine_in(&folder);
    engine.all(&["load a.sgf", "play d3"]);
    assert_eq!(engine.state()["result"], json!(null));
    engine.all(&["undo", "save a.sgf tree", "load a.sgf"]);
    assert_eq!(engine.state()["result"], json!({"winner": "black", "reason": "resign"}));
    let reviewed = folder.ok("review - --to pgn --set depth=1", "1. f5 d6 2. c3 (2. c3 d3) 1-0").stdout;
    for game in [&games(folder.read("a.sgf"))[0], &games(reviewed)[0]] {
        assert_eq!((&*moves(game), &game["winner"]), ("f5 d6 c3", &json!("black")));
        assert!(game["variations"].as_array().unwrap().contains(&json!({"line": 0, "ply": 3, "moves": ["d3"]})));
    }
}

#[test]
fn a_result_goes_with_its_line_when_another_is_promoted() {
    let mut engine = Session::after(&[&format!("import {RESIGNED}"), "undo", "play c4", "promote"]);
    assert_eq!(engine.json("tree")["winner"], json!(null));
    for format in ["jsonl", "pgn", "sgf"] {
        let text = engine.ok(&format!("export {format} tree"));
        let tree = Session::after(&[&format!("import {text}"), "undo", "play c3", "promote"]).json("tree");
        assert_eq!([&tree["winner"], &tree["reason"]], ["black", "resign"], "{format}");
    }
}

#[test]
fn resuming_keeps_the_players_and_the_tags() {
    let folder = Folder::new();
    folder.write("a.pgn", RATED);
    folder.ok("play --resume a.pgn --save a.pgn", "quit\n");
    assert_eq!(folder.read("a.pgn"), RATED);
    folder
        .ok("play --resume a.pgn --save a.pgn", "c3\nswap\nlevel 2\nsave b.pgn\nundo\ngo\nsave b.pgn tree\nnew\nd3\n");
    for name in ["a.pgn", "b.pgn"] {
        assert_has(
            &folder.read(name),
            "[Round \"3\"]\n[Black \"Ann\"]\n[White \"Bo\"]…[BlackElo \"1224\"]\n\n1. f5 d6 2. c3",
        );
    }
}

#[test]
fn play_leaves_a_files_result_and_goes_on_in_a_variation() {
    let folder = Folder::new();
    folder.write("a.sgf", RESIGNED);
    let shown = folder.ok("play --resume a.sgf --save a.sgf --two-players", "undo\nc3\nd3\nresign\nundo\n").stdout;
    assert_has(&shown, "The game ended here: black wins (resign)…White plays d3…Black resigns");
    let game = &games(folder.read("a.sgf"))[0];
    assert_eq!((&*moves(game), &game["winner"], &game["players"]), ("f5 d6 c3", &json!("black"), &json!(["?", "?"])));
    assert_eq!(game["variations"], json!([{"line": 0, "ply": 3, "moves": ["d3"]}]));
}

#[test]
fn a_transcript_follows_a_take_back_but_keeps_what_it_was_loaded_with() {
    let folder = Folder::new();
    folder.ok("play --two-players --save a.txt", "f5\nd6\nundo\nf6\n");
    assert_eq!(folder.read("a.txt"), "f5f6\n");
    let shown = folder.ok("play --two-players --resume a.txt --save a.txt", "undo\nf4\n").stdout;
    assert_has(&shown, "Not saved: the game would replace a.txt, which has variations that would be lost");
    assert_eq!(folder.read("a.txt"), "f5f6\n");
}

#[test]
fn trimming_keeps_what_was_saved() {
    // Enough of these lines are legal to make well over 50,000 nodes. None begins with F.
    let mut rng = Rng(1);
    let tries = (0..60_000).map(|_| {
        let pits: String = (0..10).map(|place| (1 + rng.below(if place == 0 { 5 } else { 6 })).to_string()).collect();
        format!("playmoves {pits}\ngoto 0\n")
    });
    let begin = "newgame oware\nplay A\nundo\nplaymoves FfBeBc\nundo 6\nsave a tree\nplaymoves Fa\ngoto 0\n";
    let output = Folder::new().ok("", &format!("{begin}{}tree\n", tries.collect::<String>())).stdout;
    let tree: Value = serde_json::from_str(&output.trim_end().lines().last().unwrap()[2..]).unwrap();
    let nodes = tree["nodes"].as_array().unwrap();
    let child = |node: usize, mv: char| {
        let mut children = nodes[node]["children"].as_array().unwrap().iter().map(|it| it.as_u64().unwrap() as usize);
        children.find(|&child| nodes[child]["move"] == mv.to_string())
    };
    assert_eq!(["FfBeBc", "Fa"].map(|line| line.chars().try_fold(0, child).is_some()), [true, false]);
}

#[test]
fn a_game_that_could_not_be_loaded_again_is_not_written() {
    let folder = Folder::new();
    let mut engine = engine_in(&folder);
    engine.all(&["play f5", "save a.sgf tree", "undo"]);
    let old = folder.read("a.sgf");
    for _ in 0..40 {
        let mv = engine.legal().remove(0);
        engine.all(&[&format!("play {mv}"), &format!("comment {}", "語".repeat(10_000))]);
    }
    for name in ["a.sgf", "b.pgn", "c.jsonl"] {
        assert_matches("? …would not be readable…1 MiB…", &engine.ask(&format!("save {name} tree force")));
    }
    assert_eq!((folder.read("a.sgf"), std::fs::read_dir(folder.path("")).unwrap().count()), (old, 1));
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_group() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = Folder::new();
    folder.write("a.pgn", RATED);
    let group = || folder.path("a.pgn").metadata().unwrap().gid();
    let listed = String::from_utf8(std::process::Command::new("id").arg("-G").output().unwrap().stdout).unwrap();
    // Only root can give a file to a group that it is not in.
    let others = listed.split_whitespace().map(|id| id.parse().unwrap()).chain([4321]).filter(|&id| id != group());
    let Some(other) =
        Vec::from_iter(others).into_iter().find(|&id| chown(folder.path("a.pgn"), None, Some(id)).is_ok())
    else {
        return eprintln!("not checked: this user has only one group");
    };
    engine_in(&folder).all(&["load a.pgn", "play c3", "save a.pgn"]);
    assert_eq!((group(), &*moves(&games(folder.read("a.pgn"))[0])), (other, "f5 d6 c3"));
}
