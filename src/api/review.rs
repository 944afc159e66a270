//! Reviewing a game.

use std::fmt;

use super::engine::Engine;
use super::error::{Error, ErrorKind, WithKind};
use super::record::Record;
use super::search::Stop;
use crate::study::review::{self, print};

/// Which moves a review judges, and which it solves.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ReviewScope(review::Scope);

impl ReviewScope {
    /// Every move that the players chose, with Othello solved from 22 empty squares.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the first `plies` moves.
    pub fn skip(mut self, plies: usize) -> Self {
        self.0.from = Some(plies);
        self
    }

    /// Solves the positions of Othello that have at most so many empty squares.
    pub fn exact_empties(mut self, empties: u32) -> Self {
        self.0.exact_empties = empties.try_into().unwrap_or(u8::MAX);
        self
    }
}

/// Each move of a game, compared with the best. It is shown as `sowflip review` prints it.
pub struct Review(review::Review);

impl Engine {
    /// Reviews a record's main line. The options `depth`, `nodes` and `movetime` limit each search. `progress` gets the
    /// number of moves that are done, and the total.
    pub fn review(
        &mut self,
        record: &Record,
        scope: ReviewScope,
        stop: &Stop,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Review, Error> {
        let control = stop.control();
        let review = review::Review::of(record.0.clone(), scope.0, &mut self.0, &control, &mut progress);
        review.map(Review).with_kind(if control.was_stopped() { ErrorKind::Stopped } else { ErrorKind::Record })
    }
}

impl Review {
    /// The whole review, as `sowflip review --json` gives it.
    pub fn to_json(&self) -> String {
        print::as_json(&self.0).to_string()
    }

    /// The record, with the values as comments and the better lines as variations.
    pub fn annotated(&self) -> Record {
        Record(self.0.annotated())
    }
}

impl fmt::Display for Review {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&print::as_text(&self.0))
    }
}

impl fmt::Debug for Review {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Review").field("moves", &self.0.moves.len()).finish_non_exhaustive()
    }
}
