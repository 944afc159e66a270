//! Building tablebases, and what the engine does with good and bad ones.

use std::fs;
use std::path::Path;

use crate::common::session::Session;
use crate::common::{Output, Process, WAIT_LIMIT, assert_matches, run, run_command, sowflip};

/// Eleven seeds, which is one more than the built-in table has.
const BEYOND_BUILT_IN: &str = "setposition 1-0-1-0-2-1-0-1-3-1-0-1-19-18-S";

fn build(path: &Path, variant: &str, seeds: &str) -> Output {
    run(&["tablebase", "build", "--variant", variant, "--seeds", seeds, "--out", path.to_str().unwrap()], "")
}

#[test]
fn a_build_says_what_it_needs_and_gives_a_table_that_checks_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/my table");
    let built = build(&path, "abapa", "6");
    assert_eq!(built.code, Some(0));
    assert_matches("abapa up to 6 seeds has 18,564 positions, and needs … of memory and … of disk\n", &built.stderr);
    assert_matches("…my table has up to 6 seeds already…", &build(&path, "abapa", "3").stdout);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert_matches(
        "…6      12376…92.1%…every value follows…",
        &run(&["tablebase", "check", path.to_str().unwrap()], "").stdout,
    );
    let session = run(&["--variant", "abapa"], format!("setoption tablebase \"{}\"\noptions\n", path.display()));
    assert_matches("= \n\n=…tablebase …my table (…", &session.stdout);
}

#[test]
fn what_cannot_be_built_is_refused_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for (output, code, cause) in [
        (build(&path, "othello", "5"), 2, "othello has no tablebase"),
        (build(&path, "oware", "49"), 2, "49"),
        (build(&path, "oware", "48"), 1, "does not fit"),
        (build(folder.path(), "oware", "3"), 1, "is a folder"),
    ] {
        assert!(output.code == Some(code) && output.stderr.contains(cause), "{output:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_killed_build_leaves_no_table_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [path, draft, whole] = ["table", "table.partial", "whole"].map(|name| folder.path().join(name));
    let arguments = ["tablebase", "build", "--variant", "oware", "--seeds", "16", "--out", path.to_str().unwrap()];
    let (builder, started) = (Process::piped(&mut sowflip(&arguments)), std::time::Instant::now());
    while draft.metadata().map_or(0, |draft| draft.len()) < 10_000 {
        assert!(started.elapsed() < WAIT_LIMIT);
        std::thread::yield_now();
    }
    assert_matches("…another build is writing…", &build(&path, "oware", "5").stderr);
    drop(builder);

    assert!(!path.exists());
    assert_matches("…its build is unfinished…", &run(&["tablebase", "check", draft.to_str().unwrap()], "").stderr);
    let left = fs::read(&draft).unwrap();
    let seeds = String::from_utf8_lossy(&left[..60]).split(' ').nth(3).unwrap().parse::<u8>().unwrap() + 1;
    fs::write(&draft, [&left[..], b"half of a layer"].concat()).unwrap();
    assert_matches("…resuming…", &build(&path, "oware", &seeds.to_string()).stderr);
    build(&whole, "oware", &seeds.to_string());
    assert!(fs::read(&path).unwrap() == fs::read(&whole).unwrap() && !draft.exists());
}

#[test]
fn a_table_is_read_only_and_a_larger_one_still_takes_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    for seeds in ["3", "5"] {
        assert_eq!(build(&path, "abapa", seeds).code, Some(0));
        assert!(fs::read(&path).unwrap().starts_with(format!("sowflip-tablebase 2 abapa {seeds} ").as_bytes()));
        assert!(path.metadata().unwrap().permissions().readonly());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_valid_file_that_a_build_cannot_use_is_replaced_only_with_force() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/release-0.1.0/stored");
    let [table, draft] =
        ["oware.tablebase", "abapa.tablebase.partial"].map(|name| fs::read(stored.join(name)).unwrap());
    let newer = [&table[..18], b"3", &table[19..]].concat();
    for (name, old, variant, seeds, objection) in [
        ("table", &table, "abapa", "5", "a table for other rules"),
        ("table", &table, "oware:cycle=none", "2", "a table for other rules"),
        ("table", &newer, "oware", "5", "a table of a newer Sowflip"),
        ("table", &draft, "abapa", "1", "a larger unfinished build"),
        ("table.partial", &draft, "abapa", "1", "a larger unfinished build"),
        ("table.partial", &draft, "oware", "5", "an unfinished build for other rules"),
        ("table.partial", &table, "oware", "2", "a larger table"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let [path, place] = ["table", name].map(|name| folder.path().join(name));
        fs::write(&place, old).unwrap();
        let refused = build(&path, variant, seeds);
        assert_matches(
            &format!("error: …would replace …{name}, which is {objection}; --force allows it\n"),
            &refused.stderr,
        );
        assert!(refused.code == Some(1) && fs::read(&place).unwrap() == *old);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

        let mut forced = sowflip(&["tablebase", "build", "--force", "--variant", variant, "--seeds", seeds, "--out"]);
        assert_eq!(run_command(forced.arg(&path), "").code, Some(0));
        assert!(fs::read(&path).unwrap().starts_with(format!("sowflip-tablebase 2 {variant} {seeds} ").as_bytes()));
    }
}

#[test]
fn a_damaged_table_is_replaced_whatever_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| folder.path().join(name));
    build(&whole, "oware", "4");
    fs::write(&cut, &fs::read(whole).unwrap()[..1000]).unwrap();
    assert_eq!(build(&cut, "abapa", "2").code, Some(0));
}

#[test]
fn a_bad_table_is_refused_by_name_and_the_engine_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("oware.tablebase");
    let [abapa, good] = ["abapa", "oware"].map(|variant| {
        build(&path, variant, "4");
        let bytes = fs::read(&path).unwrap();
        fs::remove_file(&path).unwrap();
        bytes
    });
    let changed = |index: usize, byte: u8| [&good[..index], &[byte], &good[index + 1..]].concat();
    for (bytes, cause) in [
        (good[..1000].to_vec(), "cut short"),
        (good[..30].to_vec(), "cut short"),
        ([&good[..], b"x"].concat(), "too long"),
        (changed(500, 255), "checksum"),
        (changed(26, b'5'), "header is damaged"),
        (changed(18, b'3'), "format version 3"),
        (changed(18, b'1'), "header is damaged"),
        (abapa, "for abapa, not oware"),
        (b"PK".to_vec(), "not a Sowflip tablebase"),
        (Vec::new(), "not a Sowflip tablebase"),
    ] {
        fs::write(&path, bytes).unwrap();
        let mut engine = sowflip(&["--variant", "oware", "--set", "depth=3", "--set", "book=off"]);
        let commands = format!("genmove\nsetoption tablebase \"{}\"\ngenmove\n", path.display());
        let output = run_command(engine.env("SOWFLIP_CACHE", folder.path()), commands);
        assert_matches(&format!("= …\n\n? …oware.tablebase: …{cause}…\n\n= …"), &output.stdout);
        assert_matches(&format!("…oware.tablebase: …{cause}…"), &output.stderr);
    }
}

#[test]
fn a_table_in_the_cache_folder_is_found_but_not_by_bench() {
    let folder = tempfile::tempdir().unwrap();
    let in_cache = |arguments: &[&str], input: &str| {
        run_command(sowflip(arguments).env("SOWFLIP_CACHE", folder.path()), input).stdout
    };
    let analysis = |table: &str| {
        let commands =
            format!("newgame abapa\nsetoption depth 6\nsetoption tablebase {table}\n{BEYOND_BUILT_IN}\nanalyze\n");
        in_cache(&[], &commands)
    };
    let before = analysis("auto");
    in_cache(&["tablebase", "build", "--variant", "abapa", "--seeds", "11"], "");
    assert_ne!(analysis("auto"), before);
    assert_eq!(analysis("builtin"), before);
    assert_ne!(analysis("off"), before);

    let bench = in_cache(&["bench"], "");
    let total_nodes = bench.lines().last().unwrap().split_whitespace().nth(1).unwrap();
    assert_eq!(total_nodes, include_str!("../cases/bench_signature.txt").trim());
}

#[test]
fn a_table_in_use_may_be_copied_over() {
    let folder = tempfile::tempdir().unwrap();
    let [built, path] = ["built", "table"].map(|name| folder.path().join(name));
    build(&built, "abapa", "11");
    // A download, unlike a build, is writable.
    fs::write(&path, fs::read(built).unwrap()).unwrap();
    let choice = format!("setoption tablebase \"{}\"", path.display());
    let mut engine = Session::after(&["newgame abapa", "setoption depth 6", &choice]);
    let mut analysis = || {
        engine.all(&["newgame", BEYOND_BUILT_IN]);
        engine.ok("analyze")
    };
    let before = analysis();
    fs::write(&path, "").unwrap();
    assert_eq!(analysis(), before);
}

#[test]
fn a_table_of_the_first_format_is_used_beside_the_built_in_one_and_replaced_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let old = include_bytes!("../cases/release-0.1.0/stored/oware.tablebase");
    fs::write(&path, old).unwrap();
    let analysis = |table: &str| {
        let mut engine =
            Session::after(&["newgame oware", "setoption depth 2", &format!("setoption tablebase {table}")]);
        engine.ok("setposition 1-0-1-0-0-0-0-1-0-0-1-0-22-22-S");
        engine.ok("analyze")
    };
    assert_eq!(analysis(&format!("\"{}\"", path.display())), analysis("builtin"));

    assert_matches("…older format…--seeds 4 --force…", &build(&path, "oware", "4").stderr);
    for (seeds, start) in [("3", "sowflip-tablebase 1 oware 4 "), ("4", "sowflip-tablebase 2 oware 4 ")] {
        let mut forced = sowflip(&["tablebase", "build", "--force", "--variant", "oware", "--seeds", seeds, "--out"]);
        assert_eq!(run_command(forced.arg(&path), "").code, Some(0));
        assert!(fs::read(&path).unwrap().starts_with(start.as_bytes()));
    }
}

#[test]
fn an_unknown_result_comes_with_what_is_sure() {
    let mut engine = Session::after(&["newgame abapa", "setposition 0-0-1-3-4-0-0-0-0-0-0-2-17-21-S"]);
    assert_matches("C unknown nodes … (at least a draw)", &engine.ok("solve"));
    assert_eq!(engine.ok("judge D"), "D wrong No: D throws away the draw; it loses.");
    engine.all(&["setposition 0-0-3-0-0-3-0-0-0-1-3-0-18-20-S", "setoption json on"]);
    let best = &engine.json("solve")["moves"][0];
    assert!(best["result"].is_null() && best["at_least"].is_null() && best["at_most"] == "draw", "{best}");
}

/// The table proves the first of these wins, and the solver of cycles the second.
#[test]
fn a_proven_win_is_won_at_one_node_by_an_engine_that_has_only_the_moves_to_go_on() {
    for position in ["1-0-1-0-2-2-0-0-3-0-0-0-22-17-S", "1-2-1-0-0-0-1-0-2-1-1-0-21-18-S"] {
        let set_up = ["newgame abapa", &format!("setposition {position}")];
        let mut defender = Session::after(&[&set_up[..], &["setoption nodes 2000", "setoption seed 1"]].concat());
        let mut winner = Session::after(&["setoption nodes 1", "setoption hash 1", "setoption seed 1"]);
        assert_matches("… win nodes …", &defender.ok("solve"));
        let mut moves = Vec::new();
        while defender.state()["over"] == false {
            if moves.len() % 2 == 0 {
                winner.all(&set_up);
                moves.iter().for_each(|mv| drop(winner.ok(&format!("play {mv}"))));
                moves.push(winner.ok("genmove"));
                defender.ok(&format!("play {}", moves[moves.len() - 1]));
            } else {
                moves.push(defender.ok("genmove"));
            }
        }
        assert_eq!(defender.state()["winner"], "south", "{position} {moves:?}");
    }
}
