//! Every claim of proof, in each dialect and in reviews, is checked against a reference solver.

use serde_json::Value;

use crate::common::session::Session;
use crate::common::{assert_matches, run};
use crate::plain_solver::Board;

const EMPTIES: usize = 11;

/// A position, and the value of each of its moves.
struct Ending {
    position: String,
    values: Vec<(String, i32)>,
}

impl Ending {
    fn at(position: String) -> Self {
        Self { values: Board::parse(&position).move_values(), position }
    }

    /// Near the end of a weak game, with the moves that followed.
    fn of_game(seed: u64) -> (Self, Vec<String>) {
        let mut engine = Session::after(&["setoption level 3", &format!("setoption seed {seed}")]);
        engine.play_out();
        let mut moves = Vec::new();
        while moves.is_empty() || engine.ok("position").matches('-').count() < EMPTIES {
            moves.insert(0, engine.state()["last"]["move"].as_str().unwrap().to_owned());
            engine.ok("undo");
        }
        (Self::at(engine.ok("position")), moves)
    }

    fn value_of(&self, mv: &str) -> f64 {
        let mv = if mv == "PA" { "pass" } else { mv };
        self.values.iter().find(|(name, _)| name.eq_ignore_ascii_case(mv)).unwrap().1.into()
    }

    /// Checks a ranked list of moves. A move has a score if the engine calls it exact. Gives the number of exact
    /// scores.
    #[track_caller]
    fn check(&self, lines: &[(&str, Option<f64>)]) -> usize {
        for (place, &(mv, claim)) in lines.iter().enumerate() {
            let Some(score) = claim else { continue };
            let better = self.values.iter().filter(|(_, value)| f64::from(*value) > score).count();
            assert!(score == self.value_of(mv) && better <= place, "{lines:?} in {}: {:?}", self.position, self.values);
        }
        lines.iter().filter(|(_, claim)| claim.is_some()).count()
    }
}

/// Limits from a few nodes to more than a proof needs, each 1.5 times the one before.
fn node_limits(seed: u64) -> impl Iterator<Item = u64> {
    (0..22).map(move |step| (1.0 + seed as f64 / 16.0) * 1.5_f64.powi(step + 6)).map(|nodes| nodes as u64)
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn check_native(ending: &Ending, answer: &str) -> usize {
    let claim = |line| {
        let words = words(line);
        (words[0], (words[4] == "exact").then(|| words[2].parse().unwrap()))
    };
    ending.check(&answer.lines().map(claim).collect::<Vec<_>>())
}

/// Runs `check` with each limit, on one thread and on two, and with an empty table or a warm one.
/// `check` gives the number of exact scores that it saw. Many limits must give some, and many must give none.
fn for_each_limit(start: impl Fn() -> Session, mut check: impl FnMut(&mut Session, &Ending, u64, u64, bool) -> usize) {
    let mut claims = Vec::new();
    for seed in 0..8 {
        let (mut engine, (ending, _)) = (start(), Ending::of_game(seed));
        let threads = [1, 2, 1, 8][seed as usize % 4];
        claims.extend(node_limits(seed).map(|nodes| check(&mut engine, &ending, nodes, threads, seed % 4 != 3)));
    }
    let with_claims = claims.iter().filter(|&&count| count > 0).count();
    assert!(20 < with_claims && with_claims < claims.len() - 20, "{claims:?}");
}

#[test]
fn exact_is_true_at_every_limit_and_after_stop() {
    for_each_limit(
        || Session::start(&[]),
        |engine, ending, nodes, threads, is_cold| {
            engine.all(&[&format!("setoption nodes {nodes}"), &format!("setoption threads {threads}")]);
            let mut claims = 0;
            for command in ["analyze 1", "analyze 2", "analyze", "analyze 1 infinite\nstop"] {
                if is_cold {
                    engine.ok("newgame");
                }
                engine.ok(&format!("setposition {}", ending.position));
                claims += check_native(ending, &engine.ok(command));
            }
            assert_eq!(engine.reply(), "= ");
            claims
        },
    );
}

#[test]
fn nboards_hundred_percent_is_true_at_every_limit() {
    let start = || {
        let mut engine = Session::start(&[]);
        engine.send("nboard 2");
        engine
    };
    for_each_limit(start, |engine, ending, nodes, threads, is_cold| {
        let (fresh, board) = (if is_cold { "newgame\n" } else { "" }, ending.position.replace('X', "*"));
        engine.send(&format!("{fresh}set option nodes {nodes}\nset option threads {threads}"));
        engine.send(&format!("set game (;GM[Othello]BO[8 {board}];)\nhint 2"));
        let said = engine.lines_until("status");
        let claim = |line| {
            let words = words(line);
            (&words[1][..2], (words[4] == "100%").then(|| words[2].parse().unwrap()))
        };
        let iterations = said.split(|line| !line.starts_with("search "));
        iterations.map(|lines| ending.check(&lines.iter().map(|line| claim(line)).collect::<Vec<_>>())).sum()
    });
}

/// UCI has no word for a proof, but a search that ends well before its limit claims one.
#[test]
fn a_uci_search_that_ends_by_itself_has_the_best_move() {
    let start = || {
        let mut engine = Session::start(&["--variant", "othello"]);
        engine.send("uci");
        engine.lines_until("uciok");
        engine
    };
    for_each_limit(start, |engine, ending, nodes, threads, is_cold| {
        let fresh = if is_cold { "ucinewgame\n" } else { "" };
        engine.send(&format!("{fresh}setoption name Threads value {threads}\nposition fen {}", ending.position));
        engine.send(&format!("go nodes {nodes}"));
        let said = engine.lines_until("bestmove …");
        let [.., info, best] = &said[..] else { panic!("{said:?}") };
        let (info, best) = (words(info), words(best));
        let is_solved = ending.values.len() > 1 && info[2] == EMPTIES.to_string();
        ending.check(&[(best[1], is_solved.then(|| info[5].parse::<f64>().unwrap() / 100.0))])
    });
}

fn review(game: &str, flags: &[&str]) -> Vec<Value> {
    let output = run(&[&["review", "-", "--json"], flags].concat(), game);
    serde_json::from_str::<Value>(&output.stdout).expect(&output.stderr)["moves"].as_array().unwrap().clone()
}

#[test]
fn what_a_review_calls_exact_is_so_at_every_limit() {
    let (mut claims, mut all) = (0, 0);
    for seed in 0..4 {
        let (ending, moves) = Ending::of_game(seed);
        let mut engine = Session::after(&[&format!("setposition {}", ending.position)]);
        let step = |mv| {
            let before = Ending::at(engine.ok("position"));
            engine.ok(&format!("play {mv}"));
            before
        };
        let endings: Vec<Ending> = moves.iter().map(step).collect();
        let game = format!("{} moves {}", ending.position, moves.join(""));
        for nodes in node_limits(seed) {
            let judgements = review(&game, &["--exact", "0", "--set", &format!("nodes={nodes}")]);
            all += judgements.len();
            for (judged, ending) in judgements.iter().zip(&endings).filter(|(judged, _)| judged["exact"] == true) {
                claims += ending.check(&[(judged["best"].as_str().unwrap(), judged["best_value"].as_f64())]);
                assert_eq!(judged["value"], ending.value_of(judged["move"].as_str().unwrap()), "{judged}");
            }
        }
    }
    assert!(all / 2 < claims && claims < all, "{claims} of {all}");
}

#[test]
fn an_interrupted_solver_pass_proves_no_best_move() {
    let position = "setposition --OXXO--XOXXXX--XOOOOXXXXOOOXXXXX-OOOXXX--OOOOXX--XXOOO----XXOO- X";
    let mut engine = Session::start(&[]);
    for nodes in (1..=20).map(|step| 20_000 * step).chain([0]) {
        engine.all(&["newgame", position, "setoption depth 60", &format!("setoption nodes {nodes}")]);
        let answer = engine.ok("analyze 1");
        if nodes == 0 || answer.contains("exact") {
            assert_matches("b6 score +8.00 depth exact …", &answer);
        }
    }
}

#[test]
fn proven_oware_lines_come_in_the_order_of_their_scores() {
    let mut engine =
        Session::after(&["newgame abapa", "setposition 1-0-0-0-0-4-1-4-2-1-0-0-18-17-S", "setoption depth 60"]);
    let answer = engine.ok("analyze");
    let scores: Vec<f64> = answer.lines().map(|line| words(line)[2].parse().unwrap()).collect();
    assert_matches("… depth exact …\n… depth exact …", &answer);
    assert!(0.0 > scores[0] && scores[0] >= scores[1], "{answer}");
}

#[test]
fn symmetric_moves_have_one_value() {
    for variant in ["othello", "othello6"] {
        let answer = Session::after(&[&format!("newgame {variant}"), "setoption nodes 5000"]).ok("analyze");
        let shapes: Vec<_> = answer.lines().map(|line| (words(line)[2], words(line).len())).collect();
        assert_eq!(shapes, [shapes[0]; 4], "{answer}");
        for line in answer.lines() {
            Session::after(&[
                &format!("newgame {variant}"),
                &format!("playmoves {}", line.split_once(" pv ").unwrap().1),
            ]);
        }
    }
    for game in ["f5d6c3", "d3c3c4", "c4e3f2", "e6f6f5"] {
        let first = &review(game, &["--set", "nodes=2000"])[0];
        assert_eq!((&first["loss"], &first["best"]), (&0.0.into(), &first["move"]));
    }
}

const PUBLIC_DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data");

#[test]
#[ignore = "needs the public data"]
fn a_longer_search_of_ffo_47_stays_near_its_value_and_has_a_whole_line() {
    let problems = std::fs::read_to_string(format!("{PUBLIC_DATA}/obf/fforum-40-59.obf")).unwrap();
    let position = problems.lines().nth(7).unwrap().split(';').next().unwrap();
    let answer = Session::after(&[&format!("setposition {position}"), "setoption nodes 3000000"]).ok("analyze 1");
    let words = words(&answer);
    assert!(words[0] == "g2" && (words[2].parse::<f64>().unwrap() - 4.0).abs() <= 2.0 && words.len() > 30, "{answer}");
}

#[test]
#[ignore = "needs the public data"]
fn the_review_of_a_tournament_game_finds_the_move_that_gave_up_the_draw() {
    let mut engine = Session::after(&[&format!("load \"{PUBLIC_DATA}/wthor/WTH_1984.wtb\" 38")]);
    let moves: Vec<String> = serde_json::from_value(engine.state()["moves"].clone()).unwrap();
    engine.all(&["newgame", &format!("playmoves {}", moves[..39].join(" "))]);
    let judged = &review(&format!("{} moves {}", engine.ok("position"), moves[39..].join("")), &[])[0];
    assert_eq!((&judged["move"], &judged["value"]), (&"a4".into(), &(-4.0).into()));
    assert_eq!((&judged["best"], &judged["loss"], &judged["exact"]), (&"g1".into(), &4.0.into(), &true.into()));
    let guessed = &review(&format!("{} moves a4", engine.ok("position")), &["--exact", "20"])[0];
    assert!(guessed["exact"] == false || guessed["best"] == "g1" && guessed["best_value"] == 0.0, "{guessed}");
}
