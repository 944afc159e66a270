//! UCI, as Aualé uses it and as its specification defines it.

use crate::common::session::Session;
use crate::common::{assert_matches, is_match, run};
use crate::{BEFORE_A_PASS, VARIANTS, WIPE_OUT};

/// A position that is in no opening book. North is to move after `A`.
const MIDGAME: &str = "position fen 5-3-4-4-4-4-4-4-4-4-4-4-0-0-S";
const SOUTH: [&str; 6] = ["A", "B", "C", "D", "E", "F"];

struct Gui(Session);

impl Gui {
    fn of(variant: &str) -> Self {
        let mut gui = Self(Session::start(&["--variant", variant]));
        gui.until("uci", "uciok");
        gui
    }

    /// Aualé takes an empty line for the engine's exit, so none may ever come.
    #[track_caller]
    fn until(&mut self, commands: &str, pattern: &str) -> Vec<String> {
        self.0.send(commands);
        let lines = self.0.lines_until(pattern);
        assert!(!lines.contains(&String::new()), "{lines:#?}");
        lines
    }

    #[track_caller]
    fn best(&mut self, commands: &str) -> String {
        let lines = self.until(commands, "bestmove …");
        assert!(!lines.iter().any(|line| line.contains("error")), "{lines:#?}");
        lines.last().unwrap().split(' ').nth(1).unwrap().to_owned()
    }

    /// Asserts that the search has not answered, even after it has had CPU time to do so.
    #[track_caller]
    fn assert_still_searching(&mut self) {
        self.0.wait_for_work();
        let lines = self.until("isready", "readyok");
        assert!(!lines.iter().any(|line| line.starts_with("bestmove")), "{lines:#?}");
    }
}

#[test]
fn every_option_in_the_greeting_takes_its_default() {
    let mut gui = Gui(Session::start(&[]));
    let greeting = gui.until("uci", "uciok");
    assert_matches("id name Sowflip …\nid author …\noption name Hash type spin …", &greeting.join("\n"));
    assert!(greeting.iter().any(|line| line.starts_with("option name UCI_Variant type combo default abapa var ")));
    for option in greeting.iter().filter(|line| line.starts_with("option")) {
        let words: Vec<&str> = option.split(' ').collect();
        assert_eq!((words[3], words[5]), ("type", "default"), "{option}");
        assert_eq!(gui.until(&format!("setoption name {} value {}\nisready", words[2], words[6]), "readyok").len(), 1);
    }
}

#[test]
fn a_variant_chosen_before_the_switch_is_kept() {
    assert!(run(&["--variant", "othello"], "uci\n").stdout.contains("combo default othello "));
    assert!(run(&[], "newgame oware\nuci\n").stdout.contains("combo default oware "));
}

#[test]
fn uci_variant_reaches_every_variant() {
    let mut gui = Gui::of("abapa");
    for variant in VARIANTS {
        let mut referee = Session::start(&["--variant", variant]);
        let position = referee.ok("position");
        let best =
            gui.best(&format!("setoption name UCI_Variant value {variant}\nposition fen {position}\ngo depth 2"));
        assert!(referee.legal().contains(&best), "{variant}");
        assert!(gui.until("uci", "uciok").join("\n").contains(&format!("combo default {variant} ")));
    }
}

/// Aualé ponders after each move, and ends that with `stop` rather than `ponderhit`.
#[test]
fn auale_plays_a_whole_game() {
    let (mut gui, mut referee) = (Gui(Session::start(&[])), Session::start(&["--variant", "abapa"]));
    gui.until("uci", "uciok");
    gui.until("setoption name OwnBook value true\nucinewgame\nisready", "readyok");
    let mut moves = String::new();
    while referee.state()["over"] == false {
        let mv = gui.best(&format!("position startpos moves {moves}\ngo depth 4 movetime 1000"));
        referee.ok(&format!("play {mv}"));
        moves += &mv;
        gui.0.send(&format!("position startpos moves {moves}\ngo ponder"));
        gui.until("stop", "bestmove …");
    }
    let lines = gui.until(&format!("position startpos moves {moves}\ngo movetime 1000"), "bestmove …");
    assert_eq!(lines.last().unwrap(), "bestmove 0000");
    gui.0.finish_quietly();
}

#[test]
fn moves_may_be_joined_or_spaced() {
    let mut gui = Gui::of("abapa");
    for moves in ["FfAaBbCcDdE", "F f A a B b C c D d E", "Ff Aa Bb Cc Dd E"] {
        assert_eq!(gui.best(&format!("position fen 0-0-0-0-0-1-0-0-0-0-0-1-23-23-S moves {moves}\ngo")), "e");
    }
}

#[test]
fn othello_passes_may_be_sent_or_left_out() {
    let mut gui = Gui::of("othello");
    assert_eq!(gui.best(&format!("position startpos moves {BEFORE_A_PASS}\ngo depth 2")), "pass");
    for pass in ["pass", "0000", ""] {
        let commands = format!("position startpos moves {BEFORE_A_PASS} {pass} e3\ngo depth 2 searchmoves f2");
        assert_eq!(gui.best(&commands), "f2");
    }
    assert_matches(
        "…bestmove 0000",
        &gui.until(&format!("position startpos moves {WIPE_OUT}\ngo"), "bestmove …").concat(),
    );
}

#[test]
fn info_lines_show_each_iteration() {
    let mut gui = Gui::of("abapa");
    let lines = gui.until(&format!("{MIDGAME}\ngo depth 3"), "bestmove …");
    assert_eq!(lines.len(), 4);
    for depth in 1..=3 {
        assert_matches(&format!("info depth {depth} score cp … nodes … nps … time … pv …"), &lines[depth - 1]);
    }
    let line = lines[2].rsplit(' ').next().unwrap();
    assert_eq!(lines[3], format!("bestmove {} ponder {}", &line[..1], &line[1..2]));
    let won = gui.until("position fen 3-0-0-0-0-1-1-4-0-0-0-0-23-16-S\ngo mate 3", "bestmove …");
    assert_matches("…score cp …\nbestmove F", &won.join("\n"));
}

#[test]
fn every_limit_ends_a_search() {
    let mut gui = Gui::of("abapa");
    for limit in [
        "depth 3",
        "depth 0",
        "nodes 2000",
        "nodes 0",
        "mate 2",
        "movetime 20",
        "movetime 0",
        "wtime 300 btime 300",
        "wtime 100 btime 100 winc 10 binc 10",
        "wtime 100 btime 100 movestogo 1",
        "wtime 0 btime 0",
        "wtime -50 btime -50",
    ] {
        let best = gui.best(&format!("{MIDGAME}\ngo movetime 86400000 {limit}"));
        assert!(SOUTH.contains(&&*best), "{limit}");
    }
}

#[test]
fn wtime_is_souths_in_oware_and_whites_in_othello() {
    let othello = "position startpos moves e6f4e3d2d3e7f2c5d6g1b4c2";
    for (variant, position, own, other) in [
        ("abapa", MIDGAME.to_owned(), "wtime", "btime"),
        ("abapa", format!("{MIDGAME} moves A"), "btime", "wtime"),
        ("othello", othello.to_owned(), "btime", "wtime"),
        ("othello", format!("{othello}f5"), "wtime", "btime"),
    ] {
        let mut gui = Gui::of(variant);
        assert_ne!(gui.best(&format!("{position}\ngo {own} 1 {other} 100000000000")), "0000");
        gui.0.send(&format!("go {own} 100000000000 {other} 1"));
        gui.assert_still_searching();
    }
}

#[test]
fn an_infinite_search_holds_back_even_a_proven_move() {
    for (go, release) in [("go infinite", "stop"), ("go ponder", "stop"), ("go ponder movetime 1", "ponderhit")] {
        let mut gui = Gui::of("othello4");
        gui.until(go, "info …score cp -1000 …");
        gui.assert_still_searching();
        assert_ne!(gui.best(release), "0000");
        gui.0.finish_quietly();
    }
}

#[test]
fn ponderhit_starts_the_clock() {
    let mut gui = Gui::of("abapa");
    gui.0.send(&format!("{MIDGAME}\ngo ponder wtime 100 btime 100"));
    gui.assert_still_searching();
    assert!(SOUTH.contains(&&*gui.best("ponderhit")));
    assert!(SOUTH.contains(&&*gui.best("go ponder movetime 10\nponderhit")));
    gui.0.finish_quietly();
}

#[test]
fn searchmoves_narrows_the_choice() {
    let mut gui = Gui::of("abapa");
    for mv in SOUTH {
        assert_eq!(gui.best(&format!("go searchmoves {mv} depth 3")), mv);
    }
    assert!(["A", "B"].contains(&&*gui.best("go depth 3 searchmoves A B")));
}

#[test]
fn multipv_ranks_different_moves() {
    let commands = format!("setoption name MultiPV value 3\n{MIDGAME}\ngo depth 4");
    let lines = Gui::of("abapa").until(&commands, "bestmove …");
    let mut moves = std::collections::HashSet::new();
    for (index, line) in lines.iter().filter(|line| line.starts_with("info depth 4 ")).enumerate() {
        assert_matches(&format!("info depth 4 multipv {} score …", index + 1), line);
        moves.insert(line.rsplit(' ').next().unwrap().chars().next());
    }
    assert_eq!(moves.len(), 3);
}

#[test]
fn each_go_gets_one_bestmove_however_stop_races() {
    let mut gui = Gui::of("abapa");
    gui.0.send(MIDGAME);
    for round in 0..300 {
        gui.0.send(["go infinite", "go depth 1", "go ponder", "go movetime 1", "stop\ngo nodes 500"][round % 5]);
        std::thread::sleep(std::time::Duration::from_micros(round as u64 % 7 * 200));
        gui.0.send(["stop", "stop\nstop", "ponderhit\nstop"][round % 3]);
    }
    let output = gui.0.finish();
    let (moves, others): (Vec<_>, Vec<_>) = output.stdout.lines().partition(|line| line.starts_with("bestmove"));
    assert_eq!(moves.len(), 300);
    assert!(!moves.contains(&"bestmove 0000") && others.iter().all(|line| line.starts_with("info depth")));
}

#[test]
fn a_bad_position_is_reported_and_never_searched() {
    let mut gui = Gui::of("abapa");
    let long = format!("position startpos moves {}", " ".repeat(1 << 20));
    for (bad, cause) in [
        ("position startpos moves FF", "illegal move 'F'"),
        ("position fen 4-4-4-S", "15 fields"),
        ("position", "usage"),
        ("position startpos F", "unexpected 'F'"),
        (&long, "longer than 1 MiB"),
    ] {
        let lines = gui.until(&format!("{bad}\ngo depth 2"), "bestmove …");
        assert_eq!(lines.len(), 3);
        assert_matches(&format!("info string error: …{cause}…\ninfo string …\nbestmove 0000"), &lines.join("\n"));
        assert!(SOUTH.contains(&&*gui.best("position startpos\ngo depth 1")));
    }
}

#[test]
fn other_mistakes_are_reported_and_a_go_still_gets_its_move() {
    let mut gui = Gui::of("abapa");
    for bad in ["xyzzy", "setoption", "setoption name Hash value 0", "setoption name MultiPV value 0"] {
        let lines = gui.until(&format!("{bad}\n\ndebug on\nxyzzy isready"), "readyok");
        assert!(lines.len() == 2 && is_match("info string error: …", &lines[0]), "{lines:#?}");
    }
    for bad in ["go depth x nodes 100", "go fast depth 1", "go depth 1 searchmoves a B"] {
        let lines = gui.until(bad, "bestmove …");
        assert_matches("info string error: …", &lines[0]);
        assert_ne!(lines.last().unwrap(), "bestmove 0000");
    }
}

#[test]
fn quit_stops_any_search_and_the_end_of_input_an_endless_one() {
    for ending in ["go movetime 86400000\nquit\n", "go infinite\n", "go ponder\n"] {
        let output = run(&[], format!("uci\n{MIDGAME}\n{ending}"));
        assert_eq!((output.code, output.stdout.matches("bestmove").count()), (Some(0), 1), "{ending}");
    }
}

#[test]
fn a_path_is_the_rest_of_its_line_and_an_empty_one_is_the_default() {
    let mut gui = Gui::of("abapa");
    let said = gui.until("setoption name Tablebase value no such#1 table\nisready", "readyok");
    assert_matches("info string error: …no such#1 table…", &said[0]);
    for empty in [" <empty>", ""] {
        let set = |name: &str, value: &str| format!("setoption name {name} value{value}\n");
        let commands = [set("Tablebase", " off"), set("Seed", " 5"), set("Tablebase", empty), set("Seed", empty)];
        let greeting = gui.until(&(commands.concat() + &set("Hash", " 2 # MiB") + "uci"), "uciok").join("\n");
        assert_matches("id name …Hash type spin default 2 …Seed type string default random…default auto…", &greeting);
    }
}
