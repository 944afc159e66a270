//! The sowing games as numbers.

use super::{Board, PITS};
use crate::rules::{Move, Side};

/// The mover's pits, in sowing order.
pub const ACTIONS: usize = PITS as usize;

/// The observer's pits, the opponent's pits, and then the captures of each.
pub const OBSERVATION_SHAPE: &[usize] = &[2 * ACTIONS + 2];

pub fn action(mv: Move) -> usize {
    if mv == Move::PASS { ACTIONS } else { mv.index() % ACTIONS }
}

pub fn move_of_action(action: usize, mover: Side) -> Move {
    Move(PITS * mover as u8 + action as u8)
}

pub fn observation(board: &Board, side: Side) -> Vec<u8> {
    let [own, other] = [side, side.opponent()].map(|side| board.row(side));
    [&own.pits()[..], &other.pits(), &[own.captured(), other.captured()]].concat()
}
