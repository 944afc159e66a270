//! The pool: who plays whom, in which round, and who starts.

use anyhow::{Context, Result, ensure};

use super::{EventFile, Fixture, Stage};
use crate::record::jsonl::GameRecord;

/// All pairs, in rounds in which nobody plays twice: one player stays while the others circle.
fn round_robin(players: usize) -> Vec<Fixture> {
    let circle = players.next_multiple_of(2) - 1;
    let pair = |round: usize, step: usize| {
        [(round + step) % circle, if step == 0 { circle } else { (round + circle - step) % circle }]
    };
    let pairs = (0..circle).flat_map(|round| (0..=circle / 2).map(move |step| (round, pair(round, step))));
    // The parity rule gives everyone as many starts as not, give or take one.
    let ordered = |[one, another]: [usize; 2]| {
        if (one < another) == ((one + another) % 2 == 1) { [one, another] } else { [another, one] }
    };
    let games = pairs.filter(|(_, pair)| pair.iter().all(|&player| player < players));
    games.map(|(round, pair)| Fixture::new(Stage::Pool, round + 1, ordered(pair))).collect()
}

pub fn fixtures(file: &EventFile, played: &[&GameRecord]) -> Result<Vec<Fixture>> {
    let mut fixtures = round_robin(file.players.len());
    let index_of = |fixtures: &[Fixture], players| {
        fixtures.iter().position(|fixture| fixture.is_between(players)).context("nobody can play alone")
    };
    let mut is_settled = vec![false; fixtures.len()];
    for typed in &file.pool {
        let index = index_of(&fixtures, typed.players)?;
        if let Some(first) = typed.first {
            ensure!(
                !std::mem::replace(&mut is_settled[index], true) || typed.overrules,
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
    let mut has_typed_result = vec![false; fixtures.len()];
    let (overrulings, results): (Vec<_>, Vec<_>) = file.pool.iter().partition(|typed| typed.overrules);
    for typed in results.into_iter().chain(overrulings).filter(|typed| typed.decision.is_some()) {
        let index = index_of(&fixtures, typed.players)?;
        ensure!(
            !std::mem::replace(&mut has_typed_result[index], true) || typed.overrules,
            "{}: these two have a result already, and play only once; overrule = true changes it",
            typed.place
        );
        fixtures[index].take_typed(typed)?;
        fixtures[index].is_order_known = is_settled[index];
    }
    fixtures.iter_mut().for_each(|fixture| fixture.take_withdrawals(file));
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
            let mut fixtures = round_robin(players);
            for round in fixtures.chunk_by(|one, another| one.round == another.round) {
                let seated: std::collections::HashSet<_> = round.iter().flat_map(|game| game.players).collect();
                assert_eq!([seated.len(), 2 * round.len()], [players / 2 * 2; 2]);
            }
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
