//! Searches: their limits, what they show, and what a seed repeats.

use std::collections::HashSet;

use crate::common::session::Session;
use crate::common::{assert_matches, run, run_command, sowflip};
use crate::{ENDLESS_MOVETIME, VARIANTS};

/// A position that is in no opening book.
const MIDGAME: &str = "playmoves e6f4e3d2d3e7f2c5d6g1b4c2";

fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line:?}"))
}

#[test]
fn the_engine_plays_a_whole_game_of_each_variant() {
    for (variant, threads) in VARIANTS.into_iter().flat_map(|variant| [(variant, 1), (variant, 2)]) {
        let mut engine = Session::after(&["setoption nodes 10000", &format!("setoption threads {threads}")]);
        engine.ok(&format!("newgame {variant}"));
        assert!(engine.play_out()["winner"].is_string());
        engine.finish_quietly();
    }
}

#[test]
fn analyze_lists_the_moves_best_first_with_playable_lines() {
    for opening in [["newgame othello", MIDGAME], ["newgame oware", "playmoves FfBe"]] {
        let mut engine = Session::after(&["setoption depth 5", opening[0], opening[1]]);
        let (before, answer) = (engine.state(), engine.ok("analyze"));
        assert_eq!(engine.state(), before);
        assert_eq!(engine.ok("analyze 2").lines().count(), 2);
        assert_eq!(engine.ok("analyze 1000").lines().count(), engine.legal().len());

        let moves: HashSet<_> = answer.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
        assert_eq!(moves, HashSet::from_iter(engine.legal()));
        let scores: Vec<f64> = answer.lines().map(|line| field(line, "score").parse().unwrap()).collect();
        assert!(scores.is_sorted_by(|one, next| one >= next), "{answer}");
        for line in answer.lines() {
            assert_matches(&format!("{} score … depth 5 nodes … pv …", field(line, "pv")), line);
            engine.all(&opening);
            engine.ok(&format!("playmoves {}", line.split_once(" pv ").unwrap().1));
        }
    }
}

#[test]
fn analyze_values_only_the_named_moves() {
    let mut engine = Session::after(&["newgame othello4", "play b1"]);
    let all = engine.ok("analyze");
    let worst = all.lines().last().unwrap().split(" nodes").next().unwrap();
    let name = &worst[..2];
    assert_matches(&format!("{worst} nodes …"), &engine.ok(&format!("analyze moves {name} {name}")));
    assert_eq!(engine.ok("analyze moves a1C1").lines().count(), 2);
    assert_eq!(engine.ok("analyze 1 moves a1 c1").lines().count(), 1);
    for endless in ["analyze infinite moves a1 c1\nstop", "analyze moves a1 c1 infinite\nstop"] {
        assert_eq!(engine.ok(endless).lines().count(), 2);
        assert_eq!(engine.reply(), "= ");
    }
    assert_matches("? illegal move 'd4'…", &engine.ask("analyze moves a1 d4"));
    assert_matches("? missing moves…", &engine.ask("analyze moves"));
}

#[test]
fn evaluate_gives_the_value_at_the_leaves_of_a_search() {
    let mut engine = Session::after(&["setoption depth 1", MIDGAME]);
    let best = engine.ok("analyze 1");
    engine.ok(&format!("play {}", field(&best, "pv")));
    let value = -field(&best, "score").parse::<f64>().unwrap();
    assert_eq!(engine.ok("evaluate"), format!("{value:+.2}"));
    engine.ok("setoption json on");
    assert_eq!(engine.json("evaluate")["score"], value);
    engine.all(&["setoption json off", "newgame othello4"]);
    engine.play_out();
    assert_eq!(engine.ask("evaluate"), "? game over");
}

#[test]
fn info_shows_each_iteration_before_the_reply() {
    let mut engine = Session::after(&[MIDGAME, "setoption depth 3", "setoption info on"]);
    for command in ["analyze 1", "genmove"] {
        engine.send(command);
        for depth in 1..=3 {
            engine.expect(&format!("info … score … depth {depth} nodes … pv …"));
        }
        assert!(engine.reply().starts_with("= "));
    }
    engine.ok("setoption info off");
    assert_eq!(engine.ok("genmove").len(), 2);
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    let never = [ENDLESS_MOVETIME, "setoption depth 100", "setoption nodes 1000000000000", MIDGAME];
    for limit in ["depth 2", "nodes 1", "nodes 5000", "movetime 1", "movetime 30"] {
        let mut engine = Session::after(&never);
        engine.ok(&format!("setoption {limit}"));
        let (legal, mv) = (engine.legal(), engine.ok("genmove"));
        assert!(legal.contains(&mv), "{limit}");
    }
}

#[test]
fn a_node_limit_is_kept() {
    let answer = Session::after(&[MIDGAME, "setoption nodes 20000"]).ok("analyze 1");
    let nodes: u64 = field(&answer, "nodes").parse().unwrap();
    assert!((20_000..21_000).contains(&nodes), "{answer}");
}

#[test]
fn with_a_seed_the_same_commands_give_the_same_replies() {
    for variant in VARIANTS {
        let arguments = ["--variant", variant, "--set", "seed=7", "--set", "nodes=3000", "--set", "info=on"];
        let game = "genmove\nanalyze 2\n".repeat(20);
        let once = run(&arguments, &game).stdout;
        assert!(once.contains("info "));
        assert_eq!(
            run(&arguments, format!("{game}newgame\nsetoption seed 7\n{game}")).stdout,
            format!("{once}= \n\n= \n\n{once}"),
            "{variant}"
        );
    }
}

#[test]
fn weak_levels_vary_their_games_and_a_seed_repeats_them() {
    for (variant, level) in [("othello", 1), ("othello", 5), ("oware", 1), ("oware", 5)] {
        let mut engine = Session::after(&[&format!("setoption level {level}")]);
        let mut game = |seed: &str| {
            engine.all(&[&format!("setoption seed {seed}"), &format!("newgame {variant}")]);
            engine.play_out()["moves"].to_string()
        };
        assert_eq!(game("1"), game("1"));
        assert!(HashSet::from(["1", "2", "3", "4"].map(&mut game)).len() > 2, "{variant} at level {level}");
        assert!(HashSet::from(["random"; 4].map(&mut game)).len() > 1, "{variant} at level {level}");
    }
}

#[test]
fn level_1_loses_now_and_then_to_a_beginner_who_always_takes_the_most() {
    for (variant, beginner) in [("othello", "black"), ("oware", "south")] {
        let mut engine = Session::after(&["setoption level 1", "setoption hash 1"]);
        let is_won = |seed: &u32| {
            engine.all(&[&format!("setoption seed {seed}"), &format!("newgame {variant}")]);
            while let Some(turn) = engine.state()["turn"].as_str() {
                if turn == beginner {
                    let greediest = engine.legal().into_iter().max_by_key(|mv| {
                        engine.ok(&format!("play {mv}"));
                        let taken = engine.state()["score"][0].as_u64();
                        engine.ok("undo");
                        taken
                    });
                    engine.ok(&format!("play {}", greediest.unwrap()));
                } else {
                    engine.ok("genmove");
                }
            }
            engine.state()["winner"] == beginner
        };
        assert_eq!((0..30).filter(is_won).take(2).count(), 2, "{variant}");
    }
}

#[test]
fn every_weak_level_ends_its_own_search() {
    let mut engine = Session::after(&[ENDLESS_MOVETIME, MIDGAME]);
    for level in 1..10 {
        engine.ok(&format!("setoption level {level}"));
        let (legal, mv) = (engine.legal(), engine.ok("genmove"));
        assert!(legal.contains(&mv));
    }
}

#[test]
fn pondering_says_nothing_and_changes_nothing() {
    let mut engine = Session::after(&[MIDGAME, "setoption ponder on", "setoption nodes 2000", "genmove"]);
    let before = engine.state();
    engine.ok("setoption info on");
    engine.expect_silence();
    assert_eq!(engine.state(), before);
    engine.ok("setoption info off");
    assert_eq!(engine.play_out()["over"], true);
}

/// `.ci/run` checks that the slower instruction sets give the same number.
#[test]
fn bench_gives_the_recorded_signature_and_says_which_instructions_ran() {
    let output = run_command(sowflip(&["bench"]).env("SOWFLIP_SIMD", "avx512"), "");
    assert_eq!(output.code, Some(0));
    assert_matches("othello …\nabapa …\nkernel …\ntotal … nodes … nps\n", &output.stdout);
    let words = output.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        field(&words, "total"),
        include_str!("../cases/bench_signature.txt").trim(),
        "if the search was meant to change, put the new total in tests/cases/bench_signature.txt"
    );
    let kernel = field(&words, "kernel");
    let warning = format!("warning: SOWFLIP_SIMD asks for 'avx512', which this processor lacks; using {kernel}\n");
    assert_eq!(output.stderr, if kernel == "avx512" { "" } else { &warning });
    #[cfg(target_arch = "x86_64")]
    assert_eq!(kernel != "portable", is_x86_feature_detected!("avx2"));
}

#[test]
fn an_unknown_instruction_set_is_reported_and_ignored() {
    let with = |wish| run_command(sowflip(&[]).env("SOWFLIP_SIMD", wish), "name\n");
    let output = with("sse9");
    assert_eq!((output.code, &*output.stdout), (Some(0), "= Sowflip\n\n"));
    assert_matches("warning: SOWFLIP_SIMD asks for 'sse9', which is none of portable, …; using …\n", &output.stderr);
    #[cfg(target_arch = "x86_64")]
    assert_eq!(output.stderr.ends_with("using portable\n"), !is_x86_feature_detected!("avx2"));
    assert_eq!([with("").stderr, with(" Portable").stderr], ["", ""]);
}
