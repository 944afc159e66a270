//! Events of engines and of results that are typed in.

use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_has, case};

/// A table for each person.
pub fn people(names: &str) -> String {
    names.split(' ').map(|name| format!("[[player]]\nname = '{name}'\nhuman = true\n")).collect()
}

/// Results written as `a b 20 16`, with commas between them.
pub fn typed(stage: &str, results: &str) -> String {
    let result = |result: &str| {
        let [one, another, first, second] = result.split(' ').collect::<Vec<_>>()[..] else { panic!("{result}") };
        format!("[[{stage}.result]]\nplayers = ['{one}', '{another}']\nscore = [{first}, {second}]\n")
    };
    results.split(", ").map(result).collect()
}

pub fn event(text: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("e.toml", text);
    scratch
}

pub fn shown(text: &str) -> String {
    event(text).ok("event e.toml").stdout
}

pub fn engines(names: &str) -> String {
    people(names).replace("human = true", "depth = 1\noption.hash = 1")
}

fn players(games: &[Value]) -> Vec<String> {
    let name = |game: &Value, side: usize| game["players"][side].as_str().unwrap().to_owned();
    games.iter().map(|game| name(game, 0) + &name(game, 1)).collect()
}

#[test]
fn the_event_that_was_really_played_gives_its_table_and_champion() {
    let scratch = event(&case("event.toml"));
    let pool = [("23", 3, 63), ("33", 2, 74), ("43", 1, 35), ("16", 0, 43)];
    let pool = pool.map(|(name, points, discs)| json!({"name": name, "points": points, "discs": discs}));
    let finale = json!({"players": ["23", "33"], "wins": [0, 2], "games": 2});
    let standing = scratch.json("event e.toml");
    assert_eq!(json!([standing["pool"], standing["final"], standing["champion"]]), json!([pool, finale, "33"]));
    let text = scratch.ok("event e.toml").stdout;
    assert_has(&text, "1 23 3 3 63\n 2 33 3 2 74\n 3 43 3 1 35\n 4 16 3 0 43\n");
    assert_has(&text, "round 1 23 - 33 19-45\nround 2 33 - 23 19-0\nround 3 cancelled\n\nChampion: 33 (2-0)");
    assert!(!scratch.path("e.games").exists());
}

#[test]
fn a_number_as_a_name_needs_no_quotes() {
    let quoted = case("event.toml") + "first = \"33\"\n";
    assert_eq!(shown(&quoted.replace('"', "")), shown(&quoted));
}

#[test]
fn the_pool_says_which_tie_break_decided() {
    let by_discs = people("a b c") + &typed("pool", "a b 19 17, b c 30 6, c a 20 16");
    assert_has(&shown(&by_discs), "1 b 2 1 47 discs\n 2 a 2 1 35 discs\n 3 c 2 1 26 discs\n");
    for (meeting, ranks) in
        [("a b 20 16", "1 a 3 2 56 head-to-head\n 2 b"), ("b a 20 16", "1 b 3 2 56 head-to-head\n 2 a")]
    {
        let (winner, loser) = (&meeting[..1], &meeting[2..3]);
        let others = format!("{winner} c 16 20, {winner} d 20 16, {loser} c 20 16, {loser} d 20 16, c d 10 26");
        assert_has(&shown(&(people("a b c d") + &typed("pool", meeting) + &typed("pool", &others))), ranks);
    }
}

#[test]
fn the_drawing_of_lots_follows_the_seed() {
    let drawn = |seed: u32| shown(&(format!("seed = {seed}\n") + &people("a b") + &typed("pool", "a b 18 18")));
    assert_has(&drawn(0), " 1 0.5 18 lot\n");
    assert_eq!(drawn(0), drawn(0));
    assert!((1..20).any(|seed| drawn(seed) != drawn(0)));
}

#[test]
fn the_final_goes_by_wins_then_discs_then_pool_rank() {
    for (rounds, champion) in [
        ("a b 40 24, a b 0 64", "round 3 a - b to play…Champion: not decided yet"),
        ("a b 33 31, a b 0 64, b a 31 33", "Champion: a (2-1)"),
        ("a b 32 32, b a 32 32, a b 31 33", "Champion: b (1-0)"),
        ("a b 33 31, a b 0 64, a b 32 32", "Champion: b (1-1, on discs)"),
        ("a b 40 24, b a 40 24, a b 32 32", "Champion: a (1-1, on pool rank)"),
    ] {
        assert_has(&shown(&(people("b a") + &typed("pool", "a b 20 16") + &typed("final", rounds))), champion);
    }
}

#[test]
fn engines_play_only_what_is_not_typed_in_and_only_once() {
    let scratch = event(&(engines("a b") + &people("c") + &typed("pool", "a c 30 6, c b 6 30")));
    let standing = scratch.json("event e.toml --out games");
    let games = scratch.games("games");
    assert_eq!(standing["pool"][2], json!({"name": "c", "points": 0, "discs": 12}));
    assert_eq!(standing["final"]["games"], games.len() - 1);
    assert!(standing["champion"] == "a" || standing["champion"] == "b");
    assert_eq!([&games[0]["stage"], &games[0]["variant"]], ["pool", "othello6"]);
    assert!(games[1..].iter().all(|game| game["stage"] == "final" && game["variant"] == "othello"));
    assert_eq!(scratch.json("event e.toml --out games"), standing);
    assert_eq!(scratch.games("games"), games);
}

#[test]
fn an_oware_event_counts_seeds_in_both_stages() {
    let scratch = event(&(engines("a b c") + "[pool]\nvariant = 'awale'\n[final]\nbest_of = 1\n"));
    assert_has(&scratch.ok("event e.toml").stdout, "Pool (oware)…points seeds…Final (oware, best of 1)");
    let games = scratch.games("e.games");
    assert_eq!(games.len(), 4);
    assert!(games.iter().all(|game| game["variant"] == "oware" && game["fault"].is_null()));
}

#[test]
fn the_organiser_can_say_who_starts() {
    for [first, second] in [["a", "b"], ["b", "a"]] {
        let starts = format!("[[pool.game]]\nplayers = ['a', 'b']\nfirst = '{first}'\n[final]\nfirst = '{second}'\n");
        let scratch = event(&(engines("a b") + &starts));
        scratch.ok("event e.toml");
        let expected = [[first, second], [second, first], [first, second]].map(|names| names.concat());
        assert_eq!(players(&scratch.games("e.games"))[..3], expected);
    }
}

#[test]
fn a_forfeit_loses_the_game_whatever_the_board() {
    let mock = "[[player]]\nname = 'b'\ncmd = 'mock_engine'\narg = ['crash', 2]\ndepth = 1\n";
    let output = event(&(engines("a") + mock + "[final]\nbest_of = 1\n")).ok("event e.toml");
    assert_has(&output.stdout, "b forfeits (crash)…1 a 1 1 …2 b 1 0 ");
}

#[test]
fn without_a_terminal_it_stops_at_a_person() {
    let scratch = event(&(people("a b") + &typed("pool", "a b 16 20")));
    assert_has(&scratch.ok("event e.toml").stderr, "waiting for round 1 of the final: b - a. It needs a person");
    let standing = scratch.json("event e.toml");
    assert_eq!(standing["final"], json!({"players": ["b", "a"], "wins": [0, 0], "games": 0}));
    assert_eq!(standing["champion"], Value::Null);

    let scratch = event(&(engines("a") + &people("b")));
    assert_has(&scratch.ok("event e.toml").stderr, "waiting for pool game 1 of 1");
    assert_eq!(scratch.json("event e.toml")["final"], Value::Null);
}

#[test]
fn the_example_in_the_manual_is_a_valid_file() {
    let example = include_str!("../../docs/events.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_has(&shown(example), "Pool (othello6)…22-14");
}
