//! The reasons of a review. Each is read back from its words, and checked on a board of the test's own.

mod othello;
mod pits;

use std::collections::BTreeSet;

use serde_json::Value;
use sowflip::{Engine, Game, Record, ReviewScope, Stop};

use crate::*;

/// A reason, with the two lines that it compares.
struct Claim<'a> {
    kind: &'a str,
    text: &'a str,
    places: Vec<&'a str>,
    /// The side that made the mistake, as 0 or 1.
    mover: usize,
    played: Vec<&'a str>,
    better: Vec<&'a str>,
}

impl Claim<'_> {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split([' ', ',', '-']).filter(|word| !word.is_empty())
    }

    /// The side that the words name, or else the mover.
    fn side(&self) -> usize {
        let side = |word: &str| ["Black", "White", "South", "North"].iter().position(|name| word.starts_with(name));
        self.words().find_map(side).map_or(self.mover, |index| index % 2)
    }

    fn numbers(&self) -> Vec<usize> {
        self.words()
            .filter_map(|word| if ["no", "none"].contains(&word) { Some(0) } else { word.parse().ok() })
            .collect()
    }

    fn turns_later(&self) -> usize {
        let words: Vec<&str> = self.words().collect();
        let Some(end) = words.iter().position(|&word| word == "later") else { return 0 };
        let number = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
            .iter()
            .position(|&word| word == words[end - 2]);
        number.map_or_else(|| words[end - 2].parse().unwrap(), |index| index + 1)
    }

    /// The line in which the thing happens, and the one in which it does not.
    fn lines(&self) -> [&[&str]; 2] {
        let is_missed = ["misses", "spares", "puts off"].iter().any(|verb| self.text.starts_with(verb));
        if is_missed { [&self.better, &self.played] } else { [&self.played, &self.better] }
    }

    fn names_its_places(&self) -> bool {
        !self.places.is_empty() && self.places.iter().all(|place| self.words().any(|word| word == *place))
    }
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

fn random_game(variant: &str, seed: u64) -> Game {
    let (mut game, mut state) = (Game::new(variant.parse().unwrap()), seed);
    while !game.is_over() && game.moves().len() < 110 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let legal = game.legal_moves();
        game.play(legal[(state >> 33) as usize % legal.len()]).unwrap();
    }
    game
}

/// Reviews random games, and has `holds` check each reason in its position. Gives the kinds that came up.
fn check_reviews(variants: &[(&str, u64)], holds: fn(&str, &Claim) -> bool) -> BTreeSet<String> {
    let (mut engine, mut kinds) = (Engine::new().unwrap(), BTreeSet::new());
    engine.set_option("nodes", 3000).unwrap();
    engine.set_option("hash", 1).unwrap();
    for (variant, seed) in variants.iter().flat_map(|&(variant, games)| (0..games).map(move |seed| (variant, seed))) {
        let (record, scope) = (Record::new(random_game(variant, seed)), ReviewScope::new().exact_empties(10));
        let review = engine.review(&record, scope, &Stop::new(), |_, _| {}).unwrap();
        let json: Value = serde_json::from_str(&review.to_json()).unwrap();
        let (moves, mut game) = (json["moves"].as_array().unwrap(), Game::new(variant.parse().unwrap()));
        for (ply, judged) in moves.iter().enumerate() {
            let (mv, reasons) = (judged["move"].as_str().unwrap(), judged["reasons"].as_array().unwrap());
            assert!(reasons.is_empty() || !judged["mark"].is_null() && reasons.len() <= 2, "{judged}");
            let texts: Vec<String> = review.reasons(ply).into_iter().map(|reason| reason.text).collect();
            assert!(reasons.iter().map(|reason| reason["text"].as_str().unwrap()).eq(&texts));
            for reason in reasons {
                // The last move's line is not in the JSON beyond what the reason shows.
                let Some(next) = moves.get(ply + 1) else { continue };
                let claim = Claim {
                    kind: reason["kind"].as_str().unwrap(),
                    text: reason["text"].as_str().unwrap(),
                    places: names(&reason["places"]),
                    mover: game.mover() as usize,
                    played: [vec![mv], names(&next["line"])].concat(),
                    better: names(&judged["line"]),
                };
                assert!(claim.lines().iter().any(|line| line.starts_with(&names(&reason["line"]))), "{judged}");
                assert!(holds(&game.position(), &claim), "{variant} {} {:?}\n{judged}", game.position(), claim.played);
                kinds.insert(claim.kind.to_owned());
            }
            game.play_moves(mv).unwrap();
        }
    }
    kinds
}

#[test]
fn every_reason_in_othello_is_a_fact() {
    let kinds = check_reviews(&[("othello", 6), ("othello6", 8), ("othello4", 4), ("othello10", 1)], othello::holds);
    let all = "corner edge frontier key-square mobility parity pass safe-moves stability wall x-square";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
}

#[test]
fn every_reason_in_oware_and_kalah_is_a_fact() {
    let kinds = check_reviews(&[("abapa", 3), ("oware", 1)], |position, claim| pits::holds(position, claim, false));
    assert_eq!(Vec::from_iter(kinds), ["capture", "open-pit", "starvation"]);
    let kinds = check_reviews(&[("kalah", 5)], |position, claim| pits::holds(position, claim, true));
    assert_eq!(Vec::from_iter(kinds), ["capture", "extra-turn", "open-pit", "starvation"]);
}

#[test]
fn a_hint_says_what_the_move_gains_or_avoids() {
    let mut engine = Engine::new().unwrap();
    for (variant, position, mv, reason) in [
        ("othello4", "-X---XX--XO----- O", "a1", Some("takes the corner a1")),
        ("othello4", "-X---XX--XO----- O", "c1", None),
        ("kalah", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", "C", Some("earns an extra turn")),
        ("abapa", "1-0-0-0-0-2-1-2-0-0-0-1-20-21-S", "F", Some("captures 5 seeds in pits a and b")),
    ] {
        let game = Game::from_position(variant.parse().unwrap(), position).unwrap();
        let reasons = engine.why_good(&game, game.parse_move(mv).unwrap()).unwrap();
        assert_eq!(reasons.first().map(|reason| reason.text.as_str()), reason, "{position}");
    }
}

#[test]
fn the_text_and_the_comments_have_the_reasons() {
    let folder = Folder::new();
    assert_has(&folder.ok("review b1c1d3", "").stdout, "Reasons:\n   2. c1 puts off taking the corner a1\n");
    // A second review replaces its own words, also those of a release that gave no reasons, and keeps a person's.
    let own = "-2, a blunder that I regret";
    let game = format!("[Review \"Sowflip\"] b1 c1 {{-2, a blunder; a1 is better by 12}} d3 {{{own}}} *");
    let written = &games(folder.ok("review - --to pgn", &game).stdout)[0];
    assert_matches(
        "…, a blunder that puts off taking the corner a1; a1 is better by …",
        written["comments"][1][1].as_str().unwrap(),
    );
    assert!(!written["comments"][1][1].as_str().unwrap().contains('\n'));
    assert!(written["comments"][2][1].as_str().unwrap().starts_with(&format!("{own}\n")));
}
