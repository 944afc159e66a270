//! A command replaces its own kind of file, and any other only by force.

use crate::common::session::Session;
use crate::*;

const MANY: &str = "[Black \"a\"]\n1. f5 d6 *\n\n[Black \"b\"]\n1. d3 *\n";
const PAGE: &str = include_str!("../cases/release-0.1.0/stored/page.html");
const TABLE: &[u8] = include_bytes!("../cases/release-0.1.0/stored/oware.tablebase");
const GAMES: &str = include_str!("../cases/release-0.1.0/stored/finished/games.jsonl");
const MATCH: &str = "match --variant 4x4 --games 1 --openings random:0 --each depth=1 --engine --engine";
const BUILD: &str = "tablebase build --variant oware --seeds 5 --out";

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

#[test]
fn save_refuses_any_other_file_unless_it_is_forced() {
    let folder = Folder::new();
    let mut engine = Session::spawn(&mut folder.command(""));
    let texts: [&[u8]; 5] = [b"f5\nf5a1\n", b"f5a1\n", b"Dear diary\n", b"My best game\nf5d6\n", b"1. f5 {mine} d6 *"];
    for old in texts.into_iter().chain([MANY.as_bytes(), TABLE, PAGE.as_bytes()]) {
        engine.all(&["newgame", "play c4"]);
        folder.write("old.txt", old);
        let refusal = "the game would replace old.txt, which is not this game's own file…; 'save FILE force' allows it";
        assert_matches(&format!("? {refusal}"), &engine.ask("save old.txt"));
        assert_has(&folder.ok("play --two-players", "c4\nsave old.txt\n").stdout, refusal);
        assert_has(&folder.run("play --save old.txt", "").stderr, "replace old.txt…--force allows it");
        assert_eq!(bytes(&folder, "old.txt"), old);

        engine.ok("save old.txt force");
        assert_eq!(folder.read("old.txt"), "c4\n");
        for (line, input) in
            [("play --two-players", "e6\nsave old.txt FORCE\n"), ("play --two-players --save old.txt --force", "e6\n")]
        {
            folder.write("old.txt", old);
            folder.ok(line, input);
            assert_eq!(folder.read("old.txt"), "e6\n");
        }
    }
}

#[test]
fn a_loaded_game_is_not_saved_over_the_rest_of_its_file() {
    let folder = Folder::new();
    for (name, old) in [("many.pgn", MANY), ("tree.pgn", "1. f5 (1. d3) *"), ("notes.ggf", "1. f5 {good} *")] {
        folder.write(name, old);
        assert_matches(
            "= \n\n? the game would replace…",
            &folder.ok("", &format!("load {name}\nsave {name}\n")).stdout,
        );
        let played = folder.run(&format!("play --two-players --resume {name} --save {name}"), "d6\n");
        // Unlike `save`, this keeps a game's variations.
        if name == "tree.pgn" {
            assert_has(&folder.read(name), "f5 (…d3…)…d6");
        } else {
            assert_eq!((played.code, &*folder.read(name)), (Some(1), old));
        }
    }
}

#[test]
fn save_replaces_an_empty_file_or_the_games_own() {
    let folder = Folder::new();
    let mut engine = Session::spawn(&mut folder.command(""));
    folder.write("old.txt", "");
    engine.all(&["play c4", "save old.txt", "play c3", "save old.txt", "load old.txt", "play d3", "save ./old.txt"]);
    assert_eq!(folder.read("old.txt"), "c4c3d3\n");
    folder.write("a.sgf", "(;GM[2];B[f5]C[{good}];W[d6]C[usual])");
    engine.all(&["load a.sgf", "delete", "save a.sgf", "save force", "save force"]);
    assert_has(&folder.read("a.sgf"), "C[{good}])");
}

#[test]
fn the_only_game_of_a_match_is_not_taken_for_a_saved_one() {
    let folder = Folder::new();
    folder.ok(&format!("{MATCH} --out m"), "");
    assert_has(&folder.ok("", "save m/games.jsonl\n").stdout, "which belongs to a match");
}

#[test]
fn a_page_or_a_table_replaces_only_its_own_kind() {
    let folder = Folder::new();
    folder.write("games", GAMES);
    let page = PAGE.as_bytes();
    for (line, own, other) in
        [("review - --html", page, TABLE), ("report games --html", page, TABLE), (BUILD, TABLE, page)]
    {
        let line = format!("{line} out");
        for old in [MANY.as_bytes(), other, b"<!doctype html>\n<p>My home page", &[0; 4096]] {
            folder.write("out", old);
            let output = folder.run(&line, SHORT_GAME);
            assert_eq!((output.code, &*output.stdout, &*bytes(&folder, "out")), (Some(1), "", old), "{line}");
            assert_has(&output.stderr, "would replace out, which is not …; --force allows it");
        }
        for (old, flag) in [(MANY.as_bytes(), "--force"), (own, ""), (b"", "")] {
            // A table is written read-only.
            std::fs::remove_file(folder.path("out")).unwrap();
            folder.write("out", old);
            folder.ok(&format!("{line} {flag}"), SHORT_GAME);
            let new = bytes(&folder, "out");
            assert!(new != old && new[..15] == own[..15], "{line}");
            folder.ok(&line, SHORT_GAME);
        }
    }
}

#[test]
fn a_match_overwrites_no_file_with_its_log_or_its_lock() {
    let folder = Folder::new();
    let line = format!("{MATCH} --log log");
    for old in [MANY.as_bytes(), GAMES.as_bytes(), PAGE.as_bytes(), TABLE, b"[[player]]\nname = 1\n"] {
        folder.write("log", old);
        assert_has(&folder.run(&line, "").stderr, "added to log, which is not a log; --force");
        assert_eq!(bytes(&folder, "log"), old);
    }
    folder.ok(&format!("{line} --force"), "");
    assert_has(&folder.run(&format!("{MATCH} --out m --log m/games.jsonl"), "").stderr, "m/games.jsonl…--force");
    for old in ["", "Tonight's run\n"] {
        folder.write("log", old);
        (0..2).for_each(|_| drop(folder.ok(&line, "")));
        assert_matches(&format!("{old}…genmove…"), &folder.read("log"));
    }
    folder.write("lock", "mine");
    folder.ok(&format!("{MATCH} --out ."), "");
    assert_eq!(folder.read("lock"), "mine");
}

#[test]
fn a_tablebase_build_overwrites_only_an_unfinished_build() {
    let folder = Folder::new();
    folder.write("out.partial", MANY);
    assert_has(&folder.run(&format!("{BUILD} out"), "").stderr, "would replace out.partial…--force");
    assert_eq!(folder.read("out.partial"), MANY);
    folder.ok(&format!("{BUILD} out --force"), "");
    folder.write("killed.partial", [0; 128]);
    folder.ok(&format!("{BUILD} killed"), "");
    assert_eq!(bytes(&folder, "out"), bytes(&folder, "killed"));
}

#[test]
fn no_output_is_a_file_named_dash() {
    let folder = Folder::new();
    folder.write("games", GAMES);
    let [log, out] = ["--log", "--out"].map(|flag| format!("{MATCH} {flag}"));
    for line in ["review games --force --html", "report games --html", "play --save", BUILD, &log, &out] {
        let output = folder.run(&format!("{line} -"), "");
        assert_eq!(output.code, Some(1), "{line}");
        assert_has(&output.stderr, "cannot write -");
    }
    for line in ["", "play"] {
        assert_has(&folder.ok(line, "save -\nsave - force\n").stdout, "cannot write -…cannot write -");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn convert_does_not_append_to_what_it_reads() {
    let folder = Folder::new();
    folder.write("many.pgn", MANY);
    let appended = std::fs::File::options().read(true).append(true).open(folder.path("many.pgn")).unwrap();
    let output = folder.command("convert many.pgn --to pgn").stdout(appended).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "many.pgn is both read and written");
    assert_eq!(folder.read("many.pgn"), MANY);
}

#[cfg(unix)]
#[test]
fn a_new_file_obeys_the_umask_and_a_link_may_lead_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    symlink("new", folder.path("link")).unwrap();
    symlink("circle", folder.path("circle")).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "umask 027; exec \"$0\"", common::BINARY]).current_dir(folder.path(""));
    assert_matches("= \n\n? cannot write circle…", &run_command(&mut shell, "save link\nsave circle\n").stdout);
    assert_eq!(folder.path("new").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
