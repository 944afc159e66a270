//! Navigating and editing a record's tree. A method that returns an error has changed nothing.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::Record;
use super::details::UNKNOWN_NAME;
use super::format::Format;
use super::tags::Tag;
use super::tree::{NodeId, ROOT};
use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::support::text::pluralise;

const MAX_COMMENT_CHARS: usize = 10_000;

impl Record {
    /// The node that `redo` goes to from `node`: the child that was last visited, or else the next node of the line.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        let has_ended = self.tree.notes(node).decision.is_some();
        self.tree.last_visited(node).or_else(|| self.continuation(node).filter(|_| !has_ended))
    }

    /// The nodes that repeated calls of `redo` would go through.
    pub fn nodes_ahead(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(self.current), |&node| self.next(node))
    }

    /// Makes `node` current. The paths to both the old and the new node are marked as last visited, for `redo`.
    pub fn go_to_node(&mut self, node: NodeId) {
        let fork = self.tree.common_ancestor(self.current, node);
        for visited in [self.tree.path(fork, self.current), self.tree.path(fork, node)].concat() {
            self.tree.set_last_visited(self.tree.parent(visited), Some(visited));
        }
        self.tree.walk(&mut self.game, self.current, node);
        self.current = node;
    }

    /// Goes back or forward along the current line, to the position after `ply` moves.
    pub fn goto(&mut self, ply: usize) -> Result<()> {
        let line: Vec<NodeId> =
            [ROOT].into_iter().chain(self.tree.path_to(self.current)).chain(self.nodes_ahead()).collect();
        ensure!(ply < line.len(), "there is no ply {ply}: this line ends at ply {}", line.len() - 1);
        self.go_to_node(line[ply]);
        Ok(())
    }

    /// The number of moves that `undo` can take back. A filled-in pass counts as part of the move after it.
    pub fn undoable_moves(&self) -> usize {
        self.tree.ancestors(self.current, ROOT).filter(|&node| !self.tree.was_filled_in(self.tree.parent(node))).count()
    }

    /// Goes back `count` moves, or to the start. A filled-in pass counts as part of the move after it.
    pub fn undo(&mut self, count: usize) {
        let mut node = self.current;
        for _ in 0..count.min(self.ply()) {
            node = self.tree.parent(node);
            if self.tree.was_filled_in(node) {
                node = self.tree.parent(node);
            }
        }
        self.allow_dropping(node, self.current);
        self.go_to_node(node);
    }

    /// The inverse of [`Record::undo`].
    pub fn redo(&mut self, count: usize) -> Result<()> {
        // `redo` does not stop at a filled-in pass, unless the line ends there.
        let is_stop = |&node: &NodeId| !self.tree.was_filled_in(node) || self.next(node).is_none();
        let stops: Vec<NodeId> = [self.current].into_iter().chain(self.nodes_ahead().filter(is_stop)).collect();
        match stops.get(count) {
            Some(&node) => self.go_to_node(node),
            None if stops.len() == 1 => bail!("cannot redo: the line ends here"),
            None => bail!("cannot redo {count}: the line ends after {}", pluralise(stops.len() - 1, "move")),
        }
        Ok(())
    }

    /// Calls `moves` on the current game, and adds the moves that it plays to the tree. If `moves` fails, it must leave
    /// the game unchanged.
    ///
    /// A move that is already in the tree follows its existing line. A new move at the end of an unfinished game
    /// extends the main line. Any other new move begins a variation.
    pub fn play(&mut self, moves: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let before = self.ply();
        moves(&mut self.game)?;
        for ply in before..self.ply() {
            let (parent, played) = (self.current, self.game.history()[ply]);
            let is_new = self.tree.child(parent, played.mv).is_none();
            self.current = self.tree.add(parent, played.mv);
            self.tree.set_filled_in(self.current, played.was_filled_in);
            self.tree.set_last_visited(parent, Some(self.current));
            if is_new && parent == self.main_end && self.decision().is_none() {
                self.end_main_line_at(self.current);
            }
        }
        Ok(())
    }

    /// Adds legal moves after `node` as a variation, and returns the node of the first move. The current node and the
    /// main line do not change.
    pub fn add_variation(&mut self, node: NodeId, first: Move, rest: &[Move]) -> NodeId {
        let first = self.tree.add(node, first);
        let mut last = first;
        for &mv in rest {
            last = self.tree.add(last, mv);
        }
        first
    }

    /// Makes the line that leads to `node` the main line, and ends it there.
    pub(super) fn end_main_line_at(&mut self, node: NodeId) {
        if node == self.main_end {
            return;
        }
        let fork = self.tree.common_ancestor(node, self.main_end);
        for on_path in self.tree.path(fork, node) {
            self.tree.put_first(on_path);
        }
        self.details.forget_old_main_line(self.tree.ply(fork));
        self.main_end = node;
        self.resumed_at = None;
    }

    /// The first node from `node` on that has a result, or else the last node of the line.
    fn end_of_line(&self, node: NodeId) -> NodeId {
        let is_decided = |&node: &NodeId| self.tree.notes(node).decision.is_some();
        self.line_from(node).find(is_decided).or_else(|| self.line_from(node).last()).unwrap_or(node)
    }

    pub(super) fn is_on_main_line(&self, node: NodeId) -> bool {
        self.tree.common_ancestor(node, self.main_end) == node
    }

    /// Makes the line through the current node the main line. Each line keeps its own result.
    pub fn promote(&mut self) {
        if !self.is_on_main_line(self.current) {
            self.end_main_line_at(self.end_of_line(self.current));
        }
    }

    /// Deletes the move that `undo` would take back, and its subtree.
    pub fn delete(&mut self) -> Result<()> {
        ensure!(self.current != ROOT, "cannot delete: no move has been played");
        let mut deleted = self.current;
        let parent = self.tree.parent(self.current);
        // A filled-in pass before the move is deleted too, unless other moves follow it.
        if self.tree.was_filled_in(parent) && self.tree.children(parent).count() == 1 {
            deleted = parent;
        }
        let (parent, was_main) = (self.tree.parent(deleted), self.is_on_main_line(deleted));
        self.undo(1);
        self.tree.remove(deleted);
        self.tree.set_last_visited(parent, None);
        self.resumed_at = None;
        if was_main {
            self.end_main_line_at(self.end_of_line(parent));
        }
        Ok(())
    }

    pub fn comment(&self, node: NodeId) -> Option<&str> {
        self.tree.notes(node).comment.as_deref()
    }

    /// Replaces a comment with one that a user has typed. An empty text removes it.
    pub fn edit_comment(&mut self, text: &str) -> Result<()> {
        // A longer comment that came from a file can still be corrected.
        let most = MAX_COMMENT_CHARS.max(self.comment(self.current).map_or(0, |old| old.chars().count()));
        ensure!(text.chars().count() <= most, "a comment has at most {MAX_COMMENT_CHARS} characters");
        self.set_comment(self.current, text);
        Ok(())
    }

    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).set_comment(text);
    }

    /// Marks a move with one of PGN's signs, such as `?`.
    pub fn add_sign(&mut self, node: NodeId, sign: &str) {
        self.tree.notes_mut(node).tags.push(Tag::new(Format::Pgn, sign, ""));
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.details.players[side.index()] = if name.trim().is_empty() { UNKNOWN_NAME } else { name }.to_owned();
    }

    /// Frees the variations that were only tried on the board: they were neither loaded nor saved, and have no notes.
    pub fn prune_variations(&mut self) {
        let ends =
            [self.main_end, self.nodes_ahead().last().unwrap_or(self.current)].into_iter().chain(self.resumed_at);
        let mut wanted: HashSet<NodeId> = ends.collect();
        wanted.extend(self.files.iter().flat_map(|file| &file.nodes));
        let is_worth_keeping = |&node: &NodeId| self.tree.is_kept(node) || !self.tree.notes(node).is_empty();
        wanted.extend(self.tree.preorder(ROOT).filter(is_worth_keeping));

        let ids = self.tree.retain(|node| wanted.contains(&node));
        [self.current, self.main_end] = [self.current, self.main_end].map(|node| ids[node].unwrap_or(ROOT));
        self.resumed_at = self.resumed_at.and_then(|node| ids[node]);
        for file in &mut self.files {
            file.nodes = file.nodes.iter().filter_map(|&node| ids[node]).collect();
        }
    }
}
