//! The positions of a game or of a search, in order. It is a stack, and it knows the repetition rule.

use super::{Ending, Move, MoveSet, Rules};

/// Room for a game of Othello, so that replaying one needs a single allocation.
pub const TYPICAL_PLIES: usize = 64;

#[derive(Clone, Debug)]
pub struct GamePath<G> {
    /// They run from the start to the current position, so there is at least one.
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

    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.current().play(mv));
    }

    #[inline]
    pub fn undo(&mut self) {
        debug_assert!(self.plies() > 0);
        self.positions.pop();
    }

    /// The earlier positions that could still be repeated, latest first, each with its index.
    #[inline]
    pub fn repeatable_positions(&self) -> impl Iterator<Item = (usize, &G)> {
        let state = self.current().irreversible_state();
        let earlier = self.positions[..self.plies()].iter().enumerate().rev();
        earlier.take_while(move |(_, position)| state.is_some() && position.irreversible_state() == state)
    }

    /// Whether any earlier position could still be repeated.
    #[inline]
    pub fn can_repeat(&self) -> bool {
        self.repeatable_positions().next().is_some()
    }

    /// The index at which the current position occurred before, if it did.
    #[inline]
    pub fn repetition_index(&self) -> Option<usize> {
        let current = self.current();
        let state = current.irreversible_state()?;
        let mut index = self.plies().checked_sub(G::SHORTEST_CYCLE)?;
        while self.positions[index].irreversible_state() == Some(state) {
            if self.positions[index] == current {
                return Some(index);
            }
            // The same side must be to move.
            index = index.checked_sub(2)?;
        }
        None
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

    /// The current position as a player sees it. If the game is over, that is its final position.
    pub fn displayed(&self) -> G {
        self.ending().map_or(self.current(), |ending| self.current().final_position(ending))
    }
}
