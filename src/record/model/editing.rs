//! Moving about a record's tree, and changing it. An error changes nothing.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};

use super::Record;
use super::details::NOBODY;
use super::tree::{NodeId, ROOT};
use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::support::text::counted;

const LONGEST_COMMENT: usize = 10_000;

impl Record {
    /// The move that `redo` plays after `node`: the one last visited, or else the next of its line.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        let has_ended = self.tree.notes(node).decision.is_some();
        self.tree.last_visited(node).or_else(|| self.continuation(node).filter(|_| !has_ended))
    }

    /// The rest of the current line.
    pub fn ahead(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next(self.here), |&node| self.next(node))
    }

    /// Puts a node on the board. The way there, and the way back to the node that is left, count as visited.
    pub fn stand_at(&mut self, node: NodeId) {
        let fork = self.tree.common_ancestor(self.here, node);
        for visited in [self.tree.path(fork, self.here), self.tree.path(fork, node)].concat() {
            self.tree.set_last_visited(self.tree.parent(visited), Some(visited));
        }
        self.tree.walk(&mut self.game, self.here, node);
        self.here = node;
    }

    /// Goes back, or on along the current line.
    pub fn goto(&mut self, ply: usize) -> Result<()> {
        let line: Vec<NodeId> = [ROOT].into_iter().chain(self.tree.path_to(self.here)).chain(self.ahead()).collect();
        ensure!(ply < line.len(), "there is no ply {ply}: this line ends at ply {}", line.len() - 1);
        self.stand_at(line[ply]);
        Ok(())
    }

    /// How many moves were sent to get here. A pass that was filled in goes with the move after it.
    pub fn moves_sent(&self) -> usize {
        self.tree.ancestors(self.here, ROOT).filter(|&node| !self.tree.was_filled_in(self.tree.parent(node))).count()
    }

    /// Goes back by so many moves as they were sent, or to the start.
    pub fn undo(&mut self, count: usize) {
        let mut node = self.here;
        for _ in 0..count.min(self.ply()) {
            node = self.tree.parent(node);
            if self.tree.was_filled_in(node) {
                node = self.tree.parent(node);
            }
        }
        self.release_from_files(node, self.here);
        self.stand_at(node);
    }

    /// Plays again just what [`Record::undo`] took.
    pub fn redo(&mut self, count: usize) -> Result<()> {
        let is_stop = |&node: &NodeId| !self.tree.was_filled_in(node) || self.next(node).is_none();
        let stops: Vec<NodeId> = [self.here].into_iter().chain(self.ahead().filter(is_stop)).collect();
        match stops.get(count) {
            Some(&node) => self.stand_at(node),
            None if stops.len() == 1 => bail!("cannot redo: the line ends here"),
            None => bail!("cannot redo {count}: the line ends after {}", counted(stops.len() - 1, "move")),
        }
        Ok(())
    }

    /// Lets `moves` play on the board, and enters what it has played. It must change nothing if it fails.
    ///
    /// A move that the tree has already leads into its line. A new one continues a game that has no result yet, if
    /// it is played at its end, and otherwise it begins a variation.
    pub fn play(&mut self, moves: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let before = self.ply();
        moves(&mut self.game)?;
        for ply in before..self.ply() {
            let (parent, turn) = (self.here, self.game.history()[ply]);
            let is_new = self.tree.child(parent, turn.mv).is_none();
            self.here = self.tree.add(parent, turn.mv);
            self.tree.set_filled_in(self.here, turn.was_filled_in);
            self.tree.set_last_visited(parent, Some(self.here));
            if is_new && parent == self.end && self.decision().is_none() {
                self.end_at(self.here);
            }
        }
        Ok(())
    }

    /// Adds legal moves after `node` as a variation, and gives the node of the first. The board and the main line stay.
    pub fn add_variation(&mut self, node: NodeId, first: Move, rest: &[Move]) -> NodeId {
        let first = self.tree.add(node, first);
        rest.iter().fold(first, |parent, &mv| self.tree.add(parent, mv));
        first
    }

    /// Makes the line that leads to `node` the main line, and ends it there.
    pub(super) fn end_at(&mut self, node: NodeId) {
        if node == self.end {
            return;
        }
        let fork = self.tree.common_ancestor(node, self.end);
        self.tree.path(fork, node).into_iter().for_each(|node| self.tree.put_first(node));
        self.details.leave_main_line(self.tree.ply(fork));
        (self.end, self.replay) = (node, None);
    }

    /// Where a line that goes on from `node` stops.
    fn end_of_line(&self, node: NodeId) -> NodeId {
        let is_decided = |&node: &NodeId| self.tree.notes(node).decision.is_some();
        self.line_from(node).find(is_decided).or_else(|| self.line_from(node).last()).unwrap_or(node)
    }

    pub(super) fn is_on_main_line(&self, node: NodeId) -> bool {
        self.tree.common_ancestor(node, self.end) == node
    }

    /// Makes the line that leads here the main line. A result stays with the line that had it.
    pub fn promote(&mut self) {
        if !self.is_on_main_line(self.here) {
            self.end_at(self.end_of_line(self.here));
        }
    }

    /// Removes the move that `undo` would take back, and all after it.
    pub fn delete(&mut self) -> Result<()> {
        ensure!(self.here != ROOT, "cannot delete: no move has been played");
        let (mut gone, parent) = (self.here, self.tree.parent(self.here));
        // A pass that was filled in goes too, unless other moves follow it.
        if self.tree.was_filled_in(parent) && self.tree.children(parent).count() == 1 {
            gone = parent;
        }
        let (parent, was_main) = (self.tree.parent(gone), self.is_on_main_line(gone));
        self.undo(1);
        self.tree.remove(gone);
        self.tree.set_last_visited(parent, None);
        self.replay = None;
        if was_main {
            self.end_at(self.end_of_line(parent));
        }
        Ok(())
    }

    pub fn comment(&self, node: NodeId) -> Option<&str> {
        self.tree.notes(node).comment.as_deref()
    }

    /// Replaces a comment with one that a user has typed. An empty text removes it.
    pub fn edit_comment(&mut self, text: &str) -> Result<()> {
        // A longer comment that came from a file can still be corrected.
        let most = LONGEST_COMMENT.max(self.comment(self.here).map_or(0, |old| old.chars().count()));
        ensure!(text.chars().count() <= most, "a comment has at most {LONGEST_COMMENT} characters");
        self.set_comment(self.here, text);
        Ok(())
    }

    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.tree.notes_mut(node).set_comment(text);
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.details.players[side.index()] = if name.trim().is_empty() { NOBODY } else { name }.to_owned();
    }

    /// Forgets the variations that were merely played: those that were neither read nor saved, and have no notes.
    pub fn trim(&mut self) {
        let ends = [self.end, self.ahead().last().unwrap_or(self.here)].into_iter().chain(self.replay);
        let mut wanted: HashSet<NodeId> = ends.collect();
        wanted.extend(self.files.iter().flat_map(|file| &file.nodes));
        let is_precious = |&node: &NodeId| self.tree.is_kept(node) || !self.tree.notes(node).is_empty();
        wanted.extend(self.tree.preorder(ROOT).filter(is_precious));

        let ids = self.tree.retain(|node| wanted.contains(&node));
        [self.here, self.end] = [self.here, self.end].map(|node| ids[node].unwrap_or(ROOT));
        self.replay = self.replay.and_then(|node| ids[node]);
        for file in &mut self.files {
            file.nodes = file.nodes.iter().filter_map(|&node| ids[node]).collect();
        }
    }
}
