//! The pool's standings. Players are ranked by points, then by discs, then head-to-head, and last by lot.

use std::cmp::Reverse;

use super::file::EventFile;
use super::fixture::Fixture;
use crate::support::random::Random;

/// The names of the criteria in a [`SortKey`]. All but the first are tie-breaks.
const CRITERIA: [&str; 4] = ["points", "score", "head-to-head", "lot"];

/// A player's value for each criterion. Higher is better.
type SortKey = [u32; 4];

pub struct PlayerStanding {
    pub player: usize,
    pub games: usize,
    pub half_points: u32,
    pub discs: u32,
    /// The discs that count in the tie-break, if a walkover leaves some games out of it.
    pub comparable_discs: Option<u32>,
    /// The last tie-break that was needed to separate this player from another.
    pub tie_break: Option<&'static str>,
}

/// The players in rank order.
pub fn standings(file: &EventFile, fixtures: &[Fixture]) -> Vec<PlayerStanding> {
    let player_count = file.players.len();
    let half_points: Vec<u32> =
        (0..player_count).map(|player| fixtures.iter().map(|game| game.half_points(player)).sum()).collect();
    let excluded: Vec<Vec<bool>> =
        (0..player_count).map(|player| excluded_opponents(player, fixtures, &half_points)).collect();
    let comparable_discs: Vec<u32> = (0..player_count)
        .map(|player| {
            let games = games_against(fixtures, player, |opponent| !excluded[player][opponent]);
            games.map(|game| game.discs(player)).sum()
        })
        .collect();
    let mut lots: Vec<u32> = (0..player_count as u32).collect();
    Random::new(file.seed, u64::MAX).shuffle(&mut lots);

    let sort_key = |player: usize| -> SortKey {
        let is_tied = |other: usize| {
            half_points[other] == half_points[player] && comparable_discs[other] == comparable_discs[player]
        };
        let head_to_head = games_against(fixtures, player, is_tied).map(|game| game.half_points(player)).sum();
        [half_points[player], comparable_discs[player], head_to_head, lots[player]]
    };
    let keys: Vec<SortKey> = (0..player_count).map(sort_key).collect();
    let mut ranking: Vec<usize> = (0..player_count).collect();
    ranking.sort_by_key(|&player| Reverse(keys[player]));

    let standing = |player: usize| {
        let tie_break = last_tie_break(keys[player], &keys);
        let has_excluded_games = excluded[player].contains(&true);
        PlayerStanding {
            player,
            games: fixtures.iter().filter(|game| game.outcome.is_some() && game.side_of(player).is_some()).count(),
            half_points: half_points[player],
            discs: fixtures.iter().map(|game| game.discs(player)).sum(),
            comparable_discs: (tie_break.is_some() && has_excluded_games).then_some(comparable_discs[player]),
            tie_break,
        }
    };
    ranking.into_iter().map(standing).collect()
}

fn games_against(
    fixtures: &[Fixture],
    player: usize,
    is_included: impl Fn(usize) -> bool,
) -> impl Iterator<Item = &Fixture> {
    fixtures.iter().filter(move |game| game.opponent_of(player).is_some_and(&is_included))
}

/// The last criterion that is needed to tell `key` from every other key. `None` if the points are enough.
fn last_tie_break(key: SortKey, all_keys: &[SortKey]) -> Option<&'static str> {
    let first_difference = |other: &SortKey| (0..key.len()).find(|&criterion| key[criterion] != other[criterion]);
    let criterion = all_keys.iter().filter_map(first_difference).max()?;
    (criterion > 0).then_some(CRITERIA[criterion])
}

/// For each opponent, whether `player`'s discs against that opponent are left out of the tie-break.
///
/// A walkover has no discs, and any number made up for it would favour somebody. So players who are tied on points are
/// compared only on the games that all of them have really played.
fn excluded_opponents(player: usize, fixtures: &[Fixture], half_points: &[u32]) -> Vec<bool> {
    let is_tied = |other: usize| half_points[other] == half_points[player];
    let mut is_excluded = vec![false; half_points.len()];
    for walkover in fixtures.iter().filter(|game| game.is_walkover()) {
        let [a, b] = walkover.players;
        match (is_tied(a), is_tied(b)) {
            // A walkover among the tied players excludes all games among them.
            (true, true) => {
                for (other, excluded) in is_excluded.iter_mut().enumerate() {
                    *excluded |= is_tied(other);
                }
            }
            (true, false) => is_excluded[b] = true,
            (false, true) => is_excluded[a] = true,
            (false, false) => {}
        }
    }
    is_excluded
}
