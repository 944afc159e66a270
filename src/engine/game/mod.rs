//! A game of any variant: its moves so far, and the checks on the next one.

#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};

use super::Variant;
use super::any_path::{SolvedValue, Track};
use crate::rules::{Diagram, Effect, Ending, Move, MoveSet, Side, Sweep, TYPICAL_PLIES};
use crate::support::random::Random;
use crate::support::text::quote;

#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub side: Side,
    pub mv: Move,
    /// A forced pass that nobody sent.
    pub was_filled_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The winner's lead, as solvers count it.
    pub margin: u32,
}

pub struct Game {
    variant: &'static Variant,
    track: Box<dyn Track>,
    history: Vec<PlayedMove>,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self { track: self.track.duplicate(), history: self.history.clone(), ..*self }
    }
}

impl Game {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, track: variant.start(), history: Vec::with_capacity(TYPICAL_PLIES) }
    }

    pub fn from_position(variant: &'static Variant, position: &str) -> Result<Self> {
        let track = variant.parse_position(position).context("bad position")?;
        Ok(Self { variant, track, history: Vec::new() })
    }

    /// A game after so many random moves, unless it has ended by then.
    pub fn random(variant: &'static Variant, plies: usize, random: &mut Random) -> Option<Self> {
        let mut game = Self::new(variant);
        for _ in 0..plies {
            game.push(random.pick(game.legal())?);
        }
        (!game.is_over()).then_some(game)
    }

    pub fn variant(&self) -> &'static Variant {
        self.variant
    }

    pub(super) fn track(&self) -> &dyn Track {
        &*self.track
    }

    pub fn history(&self) -> &[PlayedMove] {
        &self.history
    }

    /// The moves so far, passes included.
    pub fn move_names(&self) -> Vec<String> {
        self.variant.move_names(self.history.iter().map(|turn| turn.mv))
    }

    pub fn start(&self) -> String {
        self.track.start_text()
    }

    pub fn position(&self) -> String {
        self.track.position_text()
    }

    pub fn key(&self) -> u64 {
        self.track.key()
    }

    pub fn canonical_key(&self) -> u64 {
        self.canonical_key_at(self.history.len())
    }

    /// Of the position after so many of its plies.
    pub fn canonical_key_at(&self, plies: usize) -> u64 {
        self.track.symmetric_key_at(plies)
    }

    /// Of every position from the start on.
    pub fn keys(&self) -> Vec<u64> {
        self.track.keys()
    }

    /// Of the position's mirror images, its own first. Every position has them in the same order.
    pub fn symmetric_keys(&self) -> Vec<u64> {
        self.track.image_keys()
    }

    pub fn mover(&self) -> Side {
        self.track.mover()
    }

    pub fn legal(&self) -> MoveSet {
        self.track.legal()
    }

    /// The legal moves that do not come to the same as `mv`, even in a mirror.
    pub fn alternatives_to(&self, mv: Move) -> Vec<Move> {
        self.legal().filter(|&other| !self.track.are_twins(mv, other)).collect()
    }

    pub fn must_pass(&self) -> bool {
        self.legal() == MoveSet::PASS
    }

    pub fn score(&self) -> [u8; 2] {
        self.track.score()
    }

    pub fn moves_to_go(&self) -> u32 {
        self.track.moves_to_go()
    }

    pub fn is_over(&self) -> bool {
        self.legal().is_empty()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let ending = self.track.ending()?;
        Some(Outcome { ending, winner: Side::leading(self.score()), margin: self.track.margin().unsigned_abs() })
    }

    /// What a finished game is worth to its mover, in the terms of `solve`.
    pub fn final_value(&self) -> Option<SolvedValue> {
        self.is_over().then(|| self.track.final_value())
    }

    /// What the last move did.
    pub fn effects(&self) -> Vec<Effect> {
        self.history.last().map_or_else(Vec::new, |turn| self.track.effects(turn.mv))
    }

    /// Who took which pits when the game ended.
    pub fn sweeps(&self) -> Vec<Sweep> {
        self.track.sweeps()
    }

    pub fn diagram(&self) -> Diagram {
        let changed: Vec<Move> = self.effects().into_iter().flat_map(|effect| effect.places).collect();
        self.track.diagram(self.history.last().map(|turn| turn.mv), &changed)
    }

    /// Reads a move for the mover, and checks that it is legal.
    pub fn parse_legal(&self, text: &str) -> Result<Move> {
        let checked = (self.variant.parse_move)(text, self.mover()).and_then(|mv| self.check(mv).map(|()| mv));
        checked.with_context(|| format!("illegal move {}", quote(text)))
    }

    /// Plays a move as a user wrote it, filling in a forced pass before it. An error changes nothing.
    pub fn play(&mut self, side: Option<Side>, text: &str) -> Result<()> {
        let mv = (self.variant.parse_move)(text, side.unwrap_or(self.mover()));
        mv.and_then(|mv| self.play_move(side, mv)).with_context(|| format!("illegal move {}", quote(text)))
    }

    /// Plays moves that are spaced or run together: all of them, or none.
    pub fn play_all(&mut self, moves: &str) -> Result<()> {
        let mut game = self.clone();
        for (index, text) in self.variant.split_moves(moves).enumerate() {
            if let Err(error) = game.play(None, text) {
                bail!("{error:#} (move {} of the list)", index + 1);
            }
        }
        *self = game;
        Ok(())
    }

    pub fn play_move(&mut self, side: Option<Side>, mv: Move) -> Result<()> {
        // Nearly every move of a file is plainly legal, and one look at the legal moves shows it.
        if self.legal().contains(mv) && side.is_none_or(|side| side == self.mover()) {
            self.push(mv);
            return Ok(());
        }
        ensure!(!self.is_over(), "the game is over");
        let plies = self.history.len();
        let skips_a_pass = self.must_pass() && mv != Move::PASS;
        self.give_turn_to(side.unwrap_or(if skips_a_pass { self.mover().opponent() } else { self.mover() }))?;
        let checked = self.check(mv);
        match checked {
            Ok(()) => self.push(mv),
            Err(_) if self.history.len() > plies => self.pop(),
            Err(_) => {}
        }
        checked
    }

    /// Makes `side` the mover, if it is not yet and the other side can only pass.
    pub(super) fn give_turn_to(&mut self, side: Side) -> Result<()> {
        let mover = self.mover();
        if side != mover {
            ensure!(self.must_pass(), "it is {}'s turn", self.variant.side_name(mover));
            self.fill_in_pass();
        }
        Ok(())
    }

    /// Plays a pass that is known to be forced, as a part of the move after it.
    pub fn fill_in_pass(&mut self) {
        self.history.push(PlayedMove { side: self.mover(), mv: Move::PASS, was_filled_in: true });
        self.track.push(Move::PASS);
    }

    fn check(&self, mv: Move) -> Result<()> {
        ensure!(!self.is_over(), "the game is over");
        ensure!(self.legal().contains(mv), self.track.why_illegal(mv));
        Ok(())
    }

    /// Plays a move that is known to be legal.
    pub fn push(&mut self, mv: Move) {
        debug_assert!(self.legal().contains(mv));
        self.history.push(PlayedMove { side: self.mover(), mv, was_filled_in: false });
        self.track.push(mv);
    }

    /// Takes back one ply, if there is one.
    pub fn pop(&mut self) {
        if self.history.pop().is_some() {
            self.track.pop();
        }
    }
}
