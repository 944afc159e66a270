//! The library in WebAssembly with no host at all: no clock, no threads, and nobody to wait for.
//! `scripts/check/web.sh` runs this.
#![cfg(target_family = "wasm")]

use std::sync::mpsc;
use std::time::Duration;

use sowflip::{Engine, Game, Proof, Search, Session};

fn game(variant: &str) -> Game {
    Game::new(variant.parse().unwrap())
}

#[test]
fn a_timed_search_ends_without_a_clock() {
    for variant in ["othello", "oware"] {
        let search = Search::new().time(Duration::from_millis(20));
        let nodes = Engine::new().unwrap().analyze(&game(variant), 1, search).unwrap()[0].nodes();
        assert!((10_000..100_000).contains(&nodes));
    }
}

#[test]
fn many_threads_search_as_one() {
    let nodes = ["1", "4"].map(|threads| {
        let mut engine = Engine::new().unwrap();
        engine.set_option("threads", threads).unwrap();
        assert_eq!(engine.solve(&game("othello4"), Search::new()).unwrap().proof(), Proof::Margin(-10));
        engine.analyze(&game("oware"), 1, Search::new().depth(8)).unwrap()[0].nodes()
    });
    assert_eq!(nodes[0], nodes[1]);
}

#[test]
fn too_much_memory_is_refused() {
    let mut engine = Engine::new().unwrap();
    for mebibytes in [1025, 4096, 1 << 24] {
        assert!(engine.set_option("hash", mebibytes).unwrap_err().to_string().contains("1024 MiB at most"));
    }
}

#[test]
fn a_session_waits_for_nobody() {
    let (sender, lines) = mpsc::channel();
    let mut session = Session::new(move |line| _ = sender.send(line.to_owned())).unwrap();
    let remote = session.remote();
    session.send("newgame othello4\nanalyze infinite\nclock 1\ngenmove");
    assert_eq!(lines.try_iter().filter(|line| line.starts_with("= ")).count(), 4);
    remote.send("uci\ngo infinite");
    session.run();
    assert!(lines.try_iter().any(|line| line.starts_with("bestmove")));
}
