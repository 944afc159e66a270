//! One game between two players, with our rules as the referee.

pub mod fault;

use std::time::Duration;

use anyhow::Result;

use super::referee::fault::Fault;
use crate::engine::{Clock, Game};
use crate::game::{Move, Side};
use crate::record::jsonl::GameRecord;

pub enum Answer {
    /// A legal move.
    Move(Move),
    Forfeit(Fault),
    /// A person has left or the run is interrupted, and the game is to be finished later.
    Adjourn,
}

pub trait Player {
    fn name(&self) -> &str;

    fn full_clock(&self) -> Option<Clock> {
        None
    }

    /// Gets ready for a game. An error is the runner's to report, and no result.
    fn sit_down(&mut self, _side: Side, _seed: u64) -> Result<()> {
        Ok(())
    }

    /// The answer to a game in which the player has a move, and the time that it took.
    fn answer(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)>;
}

/// A game with its clocks, under way or done.
pub struct Bout {
    pub id: u64,
    pub game: Game,
    pub names: [String; 2],
    pub clocks: [Option<Clock>; 2],
    pub spent: [Duration; 2],
    forfeit: Option<(Side, Fault)>,
}

impl Bout {
    pub fn new(id: u64, game: Game, players: &[&mut dyn Player; 2]) -> Self {
        let (names, clocks) = (
            players.each_ref().map(|player| player.name().to_owned()),
            players.each_ref().map(|player| player.full_clock()),
        );
        Self { id, game, names, clocks, spent: [Duration::ZERO; 2], forfeit: None }
    }

    pub fn is_finished(&self) -> bool {
        self.game.is_over() || self.forfeit.is_some()
    }

    /// Plays until the game is finished or adjourned. Forced passes are made without asking.
    pub fn play(
        &mut self,
        players: [&mut dyn Player; 2],
        seed: u64,
        mut after_move: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        for side in Side::BOTH {
            players[side.index()]
                .sit_down(side, crate::support::random::Random::new(seed, 2 * self.id + side as u64).bits())?;
        }
        while !self.is_finished() {
            let mover = self.game.mover();
            let (answer, time) = if self.game.must_pass() {
                (Answer::Move(Move::PASS), None)
            } else {
                players[mover.index()].answer(&self.game, self.clocks).map(|(answer, time)| (answer, Some(time)))?
            };
            if let Some(time) = time {
                self.spent[mover.index()] += time;
                self.clocks[mover.index()].iter_mut().for_each(|clock| clock.spend(time));
            }
            match answer {
                Answer::Move(mv) => self.game.push(mv),
                Answer::Forfeit(fault) => self.forfeit = Some((mover, fault)),
                Answer::Adjourn => break,
            }
            if self.forfeit.is_none() {
                after_move(self)?;
            }
        }
        Ok(())
    }

    pub fn record(&self) -> GameRecord {
        let mut record = GameRecord::of(self.id, &self.game, self.names.clone());
        record.seconds = self.spent.map(|time| time.as_micros() as f64 / 1e6);
        if let Some((loser, fault)) = &self.forfeit {
            record.winner = Some(self.game.variant().side_name(loser.opponent()).to_owned());
            record.reason = Some(fault.reason().to_owned());
            record.fault = Some(fault.to_string());
        }
        record
    }
}
