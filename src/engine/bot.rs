//! A function that chooses moves in place of the search. It gets every dialect of the protocol for nothing.

use anyhow::Result;

use super::{Game, Limits};
use crate::rules::Move;
use crate::search::SearchControl;

/// It must give a legal move. The limits have no clock, because the move's share of that is in `movetime`.
pub type Choose = Box<dyn FnMut(&Game, Limits, &SearchControl) -> Result<Move> + Send>;

pub struct Bot {
    /// It is printable, and on one line.
    pub name: String,
    pub choose: Choose,
}
