//! The game tree: the moves, their variations, and the notes on each move.
//!
//! The nodes are stored in one vector and refer to each other by index. No operation is recursive, so a deep tree
//! cannot overflow the stack.

use super::result::Decision;
use super::tags::Tag;
use super::thinking::MoveStats;
use crate::engine::{Game, PlayedMove};
use crate::rules::Move;

pub type NodeId = usize;

/// The start of the game. It has no move, and is its own parent.
pub const ROOT: NodeId = 0;

/// The annotations of one move.
#[derive(Clone, Default, PartialEq)]
pub struct Notes {
    pub comment: Option<String>,
    /// PGN's annotation glyphs, such as `!?` or `$1`, and SGF's properties.
    pub tags: Vec<Tag>,
    pub stats: MoveStats,
    /// The result, if the line was ended here by something other than the rules.
    pub decision: Option<Box<Decision>>,
}

static NO_NOTES: Notes = Notes { comment: None, tags: Vec::new(), stats: MoveStats::NONE, decision: None };

impl Notes {
    pub fn is_empty(&self) -> bool {
        *self == NO_NOTES
    }

    /// Replaces the comment. Line breaks are kept, and an empty text removes the comment.
    pub fn set_comment(&mut self, text: &str) {
        self.comment = None;
        self.add_comment(text);
    }

    pub fn add_comment(&mut self, text: &str) {
        for (index, line) in text.trim().lines().enumerate() {
            let comment = self.comment.get_or_insert_default();
            if index > 0 {
                comment.push('\n');
            } else if !comment.is_empty() {
                comment.push(' ');
            }
            comment.push_str(line.trim_end());
        }
    }
}

#[derive(Clone)]
struct Node {
    mv: Move,
    /// The move is a forced pass that was inserted automatically. Undo and redo treat it as part of the next move.
    was_filled_in: bool,
    /// The node was loaded with the record, or saved as part of the whole tree. Such a node is never pruned.
    is_kept: bool,
    ply: usize,
    parent: NodeId,
    /// The first child continues the line, and its siblings begin variations.
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// The child that `redo` goes to.
    last_visited: Option<NodeId>,
    /// An index into [`Tree::notes`].
    notes: Option<usize>,
}

impl Node {
    fn new(mv: Move, parent: NodeId, ply: usize) -> Self {
        Self {
            mv,
            was_filled_in: false,
            is_kept: false,
            ply,
            parent,
            first_child: None,
            next_sibling: None,
            last_visited: None,
            notes: None,
        }
    }
}

/// A pass has a node like any other move. The tree does not check that moves are legal.
#[derive(Clone)]
pub struct Tree {
    /// A node comes after its parent. A deleted node stays here, unreachable, until [`Tree::retain`] runs.
    nodes: Vec<Node>,
    /// The notes are stored apart from the nodes, since most nodes have none.
    notes: Vec<Notes>,
}

impl Tree {
    /// A tree of a single line, in which each node's id is its ply.
    pub fn of_line(history: &[PlayedMove]) -> Self {
        let mut nodes = Vec::with_capacity(history.len() + 1);
        let child_of = |node: NodeId| (node < history.len()).then_some(node + 1);
        nodes.push(Node { first_child: child_of(ROOT), ..Node::new(Move::PASS, ROOT, 0) });
        nodes.extend(history.iter().enumerate().map(|(parent, played)| Node {
            was_filled_in: played.was_filled_in,
            is_kept: true,
            first_child: child_of(parent + 1),
            ..Node::new(played.mv, parent, parent + 1)
        }));
        Self { nodes, notes: Vec::new() }
    }

    /// The number of stored nodes, deleted ones included. Every id is below this number.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The move that leads to a node.
    pub fn mv(&self, node: NodeId) -> Move {
        self.nodes[node].mv
    }

    pub fn ply(&self, node: NodeId) -> usize {
        self.nodes[node].ply
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        self.nodes[node].parent
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.nodes[node].first_child, |&child| self.nodes[child].next_sibling)
    }

    /// False only if no node has notes, which lets a caller skip looking for them.
    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    pub fn notes(&self, node: NodeId) -> &Notes {
        self.nodes[node].notes.map_or(&NO_NOTES, |index| &self.notes[index])
    }

    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        let index = *self.nodes[node].notes.get_or_insert_with(|| {
            self.notes.push(Notes::default());
            self.notes.len() - 1
        });
        &mut self.notes[index]
    }

    pub fn was_filled_in(&self, node: NodeId) -> bool {
        self.nodes[node].was_filled_in
    }

    pub fn set_filled_in(&mut self, node: NodeId, was_filled_in: bool) {
        self.nodes[node].was_filled_in = was_filled_in;
    }

    pub fn is_kept(&self, node: NodeId) -> bool {
        self.nodes[node].is_kept
    }

    pub fn keep_all(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.is_kept = true);
    }

    pub fn last_visited(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].last_visited
    }

    pub fn set_last_visited(&mut self, node: NodeId, child: Option<NodeId>) {
        self.nodes[node].last_visited = child;
    }

    /// The subtree of `first`, in depth-first order with each node before its children.
    pub fn preorder(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), move |&node| {
            let next_sibling = || self.ancestors(node, first).find_map(|above| self.nodes[above].next_sibling);
            self.nodes[node].first_child.or_else(next_sibling)
        })
    }

    /// `node`, its parent and so on, up to but not including `top`.
    pub fn ancestors(&self, node: NodeId, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node))).take_while(move |&node| node != top)
    }

    /// The nodes from the child of `top` down to `node`.
    pub fn path(&self, top: NodeId, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestors(node, top).collect();
        path.reverse();
        path
    }

    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        self.path(ROOT, node)
    }

    pub fn common_ancestor(&self, mut one: NodeId, mut other: NodeId) -> NodeId {
        while one != other {
            if self.ply(one) > self.ply(other) {
                one = self.parent(one);
            } else {
                other = self.parent(other);
            }
        }
        one
    }

    /// Undoes and plays moves in `game`, which is at the node `from`, until it is at `to`.
    pub fn walk(&self, game: &mut Game, from: NodeId, to: NodeId) {
        let fork = self.common_ancestor(from, to);
        for _ in self.ply(fork)..self.ply(from) {
            game.pop();
        }
        for node in self.path(fork, to) {
            if self.was_filled_in(node) { game.fill_in_pass() } else { game.push(self.mv(node)) }
        }
    }

    pub fn child(&self, parent: NodeId, mv: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.mv(child) == mv)
    }

    /// Returns the child for a move. If there is none yet, it is added as the last child.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        if let Some(child) = self.child(parent, mv) {
            return child;
        }
        let child = self.nodes.len();
        match self.children(parent).last() {
            Some(sibling) => self.nodes[sibling].next_sibling = Some(child),
            None => self.nodes[parent].first_child = Some(child),
        }
        self.nodes.push(Node::new(mv, parent, self.ply(parent) + 1));
        child
    }

    /// Detaches a node and its subtree.
    pub fn remove(&mut self, node: NodeId) {
        let (parent, next) = (self.parent(node), self.nodes[node].next_sibling.take());
        let before = self.children(parent).take_while(|&child| child != node).last();
        match before {
            Some(sibling) => self.nodes[sibling].next_sibling = next,
            None => self.nodes[parent].first_child = next,
        }
    }

    /// Makes a node the first of its parent's children.
    pub fn put_first(&mut self, node: NodeId) {
        self.remove(node);
        let parent = self.parent(node);
        self.nodes[node].next_sibling = self.nodes[parent].first_child.replace(node);
    }

    /// Frees every node except the wanted ones and their ancestors. Returns the new id for each old id that is kept.
    pub fn retain(&mut self, is_wanted: impl Fn(NodeId) -> bool) -> Vec<Option<NodeId>> {
        let order: Vec<NodeId> = self.preorder(ROOT).collect();
        let mut stays = vec![false; self.size()];
        stays[ROOT] = true;
        for &node in order.iter().rev() {
            stays[node] |= is_wanted(node);
            stays[self.parent(node)] |= stays[node];
        }
        let mut tree = Self::of_line(&[]);
        let mut new_ids = vec![None; self.size()];
        for node in order.into_iter().filter(|&node| stays[node]) {
            let old = &self.nodes[node];
            let mut id = ROOT;
            // Only the root's parent has no new id yet.
            if let Some(parent) = new_ids[old.parent] {
                id = tree.add(parent, old.mv);
                if self.last_visited(old.parent) == Some(node) {
                    tree.set_last_visited(parent, Some(id));
                }
            }
            new_ids[node] = Some(id);
            tree.nodes[id].was_filled_in = old.was_filled_in;
            tree.nodes[id].is_kept = old.is_kept;
            if let Some(index) = old.notes {
                *tree.notes_mut(id) = std::mem::take(&mut self.notes[index]);
            }
        }
        *self = tree;
        new_ids
    }
}
