//! NBoard's protocol, in the bursts that the GUI sends.

use crate::common::session::Session;
use crate::common::{assert_matches, is_match};

const START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
const MIDGAME: &str = "B[E6]W[F4]B[E3]W[D2]B[D3]W[E7]B[F2]W[C5]B[D6]W[G1]B[B4]W[C2]";
const BEFORE_A_PASS: &str = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";
const SMALL_START: &str = "BO[4 ---- -O*- -*O- ---- *]";

fn set_game(properties: &str) -> String {
    format!("set game (;GM[Othello]PC[NBoard]PB[me]PW[you]RE[?]TY[8]{properties};)")
}

fn nboard() -> Session {
    let mut engine = Session::start(&[]);
    engine.send("nboard 2");
    engine.expect("set myname Sowflip");
    engine
}

#[track_caller]
fn go(engine: &mut Session) -> String {
    engine.send("go");
    engine.lines_until("=== …").pop().unwrap()[4..].to_owned()
}

#[test]
fn the_gui_plays_a_whole_game() {
    let (mut engine, mut referee) = (nboard(), Session::after(&[&format!("playmoves {}", crate::BEFORE_A_PASS)]));
    engine.send(&format!("set depth 2\nset contempt 0\n{}", set_game(&format!("{START}{BEFORE_A_PASS}"))));
    let mut pings = 1..;
    while referee.state()["over"] == false {
        let ping = pings.next().unwrap();
        engine.send(&format!("ping {ping}"));
        engine.expect(&format!("pong {ping}"));
        let answer = go(&mut engine);
        let fields: Vec<&str> = answer.split('/').collect();
        assert!(fields.len() == 3 && fields[1..].iter().all(|field| field.parse::<f64>().is_ok()), "{answer}");
        referee.ok(&format!("play {}", fields[0].replace("PA", "pass")));
        engine.send(&format!("move {answer}"));
    }
    assert_eq!(go(&mut engine), "PA");
    engine.send("learn");
    engine.expect("learned");
    engine.finish_quietly();
}

#[test]
fn go_does_not_play_its_move() {
    let mut engine = nboard();
    engine.send(&set_game(&format!("{START}{BEFORE_A_PASS}")));
    for _ in 0..2 {
        assert_matches("PA/…", &go(&mut engine));
    }
}

#[test]
fn a_move_is_read_up_to_its_first_slash() {
    let mut engine = nboard();
    engine.send(
        "set depth 1\nmove D3//\nmove c3/1,50/2,4\nmove B3/-1.00\nmove B2 0.00 1.0\nmove F5\nmove A3\nmove A1\nmove C1",
    );
    assert_matches("PA/…", &go(&mut engine));
    engine.send("move PA//0.1");
    assert!(!go(&mut engine).starts_with("PA"));
}

#[test]
fn hints_come_for_each_move_at_each_depth() {
    let mut engine = nboard();
    engine.send(&format!("{}\nset depth 3\nhint 2", set_game(&format!("{START}{MIDGAME}"))));
    let lines = engine.lines_until("status");
    let hints: Vec<Vec<&str>> =
        lines.iter().filter(|line| line.starts_with("search")).map(|line| line.split(' ').collect()).collect();
    assert_eq!(hints.iter().map(|hint| hint[4]).collect::<Vec<_>>(), ["1", "1", "2", "2", "3", "3"]);
    assert!(hints.iter().all(|hint| hint.len() == 5 && hint[2].parse::<f64>().is_ok() && hint[3] == "0"));
    assert!(lines.iter().any(|line| is_match("nodestats … …", line)));
}

#[test]
fn an_exact_hint_says_so() {
    let mut engine = nboard();
    engine.send(&format!("{}\nset depth 20\nhint 64", set_game(SMALL_START)));
    let lines = engine.lines_until("status");
    assert_eq!(lines.iter().filter(|line| is_match("search … -10.00 0 100%", line)).count(), 4, "{lines:#?}");
}

#[test]
fn analysis_counts_passes_and_is_for_black() {
    let mut engine = nboard();
    engine.send(&format!("{}\nset depth 20\nanalyze", set_game(&format!("{SMALL_START}B[B1]W[C1]B[D3]W[A1]B[PA]"))));
    let mut lines = engine.lines_until("status");
    lines.sort();
    assert_eq!(lines.len(), 7, "{lines:#?}");
    assert_eq!(lines[..2], ["analysis 0 -10.00", "analysis 1 -10.00"]);
    assert_eq!(lines[5], lines[4].replace("analysis 4", "analysis 5"));
}

#[test]
fn a_burst_in_mid_search_puts_old_work_before_the_pong_and_new_work_after() {
    for work in ["hint 3", "go", "analyze"] {
        let mut engine = nboard();
        engine.send(&format!("{}\nset depth 60\nping 1\n{work}", set_game(&format!("{START}{MIDGAME}"))));
        engine.expect("pong 1");
        engine.wait_for_work();
        engine.send(&format!("{}\nset depth 2\nping 2\nhint 1", set_game(&format!("{START}{BEFORE_A_PASS}"))));
        let (old, new) = (engine.lines_until("pong 2"), engine.lines_until("status"));
        assert!(!old.iter().any(|line| line.starts_with("search PA")), "{old:#?}");
        assert_matches("search PA…", &new[0]);
        assert!(new.iter().all(|line| ["search PA…", "nodestats …", "status"].iter().any(|form| is_match(form, line))));
        engine.finish_quietly();
    }
}

#[test]
fn no_pong_is_lost_in_a_flood() {
    let mut engine = nboard();
    engine.send(&format!("{}\nset depth 60", set_game(&format!("{START}{MIDGAME}"))));
    for ping in 0..100 {
        engine.send(&format!("{}\nping {ping}", ["hint 5", "go", "analyze"][ping % 3]));
    }
    let pongs = engine.lines_until("pong 99").into_iter().filter(|line| line.starts_with("pong"));
    assert!(pongs.eq((0..100).map(|ping| format!("pong {ping}"))));
}

#[test]
fn the_games_clock_ends_a_deep_search() {
    let mut engine = nboard();
    let moves = MIDGAME.replace("B[E6]", "B[E6//35999999.9]");
    engine.send(&format!("{}\nset depth 60", set_game(&format!("TI[10000:00:00//0:30]{START}{moves}"))));
    assert_matches("…/…/…", &go(&mut engine));
}

#[test]
fn unknown_commands_are_skipped_and_a_bad_game_is_never_searched() {
    let mut engine = nboard();
    for bad in ["set game nonsense".to_owned(), set_game("B[A1]"), "move A1".to_owned()] {
        engine.send(&format!("{}\nset book on\nxyzzy\n\n{bad}\ngo", set_game(START)));
        engine.expect("status error: …");
        engine.expect("status error: there is no game to search…");
    }
    engine.send("ping 1");
    engine.expect("pong 1");
    engine.finish_quietly();
}

#[test]
fn a_match_runner_can_set_options_and_start_a_new_game() {
    let mut engine = nboard();
    engine.send("set option level 0");
    engine.expect("status error: level must be…");
    engine.send(&format!("{}\nset depth 60\nset option nodes 100\nnewgame", set_game(BEFORE_A_PASS)));
    assert!(["D3", "C4", "F5", "E6"].contains(&&go(&mut engine)[..2]));
}

#[test]
fn quit_stops_any_search() {
    for work in ["hint 3", "go", "analyze"] {
        let game = set_game(&format!("{START}{MIDGAME}"));
        assert_eq!(crate::common::run(&[], format!("nboard 2\n{game}\nset depth 60\n{work}\nquit\n")).code, Some(0));
    }
}
