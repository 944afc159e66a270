//! A book position together with its moves. The links are not stored, so they are found by looking up every child.

use super::format::BookEntry;
use crate::engine::Game;
use crate::rules::Move;
use crate::search::Value;

/// A legal move, and the position that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub mv: Move,
    /// The canonical key of the position after the move.
    key: u64,
    /// If the move is a link, its value for the side that makes it.
    link_value: Option<Value>,
}

impl Child {
    pub fn is_link(&self) -> bool {
        self.link_value.is_some()
    }
}

/// The children of `game`, sorted by key, so that their order is the same in every symmetric copy of the position.
/// `probe` looks up a key in the book.
pub fn children(game: &mut Game, probe: impl Fn(u64) -> Option<BookEntry>) -> Vec<Child> {
    let mover = game.mover();
    let mut children = Vec::new();
    for mv in game.legal() {
        game.push(mv);
        let key = game.canonical_key();
        // In Kalah a side may move again, and then the child's value is not negated.
        let sign = if game.mover() == mover { 1 } else { -1 };
        game.pop();
        children.push(Child { mv, key, link_value: probe(key).map(|entry| sign * entry.value) });
    }
    children.sort_by_key(|child| child.key);
    children
}

/// The number that a book entry stores for the leaf `mv`. Symmetric moves share the first of their indices.
pub fn leaf_index(game: &Game, mv: Move) -> u8 {
    let children = children(&mut game.clone(), |_| None);
    let Some(leaf) = children.iter().find(|child| child.mv == mv) else { return BookEntry::NO_LEAF };
    children.partition_point(|child| child.key < leaf.key) as u8
}

pub struct Node {
    pub entry: BookEntry,
    pub children: Vec<Child>,
}

impl Node {
    /// The node for the position of `game`, if the book has it. `probe` looks up a key in the book.
    pub fn at(game: &mut Game, probe: impl Fn(u64) -> Option<BookEntry>) -> Option<Self> {
        let entry = probe(game.canonical_key())?;
        let children = if entry.depth == BookEntry::PERFECT { children(game, |_| None) } else { children(game, probe) };
        Some(Self { entry, children })
    }

    fn leaf(&self) -> Option<&Child> {
        self.children.get(usize::from(self.entry.leaf))
    }

    /// Whether some moves leave the book, but none of them has a value. That happens when the leaf becomes a link.
    pub fn needs_leaf(&self) -> bool {
        let has_leaf = self.leaf().is_some_and(|leaf| !leaf.is_link());
        !has_leaf && self.children.iter().any(|child| !child.is_link())
    }

    /// The moves whose values are known: the links, the leaf, and the moves that are symmetric to the leaf.
    pub fn scored_children(&self) -> impl Iterator<Item = (&Child, Value)> {
        let leaf_key = self.leaf().map(|leaf| leaf.key);
        self.children.iter().filter_map(move |child| match child.link_value {
            Some(value) => Some((child, value)),
            None if Some(child.key) == leaf_key => Some((child, self.entry.leaf_value)),
            None => None,
        })
    }

    /// The negamax value of this position.
    pub fn best_value(&self) -> Value {
        self.scored_children().map(|(_, value)| value).max().unwrap_or(self.entry.value)
    }
}
