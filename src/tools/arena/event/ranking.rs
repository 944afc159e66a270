//! The pool's table, and its tie-breaks.

use std::cmp::Reverse;

use super::{EventFile, Fixture};
use crate::support::random::Random;

/// What ranks the players, in order. The first is `points`, and the rest break ties.
const TIE_BREAKS: [&str; 4] = ["points", "score", "head-to-head", "lot"];

pub struct Row {
    pub player: usize,
    pub games: usize,
    pub half_points: u32,
    pub discs: u32,
    /// The discs that count in a tie, where a walkover makes them other than all.
    pub comparable_discs: Option<u32>,
    /// The last tie-break that was needed to tell this row from those next to it.
    pub decided_by: Option<&'static str>,
}

/// The players in rank order.
pub fn table(file: &EventFile, fixtures: &[Fixture]) -> Vec<Row> {
    let players = 0..file.players.len();
    let yields = |player: usize, counts: &dyn Fn(usize) -> bool| {
        let games = fixtures.iter().filter(|game| game.opponent_of(player).is_some_and(counts));
        games.map(|game| game.yield_for(player)).fold((0, 0), |total, more| (total.0 + more.0, total.1 + more.1))
    };
    let points: Vec<u32> = players.clone().map(|player| yields(player, &|_| true).0).collect();
    let left_out = |player: usize| opponents_left_out(fixtures, &|other| points[other] == points[player], points.len());
    let left_out: Vec<Vec<bool>> = players.clone().map(left_out).collect();
    let totals: Vec<(u32, u32)> =
        players.clone().map(|player| (points[player], yields(player, &|other| !left_out[player][other]).1)).collect();
    let mut lots: Vec<u32> = (0..totals.len() as u32).collect();
    Random::new(file.seed, u64::MAX).shuffle(&mut lots);
    let merits = |player: usize| {
        [points[player], totals[player].1, yields(player, &|other| totals[other] == totals[player]).0, lots[player]]
    };
    let mut ranked: Vec<(usize, [u32; 4])> = players.map(|player| (player, merits(player))).collect();
    ranked.sort_by_key(|&(_, merits)| Reverse(merits));

    let row = |&(player, merits): &(usize, [u32; 4])| {
        let first_difference =
            |(_, other): &(usize, [u32; 4])| (0..merits.len()).find(|&index| merits[index] != other[index]);
        let deepest = ranked.iter().filter_map(first_difference).max().filter(|&index| index > 0);
        Row {
            player,
            games: fixtures.iter().filter(|game| game.outcome.is_some() && game.side_of(player).is_some()).count(),
            half_points: merits[0],
            discs: yields(player, &|_| true).1,
            comparable_discs: (deepest.is_some() && left_out[player].contains(&true)).then_some(merits[1]),
            decided_by: deepest.map(|index| TIE_BREAKS[index]),
        }
    };
    ranked.iter().map(row).collect()
}

/// A walkover has no discs, and any number made up for it would favour somebody. So those who are level
/// are compared on the games that all of them have played: none counts its discs against these opponents.
fn opponents_left_out(fixtures: &[Fixture], is_level: &dyn Fn(usize) -> bool, players: usize) -> Vec<bool> {
    let mut left_out = vec![false; players];
    for walkover in fixtures.iter().filter(|game| game.is_walkover()) {
        match walkover.players.map(is_level) {
            [true, true] => (0..players).for_each(|player| left_out[player] |= is_level(player)),
            [true, false] => left_out[walkover.players[1]] = true,
            [false, true] => left_out[walkover.players[0]] = true,
            [false, false] => {}
        }
    }
    left_out
}
