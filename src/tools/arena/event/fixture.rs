//! One game of an event, and how it gets its result: played here, typed in, overruled, or by a withdrawal.

use anyhow::{Result, ensure};

use super::file::{Decision, Typed};
use super::{EventFile, Stage};
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::quote;

/// How a game ended, in the order of its fixture's players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a walkover.
    pub score: Option<[u8; 2]>,
    /// `None` for a draw, or if neither player came.
    pub winner: Option<Side>,
    pub forfeit: Option<String>,
}

impl Outcome {
    fn half_points(&self, side: Side) -> u32 {
        self.winner.map_or(u32::from(self.score.is_some()), |winner| 2 * u32::from(winner == side))
    }
}

#[derive(Clone, Debug)]
pub struct Fixture {
    pub stage: Stage,
    /// Of its stage, from 1.
    pub round: usize,
    /// By number, the one who starts first.
    pub players: [usize; 2],
    /// False for a result that was typed in without saying who started.
    pub is_order_known: bool,
    /// That of its stored game, if it was played here.
    pub id: Option<u64>,
    pub outcome: Option<Outcome>,
    /// The outcomes that it had before, the first first.
    pub overruled: Vec<Outcome>,
}

impl Fixture {
    pub fn new(stage: Stage, round: usize, players: [usize; 2]) -> Self {
        Self { stage, round, players, is_order_known: true, id: None, outcome: None, overruled: Vec::new() }
    }

    pub fn side_of(&self, player: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.players[side.index()] == player)
    }

    pub fn opponent_of(&self, player: usize) -> Option<usize> {
        Some(self.players[self.side_of(player)?.opponent().index()])
    }

    pub fn is_between(&self, players: [usize; 2]) -> bool {
        players.into_iter().all(|player| self.side_of(player).is_some())
    }

    pub fn is_walkover(&self) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.score.is_none())
    }

    /// A player's half points and discs from this game.
    pub fn yield_for(&self, player: usize) -> (u32, u32) {
        let Some((side, outcome)) = self.side_of(player).zip(self.outcome.as_ref()) else { return (0, 0) };
        (outcome.half_points(side), outcome.score.map_or(0, |score| score[side.index()].into()))
    }

    /// Takes the result of a game that was played here, between this fixture's players.
    pub fn take_played(&mut self, file: &EventFile, record: &GameRecord) -> Result<()> {
        (self.players, self.id) = (file.numbers_of(record)?, Some(record.id));
        let forfeit = record.fault.as_ref().and(record.reason.clone());
        let outcome = Outcome { score: Some(record.score), winner: record.winning_side()?, forfeit };
        let [first, second] = record.players.each_ref().map(|name| quote(name));
        ensure!(self.outcome.replace(outcome).is_none(), "a game between {first} and {second} is stored twice");
        Ok(())
    }

    /// Takes a result that was typed in for this fixture's players, in either order.
    pub fn take_typed(&mut self, typed: &Typed) -> Result<()> {
        let outcome = match typed.decision {
            Some(Decision::Score([one, another])) => {
                let score = if typed.players == self.players { [one, another] } else { [another, one] };
                Outcome { score: Some(score), winner: Side::leading(score), forfeit: None }
            }
            Some(Decision::Walkover { winner }) => Outcome { score: None, winner: self.side_of(winner), forfeit: None },
            None => return Ok(()),
        };
        match &self.outcome {
            Some(played @ Outcome { score: Some([first, second]), .. }) if !typed.overrules => ensure!(
                played.score == outcome.score,
                "{}: this game was played here, and ended {first}-{second}; overrule = true changes that",
                typed.place
            ),
            _ => self.overruled.extend(self.outcome.replace(outcome)),
        }
        Ok(())
    }

    /// A player who has withdrawn loses the games that have no result.
    pub fn take_withdrawals(&mut self, file: &EventFile) {
        let are_there = self.players.map(|player| !file.players[player].has_withdrawn);
        if self.outcome.is_none() && are_there != [true; 2] {
            self.outcome = Some(Outcome { score: None, winner: Side::leading(are_there.map(u8::from)), forfeit: None });
        }
    }
}
