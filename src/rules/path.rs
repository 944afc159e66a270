//! A line of play: the positions so far, and with them the repetition rule.

use super::{Ending, Move, MoveSet, Rules};

/// Room for a game of Othello, so that replaying one does not move it in memory.
pub const TYPICAL_PLIES: usize = 64;

#[derive(Clone, Debug)]
pub struct GamePath<G> {
    /// From the start to the current position; never empty.
    positions: Vec<G>,
}

impl<G: Rules> GamePath<G> {
    pub fn new(start: G) -> Self {
        let mut positions = Vec::with_capacity(TYPICAL_PLIES);
        positions.push(start);
        Self { positions }
    }

    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The number of moves made, which is also the index of the current position.
    pub fn plies(&self) -> usize {
        self.positions.len() - 1
    }

    #[inline]
    pub fn current(&self) -> G {
        self.positions[self.plies()]
    }

    #[inline]
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.current().play(mv));
    }

    #[inline]
    pub fn undo(&mut self) {
        debug_assert!(self.plies() > 0);
        self.positions.pop();
    }

    /// The earlier positions that could still come back, latest first, each with its index.
    #[inline]
    pub fn repeatable_positions(&self) -> impl Iterator<Item = (usize, &G)> {
        let era = self.current().irreversible_state();
        let earlier = self.positions[..self.plies()].iter().enumerate().rev();
        earlier.take_while(move |(_, position)| era.is_some() && position.irreversible_state() == era)
    }

    /// Whether any earlier position could still come back.
    #[inline]
    pub fn can_repeat(&self) -> bool {
        self.repeatable_positions().next().is_some()
    }

    /// The index at which the current position stood before.
    #[inline]
    pub fn repetition_index(&self) -> Option<usize> {
        let current = self.current();
        self.repeatable_positions().find(|(_, position)| **position == current).map(|(index, _)| index)
    }

    pub fn ending(&self) -> Option<Ending> {
        let current = self.current();
        if current.moves().is_empty() {
            Some(current.ending())
        } else {
            self.repetition_index().map(|_| Ending::Repetition)
        }
    }

    #[inline(always)]
    pub fn legal(&self) -> MoveSet {
        if self.repetition_index().is_some() { MoveSet::EMPTY } else { self.current().moves() }
    }

    /// The current position as it is shown: settled, if the game is over.
    pub fn displayed(&self) -> G {
        self.ending().map_or(self.current(), |ending| self.current().final_position(ending))
    }
}
