//! `sowflip book`, and playing from what it learns.

mod common;

use std::path::Path;
use std::time::{Duration, Instant};

use common::session::Session;
use common::{Output, Process, WAIT_LIMIT, assert_matches, run_command, sowflip};

fn book(folder: &Path, arguments: &str) -> Output {
    run_command(sowflip(&["book"]).args(arguments.split(' ')).current_dir(folder), "")
}

#[track_caller]
fn learn(folder: &Path, arguments: &str) -> String {
    let output = book(folder, &format!("learn --variant othello --set depth=2 {arguments}"));
    assert_eq!(output.code, Some(0), "{output:?}");
    output.stdout
}

fn positions(file: &Path) -> usize {
    let bytes = std::fs::read(file).unwrap_or_default();
    String::from_utf8_lossy(&bytes).split(' ').nth(4).map_or(0, |count| count.parse().unwrap())
}

fn is_in_book(file: &Path, moves: &str) -> bool {
    let option = format!("bookfile={}", file.display());
    let mut engine = Session::start(&["--set", &option, "--set", "depth=1", "--set", "info=on"]);
    engine.ok(&format!("playmoves {moves}"));
    engine.ask("genmove").contains(" depth 0 nodes 0 ")
}

#[test]
fn a_book_grows_the_same_on_any_number_of_threads_and_goes_on_from_where_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| std::fs::read(folder.path().join(name)).unwrap());
    assert_eq!(learn(folder, "--out a --positions 150"), "a has 150 positions\n");
    learn(folder, "--out b --positions 150 --set threads=3");
    assert!(read("a") == read("b"));
    assert_eq!(learn(folder, "--out a --positions 100"), "a has 150 positions\n");
    assert!(read("a") == read("b"));
    assert_eq!(learn(folder, "--out a --positions 200"), "a has 200 positions\n");
}

#[test]
fn a_killed_run_leaves_a_book_to_play_from_and_to_go_on_with() {
    let folder = tempfile::tempdir().unwrap();
    let (file, started) = (folder.path().join("a"), Instant::now());
    let arguments = ["book", "learn", "--variant", "othello", "--set", "depth=9", "--out", "a"];
    let learner = Process::piped(sowflip(&arguments).current_dir(&folder));
    while positions(&file) < 3 {
        assert!(started.elapsed() < WAIT_LIMIT);
        std::thread::sleep(Duration::from_millis(20));
    }
    drop(learner);
    let more = positions(&file) + 5;
    assert_eq!(learn(folder.path(), &format!("--out a --positions {more}")), format!("a has {more} positions\n"));
    assert!(is_in_book(&file, "f5"));
}

#[test]
fn a_repertoires_variations_are_learned() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tree.pgn"), "1. f5 d6 (1... f6 2. e6 (2. c4 c3)) 2. c3 *").unwrap();
    assert_eq!(learn(folder.path(), "--out a --games tree.pgn --plies 3"), "a has 7 positions\n");
    assert!(is_in_book(&folder.path().join("a"), "f5f6c4"));
}

#[test]
fn the_lines_of_given_games_are_learned_in_every_symmetry_and_extended() {
    let folder = tempfile::tempdir().unwrap();
    let (file, odd) = (folder.path().join("a"), "d3c3b3b2f5a3a1");
    std::fs::write(folder.path().join("games.txt"), format!("{odd}c1\n")).unwrap();
    assert_eq!(learn(folder.path(), "--out a --games games.txt --plies 7"), "a has 8 positions\n");
    assert!(is_in_book(&file, odd) && is_in_book(&file, "e6f6g6g7c4h6h8"));
    assert!(!is_in_book(&file, "f5d6"), "it takes the place of the built-in book");

    learn(folder.path(), "--out b --positions 40");
    learn(folder.path(), "--out a --games games.txt --plies 7 --positions 40");
    let replies = Session::after(&[&format!("playmoves {odd}")]).legal();
    let goes_on = |file: &Path| replies.iter().any(|reply| is_in_book(file, &format!("{odd}{reply}")));
    assert!(goes_on(&file) && !goes_on(&folder.path().join("b")));
}

#[test]
fn shards_grow_apart_and_merge_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| std::fs::read(folder.path().join(name)).unwrap());
    learn(folder, "--out a --positions 400 --shard 1/2");
    learn(folder, "--out b --positions 400 --shard 2/2");
    assert_matches("ab has … positions\n", &book(folder, "merge --out ab a b").stdout);
    assert!((650..800).contains(&positions(&folder.join("ab"))), "{}", positions(&folder.join("ab")));
    book(folder, "merge --out b a");
    assert_eq!(positions(&folder.join("b")), positions(&folder.join("ab")));
    assert!(read("a") != read("b") && is_in_book(&folder.join("b"), "f5"));
}

#[test]
fn commands_that_add_to_one_book_at_once_lose_nothing_and_leave_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let parts = ["1", "2", "3", "4"];
    parts.iter().for_each(|part| _ = learn(folder, &format!("--out {part} --positions 150 --shard {part}/4")));
    std::fs::write(folder.join("games"), "d3c3b3b2f5a3a1c1\n").unwrap();
    let mut commands = parts.map(|part| format!("merge {part}")).to_vec();
    commands.push("learn --variant othello --set depth=2 --games games".to_owned());
    let add = |command: &str, out: &str| assert_eq!(book(folder, &format!("{command} --out {out}")).code, Some(0));
    commands.iter().for_each(|command| add(command, "in-turn"));

    for _ in 0..10 {
        std::thread::scope(|scope| commands.iter().for_each(|command| _ = scope.spawn(|| add(command, "at-once"))));
        assert_eq!(positions(&folder.join("at-once")), positions(&folder.join("in-turn")));
        std::fs::remove_file(folder.join("at-once")).unwrap();
        assert_eq!(std::fs::read_dir(folder).unwrap().count(), parts.len() + 2);
    }
}

#[test]
fn a_lock_that_a_killed_run_has_left_is_cleared_but_not_a_users_file_of_that_name() {
    let folder = tempfile::tempdir().unwrap();
    let lock = folder.path().join("a.lock");
    for (text, left) in [("", None), ("mine", Some("mine"))] {
        std::fs::write(&lock, text).unwrap();
        assert_eq!(learn(folder.path(), "--out a --positions 3"), "a has 3 positions\n");
        assert_eq!(std::fs::read_to_string(&lock).ok().as_deref(), left);
    }
}

#[test]
fn a_file_that_is_no_valid_book_of_the_variant_is_refused_by_name_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--out sound --positions 5");
    let sound = std::fs::read(folder.join("sound")).unwrap();
    std::fs::write(folder.join("cut"), &sound[..sound.len() - 1]).unwrap();
    std::fs::write(folder.join("games"), "f5d6\n").unwrap();
    for (arguments, message) in [
        ("learn --variant othello --out cut", "cannot use the book cut: it is damaged or cut short"),
        ("learn --variant othello --out games", "the book would replace games, which is not a book; --force allows it"),
        ("learn --variant oware --out sound", "cannot add to sound: it is for othello, not oware"),
        ("learn --variant oware --out new --games games", "games holds no game of oware from its usual start"),
        ("merge --out new sound games", "cannot use the book games: it is not a Sowflip book"),
    ] {
        let output = book(folder, arguments);
        assert_matches(&format!("error: {message}\n"), &output.stderr);
        assert_eq!(output.code, Some(1));
    }
    assert!(std::fs::read(folder.join("sound")).unwrap() == sound && !folder.join("new").exists());
    assert_eq!(std::fs::read_to_string(folder.join("games")).unwrap(), "f5d6\n");
    assert_eq!(learn(folder, "--out games --positions 2 --force"), "games has 2 positions\n");

    let mut engine = Session::start(&[]);
    let reply = engine.ask(&format!("setoption bookfile \"{}\"", folder.join("cut").display()));
    assert_matches("? cannot use the book …cut: it is damaged or cut short", &reply);
    assert!(engine.ok("options").contains("bookfile builtin "));
}

/// The file is never made again: users' books of this format must go on working.
#[test]
fn a_book_of_format_2_still_plays() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/format-2.book");
    let option = format!("bookfile={}", file.display());
    let mut engine = Session::start(&["--set", &option, "--set", "depth=1", "--set", "info=on"]);
    engine.ok("playmoves d3c3b3b2f5a3");
    assert_matches("info c4 score +24.82 depth 0 nodes 0 pv c4\n= c4", &engine.ask("genmove"));
}
