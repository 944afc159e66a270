//! One game between two players, with our rules as the referee.

pub mod adjudication;
pub mod fault;

use std::time::Duration;

use anyhow::Result;

use super::interruption;
use crate::engine::{Clock, Game};
use crate::record::ADJUDICATED;
use crate::record::jsonl::GameRecord;
use crate::record::thinking::{Thinking, Thought};
use crate::rules::{Move, Side};
use crate::support::random::Random;
use crate::support::text::printable;
use adjudication::{Judge, Verdict};
use fault::Fault;

/// A machine that stalls all the time must still get through a game.
const MOST_REPLAYS: u32 = 3;

pub enum Answer {
    /// A legal move.
    Move(Move, Thought),
    Forfeit(Fault),
    /// A person has left or the run is interrupted, and the game is to be finished later.
    Adjourn,
}

/// What a player is told of the game that it is about to play.
pub struct Seat<'a> {
    /// `None` for a trial.
    pub id: Option<u64>,
    pub side: Side,
    /// For our own engine.
    pub seed: u64,
    pub game: &'a Game,
}

impl Seat<'_> {
    /// The game's start, unless it is the usual one.
    pub fn special_start(&self) -> Option<String> {
        Some(self.game.start()).filter(|start| *start != Game::new(self.game.variant()).start())
    }
}

pub trait Player {
    fn name(&self) -> &str;

    fn is_person(&self) -> bool {
        false
    }

    fn full_clock(&self) -> Option<Clock> {
        None
    }

    /// Gets ready for a game. An error is the runner's to report, and no result.
    fn sit_down(&mut self, _seat: &Seat) -> Result<()> {
        Ok(())
    }

    /// The answer to a game in which the player has a move, and the time that it took.
    fn answer(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)>;

    /// Whether the time for the last answer ran out while the runner was suspended.
    fn was_held_up(&self) -> bool {
        false
    }
}

/// A game with its clocks, under way or done.
#[derive(Clone)]
pub struct Bout {
    pub id: u64,
    pub game: Game,
    pub names: [String; 2],
    pub clocks: [Option<Clock>; 2],
    pub spent: [Duration; 2],
    pub thinking: Thinking,
    /// The mover's.
    fault: Option<Fault>,
    verdict: Option<Verdict>,
}

fn in_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

impl Bout {
    pub fn new(id: u64, game: Game, players: &[&mut dyn Player; 2]) -> Self {
        let (names, clocks) = (
            players.each_ref().map(|player| player.name().to_owned()),
            players.each_ref().map(|player| player.full_clock()),
        );
        let (spent, thinking) = Default::default();
        Self { id, game, names, clocks, spent, thinking, fault: None, verdict: None }
    }

    pub fn is_finished(&self) -> bool {
        self.game.is_over() || self.fault.is_some() || self.verdict.is_some()
    }

    /// Plays until the game is finished or adjourned. Forced passes are made without asking.
    ///
    /// A game in which a suspension has cost an engine its time is played again, which is said to `tell`.
    pub fn play(
        &mut self,
        mut players: [&mut dyn Player; 2],
        seed: u64,
        mut judge: Option<&mut Judge>,
        mut after_move: impl FnMut(&Self) -> Result<()>,
        tell: impl Fn(&str),
    ) -> Result<()> {
        // A person's moves are final, so such a game goes on from the last of them.
        let beginning = players.iter().all(|player| !player.is_person()).then(|| self.clone());
        let mut replays = 0;
        self.seat(&mut players, seed)?;
        while !self.is_finished() {
            self.verdict = judge.as_mut().map_or(Ok(None), |judge| judge.verdict(&self.game, &self.thinking))?;
            if self.verdict.is_some() {
                break;
            }
            let next = if self.game.must_pass() {
                Some((Move::PASS, Thought::default()))
            } else {
                let player = &mut players[self.game.mover().index()];
                let (answer, time) = player.answer(&self.game, self.clocks)?;
                if player.was_held_up() && replays < MOST_REPLAYS && !interruption::has_come() {
                    replays += 1;
                    let (name, part) = (printable(player.name()), if beginning.is_some() { "game" } else { "move" });
                    tell(&format!(
                        "game {}: suspended while {name} was thinking, so the {part} is played again",
                        self.id
                    ));
                    beginning.iter().for_each(|beginning| self.clone_from(beginning));
                    self.seat(&mut players, seed)?;
                    continue;
                }
                self.take(answer, time)
            };
            let Some((mv, thought)) = next else { break };
            self.thinking.add(self.game.history().len(), thought);
            self.game.push(mv);
            after_move(self)?;
        }
        Ok(())
    }

    fn seat(&self, players: &mut [&mut dyn Player; 2], seed: u64) -> Result<()> {
        Side::BOTH.into_iter().try_for_each(|side| {
            let seed = Random::new(seed, 2 * self.id + side as u64).bits();
            players[side.index()].sit_down(&Seat { id: Some(self.id), side, seed, game: &self.game })
        })
    }

    /// Charges the mover for its answer; `None` if the game does not go on.
    fn take(&mut self, answer: Answer, time: Duration) -> Option<(Move, Thought)> {
        let mover = self.game.mover().index();
        self.spent[mover] += time;
        match answer {
            Answer::Move(mv, thought) => {
                self.clocks[mover].iter_mut().for_each(|clock| clock.spend(time));
                return Some((mv, Thought { seconds: Some(in_seconds(time)), ..thought }));
            }
            Answer::Forfeit(fault) => self.fault = Some(fault),
            // Only a move earns the increment.
            Answer::Adjourn => {
                self.clocks[mover].iter_mut().for_each(|clock| clock.set(clock.left().saturating_sub(time), 0))
            }
        }
        None
    }

    /// How many moves a side has thought about.
    pub fn moves_made(&self, side: Side) -> u32 {
        let turns = self.game.history().iter().zip(&self.thinking.seconds);
        turns.filter(|(turn, seconds)| turn.side == side && seconds.is_some()).count() as u32
    }

    pub fn record(&self) -> GameRecord {
        let mut record = GameRecord::of(self.id, &self.game, self.names.clone());
        let named = |winner: Option<Side>| winner.map_or("draw", |side| self.game.variant().side_name(side));
        record.seconds = self.spent.map(in_seconds);
        record.thinking = self.thinking.clone();
        if let Some(fault) = &self.fault {
            record.winner = Some(named(Some(self.game.mover().opponent())).to_owned());
            record.reason = Some(fault.reason().to_owned());
            record.fault = Some(fault.to_string());
        } else if let Some(Verdict { winner, grounds }) = &self.verdict {
            record.winner = Some(named(*winner).to_owned());
            record.reason = Some(ADJUDICATED.to_owned());
            record.adjudication = Some(format!("{}: {grounds}", named(*winner)));
        }
        record
    }
}
