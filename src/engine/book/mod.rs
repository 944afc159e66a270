//! Opening books. A book is probed by binary search in the bytes of its file, so it needs no loading.
//!
//! Positions are stored under their canonical keys, which symmetric positions share. A move that leads to another
//! book position is a *link*. Of the moves that leave the book, only the best is stored, with its value from a search.
//! That move is the position's *leaf*. A position's value is the best among its links and its leaf.
//!
//! This file chooses moves from a book, and `builder` grows one.

mod builder;
mod format;
mod node;
#[cfg(test)]
mod tests;

pub use builder::{BookBuilder, LeafSearch};
pub use format::{BookEntry, MAGIC};
// Training writes the perfect book for 6×6 Othello directly, without a builder.
#[cfg(feature = "train")]
pub use {format::encode, node::leaf_index};

use anyhow::{Context, Result};

use super::{Game, Variant};
use crate::rules::Move;
use crate::search::{PvLine, Value};
use crate::support::random::Random;
use format::{PackedEntry, key_of};
use node::Node;

/// For variety, a book move may be worse than the best one by the maximum score divided by this number. With half
/// that tolerance, `abapa` would always play the same line.
const TOLERANCE_DIVISOR: Value = 100;

const WELL_TESTED_PLIES: usize = 8;

#[derive(Clone, Copy)]
pub struct Book<'a> {
    variant: &'a str,
    /// Sorted by key.
    records: &'a [PackedEntry],
    /// A move is played only if it is proven, or if the book's line from it has at least this many plies.
    min_line_plies: usize,
}

/// A move that the book would play.
#[derive(Clone, Copy, Debug)]
pub struct BookMove {
    pub mv: Move,
    pub value: Value,
    /// How far its value is above the lowest that the tolerance allows.
    slack: Value,
}

impl<'a> Book<'a> {
    /// Opens a file that is built in or has been checked before. An empty file gives `None`.
    pub fn parse_unchecked(file: &'a [u8]) -> Option<Self> {
        let (variant, records) = format::split(file)?;
        Some(Self { variant, records, min_line_plies: 0 })
    }

    /// Opens a file, and checks that it is an undamaged book for a known variant.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let (variant, records) = format::split_checked(file)?;
        let book = Self { variant, records, min_line_plies: 0 };
        book.variant()?;
        Ok(book)
    }

    /// Leaves out the moves near the book's edge. Their values rest on one or two searches, so a search that is about as
    /// long would choose as well. A long line has been tested by the searches of every position on it.
    pub fn well_tested_only(self) -> Self {
        Self { min_line_plies: WELL_TESTED_PLIES, ..self }
    }

    pub fn variant(&self) -> Result<&'static Variant> {
        Variant::named(self.variant).ok().context("it is for a game that this program does not know")
    }

    pub fn is_for(&self, variant: &Variant) -> bool {
        self.variant == variant.name
    }

    fn entries(&self) -> impl Iterator<Item = (u64, BookEntry)> {
        self.records.iter().map(|record| (key_of(record), BookEntry::unpack(record)))
    }

    fn probe(&self, key: u64) -> Option<BookEntry> {
        let index = self.records.binary_search_by_key(&key, key_of).ok()?;
        Some(BookEntry::unpack(&self.records[index]))
    }

    /// The moves that the engine may play: the best one, and those within the tolerance of it.
    pub fn recommended(&self, game: &Game) -> Vec<BookMove> {
        let Some(node) = Node::at(&mut game.clone(), |key| self.probe(key)) else { return Vec::new() };
        // Without a leaf, a move that leaves the book might be better than every link.
        if node.needs_leaf() || !self.is_for(game.variant()) {
            return Vec::new();
        }
        let is_trusted = |mv| {
            node.entry.depth >= BookEntry::PROVEN
                || self.pv(game.clone(), mv).take(self.min_line_plies).count() == self.min_line_plies
        };
        let best_value = node.best_value();
        let lowest_value = best_value - game.variant().share(TOLERANCE_DIVISOR);
        let moves: Vec<_> = node
            .scored_children()
            .filter(|&(child, value)| value >= lowest_value && is_trusted(child.mv))
            .map(|(child, value)| BookMove { mv: child.mv, value, slack: value - lowest_value })
            .collect();
        // While the best move is in doubt, so is what the others lose against it.
        if moves.iter().any(|trusted| trusted.value == best_value) { moves } else { Vec::new() }
    }

    /// Picks at random among the recommended moves that are `allowed`. A move's weight is the square of its slack, so
    /// worse moves are rarer. With equal weights, the variety would cost all the strength that the book gains.
    pub fn pick(&self, game: &Game, allowed: &[Move], random: &mut Random) -> Option<BookMove> {
        let mut candidates = self.recommended(game);
        candidates.retain(|candidate| allowed.contains(&candidate.mv));
        random.pick_weighted(candidates, |candidate| (candidate.slack + 1).pow(2) as usize)
    }

    /// Every move that has a book value, best first, each with its principal variation through the book.
    pub fn lines(&self, game: &Game) -> Vec<PvLine> {
        let moves = self.moves_best_first(&mut game.clone());
        moves.into_iter().map(|(mv, value)| PvLine::estimate(self.pv(game.clone(), mv).collect(), value, 0)).collect()
    }

    /// `first`, followed by the best book moves until the book ends.
    fn pv(&self, mut game: Game, first: Move) -> impl Iterator<Item = Move> {
        std::iter::successors(Some(first), move |&mv| {
            game.push(mv);
            self.moves_best_first(&mut game).first().map(|&(best, _)| best)
        })
    }

    fn moves_best_first(&self, game: &mut Game) -> Vec<(Move, Value)> {
        let Some(node) = Node::at(game, |key| self.probe(key)) else { return Vec::new() };
        let mut moves: Vec<_> = node.scored_children().map(|(child, value)| (child.mv, value)).collect();
        moves.sort_by_key(|&(mv, value)| (-value, mv.0));
        moves
    }
}
