//! Openings that force a situation on the engine, whatever it plays. They are found in seeded random games.

use std::iter;

use crate::engine::{Game, Variant};
use crate::rules::Move;
use crate::support::random::Random;

const GAMES_SEARCHED: u64 = 200;
const OPENINGS_PER_SITUATION: usize = 2;

/// The game after one of its legal moves, and after any pass that this forces.
fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.push(mv);
    if next.must_pass() {
        next.push(Move::PASS);
    }
    next
}

/// Each position of a random game in which the mover has a choice to make.
fn random_game(variant: &'static Variant, seed: u64) -> impl Iterator<Item = Game> {
    let mut random = Random::new(seed, 0);
    let next = move |game: &Game| Some(after(game, random.pick(game.legal())?)).filter(|next| !next.is_over());
    iter::successors(Some(Game::new(variant)), next)
}

/// The shortest openings that meet a condition, since those are the easiest for an author to follow.
fn find(variant: &'static Variant, condition: impl Fn(&Game) -> bool) -> Vec<Game> {
    let mut found: Vec<Game> =
        (0..GAMES_SEARCHED).filter_map(|seed| random_game(variant, seed).find(&condition)).collect();
    found.sort_by_key(|game| (game.history().len(), game.key()));
    found.dedup_by_key(|game| game.key());
    found.truncate(OPENINGS_PER_SITUATION);
    found
}

/// Openings in which a side has two turns in a row, by a pass or an extra turn. There are none in some games.
pub fn with_repeated_turns(variant: &'static Variant) -> Vec<Game> {
    let mover_goes_twice = |game: &Game| {
        game.legal().map(|mv| after(game, mv)).all(|next| !next.is_over() && next.mover() == game.mover())
    };
    let opponent_went_twice = |game: &Game| {
        let movers = game.history().iter().rev().filter(|played| played.mv != Move::PASS).map(|played| played.side);
        movers.take(2).eq([game.mover().opponent(); 2])
    };
    [find(variant, mover_goes_twice), find(variant, opponent_went_twice)].concat()
}

/// Openings in which the mover must end the game.
pub fn before_the_end(variant: &'static Variant) -> Vec<Game> {
    find(variant, |game| game.legal().all(|mv| after(game, mv).is_over()))
}

/// Different openings of a few moves, for each side in turn, in which neither side has had two turns in a row.
pub fn ordinary(variant: &'static Variant) -> impl Iterator<Item = Game> {
    let is_ordinary = |game: &Game| {
        let sides = game.history().iter().map(|played| played.side).chain([game.mover()]);
        let has_pass = game.history().iter().any(|played| played.mv == Move::PASS);
        !has_pass && sides.clone().zip(sides.skip(1)).all(|(side, next)| side != next)
    };
    let opening = move |seed: u64| random_game(variant, seed).nth(4 + seed as usize % 2);
    (0..GAMES_SEARCHED).filter_map(opening).filter(is_ordinary)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_variant_has_the_openings_that_its_rules_allow() {
        for variant in crate::engine::VARIANTS {
            let has_repeated_turns = variant.game != "Oware";
            assert_eq!(with_repeated_turns(variant).len(), if has_repeated_turns { 4 } else { 0 }, "{variant:?}");
            assert_eq!(before_the_end(variant).len(), 2, "{variant:?}");
            assert_eq!(ordinary(variant).take(8).count(), 8, "{variant:?}");
        }
    }
}
