//! Plays one game between two players, and enforces the rules and the clocks.

pub mod adjudication;
pub mod fault;

use std::time::Duration;

use anyhow::Result;

use super::interrupt;
use crate::engine::{Clock, Game};
use crate::record::ADJUDICATED;
use crate::record::jsonl::GameRecord;
use crate::record::thinking::{MoveStats, Thinking};
use crate::rules::{Move, Side};
use crate::support::random::Random;
use crate::support::text::printable;
use adjudication::{Adjudicator, Ruling};
use fault::Fault;

/// Limits the replays after a suspension, so that a machine that stalls all the time still finishes the game.
const MAX_REPLAYS: u32 = 3;

/// What a player does when asked for a move.
pub enum Answer {
    /// A legal move.
    Move(Move, MoveStats),
    Forfeit(Fault),
    /// A human has left or the run is interrupted, so the game is to be finished later.
    Adjourn,
}

/// What a player is told about the game that is about to start.
pub struct GameSetup<'a> {
    /// `None` in an engine's trial run.
    pub id: Option<u64>,
    pub side: Side,
    /// The random seed, which only Sowflip is sent.
    pub seed: u64,
    pub game: &'a Game,
}

impl GameSetup<'_> {
    /// The start position, unless it is the variant's standard one.
    pub fn custom_start(&self) -> Option<String> {
        Some(self.game.start()).filter(|start| *start != Game::new(self.game.variant()).start())
    }
}

pub trait Player {
    fn name(&self) -> &str;

    fn is_human(&self) -> bool {
        false
    }

    fn initial_clock(&self) -> Option<Clock> {
        None
    }

    /// Prepares for a game. An error stops the run, and does not count as a loss.
    fn new_game(&mut self, _setup: &GameSetup) -> Result<()> {
        Ok(())
    }

    /// Asks for a move, and returns the answer with the time that it took. The player always has a legal move.
    fn request_move(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)>;

    /// Whether the time for the last move ran out while the runner was suspended.
    fn was_late_by_suspension(&self) -> bool {
        false
    }
}

/// A game with its clocks, in progress or finished.
#[derive(Clone)]
pub struct RefereedGame {
    pub id: u64,
    pub game: Game,
    pub names: [String; 2],
    pub clocks: [Option<Clock>; 2],
    pub time_used: [Duration; 2],
    pub thinking: Thinking,
    /// Why the side to move has forfeited, if it has.
    pub fault: Option<Fault>,
    ruling: Option<Ruling>,
}

fn in_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

impl RefereedGame {
    pub fn new(id: u64, game: Game, players: &[&mut dyn Player; 2]) -> Self {
        Self {
            id,
            game,
            names: players.each_ref().map(|player| player.name().to_owned()),
            clocks: players.each_ref().map(|player| player.initial_clock()),
            time_used: [Duration::ZERO; 2],
            thinking: Thinking::default(),
            fault: None,
            ruling: None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.game.is_over() || self.fault.is_some() || self.ruling.is_some()
    }

    /// Plays until the game is finished or adjourned. Forced passes are made without asking the player.
    ///
    /// If a suspension makes an engine late, the game is replayed, and `report` is called with a message about it.
    pub fn play(
        &mut self,
        mut players: [&mut dyn Player; 2],
        seed: u64,
        mut adjudicator: Option<&mut Adjudicator>,
        mut after_move: impl FnMut(&Self) -> Result<()>,
        report: impl Fn(&str),
    ) -> Result<()> {
        // A human's moves are final, so in a game with a human only the late move is replayed.
        let has_human = players.iter().any(|player| player.is_human());
        let initial_state = self.clone();
        let mut replays = 0;
        self.prepare_players(&mut players, seed)?;
        while !self.is_finished() {
            if let Some(adjudicator) = &mut adjudicator {
                self.ruling = adjudicator.adjudicate(&self.game, &self.thinking)?;
                if self.ruling.is_some() {
                    break;
                }
            }
            if self.game.must_pass() {
                self.make_move(Move::PASS, MoveStats::default());
                after_move(self)?;
                continue;
            }

            let player = &mut players[self.game.mover().index()];
            let (answer, time) = player.request_move(&self.game, self.clocks)?;
            if player.was_late_by_suspension() && replays < MAX_REPLAYS && !interrupt::is_requested() {
                replays += 1;
                let name = printable(player.name());
                let part = if has_human { "move" } else { "game" };
                report(&format!(
                    "game {}: suspended while {name} was thinking, so the {part} is played again",
                    self.id
                ));
                if !has_human {
                    self.clone_from(&initial_state);
                }
                self.prepare_players(&mut players, seed)?;
                continue;
            }

            self.charge_time(&answer, time);
            match answer {
                Answer::Move(mv, info) => {
                    self.make_move(mv, MoveStats { seconds: Some(in_seconds(time)), ..info });
                    after_move(self)?;
                }
                Answer::Forfeit(fault) => self.fault = Some(fault),
                Answer::Adjourn => break,
            }
        }
        Ok(())
    }

    fn prepare_players(&self, players: &mut [&mut dyn Player; 2], seed: u64) -> Result<()> {
        for side in Side::BOTH {
            let seed = Random::new(seed, 2 * self.id + side as u64).bits();
            players[side.index()].new_game(&GameSetup { id: Some(self.id), side, seed, game: &self.game })?;
        }
        Ok(())
    }

    fn make_move(&mut self, mv: Move, info: MoveStats) {
        self.thinking.add(self.game.history().len(), info);
        self.game.push(mv);
    }

    /// Charges the side to move for the time that its answer took.
    fn charge_time(&mut self, answer: &Answer, time: Duration) {
        let mover = self.game.mover().index();
        self.time_used[mover] += time;
        let Some(clock) = &mut self.clocks[mover] else { return };
        match answer {
            Answer::Move(..) => clock.spend(time),
            // Only a move earns the increment.
            Answer::Adjourn => clock.set(clock.left().saturating_sub(time), 0),
            Answer::Forfeit(_) => {}
        }
    }

    /// How many moves a side has chosen itself, which leaves out passes and the opening.
    pub fn moves_made(&self, side: Side) -> u32 {
        let history = self.game.history().iter().zip(&self.thinking.seconds);
        history.filter(|(played, seconds)| played.side == side && seconds.is_some()).count() as u32
    }

    pub fn record(&self) -> GameRecord {
        let mut record = GameRecord::of(self.id, &self.game, self.names.clone());
        let result_name = |winner: Option<Side>| winner.map_or("draw", |side| self.game.variant().side_name(side));
        record.seconds = self.time_used.map(in_seconds);
        record.thinking = self.thinking.clone();
        if let Some(fault) = &self.fault {
            record.winner = Some(result_name(Some(self.game.mover().opponent())).to_owned());
            record.reason = Some(fault.reason().to_owned());
            record.fault = Some(fault.to_string());
        } else if let Some(Ruling { winner, grounds }) = &self.ruling {
            record.winner = Some(result_name(*winner).to_owned());
            record.reason = Some(ADJUDICATED.to_owned());
            record.adjudication = Some(format!("{}: {grounds}", result_name(*winner)));
        }
        record
    }
}
