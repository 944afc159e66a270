//! Where games start.

use std::collections::HashSet;

use crate::BEFORE_A_PASS;
use crate::common::session::Session;
use crate::scratch::{Scratch, assert_has, moves};

const ENGINES: &str = "--each depth=1 option.hash=1 --engine name=a --engine name=b";

#[test]
fn openings_are_repeated_for_the_usual_start_or_on_request() {
    let scratch = Scratch::new();
    let line = |flags: &str| format!("match --variant 4x4 --each depth=1 option.hash=1 --engine --engine {flags}");
    scratch.ok(&line("--openings random:0 --games 2 --out start"));
    scratch.ok(&line("--openings random:0 --games 7 --out start"));
    assert_eq!(scratch.games("start").len(), 7);

    scratch.fails(&line("--openings random:1 --games 12"), 2, "gives 4; --repeat-openings uses them again");
    scratch.ok(&line("--openings random:1 --games 8 --out m"));
    scratch.ok(&line("--openings random:1 --games 12 --out m --repeat-openings"));
    let first_moves: Vec<String> = scratch.games("m").iter().map(|game| game["moves"][0].to_string()).collect();
    assert_eq!(first_moves[8..], first_moves[..4]);
    assert_ne!(first_moves[8], first_moves[10]);
}

#[test]
fn random_openings_are_paired_distinct_and_from_the_seed() {
    let scratch = Scratch::new();
    let openings = |seed: u32| {
        scratch.ok(&format!(
            "match --variant othello4 --games 40 --openings random:3 --seed {seed} --out {seed} {ENGINES}"
        ));
        let games = scratch.games(&seed.to_string());
        let opening_of = |pair: &[serde_json::Value]| {
            assert_eq!(moves(&pair[0])[..3], moves(&pair[1])[..3]);
            assert_eq!([&pair[0]["players"][0], &pair[1]["players"][0]], ["a", "b"]);
            moves(&pair[0])[..3].join(" ")
        };
        games.chunks(2).map(opening_of).collect::<Vec<_>>()
    };
    let (first, mut session) = (openings(1), Session::start(&[]));
    let position = |opening: &String| {
        session.all(&["newgame othello4", &format!("playmoves {opening}")]);
        session.ok("position")
    };
    assert_eq!(first.iter().map(position).collect::<HashSet<_>>().len(), 20);
    assert_ne!(first, openings(2));
}

#[test]
fn every_dialect_starts_from_an_opening_with_a_pass() {
    let scratch = Scratch::new();
    scratch.write("openings", format!("{BEFORE_A_PASS}\n{BEFORE_A_PASS}e3\n"));
    let engines = "--engine proto=gtp option.depth=1 --engine proto=uci depth=1 --engine proto=nboard depth=1";
    scratch.ok(&format!("match --games 4 --openings openings --out m {engines}"));
    let games = scratch.games("m");
    assert_eq!(games.len(), 12);
    for game in games {
        assert!(moves(&game).concat().starts_with(&format!("{BEFORE_A_PASS}pass")), "{game}");
        assert_eq!(game["reason"], "no-moves");
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let scratch = Scratch::new();
    let line = format!("match --games 4 --openings openings --out m {ENGINES}");
    scratch.write("openings", format!("f5d6\n{BEFORE_A_PASS}e3\n"));
    scratch.ok(&line);
    let utf16 = format!("\u{feff}f5d6\r\n{BEFORE_A_PASS}e3").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("My openings\n--------\n2\n\nF5 D6   Perpendicular\r\n{BEFORE_A_PASS} pass e3 # rare\r\n"),
        format!("\"moves\",\"name\"\n\"f5d6\",\"Line 1\"\n\"{BEFORE_A_PASS}PAe3\",\"Line 2\"\n"),
        format!("f5,d6\r{BEFORE_A_PASS}--e3\r"),
    ];
    for contents in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        scratch.write("openings", contents);
        // Other openings would be other settings, which the folder refuses.
        assert_has(&scratch.ok(&line).stdout, "4 games");
    }
}

#[test]
fn an_oware_file_gives_its_openings_in_order() {
    let scratch = Scratch::new();
    scratch.write("openings", "FfBe\nC a\n");
    scratch.ok(&format!("match --variant oware --games 4 --openings openings --out m {ENGINES}"));
    let starts: Vec<String> = scratch.games("m").iter().map(|game| moves(game)[..2].concat()).collect();
    assert_eq!(starts, ["Ff", "Ff", "Ca", "Ca"]);
}

#[test]
fn too_few_openings_are_a_wrong_call() {
    let scratch = Scratch::new();
    scratch.write("openings", "d3c3c4\nc4c3d3\n");
    let message = "skipped 1 that lead to the same position…3 games need 2 distinct openings, and --openings gives 1";
    scratch.fails(&format!("match --games 3 --openings openings {ENGINES}"), 2, message);
    scratch.fails(&format!("match --games 10 --openings random:1 {ENGINES}"), 2, "need 5 distinct openings…gives 4");
}

#[test]
fn a_bad_opening_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (text, message) in [
        ("f5d6\nf5a1\n", "openings:2: illegal move 'a1'"),
        ("f5d6\nf5d6c0\n", "openings:2: 'c0' is not a move of Othello (opening 2, move 3)"),
        ("f5d6\nand so on\nf5f6\n", "openings:2: 'and so on' is not an opening"),
        ("d3c3b3d2e1d6d7e3f4\n", "openings:1: the game is over"),
        ("", "holds no openings"),
    ] {
        scratch.write("openings", text);
        scratch.fails(&format!("match --games 2 --openings openings {ENGINES}"), 1, message);
    }
}

#[test]
fn balanced_openings_are_equal_under_another_search() {
    let scratch = Scratch::new();
    scratch.ok(&format!("match --games 16 --openings balanced:8 --out m {ENGINES}"));
    let mut session = Session::after(&["setoption depth 10"]);
    for game in scratch.games("m").iter().step_by(2) {
        session.all(&["newgame", &format!("playmoves {}", moves(game)[..8].join(" "))]);
        let analysis = session.ok("analyze 1");
        assert!(analysis.split(' ').nth(2).unwrap().parse::<f64>().unwrap().abs() <= 3.5, "{analysis}");
    }
    // Black loses by 10 after any first move.
    scratch.fails(&format!("match --variant 4x4 --games 2 --openings balanced:1 {ENGINES}"), 2, "--openings gives 0");
}

#[test]
fn balanced_openings_are_the_same_when_resumed_and_those_played_are_kept() {
    let scratch = Scratch::new();
    let line = format!("match --variant oware --openings balanced:4 {ENGINES}");
    scratch.ok(&format!("{line} --games 8 --out whole"));
    for (shard, games) in [(1, 8), (2, 3), (2, 8)] {
        scratch.ok(&format!("{line} --games {games} --shard {shard}/2 --out {shard}"));
    }
    assert_eq!(scratch.games("1 2"), scratch.games("whole"));

    // As if another build had found another opening level.
    scratch.ok(&format!("{line} --games 1 --out m"));
    scratch.ok(&format!("{line} --games 1 --out other --seed 5"));
    scratch.write("m/games.jsonl", scratch.read("other/games.jsonl"));
    scratch.ok(&format!("{line} --games 2 --out m"));
    let opening = |folder: &str, id: usize| moves(&scratch.games(folder)[id])[..4].concat();
    assert!(opening("m", 1) == opening("other", 0) && opening("m", 1) != opening("whole", 0));
}

#[test]
fn a_file_can_be_shuffled_by_the_seed() {
    let scratch = Scratch::new();
    scratch.write("openings", "A\nB\nC\nD\nE\nF\n");
    let line = format!("match --variant oware --games 12 --openings openings {ENGINES}");
    let order = |seed: u32, out: &str| {
        scratch.ok(&format!("{line} --shuffle --seed {seed} --out {out}"));
        scratch.games(out).iter().step_by(2).map(|game| moves(game)[0].to_owned()).collect::<Vec<_>>()
    };
    let first = order(1, "m");
    assert!(first == order(1, "same") && first != order(2, "other") && !first.is_sorted());
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 6);
    scratch.fails(&format!("{line} --seed 1 --out m"), 1, "openings was");
}

#[test]
fn every_dialect_starts_from_a_set_up_position_but_plain_gtp() {
    let scratch = Scratch::new();
    let start = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- O";
    scratch.write("positions", format!("{start};\n"));
    let line = "match --games 2 --openings positions --engine depth=1 --engine proto=gtp option.depth=1 \
        --engine proto=uci depth=1 --engine proto=nboard depth=1";
    scratch.ok(&format!("{line} --out m"));
    assert_eq!(
        scratch.games("m").iter().filter(|game| game["start"] == start && game["reason"] == "no-moves").count(),
        12
    );
    scratch.fails(
        &format!("{line} --engine cmd=mock_engine arg=as arg=Edax proto=gtp"),
        1,
        "GTP cannot set up a position",
    );
}

#[test]
fn the_first_moves_of_any_games_serve() {
    let scratch = Scratch::new();
    scratch.write("games", "d3c3b3d2e1d6d7e3f4\nf5d6c3d3c4f4f6f3e6e7d7\nf5d6c3d3c4f4f6f3e6e7c6\nf5f6\n");
    let output = scratch.ok(&format!("match --games 4 --openings games --opening-plies 10 --out m {ENGINES}"));
    assert_has(&output.stderr, "skipped 1 that lead to the same…skipped 1 that are over by then");
    let given = |game: &serde_json::Value| {
        let depths = game["thinking"]["depths"].as_array().unwrap();
        moves(game)[..depths.iter().take_while(|depth| depth.is_null()).count()].concat()
    };
    assert_eq!(scratch.games("m").iter().step_by(2).map(given).collect::<Vec<_>>(), ["f5d6c3d3c4f4f6f3e6e7", "f5f6"]);
}

#[test]
fn a_repertoires_variations_are_openings_unless_the_match_was_begun_without_them() {
    let scratch = Scratch::new();
    let play = |flags: &str| scratch.ok(&format!("match --openings tree.pgn --opening-plies 3 {flags} {ENGINES}"));
    let openings = |out| scratch.games(out).iter().step_by(2).map(|game| moves(game)[..3].concat()).collect::<Vec<_>>();
    scratch.write("tree.pgn", "1. f5 d6 2. c3 *\n\n1. f5 f4 2. e3 *");
    play("--games 2 --out begun");

    scratch.write("tree.pgn", "1. f5 d6 (1... f6 2. e6 (2. c4)) 2. c3 d3 (2... f4) *\n\n1. f5 f4 2. e3 *");
    assert_eq!(play("--games 8 --out whole").stderr.matches("skipped").count(), 0);
    assert_eq!(openings("whole"), ["f5d6c3", "f5f6e6", "f5f6c4", "f5f4e3"]);
    assert_has(&play("--games 4 --out begun").stderr, "goes on without them");
    assert_eq!(openings("begun"), ["f5d6c3", "f5f4e3"]);
}

#[test]
fn games_under_an_engines_own_seed_do_not_depend_on_those_before_them() {
    let scratch = Scratch::new();
    let line = "match --variant othello6 --games 8 --each option.level=1 option.seed=5 --engine name=a --engine name=b";
    scratch.ok(&format!("{line} --out whole"));
    (1..=2).for_each(|shard| drop(scratch.ok(&format!("{line} --shard {shard}/2 --out {shard}"))));
    let played = |folders| scratch.games(folders).iter().map(|game| moves(game).concat()).collect::<HashSet<_>>();
    assert_eq!(played("whole"), played("1 2"));
}
