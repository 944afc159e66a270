//! The pool: who plays whom, and the table.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail, ensure};

use super::{EventFile, Fixture, Stage};
use crate::record::jsonl::GameRecord;
use crate::support::random::Random;

/// What ranks the players, in order. The first is `points`, and the rest break ties.
const TIE_BREAKS: [&str; 4] = ["points", "score", "head-to-head", "lot"];

pub struct Row {
    pub player: usize,
    pub games: usize,
    pub half_points: u32,
    pub discs: u32,
    /// The last tie-break that was needed to tell this row from those next to it.
    pub decided_by: Option<&'static str>,
}

/// All pairs, in rounds in which nobody plays twice: one player stays while the others circle.
fn round_robin(players: usize) -> Vec<[usize; 2]> {
    let circle = players.next_multiple_of(2) - 1;
    let pair = |round: usize, step: usize| {
        [(round + step) % circle, if step == 0 { circle } else { (round + circle - step) % circle }]
    };
    let pairs = (0..circle).flat_map(|round| (0..=circle / 2).map(move |step| pair(round, step)));
    // The parity rule gives everyone as many starts as not, give or take one.
    let ordered = |[one, another]: [usize; 2]| {
        if (one < another) == ((one + another) % 2 == 1) { [one, another] } else { [another, one] }
    };
    pairs.filter(|pair| pair.iter().all(|&player| player < players)).map(ordered).collect()
}

pub fn fixtures(file: &EventFile, played: &[&GameRecord]) -> Result<Vec<Fixture>> {
    let mut fixtures: Vec<Fixture> =
        round_robin(file.players.len()).into_iter().map(|pair| Fixture::new(Stage::Pool, pair)).collect();
    let index_of = |fixtures: &[Fixture], players| {
        fixtures.iter().position(|fixture| fixture.is_between(players)).context("nobody can play alone")
    };
    let mut is_settled = vec![false; fixtures.len()];
    for typed in &file.pool {
        let index = index_of(&fixtures, typed.players)?;
        if let Some(first) = typed.first {
            ensure!(
                !std::mem::replace(&mut is_settled[index], true),
                "{}: who starts this game has been said already",
                typed.place
            );
            fixtures[index].players = [first, typed.players[0] + typed.players[1] - first];
        }
    }
    even_out_starts(&mut fixtures, &is_settled, file.players.len());

    for record in played {
        let index = index_of(&fixtures, file.numbers_of(record)?)?;
        fixtures[index].take_played(file, record)?;
        is_settled[index] = true;
    }
    let mut has_typed_score = vec![false; fixtures.len()];
    for (typed, score) in file.pool.iter().filter_map(|typed| Some((typed, typed.score?))) {
        let index = index_of(&fixtures, typed.players)?;
        if std::mem::replace(&mut has_typed_score[index], true) {
            bail!("{}: these two have a result already, and play only once", typed.place);
        }
        fixtures[index].take_typed(typed.players, score).with_context(|| typed.place.clone())?;
        fixtures[index].is_order_known = is_settled[index];
    }
    Ok(fixtures)
}

/// Hands starts from those with many to those with few, along chains of games that are free.
fn even_out_starts(fixtures: &mut [Fixture], is_settled: &[bool], players: usize) {
    while let Some(chain) = (0..players).find_map(|giver| chain_from(giver, fixtures, is_settled, players)) {
        chain.into_iter().for_each(|index| fixtures[index].players.reverse());
    }
}

/// Free games, each started by the second player of the one before, that lead from `giver` to
/// someone with at least two starts fewer.
fn chain_from(giver: usize, fixtures: &[Fixture], is_settled: &[bool], players: usize) -> Option<Vec<usize>> {
    let mut starts = vec![0; players];
    fixtures.iter().for_each(|fixture| starts[fixture.players[0]] += 1);
    let (mut is_reached, mut frontier) = (vec![false; players], vec![(giver, Vec::new())]);
    is_reached[giver] = true;
    while let Some((player, chain)) = frontier.pop() {
        if starts[player] + 2 <= starts[giver] {
            return Some(chain);
        }
        for (index, &Fixture { players: [first, second], .. }) in fixtures.iter().enumerate() {
            if first == player && !is_settled[index] && !std::mem::replace(&mut is_reached[second], true) {
                frontier.push((second, [&chain[..], &[index]].concat()));
            }
        }
    }
    None
}

/// The players in rank order.
pub fn table(file: &EventFile, fixtures: &[Fixture]) -> Vec<Row> {
    let players = 0..file.players.len();
    let add = |total: (u32, u32), more: (u32, u32)| (total.0 + more.0, total.1 + more.1);
    let totals: Vec<(u32, u32)> =
        players.clone().map(|player| fixtures.iter().map(|game| game.yield_for(player)).fold((0, 0), add)).collect();
    let mut lots: Vec<u32> = (0..totals.len() as u32).collect();
    Random::new(file.seed, u64::MAX).shuffle(&mut lots);
    let merits = |player: usize| {
        let among_tied =
            fixtures.iter().filter(|game| game.players.iter().all(|&other| totals[other] == totals[player]));
        [totals[player].0, totals[player].1, among_tied.map(|game| game.yield_for(player).0).sum(), lots[player]]
    };
    let mut ranked: Vec<(usize, [u32; 4])> = players.map(|player| (player, merits(player))).collect();
    ranked.sort_by_key(|&(_, merits)| Reverse(merits));

    let row = |&(player, merits): &(usize, [u32; 4])| {
        let first_difference =
            |(_, other): &(usize, [u32; 4])| (0..merits.len()).find(|&index| merits[index] != other[index]);
        let deepest = ranked.iter().filter_map(first_difference).max().filter(|&index| index > 0);
        let games = fixtures.iter().filter(|game| game.outcome.is_some() && game.side_of(player).is_some()).count();
        Row {
            player,
            games,
            half_points: merits[0],
            discs: merits[1],
            decided_by: deepest.map(|index| TIE_BREAKS[index]),
        }
    };
    ranked.iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread_of_starts(fixtures: &[Fixture], players: usize) -> usize {
        let starts = (0..players).map(|player| fixtures.iter().filter(|game| game.players[0] == player).count());
        starts.clone().max().unwrap() - starts.min().unwrap()
    }

    #[test]
    fn everyone_meets_once_and_starts_are_even_around_those_that_are_set() {
        for players in 2..=12 {
            let mut fixtures: Vec<Fixture> =
                round_robin(players).into_iter().map(|pair| Fixture::new(Stage::Pool, pair)).collect();
            let pairs: std::collections::HashSet<_> =
                fixtures.iter().map(|game| game.players.map(|player| 1 << player).iter().sum::<u32>()).collect();
            assert_eq!([fixtures.len(), pairs.len()], [players * (players - 1) / 2; 2]);
            assert_eq!(spread_of_starts(&fixtures, players), 1 - players % 2);

            fixtures[0].players.reverse();
            let (set, is_settled) =
                (fixtures[0].players, (0..fixtures.len()).map(|index| index == 0).collect::<Vec<_>>());
            even_out_starts(&mut fixtures, &is_settled, players);
            assert_eq!((fixtures[0].players, spread_of_starts(&fixtures, players)), (set, 1 - players % 2));
        }
    }
}
