//! Other people's engines get a fair game. The mocks do what `scripts/check/peers.sh` finds the real ones to do.

use crate::scratch::{Scratch, assert_has};

fn line(peer: &str, keys: &str) -> String {
    format!(
        "match --games 2 --out m --log log --engine depth=1 option.hash=1 \
         --engine name=peer cmd=mock_engine arg=as arg={peer} timemargin=60000 {keys}"
    )
}

/// Plays to the end, and gives stderr and the log.
#[track_caller]
fn play(peer: &str, keys: &str) -> (String, String) {
    let scratch = Scratch::new();
    let output = scratch.ok(&line(peer, keys));
    assert!(scratch.games("m").iter().all(|game| game["reason"] == "no-moves"), "{}", output.stderr);
    (output.stderr, scratch.read("log"))
}

#[test]
fn edax_is_told_its_time_where_it_reads_it_and_may_say_stray_lines() {
    let (_, log) = play("Edax", "proto=gtp movetime=3000");
    assert_has(&log, "> time_settings 3 3 1…> time_left white 3 1…< *** SEARCH STILL RUNNING");
    assert_has(&play("Edax", "proto=gtp movetime=2500").0, "only whole seconds for a move, and is told 2");
}

#[test]
fn a_limit_that_is_known_to_be_ignored_is_a_warning_if_another_is_kept() {
    for (peer, keys, ignored) in [
        ("Edax", "proto=nboard tc=60+0.1 depth=4", "tc"),
        ("Ntest", "proto=nboard tc=60 depth=4", "tc"),
        ("GTP␣GRhino", "proto=gtp tc=60+1", "tc"),
        ("Egaroucid", "proto=gtp movetime=500", "movetime"),
        ("Aalina", "proto=uci nodes=1000 depth=2", "nodes"),
    ] {
        let (said, _) = play(peer, keys);
        assert_eq!(
            said.matches(&format!("warning: engine 'peer' is known to ignore {ignored} with")).count(),
            1,
            "{said}"
        );
    }
    assert_eq!(play("Ntest", "proto=nboard depth=4").0, "");
}

#[test]
fn an_engine_with_no_limit_that_it_keeps_is_refused() {
    for (peer, keys) in
        [("Edax", "proto=nboard tc=60"), ("Ntest", "proto=nboard tc=60"), ("Aalina", "proto=uci nodes=9")]
    {
        let scratch = Scratch::new();
        scratch.fails(&line(peer, keys), 1, "is known to ignore …has no other limit");
        assert!(!scratch.path("m").exists());
    }
}

#[test]
fn nboard_s_clock_has_no_point_in_it() {
    let (_, log) = play("Other", "proto=nboard tc=60+0.1");
    let clocks: Vec<&str> = log.split("TI[").skip(1).map(|rest| rest.split(']').next().unwrap()).collect();
    assert!(clocks[0] == "1:00/0:00/0:00" && clocks.iter().all(|clock| !clock.contains('.')), "{clocks:?}");
}

#[test]
fn accepting_a_size_and_playing_on_8x8_is_a_set_up_error() {
    for (peer, variant) in [("Egaroucid", "6x6"), ("Egaroucid", "4x4"), ("Careless", "6x6"), ("Careless", "4x4")] {
        let scratch = Scratch::new();
        let keys = format!("proto=gtp --variant {variant} --openings random:2");
        scratch.fails(&line(peer, &keys), 1, "engine 'peer'…accepts 'boardsize …', but does not play on that board");
        assert!(!scratch.path("m").exists());
    }
    play("Other", "proto=gtp --variant 6x6");
}

#[test]
fn using_far_less_time_than_given_is_a_warning() {
    for keys in ["proto=gtp movetime=600000", "proto=uci tc=100000"] {
        let (said, _) = play("Hasty", keys);
        assert_eq!(said.matches("warning: engine 'peer' has used only").count(), 1, "{said}");
    }
    assert_eq!(play("Hasty", "proto=uci tc=100000 depth=1").0, "");
}

#[test]
fn an_event_warns_as_a_match_does() {
    let mock = |name: &str, keys: &str| {
        format!("[[player]]\nname = '{name}'\ncmd = 'mock_engine'\narg = ['as', '{name}']\nproto = 'gtp'\n{keys}\n")
    };
    let players = mock("Hasty", "movetime = 600000") + &mock("GTP GRhino", "tc = 600");
    let said = crate::events::event(&(players + "[final]\nbest_of = 2\n")).ok("event e.toml").stderr;
    for warning in ["'GTP GRhino' is known to ignore tc", "'Hasty' has used only"] {
        assert_eq!(said.matches(warning).count(), 1, "{said}");
    }
}
