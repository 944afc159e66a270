//! One game of an event. It gets its result by being played here, from an entry in the file, or by a withdrawal.

use anyhow::{Result, ensure};

use super::file::{EnteredGame, EnteredResult, EventFile};
use super::stage::Stage;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::quote;

/// How a game ended. The sides are those of the fixture's `players`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixtureOutcome {
    /// `None` for a walkover.
    pub score: Option<[u8; 2]>,
    /// `None` for a draw, or if neither player came.
    pub winner: Option<Side>,
    /// The reason, if the loser forfeited.
    pub forfeit: Option<String>,
}

impl FixtureOutcome {
    fn half_points(&self, side: Side) -> u32 {
        match self.winner {
            Some(winner) if winner == side => 2,
            None if self.score.is_some() => 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Fixture {
    pub stage: Stage,
    /// The round within the stage, counted from 1.
    pub round: usize,
    /// The player who starts, and then the opponent.
    pub players: [usize; 2],
    /// False for a result that was entered without saying who started.
    pub is_starter_known: bool,
    /// The id of the stored game, if the game was played here.
    pub id: Option<u64>,
    pub outcome: Option<FixtureOutcome>,
    /// The earlier outcomes that were overruled, oldest first.
    pub overruled: Vec<FixtureOutcome>,
}

impl Fixture {
    pub fn new(stage: Stage, round: usize, players: [usize; 2]) -> Self {
        Self { stage, round, players, is_starter_known: true, id: None, outcome: None, overruled: Vec::new() }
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

    /// A player's half points from this game. They are 0 without a result, and for a player who is not in the game.
    pub fn half_points(&self, player: usize) -> u32 {
        match (self.side_of(player), &self.outcome) {
            (Some(side), Some(outcome)) => outcome.half_points(side),
            _ => 0,
        }
    }

    /// A player's final discs or seeds. They are 0 without a score, and for a player who is not in the game.
    pub fn discs(&self, player: usize) -> u32 {
        match (self.side_of(player), &self.outcome) {
            (Some(side), Some(FixtureOutcome { score: Some(score), .. })) => score[side.index()].into(),
            _ => 0,
        }
    }

    /// Applies the result of a game that was played here between this fixture's players.
    pub fn apply_played(&mut self, file: &EventFile, record: &GameRecord) -> Result<()> {
        self.players = file.players_of(record)?;
        self.id = Some(record.id);
        let forfeit = if record.fault.is_some() { record.reason.clone() } else { None };
        let outcome = FixtureOutcome { score: Some(record.score), winner: record.winning_side()?, forfeit };
        let [first, second] = record.players.each_ref().map(|name| quote(name));
        ensure!(self.outcome.is_none(), "a game between {first} and {second} is stored twice");
        self.outcome = Some(outcome);
        Ok(())
    }

    /// Applies a result from the event's file. The entry may list this fixture's players in either order.
    pub fn apply_entered(&mut self, entered: &EnteredGame) -> Result<()> {
        let outcome = match entered.result {
            Some(EnteredResult::Score([a, b])) => {
                let score = if entered.players == self.players { [a, b] } else { [b, a] };
                FixtureOutcome { score: Some(score), winner: Side::leading(score), forfeit: None }
            }
            Some(EnteredResult::Walkover { winner }) => {
                FixtureOutcome { score: None, winner: self.side_of(winner), forfeit: None }
            }
            None => return Ok(()),
        };
        // Unless it overrules, an entry for a game that was played here may only confirm the score.
        if !entered.overrules
            && let Some(FixtureOutcome { score: Some([first, second]), .. }) = self.outcome
        {
            ensure!(
                outcome.score == Some([first, second]),
                "{}: this game was played here, and ended {first}-{second}; overrule = true changes that",
                entered.location
            );
            return Ok(());
        }
        if let Some(previous) = self.outcome.replace(outcome) {
            self.overruled.push(previous);
        }
        Ok(())
    }

    /// A player who has withdrawn loses every game that has no result yet.
    pub fn apply_withdrawals(&mut self, file: &EventFile) {
        if self.outcome.is_some() {
            return;
        }
        let winner = match self.players.map(|player| file.players[player].has_withdrawn) {
            [false, false] => return,
            [false, true] => Some(Side::First),
            [true, false] => Some(Side::Second),
            [true, true] => None,
        };
        self.outcome = Some(FixtureOutcome { score: None, winner, forfeit: None });
    }
}
