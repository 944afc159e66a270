//! The protocol's `load`, `save` and `loadsgf`, and saving and resuming in `sowflip play`.

use serde_json::json;

use crate::common::session::Session;
use crate::*;

fn engine_in(folder: &Folder) -> Session {
    Session::spawn(&mut folder.command(""))
}

#[test]
fn a_saved_game_loads_to_the_same_state() {
    let folder = Folder::new();
    let mut engine = engine_in(&folder);
    for (setup, moves, names) in [
        ("newgame othello", WITH_A_PASS, &["a.txt", "a.ggf", "a.PGN", "a.sgf", "a.jsonl", "a", "\"my #1 é.sgf\""][..]),
        ("newgame abapa", "FfBe", &["b.ogn", "b.json"]),
    ] {
        for name in names {
            engine.all(&[setup, &format!("playmoves {moves}"), &format!("save {name}")]);
            let state = engine.state();
            engine.all(&["newgame othello4", &format!("load {name} # again")]);
            assert_eq!(engine.state(), state, "{name}");
            engine.ok("undo");
        }
    }
    assert!(folder.read("a.PGN").starts_with("[Event") && folder.read("a").starts_with("{\"format\":1"));
    engine.finish_quietly();
}

#[test]
fn names_and_comments_are_saved_while_they_are_true() {
    let folder = Folder::new();
    folder.write("old", "[Black \"Ann\"] 1. f5 {good} d6 {usual}");
    engine_in(&folder).all(&["load old", "undo", "play f6", "save changed", "newgame", "play f5", "save new"]);
    folder.ok("play --resume old --two-players", "undo\nf6\nsave played\n");
    for (name, players, comments) in [
        ("changed", ["Ann", "?"], json!([[1, "good"]])),
        ("played", ["Ann", "Person"], json!([[1, "good"]])),
        ("new", ["?", "?"], json!(null)),
    ] {
        let game = &games(folder.read(name))[0];
        assert_eq!([&game["players"], &game["comments"]], [&json!(players), &comments], "{name}");
    }
}

#[test]
fn a_game_or_a_move_can_be_chosen() {
    let folder = Folder::new();
    folder.write("games", format!("f5a1\nFf\n{WITH_A_PASS}\n"));
    folder.write("game.sgf", convert(WITH_A_PASS, "--to sgf").stdout);
    let mut engine = engine_in(&folder);
    for (command, expected) in [
        ("load games 3", WITH_A_PASS),
        ("loadsgf game.sgf 1", ""),
        ("loadsgf game.sgf 3", "d3 c3"),
        ("loadsgf game.sgf 9", WITH_A_PASS.trim_end_matches(" e3")),
        ("loadsgf game.sgf 99", WITH_A_PASS),
    ] {
        engine.ok(command);
        assert_eq!(moves(&engine.state()), expected, "{command}");
    }
    engine.all(&["newgame abapa", "load games 2"]);
    assert_eq!(engine.state()["variant"], "abapa");
}

#[test]
fn a_failure_changes_neither_the_game_nor_the_file() {
    let folder = Folder::new();
    folder.write("old.sgf", "f5a1\nf5\n");
    let mut engine = engine_in(&folder);
    engine.all(&["newgame oware", "play A"]);
    let state = engine.state();
    for (command, reply) in [
        ("load missing", "? cannot load file: cannot read missing…"),
        ("load old.sgf", "? cannot load file: old.sgf:1: illegal move 'a1'…(game 1, move 2)"),
        ("load old.sgf 3", "? …old.sgf has no game 3, only 2 games"),
        ("load old.sgf 0", "? game must be a number from 1…"),
        ("load -", "? …- is not an ordinary file"),
        ("load \"old.sgf", "? the file must stand between two quotes…"),
        ("save my game", "? unexpected 'game'…"),
        ("save old.sgf", "? SGF cannot hold a game of Oware…"),
        ("save a.wtb", "? cannot write a.wtb: its name must end in…"),
        ("save no/such.ogn", "? cannot write no/such.ogn…"),
        ("save .", "? cannot write .: it is not an ordinary file"),
    ] {
        assert_matches(reply, &engine.ask(command));
    }
    assert_eq!((engine.state(), folder.read("old.sgf")), (state, "f5a1\nf5\n".to_owned()));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("game.pgn", "f5");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\"", common::BINARY]).current_dir(folder.path(""));
    assert_matches(
        "= \n\n? cannot write game.pgn: …",
        &run_command(&mut shell, "load game.pgn\nsave game.pgn\n").stdout,
    );
    assert_eq!((folder.read("game.pgn"), std::fs::read_dir(folder.path("")).unwrap().count()), ("f5".to_owned(), 1));
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_a_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real", "d3");
    std::fs::set_permissions(folder.path("real"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real", folder.path("link.txt")).unwrap();
    engine_in(&folder).all(&["load real", "play c3", "save link.txt"]);
    assert_eq!(
        (folder.read("real"), folder.path("real").metadata().unwrap().permissions().mode() & 0o777),
        ("d3c3\n".to_owned(), 0o600)
    );
}

#[test]
fn play_resumes_with_the_same_side_and_level() {
    let folder = Folder::new();
    let shown = folder.ok("play oware --side north --level 2", "save\nsave a.sgf\nsave my game.ogn\n").stdout;
    assert_has(&shown, "Not saved: name a file…Not saved: SGF cannot hold…Saved in my game.ogn.");
    std::fs::rename(folder.path("my game.ogn"), folder.path("game")).unwrap();
    let resumed = folder.ok("play --resume game", "").stdout;
    assert_has(&resumed, "You are north, against level 2 of 10…north to move");
    assert!(!resumed.contains("South plays"), "{resumed}");
    assert_has(
        &folder.ok("play --resume game --side south --level 1", "").stdout,
        "south, against level 1…North plays",
    );
}

#[test]
fn play_keeps_a_game_to_its_end() {
    let folder = Folder::new();
    let (begun, rest) = SHORT_GAME.split_at(9);
    folder.ok("play 4x4 --two-players --save game.sgf", &begun.replace(' ', "\n"));
    assert_has(
        &folder.ok("play --resume game.sgf --save game.sgf", &rest.replace(' ', "\n")).stdout,
        "Two people…white wins",
    );
    assert_eq!(moves(&games(folder.read("game.sgf"))[0]), SHORT_GAME);

    folder.ok("play --two-players --save new.txt", "f5\n");
    assert_has(&folder.ok("play --resume new.txt", "").stdout, "You are white");
    for line in ["play --resume missing", "play --save no/such.pgn", "play oware --save a.pgn"] {
        let output = folder.run(line, "");
        assert_eq!((output.code, &*output.stdout), (Some(1), ""), "{line}");
    }
}

#[test]
fn play_does_not_save_over_other_games() {
    let folder = Folder::new();
    folder.write("games.txt", "f5\nd3\n");
    folder.write("game.txt", "f5\n");
    for line in ["play --save game.txt", "play --resume games.txt --save games.txt"] {
        assert_has(&folder.run(line, "").stderr, ".txt, which …other game…--force");
    }
    assert_eq!([folder.read("games.txt"), folder.read("game.txt")], ["f5\nd3\n", "f5\n"]);
}
