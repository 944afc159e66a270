//! Whole matches between well-behaved engines, and what is refused before the first game.

use serde_json::{Value, json};

use crate::common::session::Session;
use crate::scratch::{Scratch, assert_has, moves};

/// The stored result must be the one that the moves lead to.
#[track_caller]
fn assert_played_out(game: &Value) {
    let (variant, moves) = (game["variant"].as_str().unwrap(), moves(game).join(" "));
    let state = Session::after(&[&format!("newgame {variant}"), &format!("playmoves {moves}")]).state();
    assert_eq!(state["over"], true, "{game}");
    for key in ["moves", "score", "winner", "reason"] {
        assert_eq!(game[key], state[key], "{game}");
    }
}

#[test]
fn every_dialect_plays_every_variant_that_it_can() {
    let scratch = Scratch::new();
    for variant in ["othello", "othello6", "othello4", "oware", "abapa"] {
        let mut engines = "--engine name=native depth=1 --engine name=uci proto=uci depth=1".to_owned();
        let is_othello = variant.starts_with("othello");
        if is_othello {
            engines += " --engine name=gtp proto=gtp option.depth=1 --engine name=nboard proto=nboard depth=1";
        }
        scratch.ok(&format!("match --variant {variant} --games 2 --openings random:2 --out {variant} {engines}"));
        let games = scratch.games(variant);
        assert_eq!(games.len(), if is_othello { 12 } else { 2 });
        games.iter().for_each(assert_played_out);
    }
}

#[test]
fn all_play_all_equally_often_on_each_side() {
    let scratch = Scratch::new();
    let engines = "--each depth=1 --engine name=a --engine name=b --engine name=c";
    let output = scratch.ok(&format!("match --variant othello4 --games 4 --openings random:3 --out m {engines}"));
    let games = scratch.games("m");
    assert_eq!(games.len(), 12);
    for players in [["a", "b"], ["b", "a"], ["a", "c"], ["c", "a"], ["b", "c"], ["c", "b"]] {
        assert_eq!(games.iter().filter(|game| game["players"] == json!(players)).count(), 2);
    }
    assert_has(&output.stdout, "12 games…a vs b…a vs c…b vs c…vs 1 vs 2 vs 3 forfeits");
    assert_eq!(scratch.ok("report m").stdout, output.stdout);
}

#[test]
fn each_dialect_is_told_its_clock() {
    for (keys, told) in [
        ("proto=native tc=50+7", "> clock 50 7…> time_left black 50 0…> time_left black 5"),
        ("proto=native movetime=9000", "> setoption movetime 9000"),
        ("proto=gtp tc=50+7", "> time_settings 50 0 0…> time_left black 50 0"),
        ("proto=gtp movetime=9000", "> time_settings 0 9 1"),
        ("proto=uci tc=50+7", "> go wtime 20000 winc 0 btime 50000 binc 7000"),
        ("proto=uci movetime=9000 nodes=500", "> go nodes 500 movetime 9000"),
        ("proto=nboard tc=50+7", "> set game …TI[0:50/0:07/0:00]"),
    ] {
        let scratch = Scratch::new();
        let engines = format!("--each timemargin=60000 --engine name=a {keys} --engine name=b tc=20");
        scratch.ok(&format!("match --variant othello4 --games 1 --openings random:0 --out m --log log {engines}"));
        let own_lines: String = scratch.read("log").split_inclusive('\n').filter(|line| line.contains(" a[")).collect();
        assert_has(&own_lines, told);
        assert_played_out(&scratch.games("m")[0]);
    }
}

#[test]
fn the_log_has_both_directions_and_init_names_the_side() {
    let scratch = Scratch::new();
    let engines = "--each depth=1 --engine name=a init=known_command␣{side} --engine name=b";
    scratch.ok(&format!("match --variant oware --games 2 --out m --log m/log {engines}"));
    assert_has(&scratch.read("m/log"), "a[…] > known_command south…> genmove…] < = …> known_command north");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let scratch = Scratch::new();
    for (arguments, message) in [
        ("--engine", "from 2 to 100 engines"),
        ("--engine name=a --engine name=a", "two engines are named 'a'"),
        ("--engine dpeth=1 --engine", "did you mean 'depth'?"),
        ("--engine tc=fast --engine", "tc must be seconds"),
        ("--engine proto=xboard --engine", "proto must be"),
        ("--variant oware --engine proto=gtp --engine", "GTP cannot play oware"),
        ("--variant abapa --engine proto=nboard --engine", "cannot play abapa"),
        ("--engine proto=gtp depth=3 --engine", "GTP has no depth limit"),
        ("--engine proto=nboard movetime=5 --engine", "has no movetime limit"),
        ("--engine proto=gtp tc=1 movetime=5 --engine", "both tc and movetime"),
        ("--anchor c --engine name=a --engine name=b", "unknown player 'c'"),
        ("--opening-plies 4 --engine --engine", "--openings names none"),
        ("--adjudicate emptys=9 --engine --engine", "did you mean 'empties'?"),
        ("--adjudicate empties=50 --engine --engine", "from 1 to 30"),
        ("--adjudicate moves=2 --engine --engine", "needs one of"),
        ("--adjudicate win=2 draw=2 --engine --engine", "above draw"),
        ("--adjudicate table=on --engine --engine", "othello has no table"),
        ("--variant oware --adjudicate empties=9 --engine --engine", "oware has no empties"),
        ("--shard 3/2 --engine --engine", "I from 1 to N"),
        ("--shard 1/2 --sprt --engine --engine", "cannot be used with"),
        ("--sprt elo0=5 elo1=0 --engine --engine", "elo0 must be below elo1"),
        ("--sprt --engine --engine --engine", "exactly two engines"),
    ] {
        scratch.fails(&format!("match --out m {arguments}"), 2, message);
        assert!(!scratch.path("m").exists());
    }
}

#[test]
fn what_an_engine_cannot_do_is_an_error_and_no_result() {
    let scratch = Scratch::new();
    scratch.write("notes", "");
    for (keys, message) in [
        ("cmd=no-such-engine", "no program 'no-such-engine' was found"),
        ("cmd=mock_engine␣mute", "each argument needs an arg= of its own"),
        ("cmd=./notes", "'./notes' is there, but cannot be run"),
        ("dir=nowhere", "there is no folder nowhere"),
        ("arg=--no-such-flag", "cannot start a game…ended"),
        ("cmd=mock_engine arg=mute timeout=0.2", "cannot start a game…with proto=native: silent for 0.2 s"),
        ("option.colour=red", "refused 'setoption colour red'"),
        ("proto=gtp option.threads=0", "refused 'setoption threads 0'"),
        ("proto=uci option.colour=red", "unknown option 'colour'"),
        ("proto=uci option.threads=0", "does not take '0'"),
        ("proto=nboard option.colour=red", "unknown option 'colour'"),
        ("proto=nboard depth=61", "no depth above 60"),
        ("init=frobnicate", "refused 'frobnicate'"),
    ] {
        scratch.fails(&format!("match --out m --engine --engine name=b {keys}"), 1, &format!("engine 'b'…{message}"));
        assert!(!scratch.path("m").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_foreign_engine_is_not_asked_for_what_it_does_not_offer() {
    let scratch = Scratch::new();
    let replies = r"uci) echo uciok;; ping*) echo pong 1;; list_commands) printf '= boardsize\n\n';;
        boardsize?6) printf '? no\n\n';; *) printf '=\n\n';;";
    scratch.write("foreign", format!("while read line; do case $line in {replies} esac; done"));
    for (variant, keys, message) in [
        ("6x6", "proto=uci", "only abapa"),
        ("6x6", "proto=nboard", "only on 8x8"),
        ("6x6", "proto=gtp", "refused 'boardsize 6'"),
        ("8x8", "", "give it proto=gtp"),
        ("8x8", "proto=nboard", "it needs a limit"),
        ("abapa", "proto=uci", "it needs a limit"),
    ] {
        scratch.fails(&format!("match --variant {variant} --engine --engine cmd=sh arg=foreign {keys}"), 1, message);
    }
}

#[cfg(unix)]
#[test]
fn paths_may_hold_spaces_and_no_shell_reads_them() {
    let scratch = Scratch::new();
    scratch.write("my engines/my openings", "b1\n");
    std::os::unix::fs::symlink(crate::common::BINARY, scratch.path("my engines/no $HOME; one")).unwrap();
    scratch.ok("match --variant othello4 --games 2 --openings my␣engines/my␣openings --out my␣games \
        --engine cmd=my␣engines/no␣$HOME;␣one --engine name=in␣dir dir=my␣engines cmd=no␣$HOME;␣one");
    let games = scratch.games("my␣games");
    assert_eq!(games[0]["players"], json!(["no $HOME; one", "in dir"]));
    games.iter().for_each(assert_played_out);
}

#[test]
fn an_sprt_stops_when_it_is_decided_and_stays_decided() {
    for (first, second, accepted) in [(10, 1, "H1"), (1, 10, "H0")] {
        let scratch = Scratch::new();
        let line = format!(
            "match --variant othello6 --games 400 --openings random:5 --sprt elo1=150 --out m \
             --each depth=3 option.hash=1 --engine option.level={first} --engine option.level={second}"
        );
        assert_has(&scratch.ok(&line).stdout, &format!("(bounds -2.94, 2.94), {accepted} accepted"));
        let games = scratch.games("m");
        assert!(games.len() < 400);
        scratch.ok(&line);
        assert_eq!(scratch.games("m"), games);
        let report = scratch.json("report m");
        assert_eq!((&report["sprt"]["accepted"], &report["missing"]), (&json!(accepted), &Value::Null));
    }
}

#[test]
fn an_open_ended_sprt_goes_as_far_as_its_openings() {
    let output = Scratch::new().ok("match --variant othello4 --openings random:1 --sprt --engine --engine");
    assert_has(&output.stdout, "8 games…undecided");
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_with_the_running_score() {
    let arguments = "match --games 10000 --each depth=1 --engine name=a --engine name=b";
    let mut terminal = crate::common::terminal::Terminal::start(&arguments.split(' ').collect::<Vec<_>>());
    assert_has(&terminal.wait_for("a +"), "/10000, …left");
    terminal.press(crate::common::terminal::CTRL_C);
    assert_has(&terminal.wait_for("interrupted"), "a vs b");
    assert_eq!(terminal.exit_code(), Some(1));
}
