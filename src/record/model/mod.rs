//! The record of a game, as it is held in memory.
//!
//! A [`Record`] has a `tree` of moves, a current node in that tree, the game's `details`, a `result` and the clocks.
//! Every front end changes a game through it: `editing` navigates and edits the tree, `playing` has the rules of a game
//! in progress, and `saved_file` remembers which moves have been saved.

mod details;
mod editing;
mod format;
mod playing;
mod result;
mod saved_file;
mod tags;
pub mod thinking;
mod tree;

pub use details::{Details, UNKNOWN_NAME, if_known};
pub use format::Format;
pub use playing::{Seats, strength_in_name};
pub use result::{ADJUDICATED, Decision, RESIGN, STATED, TIME};
pub use saved_file::{Extent, Fingerprint, SavedFile};
pub use tags::{EMPTY_NODE, Tag, is_glyph, is_glyph_character, property_key};
pub use thinking::{MoveStats, Thinking, in_microseconds};
pub use tree::{NodeId, Notes, ROOT, Tree};

use std::borrow::Cow;
use std::time::Duration;

use crate::engine::{Clocks, Game, Variant};
use crate::rules::Side;

/// A game with its variations and comments, and the node whose position is on the board.
#[derive(Clone)]
pub struct Record {
    pub details: Details,
    pub clocks: Clocks,
    pub(super) tree: Tree,
    /// The current node: the one whose position is on the board.
    pub(super) current: NodeId,
    /// The moves that lead to the current node.
    pub(super) game: Game,
    /// The last node of the main line, which holds the game's result. Any move after it belongs to a variation.
    pub(super) main_end: NodeId,
    pub(super) seats: Seats,
    /// How long the mover has thought so far.
    pub(super) turn_time: Duration,
    /// If a player has resumed a finished game in a variation, the node where play has got to.
    pub(super) resumed_at: Option<NodeId>,
    /// The files that hold this game, which a save may write over.
    pub(super) files: Vec<SavedFile>,
}

impl Record {
    /// A record without names, whose current node is the end of `game`.
    pub fn from_game(game: Game) -> Self {
        Self::with_details(game, Details::default())
    }

    pub fn with_details(game: Game, details: Details) -> Self {
        let last_node = game.history().len();
        Self {
            details,
            clocks: Clocks::default(),
            tree: Tree::of_line(game.history()),
            current: last_node,
            game,
            main_end: last_node,
            seats: Seats::default(),
            turn_time: Duration::ZERO,
            resumed_at: None,
            files: Vec::new(),
        }
    }

    /// The game up to the current node. In a record that has just been read, that is the end of the main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn variant(&self) -> &'static Variant {
        self.game.variant()
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn current_node(&self) -> NodeId {
        self.current
    }

    pub fn main_line_end(&self) -> NodeId {
        self.main_end
    }

    /// The number of moves on the board, passes included.
    pub fn ply(&self) -> usize {
        self.game.history().len()
    }

    /// The game up to the end of the main line, whichever node is current.
    pub fn final_game(&self) -> Cow<'_, Game> {
        self.game_at(self.main_end)
    }

    /// The side that is to move in the start position.
    pub fn first_mover(&self) -> Side {
        self.game.history().first().map_or_else(|| self.game.mover(), |played| played.side)
    }

    /// The game before its first move.
    pub fn game_at_start(&self) -> Game {
        self.game_at(ROOT).into_owned()
    }

    pub(super) fn game_at(&self, node: NodeId) -> Cow<'_, Game> {
        if node == self.current {
            return Cow::Borrowed(&self.game);
        }
        let mut game = self.game.clone();
        self.tree.walk(&mut game, self.current, node);
        Cow::Owned(game)
    }

    /// The start position as text, unless it is the variant's usual one.
    pub fn special_start(&self) -> Option<String> {
        let (usual, start) = (Game::new(self.variant()), self.game_at_start());
        let is_usual = start.key() == usual.key() && start.mover() == usual.mover();
        (!is_usual).then(|| self.game.start())
    }

    /// The next node on the same line as `node`.
    pub fn continuation(&self, node: NodeId) -> Option<NodeId> {
        if node == self.main_end { None } else { self.tree.children(node).next() }
    }

    /// `first` and the nodes that continue its line. From the root, this gives the main line.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self.continuation(node))
    }

    /// The first node of each variation that begins after `node`.
    pub fn variations_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        // The first child continues the line, except at the end of the main line.
        let continuations = if node == self.main_end { 0 } else { 1 };
        self.tree.children(node).skip(continuations)
    }

    pub fn has_variations(&self) -> bool {
        self.line_from(ROOT).any(|node| self.variations_after(node).next().is_some())
    }

    /// Whether the tree holds more than the main line's moves and the game's result.
    pub fn is_annotated(&self) -> bool {
        let is_annotated = |(node, notes): (NodeId, &Notes)| {
            let has_extra_result = notes.decision.is_some() && node != self.main_end;
            notes.comment.is_some() || !notes.tags.is_empty() || notes.stats != MoveStats::NONE || has_extra_result
        };
        self.has_variations() || self.notes_from(ROOT).any(is_annotated)
    }

    /// The nodes of the line from `first`, with their notes. Most records have no notes at all, and then this is empty.
    pub(super) fn notes_from(&self, first: NodeId) -> impl Iterator<Item = (NodeId, &Notes)> {
        self.line_from(first).take_while(|_| self.tree.has_notes()).map(|node| (node, self.tree.notes(node)))
    }

    /// The comments along a line, each with the number of moves before it.
    pub fn comments_from(&self, first: NodeId) -> Vec<(usize, String)> {
        self.notes_from(first).filter_map(|(node, notes)| Some((self.tree.ply(node), notes.comment.clone()?))).collect()
    }

    /// The values, depths, nodes and times of the moves along a line.
    pub fn thinking_from(&self, first: NodeId) -> Thinking {
        let mut thinking = Thinking::default();
        for (index, (_, notes)) in self.notes_from(first).filter(|&(node, _)| node != ROOT).enumerate() {
            thinking.add(index, notes.stats.clone());
        }
        thinking
    }

    /// A record of only the line that leads to `last`, which becomes its current node.
    pub fn line_to(&self, last: NodeId) -> Self {
        let mut line = Self::with_details(self.game_at(last).into_owned(), self.details.clone());
        for (ply, node) in [ROOT].into_iter().chain(self.tree.path_to(last)).enumerate() {
            let mut notes = self.tree.notes(node).clone();
            // The new line goes on past this node, so a result here would be false.
            if node != last {
                notes.decision = None;
            }
            if !notes.is_empty() {
                *line.tree.notes_mut(ply) = notes;
            }
        }
        if last != self.main_end {
            line.details.forget_old_main_line(self.tree.ply(self.tree.common_ancestor(last, self.main_end)));
        }
        line
    }

    /// A record of the line through the current node, continued as `redo` would continue it.
    pub fn current_line(&self) -> Self {
        self.line_to(self.nodes_ahead().last().unwrap_or(self.current))
    }
}
