//! Reviewing a game.

use std::fmt;

use super::engine::Engine;
use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move, Variant};
use super::record::Record;
use super::search::Stop;
use crate::study::reasons;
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

    /// What a legal move does better than a worse one, for a hint. It makes a brief search of its own, and gives no
    /// reason if nothing that a player would name sets the move apart.
    pub fn why_good(&mut self, game: &Game, mv: Move) -> Result<Vec<Reason>, Error> {
        let mv = game.legal_move(mv)?;
        self.0.set_game(game.0.clone());
        let reasons = reasons::why_good(&mut self.0, mv, &Stop::new().control()).with_kind(ErrorKind::GameOver)?;
        Ok(Reason::all(game.variant(), &reasons))
    }
}

/// Why a move is bad, or good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What it is about, such as `corner`. `docs/studying.md` lists the kinds.
    pub kind: &'static str,
    /// The rest of a sentence about the move, such as `lets White take h8`.
    pub text: String,
    /// The squares or pits concerned.
    pub places: Vec<Move>,
    /// The moves that show it, beginning with that move or with the one that it is compared with.
    pub line: Vec<Move>,
}

impl Reason {
    fn all(variant: Variant, reasons: &[reasons::Reason]) -> Vec<Self> {
        let moves = |moves: &[_]| moves.iter().map(|&mv| variant.wrap_move(mv)).collect();
        let wrap = |reasons::Reason { kind, text, places, line }: &_| Self {
            kind: kind.name(),
            text: text.clone(),
            places: moves(places),
            line: moves(line),
        };
        reasons.iter().map(wrap).collect()
    }
}

impl Review {
    /// The reasons against the move that has `ply` moves before it. Only a mistake or a blunder has any.
    pub fn reasons(&self, ply: usize) -> Vec<Reason> {
        self.0.moves.get(ply).map_or(Vec::new(), |judged| Reason::all(Variant(self.0.variant()), &judged.reasons))
    }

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
