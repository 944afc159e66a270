//! The running totals of a match. Only a hash of each game is kept, so memory use stays small.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use super::duplicates::Duplicates;
use super::elo::{PairingResults, pair_count};
use super::sprt::Sprt;
use crate::record::ADJUDICATED;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::tools::arena::referee::fault::Fault;

const MAX_PLAYERS: usize = 1000;
const MAX_SPRT_HISTORY: u64 = 512;

#[derive(Default)]
pub struct PlayerTotals {
    pub name: String,
    pub games: u64,
    pub points: f64,
    pub seconds: f64,
    /// The number of forfeited games for each reason.
    pub forfeits: BTreeMap<&'static str, u64>,
}

/// A finished game whose partner in its game pair has not been counted yet.
struct UnpairedGame {
    players: [usize; 2],
    /// The half points of the player with the lower index.
    half_points: usize,
}

#[derive(Default)]
pub struct Tally {
    pub players: Vec<PlayerTotals>,
    /// Keyed by the two players' indices, the lower first. The results are from that player's point of view.
    pub pairings: BTreeMap<[usize; 2], PairingResults>,
    pub sprt: Option<Sprt>,
    /// `H0` or `H1`. The first decision stands, even if games that were still running would reverse it.
    pub sprt_decision: Option<&'static str>,
    /// Snapshots of the results, for the plot of the LLR. They are thinned out as the test goes on.
    pub sprt_history: Vec<PairingResults>,
    pub adjudicated: u64,
    pub duplicates: Duplicates,
    /// Keyed by the match's index and the game's id.
    unpaired: HashMap<(usize, u64), UnpairedGame>,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.pairings.values().map(PairingResults::games).sum()
    }

    /// Returns a player's index, and adds the player if the name is new.
    pub fn register(&mut self, name: &str) -> usize {
        if let Some(index) = self.players.iter().position(|player| player.name == name) {
            return index;
        }
        self.players.push(PlayerTotals { name: name.to_owned(), ..PlayerTotals::default() });
        self.players.len() - 1
    }

    /// The results from `player`'s point of view, or `None` if the two have not met.
    pub fn results(&self, player: usize, opponent: usize) -> Option<PairingResults> {
        let results = *self.pairings.get(&[player.min(opponent), player.max(opponent)])?;
        Some(if player < opponent { results } else { results.reversed() })
    }

    /// Counts a game. Only games with the same `match_index` can form a game pair.
    pub fn add(&mut self, match_index: usize, record: &GameRecord) -> Result<()> {
        let winner = record.winning_side()?;
        let players = record.players.each_ref().map(|name| self.register(name));
        ensure!(players[0] != players[1], "both players have the same name");
        ensure!(self.players.len() <= MAX_PLAYERS, "there are more than {MAX_PLAYERS} players");
        let half_points_of = |side: Side| match winner {
            Some(winner) if winner == side => 2,
            Some(_) => 0,
            None => 1,
        };
        let forfeit = Fault::REASONS.into_iter().find(|&reason| record.reason.as_deref() == Some(reason));
        for side in Side::BOTH {
            let player = &mut self.players[players[side.index()]];
            player.games += 1;
            player.points += half_points_of(side) as f64 / 2.0;
            player.seconds += record.seconds[side.index()];
            if let Some(reason) = forfeit
                && half_points_of(side) == 0
            {
                *player.forfeits.entry(reason).or_default() += 1;
            }
        }
        if record.reason.as_deref() == Some(ADJUDICATED) {
            self.adjudicated += 1;
        }

        let side_of_lower_index = if players[0] < players[1] { Side::First } else { Side::Second };
        let half_points = half_points_of(side_of_lower_index);
        let results = self.pairings.entry(side_of_lower_index.orient(players)).or_default();
        results.trinomial[half_points] += 1;
        results.coincidences += self.duplicates.add(players, record);

        // Games `2n` and `2n + 1` form a pair if the same players met with sides swapped.
        let partner_id = record.id ^ 1;
        match self.unpaired.remove(&(match_index, partner_id)) {
            Some(partner) if partner.players == [players[1], players[0]] => {
                results.pentanomial[partner.half_points + half_points] += 1;
                let results = *results;
                self.update_sprt(results);
            }
            Some(_) => {}
            None => {
                self.unpaired.insert((match_index, record.id), UnpairedGame { players, half_points });
            }
        }
        Ok(())
    }

    fn update_sprt(&mut self, results: PairingResults) {
        let Some(sprt) = self.sprt else { return };
        if self.sprt_decision.is_none() {
            self.sprt_decision = sprt.decision(results);
        }
        // The history keeps the latest snapshot, and one for every `step` pairs. The step doubles as the test grows.
        let step = pair_count(results.pentanomial).div_ceil(MAX_SPRT_HISTORY).next_power_of_two();
        self.sprt_history.push(results);
        self.sprt_history
            .retain(|&snapshot| pair_count(snapshot.pentanomial).is_multiple_of(step) || snapshot == results);
    }
}
