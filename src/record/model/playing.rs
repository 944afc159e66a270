//! The rules of a game in progress: who plays which side, making moves, clocks, taking back and resigning.
//!
//! While a game has no result, the main line is the line that is being played, and moves that are taken back remain as
//! a variation. Once the game has a result, its main line, players and result are fixed, and any further play is a
//! variation.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Record;
use super::details::UNKNOWN_NAME;
use super::result::{Decision, RESIGN, TIME};
use super::thinking::in_microseconds;
use super::tree::{NodeId, ROOT};
use crate::engine::{Game, Strength};
use crate::rules::{Move, Side};

/// For each side, the strength of the engine that plays it, or `None` for a person.
pub type Seats = [Option<Strength>; 2];

/// The strength in a player's name such as `Sowflip level 3` or `Sowflip rating 400`. Older stored games spell a level
/// as `Sowflip 3`.
pub fn strength_in_name(name: &str) -> Option<Strength> {
    let rest = name.strip_prefix("Sowflip ")?;
    match rest.strip_prefix("rating ") {
        Some(rating) => rating.parse().ok().map(Strength::Rating),
        None => rest.strip_prefix("level ").unwrap_or(rest).parse().ok().map(Strength::Level),
    }
}

impl Record {
    pub fn seats(&self) -> Seats {
        self.seats
    }

    /// Each seat's level. A rating counts as the level at or below it.
    pub fn levels(&self) -> [Option<u64>; 2] {
        self.seats.map(|seat| seat.map(|strength| strength.level(self.variant())))
    }

    /// Sets who plays each side from now on, and names the engine as a player. A name that the user gave is never
    /// replaced, and neither is any name in a finished game.
    pub fn set_seats(&mut self, seats: Seats) {
        self.seats = seats;
        if self.is_finished() {
            return;
        }
        for (name, seat) in self.details.players.iter_mut().zip(seats) {
            if name == UNKNOWN_NAME || strength_in_name(name).is_some() {
                *name = seat.map_or(UNKNOWN_NAME.to_owned(), |strength| format!("Sowflip {strength}"));
            }
        }
    }

    /// Where a game against the engine has ended, a harder opponent for a person who has won, or an easier one for a
    /// person who has lost.
    pub fn suggested_opponent(&self) -> Option<Strength> {
        let winner = self.result_here().map(|(winner, _)| winner).or(self.game.outcome().map(|end| end.winner))??;
        match winner.orient(self.seats) {
            [None, Some(beaten)] => beaten.harder(self.variant()),
            [Some(victor), None] => victor.easier(self.variant()),
            _ => None,
        }
    }

    /// Whether the game is waiting for a move at the current node. It is not while the user looks at earlier moves.
    pub fn is_live(&self) -> bool {
        let playing_at = if self.is_finished() { self.resumed_at } else { Some(self.main_end) };
        playing_at == Some(self.current) && !self.game.is_over()
    }

    /// Whether the mover's clock is running. No clock runs before the first move.
    pub fn is_timed(&self) -> bool {
        self.is_live() && self.ply() > 0 && self.clocks.of(self.game.mover()).is_some()
    }

    /// Resumes play from the current node. In an unfinished game, this takes back the moves after that node.
    pub fn resume_play(&mut self) {
        if self.is_live() {
            return;
        }
        self.turn_time = Duration::ZERO;
        if self.is_finished() {
            self.resumed_at = Some(self.current);
            self.clocks.take_away();
            return;
        }
        let fork = self.tree.common_ancestor(self.current, self.main_end);
        self.refund_clocks(fork);
        self.allow_dropping(fork, self.main_end);
        self.end_main_line_at(self.current);
    }

    /// For each move of the main line after `fork`, returns the time that it took and removes its increment.
    fn refund_clocks(&mut self, fork: NodeId) {
        let game = self.final_game().into_owned();
        for node in self.tree.ancestors(self.main_end, fork).filter(|&node| self.tree.ply(node) > self.details.given) {
            let spent = self.tree.notes(node).stats.seconds.and_then(|time| Duration::try_from_secs_f64(time).ok());
            if let Some(clock) = self.clocks.of_mut(game.history()[self.tree.ply(node) - 1].side) {
                clock.refund(spent.unwrap_or_default());
            }
        }
    }

    /// Resumes play at the current node, makes a move, and stops the mover's clock.
    pub fn make_move(&mut self, mv: Move) -> Result<()> {
        ensure!(self.result_here().is_none() && !self.game.is_over(), "the game is over");
        ensure!(self.game.legal().contains(mv), "the move is not legal");
        self.resume_play();
        let (mover, was_finished) = (self.game.mover(), self.is_finished());
        self.play(|game: &mut Game| game.play_move(None, mv))?;
        if was_finished {
            self.resumed_at = Some(self.current);
        } else {
            self.end_main_line_at(self.current);
        }
        if let Some(clock) = self.clocks.of_mut(mover) {
            clock.complete_move();
            self.tree.notes_mut(self.current).stats.seconds = Some(in_microseconds(self.turn_time.as_secs_f64()));
        }
        self.turn_time = Duration::ZERO;
        Ok(())
    }

    /// Deducts time from the mover's clock, if it is running. A mover who runs out of time loses.
    pub fn elapse(&mut self, time: Duration) {
        if !self.is_timed() {
            return;
        }
        let mover = self.game.mover();
        let Some(clock) = self.clocks.of_mut(mover) else { return };
        self.turn_time += time.min(clock.left());
        clock.run(time);
        if clock.left().is_zero() {
            self.record_loss_here(mover, TIME);
        }
    }

    /// Resigns for the mover, or for the opponent if the engine is to move. Returns the side that has resigned.
    pub fn resign(&mut self) -> Result<Side> {
        ensure!(self.is_live(), "no game is being played in this position");
        let mover = self.game.mover();
        let loser = if self.seats[mover.index()].is_some() { mover.opponent() } else { mover };
        self.record_loss_here(loser, RESIGN);
        Ok(loser)
    }

    /// Records a loss at the end of the current line. That line becomes the main line, even if the game had a result.
    pub fn record_loss(&mut self, loser: Side, reason: &str) -> Result<()> {
        ensure!(self.current == self.main_end || self.next(self.current).is_none(), "the line goes on from here");
        ensure!(!self.game.is_over(), "game over");
        self.end_main_line_at(self.current);
        self.details.forget_old_main_line(self.ply());
        self.resumed_at = None;
        self.record_loss_here(loser, reason);
        Ok(())
    }

    fn record_loss_here(&mut self, loser: Side, reason: &str) {
        let is_resumed = self.resumed_at.take().is_some();
        // The main line of a finished game keeps its result.
        if is_resumed && self.is_on_main_line(self.current) {
            return;
        }
        if !is_resumed {
            self.details.forget_old_main_line(self.ply());
        }
        let decision = Decision { is_retractable: true, ..Decision::new(Some(loser.opponent()), reason) };
        self.tree.notes_mut(self.current).decision = Some(Box::new(decision));
        self.tree.set_last_visited(self.current, None);
    }

    /// Whether the current node has a resignation or a loss on time that a take-back would withdraw.
    pub fn can_retract(&self) -> bool {
        let decision = self.tree.notes(self.current).decision.as_ref();
        self.resumed_at != Some(self.current) && decision.is_some_and(|decision| decision.is_retractable)
    }

    /// The moves up to the current node that a person chose, latest first. Passes and given moves are not choices.
    fn choices(&self) -> impl Iterator<Item = NodeId> {
        let given = self.details.given.min(self.tree.ply(self.tree.common_ancestor(self.current, self.main_end)));
        let history = self.game.history()[given..].iter().rev();
        let moves = self.tree.ancestors(self.current, ROOT).zip(history);
        moves
            .filter(|(_, played)| played.mv != Move::PASS && self.seats[played.side.index()].is_none())
            .map(|(node, _)| node)
    }

    pub fn can_take_back(&self) -> bool {
        self.can_retract() || self.choices().next().is_some()
    }

    /// Takes back up to `count` of a person's moves, with the engine's replies, and resumes play from there.
    pub fn take_back(&mut self, count: usize) -> Result<()> {
        let earliest = self.choices().take(count).last().map(|node| self.tree.parent(node));
        let target = earliest.or(self.can_retract().then_some(self.current));
        let target = target.context("there is no move of yours to take back")?;
        if self.can_retract() {
            let withdrawn = self.tree.notes_mut(self.current).decision.take();
            // After a loss on time, the game goes on without clocks.
            if withdrawn.is_some_and(|decision| decision.reason == TIME) {
                self.clocks.take_away();
            }
            self.set_seats(self.seats);
        }
        self.go_to_node(target);
        self.resume_play();
        Ok(())
    }
}
