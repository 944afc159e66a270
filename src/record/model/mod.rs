//! The record of a game, as it is held in memory.
//!
//! A [`Record`] has a `tree` of moves, a current node in that tree, the game's `details`, a `result` and the clocks.
//! Every front end changes a game through it: `editing` navigates and edits the tree, `playing` has the rules of a
//! game in progress, and `own_file` remembers which moves have been saved.

mod details;
mod editing;
mod format;
mod own_file;
mod playing;
mod result;
mod tags;
pub mod thinking;
mod tree;

pub use details::{Details, NOBODY, if_known};
pub use format::Format;
pub use own_file::{Extent, Fingerprint, OwnFile};
pub use playing::{Levels, level_in_name};
pub use result::{ADJUDICATED, Decision, RESIGN, STATED, TIME};
pub use tags::{EMPTY_NODE, Tag, is_sign, is_sign_letter, property_key};
pub use thinking::{Thinking, Thought, in_microseconds};
pub use tree::{NodeId, Notes, ROOT, Tree};

use std::borrow::Cow;
use std::time::Duration;

use crate::engine::{Clocks, Game, Variant};

/// A game with all that is known about it, and the place in it where the board stands.
#[derive(Clone)]
pub struct Record {
    pub details: Details,
    pub clocks: Clocks,
    pub(super) tree: Tree,
    /// The node on the board, and the game that leads to it.
    pub(super) here: NodeId,
    pub(super) game: Game,
    /// The last move of the main line, where the game's result stands. All that goes on from it is a variation.
    pub(super) end: NodeId,
    pub(super) levels: Levels,
    /// How long the mover has thought so far.
    pub(super) turn_time: Duration,
    /// In a finished game, the node at which somebody is playing on in a variation.
    pub(super) replay: Option<NodeId>,
    pub(super) files: Vec<OwnFile>,
}

impl Record {
    /// A record that names nobody, and stands at the end of `game`.
    pub fn of(game: Game) -> Self {
        Self::with_details(game, Details::default())
    }

    pub fn with_details(game: Game, details: Details) -> Self {
        let (tree, end) = (Tree::of_line(game.history()), game.history().len());
        let (clocks, levels, turn_time, replay, files) = Default::default();
        Self { details, clocks, tree, here: end, game, end, levels, turn_time, replay, files }
    }

    /// The game as it stands on the board. A record that has just been read stands at the end of its main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn variant(&self) -> &'static Variant {
        self.game.variant()
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn here(&self) -> NodeId {
        self.here
    }

    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The number of moves on the board, passes included.
    pub fn ply(&self) -> usize {
        self.game.history().len()
    }

    /// The game at the end of its main line, wherever the board stands.
    pub fn final_game(&self) -> Cow<'_, Game> {
        self.game_at(self.end)
    }

    /// The game before its first move.
    pub fn beginning(&self) -> Game {
        self.game_at(ROOT).into_owned()
    }

    pub(super) fn game_at(&self, node: NodeId) -> Cow<'_, Game> {
        if node == self.here {
            return Cow::Borrowed(&self.game);
        }
        let mut game = self.game.clone();
        self.tree.walk(&mut game, self.here, node);
        Cow::Owned(game)
    }

    /// The start, unless it is the usual one.
    pub fn special_start(&self) -> Option<String> {
        let (usual, beginning) = (Game::new(self.variant()), self.beginning());
        ((beginning.key(), beginning.mover()) != (usual.key(), usual.mover())).then(|| self.game.start())
    }

    /// The next move of the line that `node` is on. The main line stops at its end.
    pub fn continuation(&self, node: NodeId) -> Option<NodeId> {
        self.tree.children(node).next().filter(|_| node != self.end)
    }

    /// `first` and the moves that continue it. From the root, that is the main line.
    pub fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self.continuation(node))
    }

    /// The first move of each variation that begins after `node`.
    pub fn variations_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(node).skip(usize::from(node != self.end))
    }

    pub fn has_variations(&self) -> bool {
        self.line_from(ROOT).any(|node| self.variations_after(node).next().is_some())
    }

    /// Whether the tree has more than a line of moves and its result.
    pub fn is_annotated(&self) -> bool {
        let has_notes = |node| {
            let Notes { comment, tags, thought, decision } = self.tree.notes(node);
            comment.is_some() || !tags.is_empty() || *thought != Thought::NONE || decision.is_some() && node != self.end
        };
        self.has_variations() || self.line_from(ROOT).any(has_notes)
    }

    /// The comments along a line, each with the number of moves before it.
    pub fn comments_from(&self, first: NodeId) -> Vec<(usize, String)> {
        let comment = |node| Some((self.tree.ply(node), self.tree.notes(node).comment.clone()?));
        self.line_from(first).filter_map(comment).collect()
    }

    /// What the players thought of the moves along a line.
    pub fn thinking_from(&self, first: NodeId) -> Thinking {
        let mut thinking = Thinking::default();
        for (index, node) in self.line_from(first).filter(|&node| node != ROOT).enumerate() {
            thinking.add(index, self.tree.notes(node).thought.clone());
        }
        thinking
    }

    /// A record of the one line that leads to `last`, without variations. It stands at `last`.
    pub fn line_to(&self, last: NodeId) -> Self {
        let mut line = Self::with_details(self.game_at(last).into_owned(), self.details.clone());
        for (ply, node) in [ROOT].into_iter().chain(self.tree.path_to(last)).enumerate() {
            let mut notes = self.tree.notes(node).clone();
            // A line that goes on has not ended here.
            notes.decision = notes.decision.filter(|_| node == last);
            if !notes.is_empty() {
                *line.tree.notes_mut(ply) = notes;
            }
        }
        if last != self.end {
            line.details.leave_main_line(self.tree.ply(self.tree.common_ancestor(last, self.end)));
        }
        line
    }

    /// A record of the line that runs through the board's position, and on as it was last visited.
    pub fn current_line(&self) -> Self {
        self.line_to(self.ahead().last().unwrap_or(self.here))
    }
}
