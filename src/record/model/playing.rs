//! The rules of a game in progress: who sits where, making moves, clocks, taking back and resigning.
//!
//! While a game has no result, its main line is the line that is being played, and what is taken back stays as a
//! variation. Once it has one, its moves, players and result stay as they are, and any further play is a variation.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Record;
use super::details::NOBODY;
use super::result::{Decision, RESIGN, TIME};
use super::thinking::in_microseconds;
use super::tree::{NodeId, ROOT};
use crate::engine::Game;
use crate::rules::{Move, Side};

/// For each side, the level of the engine that plays it, or `None` for a person.
pub type Levels = [Option<u64>; 2];

/// The level in a name that [`Record::seat`] has given. Stored games also have it as `Sowflip 3`.
pub fn level_in_name(name: &str) -> Option<u64> {
    let rest = name.strip_prefix("Sowflip ")?;
    rest.strip_prefix("level ").unwrap_or(rest).parse().ok()
}

impl Record {
    pub fn levels(&self) -> Levels {
        self.levels
    }

    /// Says who plays from now on. The engine's name goes only where there is no other, and into no finished game.
    pub fn seat(&mut self, levels: Levels) {
        self.levels = levels;
        if self.is_finished() {
            return;
        }
        for (name, level) in self.details.players.iter_mut().zip(levels) {
            if name == NOBODY || level_in_name(name).is_some() {
                *name = level.map_or(NOBODY.to_owned(), |level| format!("Sowflip level {level}"));
            }
        }
    }

    /// Whether the game waits for a move in the position on the board. It does not while somebody looks back.
    pub fn is_live(&self) -> bool {
        let playing_at = if self.is_finished() { self.replay } else { Some(self.end) };
        playing_at == Some(self.here) && !self.game.is_over()
    }

    /// Whether the mover's time runs. Nobody's does before the first move.
    pub fn is_timed(&self) -> bool {
        self.is_live() && self.ply() > 0 && self.clocks.of(self.game.mover()).is_some()
    }

    /// Lets play go on from the position on the board.
    pub fn go_on(&mut self) {
        if self.is_live() {
            return;
        }
        self.turn_time = Duration::ZERO;
        if self.is_finished() {
            self.replay = Some(self.here);
            self.clocks.take_away();
            return;
        }
        let fork = self.tree.common_ancestor(self.here, self.end);
        self.wind_clocks_back(fork);
        self.release_from_files(fork, self.end);
        self.end_at(self.here);
    }

    /// A move that is taken back gives up its increment, and gets its time back.
    fn wind_clocks_back(&mut self, fork: NodeId) {
        let game = self.final_game().into_owned();
        for node in self.tree.ancestors(self.end, fork).filter(|&node| self.tree.ply(node) > self.details.given) {
            let spent = self.tree.notes(node).thought.seconds.and_then(|time| Duration::try_from_secs_f64(time).ok());
            if let Some(clock) = self.clocks.of_mut(game.history()[self.tree.ply(node) - 1].side) {
                clock.refund(spent.unwrap_or_default());
            }
        }
    }

    /// Makes a move in the game, going on from the board's position, and stops the mover's clock.
    pub fn make_move(&mut self, mv: Move) -> Result<()> {
        ensure!(self.result_here().is_none() && !self.game.is_over(), "the game is over");
        ensure!(self.game.legal().contains(mv), "the move is not legal");
        self.go_on();
        let (mover, was_finished) = (self.game.mover(), self.is_finished());
        self.play(|game: &mut Game| game.play_move(None, mv))?;
        if was_finished {
            self.replay = Some(self.here);
        } else {
            self.end_at(self.here);
        }
        if let Some(clock) = self.clocks.of_mut(mover) {
            clock.complete_move();
            self.tree.notes_mut(self.here).thought.seconds = Some(in_microseconds(self.turn_time.as_secs_f64()));
        }
        self.turn_time = Duration::ZERO;
        Ok(())
    }

    /// Lets time pass on the mover's clock, if it runs. When that is used up, the mover has lost.
    pub fn elapse(&mut self, time: Duration) {
        let (mover, is_timed) = (self.game.mover(), self.is_timed());
        let Some(clock) = self.clocks.of_mut(mover).filter(|_| is_timed) else { return };
        self.turn_time += time.min(clock.left());
        clock.run(time);
        if clock.left().is_zero() {
            self.lose_here(mover, TIME);
        }
    }

    /// The person who is to move gives up, or else the one who plays against the engine.
    pub fn resign(&mut self) -> Result<Side> {
        ensure!(self.is_live(), "no game is being played in this position");
        let mover = self.game.mover();
        let loser = if self.levels[mover.index()].is_some() { mover.opponent() } else { mover };
        self.lose_here(loser, RESIGN);
        Ok(loser)
    }

    /// Records a loss at the end of the current line, which becomes the main one whatever the result was.
    pub fn record_loss(&mut self, loser: Side, reason: &str) -> Result<()> {
        ensure!(self.here == self.end || self.next(self.here).is_none(), "the line goes on from here");
        ensure!(!self.game.is_over(), "game over");
        self.end_at(self.here);
        self.details.leave_main_line(self.ply());
        self.replay = None;
        self.lose_here(loser, reason);
        Ok(())
    }

    fn lose_here(&mut self, loser: Side, reason: &str) {
        let is_replay = self.replay.take().is_some();
        if is_replay && self.is_on_main_line(self.here) {
            return;
        }
        if !is_replay {
            self.details.leave_main_line(self.ply());
        }
        let decision = Decision { is_retractable: true, ..Decision::new(Some(loser.opponent()), reason) };
        self.tree.notes_mut(self.here).decision = Some(Box::new(decision));
        self.tree.set_last_visited(self.here, None);
    }

    /// Whether the board stands at a resignation or a loss on time that a take-back would withdraw.
    pub fn can_retract(&self) -> bool {
        let decision = self.tree.notes(self.here).decision.as_ref();
        self.replay != Some(self.here) && decision.is_some_and(|decision| decision.is_retractable)
    }

    /// The moves on the board that a person chose, the last one first. A pass or a given move was no choice.
    fn choices(&self) -> impl Iterator<Item = NodeId> {
        let given = self.details.given.min(self.tree.ply(self.tree.common_ancestor(self.here, self.end)));
        let turns = self.game.history()[given..].iter().rev();
        let moves = self.tree.ancestors(self.here, ROOT).zip(turns);
        moves
            .filter(|(_, turn)| turn.mv != Move::PASS && self.levels[turn.side.index()].is_none())
            .map(|(node, _)| node)
    }

    pub fn can_take_back(&self) -> bool {
        self.can_retract() || self.choices().next().is_some()
    }

    /// Takes back up to `count` of a person's moves, with the replies, and goes on from there.
    pub fn take_back(&mut self, count: usize) -> Result<()> {
        let earliest = self.choices().take(count).last().map(|node| self.tree.parent(node));
        let target = earliest.or(self.can_retract().then_some(self.here));
        let target = target.context("there is no move of yours to take back")?;
        if self.can_retract() {
            let withdrawn = self.tree.notes_mut(self.here).decision.take();
            // After a loss on time, the game goes on without clocks.
            if withdrawn.is_some_and(|decision| decision.reason == TIME) {
                self.clocks.take_away();
            }
            self.seat(self.levels);
        }
        self.stand_at(target);
        self.go_on();
        Ok(())
    }
}
