//! The pool, a single round robin: who plays whom, in which round, and who starts.

use anyhow::{Context, Result, ensure};

use super::file::EventFile;
use super::fixture::Fixture;
use super::stage::Stage;
use crate::record::jsonl::GameRecord;

/// Schedules all pairings by the circle method: the last player stays in place while the others rotate.
fn round_robin(player_count: usize) -> Vec<Fixture> {
    // With an odd count, the player who stays in place is a dummy, and playing the dummy is a bye.
    let circle = player_count.next_multiple_of(2) - 1;
    let mut fixtures = Vec::new();
    for round in 0..circle {
        for step in 0..=circle / 2 {
            let a = (round + step) % circle;
            let b = if step == 0 { circle } else { (round + circle - step) % circle };
            if b == player_count {
                continue;
            }
            // Alternating by the parity of the sum lets everyone start half of their games, give or take one.
            let (low, high) = (a.min(b), a.max(b));
            let players = if (low + high) % 2 == 1 { [low, high] } else { [high, low] };
            fixtures.push(Fixture::new(Stage::Pool, round + 1, players));
        }
    }
    fixtures
}

/// The pool's games, with every result that is known from the stored games and from the file.
pub fn fixtures(file: &EventFile, played: &[&GameRecord]) -> Result<Vec<Fixture>> {
    let mut fixtures = round_robin(file.players.len());
    let mut is_starter_fixed = vec![false; fixtures.len()];
    for entered in &file.pool_games {
        let index = index_of(&fixtures, entered.players)?;
        if let Some(starter) = entered.starter {
            ensure!(
                !is_starter_fixed[index] || entered.overrules,
                "{}: who starts this game has been said already",
                entered.location
            );
            is_starter_fixed[index] = true;
            fixtures[index].players = [starter, entered.opponent_of(starter)];
        }
    }
    balance_starts(&mut fixtures, &is_starter_fixed, file.players.len());

    for record in played {
        let index = index_of(&fixtures, file.players_of(record)?)?;
        fixtures[index].apply_played(file, record)?;
        is_starter_fixed[index] = true;
    }

    // An overruling comes last, wherever it stands in the file.
    let (overrulings, results): (Vec<_>, Vec<_>) = file.pool_games.iter().partition(|entered| entered.overrules);
    let mut has_entered_result = vec![false; fixtures.len()];
    for entered in results.into_iter().chain(overrulings).filter(|entered| entered.result.is_some()) {
        let index = index_of(&fixtures, entered.players)?;
        ensure!(
            !has_entered_result[index] || entered.overrules,
            "{}: these two have a result already, and play only once; overrule = true changes it",
            entered.location
        );
        has_entered_result[index] = true;
        fixtures[index].apply_entered(entered)?;
        fixtures[index].is_starter_known = is_starter_fixed[index];
    }

    for fixture in &mut fixtures {
        fixture.apply_withdrawals(file);
    }
    Ok(fixtures)
}

fn index_of(fixtures: &[Fixture], players: [usize; 2]) -> Result<usize> {
    fixtures.iter().position(|fixture| fixture.is_between(players)).context("nobody can play alone")
}

/// Evens out how often the players start, after the organiser has fixed the starter of some games.
///
/// Swapping sides along a chain of games moves one start from the chain's first player to its last, and leaves the
/// players in between with as many starts as before.
fn balance_starts(fixtures: &mut [Fixture], is_starter_fixed: &[bool], player_count: usize) {
    while let Some(chain) =
        (0..player_count).find_map(|giver| find_chain(giver, fixtures, is_starter_fixed, player_count))
    {
        for index in chain {
            fixtures[index].players.reverse();
        }
    }
}

/// Searches depth-first for a chain of games from `giver` to a player with at least two starts fewer.
///
/// Each game is started by the second player of the game before it, and no game has a fixed starter.
fn find_chain(
    giver: usize,
    fixtures: &[Fixture],
    is_starter_fixed: &[bool],
    player_count: usize,
) -> Option<Vec<usize>> {
    let mut starts = vec![0; player_count];
    for fixture in fixtures {
        starts[fixture.players[0]] += 1;
    }
    let mut is_visited = vec![false; player_count];
    is_visited[giver] = true;
    let mut stack = vec![(giver, Vec::new())];
    while let Some((player, chain)) = stack.pop() {
        if starts[player] + 2 <= starts[giver] {
            return Some(chain);
        }
        for (index, fixture) in fixtures.iter().enumerate() {
            let [first, second] = fixture.players;
            if first == player && !is_starter_fixed[index] && !is_visited[second] {
                is_visited[second] = true;
                let mut longer_chain = chain.clone();
                longer_chain.push(index);
                stack.push((second, longer_chain));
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
            for round in fixtures.chunk_by(|a, b| a.round == b.round) {
                let seated: std::collections::HashSet<_> = round.iter().flat_map(|game| game.players).collect();
                assert_eq!([seated.len(), 2 * round.len()], [players / 2 * 2; 2]);
            }
            let pairs: std::collections::HashSet<_> =
                fixtures.iter().map(|game| game.players.map(|player| 1 << player).iter().sum::<u32>()).collect();
            assert_eq!([fixtures.len(), pairs.len()], [players * (players - 1) / 2; 2]);
            assert_eq!(spread_of_starts(&fixtures, players), 1 - players % 2);

            fixtures[0].players.reverse();
            let fixed_order = fixtures[0].players;
            let is_starter_fixed: Vec<bool> = (0..fixtures.len()).map(|index| index == 0).collect();
            balance_starts(&mut fixtures, &is_starter_fixed, players);
            assert_eq!((fixtures[0].players, spread_of_starts(&fixtures, players)), (fixed_order, 1 - players % 2));
        }
    }
}
