//! A match gives the same games, each once, however it is split up or cut short.

use crate::scratch::Scratch;

/// A weak level chooses by its seed, so the games show whether that is passed on rightly.
const MATCH: &str = "match --variant othello6 --openings random:4 --seed 7 --each option.level=2 option.hash=1 \
    --engine name=a --engine name=b proto=uci";

fn played(games: u32) -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&format!("{MATCH} --games {games} --out m"));
    assert_eq!(scratch.games("m").len(), games as usize);
    scratch
}

#[test]
fn concurrency_and_shards_give_the_same_games() {
    let scratch = played(12);
    scratch.ok(&format!("{MATCH} --games 12 --concurrency 3 --out c"));
    assert_eq!(scratch.games("c"), scratch.games("m"));
    for shard in 1..=4 {
        scratch.ok(&format!("{MATCH} --games 12 --shard {shard}/4 --out {shard}"));
    }
    assert_eq!(scratch.games("1 2 3 4"), scratch.games("m"));
    assert_eq!(scratch.json("report 4 3 2 1"), scratch.json("report m"));
}

#[test]
fn a_killed_match_resumes_and_holds_its_folder_until_then() {
    let scratch = played(12);
    let line = format!("{MATCH} cmd=mock_engine arg=hang arg=40 --games 12 --out k");
    let mut runner = scratch.start_until_fault(&line);
    scratch.fails(&line, 1, "another runner is using k");
    runner.0.kill().unwrap();
    assert_ne!(runner.exit_code(), Some(0));
    let before = scratch.read("k/games.jsonl");
    assert!((1..12).contains(&before.lines().count()));

    scratch.ok(&format!("{line} --concurrency 2"));
    assert!(scratch.read("k/games.jsonl").starts_with(&before));
    assert_eq!(scratch.games("k"), scratch.games("m"));
}

#[test]
fn the_game_of_a_truncated_last_line_is_played_again() {
    let scratch = played(3);
    let (whole, games) = (scratch.read("m/games.jsonl"), scratch.games("m"));
    let last_line = whole.trim_end().rfind('\n').unwrap() + 1;
    let cuts = [last_line + 1, last_line + 90, whole.rfind('.').unwrap() + 1, whole.len() - 2, whole.len() - 1];
    for torn in cuts.map(|cut| whole[..cut].to_owned()).into_iter().chain([whole[..last_line].to_owned() + "\0\0\0"]) {
        scratch.write("m/games.jsonl", torn);
        scratch.ok(&format!("{MATCH} --games 3 --out m"));
        assert_eq!(scratch.games("m"), games);
    }
}

#[test]
fn other_damage_is_refused_and_left_as_it_is() {
    let scratch = played(2);
    let whole = scratch.read("m/games.jsonl");
    for (damaged, message) in [
        (whole.replacen("{", "", 1), "games.jsonl:1: "),
        (whole.replace('\n', "\r"), "games.jsonl:1: the JSON is damaged near"),
        (whole.repeat(2), "games.jsonl:3: game 0 is there twice"),
        (whole.replace("\"id\":1", "\"id\":9"), "games.jsonl:2: this game is not of this match"),
        (whole.replace("\"format\":1", "\"format\":2"), "format 2 is unknown"),
    ] {
        scratch.write("m/games.jsonl", &damaged);
        scratch.fails(&format!("{MATCH} --games 2 --out m"), 1, message);
        assert_eq!(scratch.read("m/games.jsonl"), damaged);
    }
}

#[test]
fn a_match_can_grow() {
    let scratch = played(3);
    let before = scratch.read("m/games.jsonl");
    scratch.ok(&format!("{MATCH} --games 8 --out m"));
    assert!(scratch.read("m/games.jsonl").starts_with(&before));
    assert_eq!(scratch.games("m"), played(8).games("m"));
}

#[test]
fn other_settings_are_refused_by_name() {
    let (scratch, line) = (played(4), format!("{MATCH} --games 4 --out m"));
    let stored = || [scratch.read("m/match.json"), scratch.read("m/games.jsonl")];
    let before = stored();
    for (from, to, message) in [
        ("--seed 7", "--seed 8", "seed was 7, and is now 8"),
        ("--games 4", "--games 2", "games was 4, and is now 2"),
        ("othello6", "othello", "variant was"),
        ("random:4", "random:5", "openings was"),
        ("name=a", "name=a depth=2", "engine \"a\" depth was unset, and is now 2"),
        ("level=2", "level=3", "option level was"),
        ("name=b", "name=c --engine name=d", "it has an engine 'b'"),
        ("--out", "--adjudicate empties=8 --out", "adjudication was unset"),
        ("--out", "--shard 1/2 --out", "shard count was 1"),
    ] {
        scratch.fails(&line.replace(from, to), 1, message);
    }
    assert_eq!(stored(), before);
}

#[cfg(unix)]
#[test]
fn a_changed_program_is_refused_unless_allowed() {
    let scratch = Scratch::new();
    let line = format!("{MATCH} cmd=./engine arg=hang arg=1000 --out m");
    assert_eq!(scratch.shell(r#"cp "$1" engine"#).code, Some(0));
    scratch.ok(&format!("{line} --games 2"));
    assert_eq!(scratch.shell("rm engine && (cat \"$1\"; echo) > engine && chmod +x engine").code, Some(0));
    scratch.fails(&format!("{line} --games 4"), 1, "engine 'b' has changed since; --allow-changed-engines");
    scratch.ok(&format!("{line} --games 4 --allow-changed-engines"));
    assert_eq!(scratch.games("m").len(), 4);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_the_match_resumes_after_it() {
    let scratch = played(20);
    for (files, full) in [("--out f", "f/games.jsonl"), ("--log log", "log")] {
        let output = scratch.shell(&format!(r#"trap '' XFSZ; ulimit -f 4; exec "$0" {MATCH} --games 20 {files}"#));
        assert_eq!((output.code, &*output.stdout), (Some(1), ""));
        crate::scratch::assert_has(&output.stderr, &format!("cannot write {full}"));
    }
    scratch.ok(&format!("{MATCH} --games 20 --out f"));
    assert_eq!(scratch.games("f"), scratch.games("m"));
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_file_system_without_locks_is_a_warning() {
    let scratch = Scratch::new();
    let refusal = "unsafe extern \"C\" { fn __errno_location() -> *mut i32; } \
        #[unsafe(no_mangle)] extern \"C\" fn flock(_: i32, _: i32) -> i32 { unsafe { *__errno_location() = 38 }; -1 }";
    scratch.write("no_locks.rs", refusal);
    let mut rustc = std::process::Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.arg("--crate-type=cdylib").arg(scratch.path("no_locks.rs")).arg("-o").arg(scratch.path("no_locks.so"));
    assert!(rustc.status().unwrap().success());
    let output = scratch.shell(&format!(r#"LD_PRELOAD=./no_locks.so "$0" {MATCH} --games 2 --out m"#));
    crate::scratch::assert_has(&output.stderr, "warning: cannot lock m");
    assert_eq!((output.code, scratch.games("m").len()), (Some(0), 2));
}
