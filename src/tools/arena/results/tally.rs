//! Running totals of a match. The games themselves are not kept, so memory stays small.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use super::sprt::Sprt;
use super::statistics::Results;
use crate::record::ADJUDICATED;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::tools::arena::referee::fault::Fault;

const MOST_PLAYERS: usize = 1000;
const LONGEST_COURSE: u64 = 512;

#[derive(Default)]
pub struct Participant {
    pub name: String,
    pub games: u64,
    pub points: f64,
    pub seconds: f64,
    /// The games that it lost by a fault, by reason.
    pub forfeits: BTreeMap<&'static str, u64>,
}

#[derive(Default)]
pub struct Tally {
    pub players: Vec<Participant>,
    /// By the two players' numbers, the lower first, and from that player's side.
    pub pairings: BTreeMap<[usize; 2], Results>,
    pub sprt: Option<Sprt>,
    /// The first decision stands, whatever games were still running then.
    pub decision: Option<&'static str>,
    /// The counts of an SPRT's pairs as they grew, at even steps that widen as the test goes on.
    pub course: Vec<[u64; 5]>,
    pub adjudicated: u64,
    /// Games that wait for the other of their pair: the players and the lower one's half points.
    unpaired: HashMap<(usize, u64), ([usize; 2], usize)>,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.pairings.values().map(Results::count).sum()
    }

    /// A player's number. Players are listed in the order in which they are first named.
    pub fn enrol(&mut self, name: &str) -> usize {
        self.players.iter().position(|player| player.name == name).unwrap_or_else(|| {
            self.players.push(Participant { name: name.to_owned(), ..Participant::default() });
            self.players.len() - 1
        })
    }

    pub fn results(&self, one: usize, another: usize) -> Option<Results> {
        let results = *self.pairings.get(&[one.min(another), one.max(another)])?;
        Some(if one < another { results } else { results.reversed() })
    }

    /// Counts a game. Only games of the same `schedule` can form a pair.
    pub fn add(&mut self, schedule: usize, record: &GameRecord) -> Result<()> {
        let winner = record.winning_side()?;
        let players = record.players.each_ref().map(|name| self.enrol(name));
        ensure!(players[0] != players[1], "both players have the same name");
        ensure!(self.players.len() <= MOST_PLAYERS, "there are more than {MOST_PLAYERS} players");
        let half_points = |side: Side| winner.map_or(1, |winner| 2 * usize::from(winner == side));
        let forfeit = Fault::REASONS.into_iter().find(|&reason| record.reason.as_deref() == Some(reason));
        for side in Side::BOTH {
            let player = &mut self.players[players[side.index()]];
            player.games += 1;
            player.points += half_points(side) as f64 / 2.0;
            player.seconds += record.seconds[side.index()];
            if let Some(reason) = forfeit.filter(|_| half_points(side) == 0) {
                *player.forfeits.entry(reason).or_default() += 1;
            }
        }

        self.adjudicated += u64::from(record.reason.as_deref() == Some(ADJUDICATED));

        let lower = if players[0] < players[1] { Side::First } else { Side::Second };
        let results = self.pairings.entry(lower.orient(players)).or_default();
        results.games[half_points(lower)] += 1;
        match self.unpaired.remove(&(schedule, record.id ^ 1)) {
            Some(([first, second], earlier)) if [second, first] == players => {
                results.pairs[earlier + half_points(lower)] += 1;
                let pairs = results.pairs;
                self.follow_sprt(pairs);
            }
            Some(_) => {}
            None => drop(self.unpaired.insert((schedule, record.id), (players, half_points(lower)))),
        }
        Ok(())
    }

    fn follow_sprt(&mut self, pairs: [u64; 5]) {
        let Some(sprt) = self.sprt else { return };
        self.decision = self.decision.or_else(|| sprt.decision(pairs));
        let count = |pairs: &[u64; 5]| pairs.iter().sum::<u64>();
        let step = count(&pairs).div_ceil(LONGEST_COURSE).next_power_of_two();
        self.course.push(pairs);
        self.course.retain(|earlier| count(earlier).is_multiple_of(step) || *earlier == pairs);
    }
}
