//! Each mistake in an event's file is named with its line.

use crate::events::{event, people, typed};

/// The line that `text` marks with `#!` must be the one that is named.
#[track_caller]
fn assert_named(text: &str, message: &str) {
    let line = 1 + text.lines().position(|line| line.ends_with("#!")).unwrap();
    let scratch = event(text);
    scratch.fails("event e.toml", 1, &format!("e.toml:{line}: …{message}"));
    assert!(!scratch.path("e.games").exists());
}

#[test]
fn in_players_and_settings() {
    for (mistake, message) in [
        ("[[player]]\nhuman = true\nname = 'a' #!", "the name 'a' is taken"),
        ("[[player]]\nhuman = true\nname = 'a ' #!", "the name 'a' is taken; spaces"),
        ("[[player]]\nhuman = true\nname = 'é'\n[[player]]\nhuman = true\nname = 'e\u{301}' #!", "is taken"),
        ("[[player]]\nhuman = true\nname = 'c' #!\nformerly = 'b'", "the name 'b' is taken"),
        ("[[player]] #!\nhuman = true\nname = ' '", "this player has no name"),
        ("[pool]\ntc = 'long' #!", "tc must be seconds"),
        ("[[player]] #!\nhuman = true", "this player has no name"),
        ("[[player]] #!\nname = 'c'", "'c' needs human = true, or an engine key"),
        ("[[player]] #!\nname = 'c'\nhuman = true\ndepth = 2", "cannot have the engine key 'depth'"),
        ("[[player]]\nname = 'c'\nhuman = 'yes' #!", "human must be true or false"),
        ("[[player]]\nname = 'c'\ndpeth = 2 #!", "did you mean 'depth'?"),
        ("[[player]] #!\nname = 'c'\nproto = 'gtp'\n[pool]\nvariant = 'oware'", "GTP cannot play oware"),
        ("[[player]]\nname = c #!", ""),
        ("[[player]]\nname = “c” #!", "a curly quote"),
        ("[[player]]\nname =\u{a0}'c' #!", "a special space"),
        ("[[player]]\n\u{200b}name = 'c' #!", "an invisible character"),
        ("[final]\nfirst = true #!", "text in quotes, or a number"),
        ("[pool]\nvariant = 'chess' #!", "unknown variant 'chess'"),
        ("[pool]\nbest_of = 3 #!", "this belongs under [final]"),
        ("[final]\nbest_of = 0 #!", "best_of must be 1 to 99"),
        ("[final]\nfirst = 'z' #!", "unknown player 'z'"),
        ("[finale] #!", "unknown field `finale`"),
    ] {
        assert_named(&(people("a b") + mistake), message);
    }
    assert_named(&format!("format = 2 #!\n{}", people("a b")), "format 2 is unknown");
}

#[test]
fn in_pool_results() {
    for (mistake, message) in [
        ("players = ['a', 'z'] #!\nscore = [20, 16]", "unknown player 'z'"),
        ("players = ['a', 'a'] #!\nscore = [20, 16]", "two different players"),
        ("players = ['a', 'c'] #!", "this game has no score"),
        ("players = ['a', 'c']\nscore = [20, 17] #!", "20-17 is an impossible score in othello6"),
        ("players = ['a', 'c']\nscore = [20, -1] #!", "impossible score"),
        ("players = ['a', 'c']\nscore = [1, 0] #!", "impossible score"),
        ("players = ['a', 'c']\nscore = [20] #!", "a score is two numbers"),
        ("players = ['a', 'c']\nwinner = 'b' #!", "'b' is not in this game"),
        ("players = ['a', 'c'] #!\nwinner = 'a'\nscore = [20, 16]", "not both"),
        ("players = ['a', 'c']\nfirst = 'b' #!", "'b' is not in this game"),
        ("players = ['a', 'c']\nscore = [20, 16]\nround = 1 #!", "only the final has rounds"),
        ("players = ['b', 'a'] #!\nscore = [20, 16]", "have a result already"),
        ("players = ['a', 'c']\nscore = [20, 16] #!\n[pool]\nvariant = 'oware'", "impossible score in oware"),
    ] {
        assert_named(&(people("a b c") + &typed("pool", "a b 25 11") + "[[pool.result]]\n" + mistake), message);
    }
}

#[test]
fn in_the_final() {
    let pool = people("a b c") + &typed("pool", "a b 20 16, a c 20 16");
    let whole_pool = pool.clone() + &typed("pool", "b c 20 16");
    let one_round = whole_pool.clone() + &typed("final", "a b 40 24");
    let two_rounds = one_round.clone() + &typed("final", "a b 40 24");
    for (before, mistake, message) in [
        (&pool, "players = ['a', 'b'] #!\nscore = [40, 24]", "the pool is not complete"),
        (&whole_pool, "players = ['a', 'c'] #!\nscore = [40, 24]", "the final is between 'a' and 'b'"),
        (&whole_pool, "players = ['a', 'c'] #!\nfirst = 'a'", "the final is between 'a' and 'b'"),
        (&whole_pool, "players = ['a', 'b'] #!\nscore = [40, 24]\nround = 2", "the final is at round 1"),
        (&one_round, "players = ['a', 'b'] #!\nscore = [24, 40]\noverrule = true", "say which round"),
        (&one_round, "players = ['a', 'b'] #!\nfirst = 'a'", "this game has no score"),
        (&two_rounds, "players = ['a', 'b'] #!\nscore = [40, 24]", "the final was over after round 2"),
    ] {
        assert_named(&format!("{before}[[final.result]]\n{mistake}"), message);
    }
    assert_named(&format!("{whole_pool}[final]\nfirst = 'c' #!"), "the final is between 'a' and 'b'");
    let twice = "first = 'a'\n[[final.result]]\nplayers = ['a', 'b'] #!\nscore = [40, 24]\nfirst = 'a'";
    assert_named(&(one_round + twice), "take turns to start");
}

#[test]
fn who_started_a_later_round_tells_who_started_the_first() {
    let rounds = typed("final", "a b 40 24, a b 24 40") + "first = 'a'\n";
    let output = event(&(people("a b") + &typed("pool", "a b 20 16") + &rounds)).ok("event e.toml");
    crate::scratch::assert_has(&output.stdout, "round 1 b - a 24-40 b starts…round 3 b - a to play");
}
