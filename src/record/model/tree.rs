//! A game's moves with their variations, and what is noted at each.
//!
//! The nodes lie in one list and name each other by their place in it, so no depth can overflow the stack.

use super::result::Decision;
use super::tags::Tag;
use super::thinking::Thought;
use crate::engine::{Game, PlayedMove};
use crate::rules::Move;

pub type NodeId = usize;

/// The start of the game. It has no move, and is its own parent.
pub const ROOT: NodeId = 0;

/// All that is said about one move.
#[derive(Clone, Default, PartialEq)]
pub struct Notes {
    pub comment: Option<String>,
    /// PGN's signs, and SGF's properties.
    pub tags: Vec<Tag>,
    pub thought: Thought,
    /// How the line was ended here, if not by the rules.
    pub decision: Option<Box<Decision>>,
}

static NO_NOTES: Notes = Notes { comment: None, tags: Vec::new(), thought: Thought::NONE, decision: None };

impl Notes {
    pub fn is_empty(&self) -> bool {
        *self == NO_NOTES
    }

    /// Replaces the comment. Its lines and paragraphs stay, and an empty one is none.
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
    /// A forced pass that nobody sent. It goes with the move after it.
    was_filled_in: bool,
    /// It came with the record, or was saved as a part of the whole tree.
    is_kept: bool,
    ply: usize,
    parent: NodeId,
    /// The first child continues the line, and its siblings begin variations.
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    last_visited: Option<NodeId>,
    /// Most moves have none, and so take no room for them.
    notes: Option<Box<Notes>>,
}

impl Node {
    fn new(mv: Move, parent: NodeId, ply: usize) -> Self {
        let (first_child, next_sibling, last_visited, notes) = Default::default();
        Self { mv, was_filled_in: false, is_kept: false, ply, parent, first_child, next_sibling, last_visited, notes }
    }
}

/// A pass is a move like any other. Moves are taken to be legal.
#[derive(Clone)]
pub struct Tree {
    /// Each after its parent. A deleted node stays, with no way to it, until [`Tree::retain`].
    nodes: Vec<Node>,
}

impl Tree {
    /// Each node of the line has its ply as its id.
    pub fn of_line(turns: &[PlayedMove]) -> Self {
        let mut nodes = Vec::with_capacity(turns.len() + 1);
        nodes.push(Node::new(Move::PASS, ROOT, 0));
        for (parent, turn) in turns.iter().enumerate() {
            nodes[parent].first_child = Some(parent + 1);
            let node = Node::new(turn.mv, parent, parent + 1);
            nodes.push(Node { was_filled_in: turn.was_filled_in, is_kept: true, ..node });
        }
        Self { nodes }
    }

    /// How many nodes take up memory. Every id is below this number.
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

    pub fn notes(&self, node: NodeId) -> &Notes {
        self.nodes[node].notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        self.nodes[node].notes.get_or_insert_default()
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

    /// `first` and all the nodes below it, each before its children, and those in their order.
    pub fn preorder(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), move |&node| {
            let next_sibling = || self.ancestors(node, first).find_map(|above| self.nodes[above].next_sibling);
            self.nodes[node].first_child.or_else(next_sibling)
        })
    }

    /// `node` and the nodes above it, up to but without `top`.
    pub fn ancestors(&self, node: NodeId, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node))).take_while(move |&node| node != top)
    }

    /// The nodes after `top` that lead down to `node`, and `node` itself.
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

    /// Takes a game that stands at one node to another.
    pub fn walk(&self, game: &mut Game, from: NodeId, to: NodeId) {
        let fork = self.common_ancestor(from, to);
        self.ancestors(from, fork).for_each(|_| game.pop());
        for node in self.path(fork, to) {
            if self.was_filled_in(node) { game.fill_in_pass() } else { game.push(self.mv(node)) }
        }
    }

    pub fn child(&self, parent: NodeId, mv: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.mv(child) == mv)
    }

    /// The node of a move. If it is new, it becomes the last of the parent's children.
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

    /// Cuts a node off, with all that follows it.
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

    /// Frees all but the wanted nodes and the ways to them. Gives the new id of each old one that stays.
    pub fn retain(&mut self, is_wanted: impl Fn(NodeId) -> bool) -> Vec<Option<NodeId>> {
        let order: Vec<NodeId> = self.preorder(ROOT).collect();
        let mut stays = vec![false; self.size()];
        for &node in order.iter().rev() {
            stays[node] |= is_wanted(node);
            stays[self.parent(node)] |= stays[node];
        }
        let (mut tree, mut ids) = (Self::of_line(&[]), vec![None; self.size()]);
        for node in order.into_iter().filter(|&node| node == ROOT || stays[node]) {
            let parent = ids[self.parent(node)];
            let id = parent.map_or(ROOT, |parent| tree.add(parent, self.mv(node)));
            ids[node] = Some(id);
            if let Some(parent) = parent.filter(|_| self.last_visited(self.parent(node)) == Some(node)) {
                tree.set_last_visited(parent, Some(id));
            }
            let (old, new) = (&mut self.nodes[node], &mut tree.nodes[id]);
            (new.was_filled_in, new.is_kept, new.notes) = (old.was_filled_in, old.is_kept, old.notes.take());
        }
        *self = tree;
        ids
    }
}
