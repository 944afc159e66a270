//! The graph of positions for `forcing`, with edges from each node back to its parents.
//!
//! A proof may need a million nodes, so they are packed into a few flat lists, whose memory is known in advance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::rules::{Move, Rules};

/// An index into one of the lists.
pub type Index = u32;
const NONE: Index = Index::MAX;

pub struct Node<G> {
    pub position: G,
    /// The ply at which the node was first reached.
    pub depth: u16,
    pub is_forced: bool,
    /// The head of a linked list of edges to the nodes that must be expanded again once this one is forced.
    first_parent: Index,
}

struct Edge {
    parent: Index,
    next: Index,
}

/// A node with its depth, in an order that puts the shallowest first.
type QueueItem = Reverse<(u16, Index)>;

pub struct Graph<G> {
    nodes: Vec<Node<G>>,
    edges: Vec<Edge>,
    /// A hash table of node indices, with linear probing. A `HashMap` would hold each position a second time.
    slots: Vec<Index>,
    /// The nodes to expand. The shallowest come first, so that a short proof is found early.
    queue: BinaryHeap<QueueItem>,
}

impl<G: Rules> Graph<G> {
    /// The lists are reserved in full, since growing would copy them. The system provides the pages as they are used.
    pub fn new(max_bytes: usize) -> Self {
        // The hash table has up to three slots for each node.
        let bytes_per_node =
            size_of::<Node<G>>() + 3 * size_of::<Index>() + size_of::<Edge>() * 3 / 2 + size_of::<QueueItem>() / 2;
        let max_nodes = (max_bytes / bytes_per_node).min(NONE as usize / 4);
        let (mut nodes, mut edges, mut queue) = (Vec::new(), Vec::new(), BinaryHeap::new());
        // If the system refuses, the graph is full from the start.
        let _ = nodes.try_reserve_exact(max_nodes);
        let _ = edges.try_reserve_exact(max_nodes * 3 / 2);
        let _ = queue.try_reserve_exact(max_nodes / 2);
        Self { nodes, edges, slots: vec![NONE; 64], queue }
    }

    /// Whether the children of another node might not fit.
    pub fn is_full(&self) -> bool {
        let room = (self.nodes.capacity() - self.nodes.len())
            .min(self.edges.capacity() - self.edges.len())
            .min(self.queue.capacity() - self.queue.len());
        room < Move::COUNT
    }

    pub fn node(&self, index: Index) -> &Node<G> {
        &self.nodes[index as usize]
    }

    /// A new position becomes a node, and joins the queue.
    pub fn find_or_insert(&mut self, position: G, depth: u16) -> Index {
        if 3 * self.nodes.len() > 2 * self.slots.len() {
            self.grow_slots();
        }
        let slot = self.slot_of(&position);
        if self.slots[slot] == NONE {
            self.slots[slot] = self.nodes.len() as Index;
            self.queue.push(Reverse((depth, self.slots[slot])));
            self.nodes.push(Node { position, depth, is_forced: false, first_parent: NONE });
        }
        self.slots[slot]
    }

    /// The position's own slot, or else the empty one where it belongs.
    fn slot_of(&self, position: &G) -> usize {
        let last = self.slots.len() - 1;
        let mut slot = position.key() as usize & last;
        while self.slots[slot] != NONE && self.node(self.slots[slot]).position != *position {
            slot = (slot + 1) & last;
        }
        slot
    }

    fn grow_slots(&mut self) {
        let size = 2 * self.slots.len();
        self.slots.clear();
        self.slots.resize(size, NONE);
        for index in 0..self.nodes.len() {
            let slot = self.slot_of(&self.nodes[index].position);
            self.slots[slot] = index as Index;
        }
    }

    /// Arranges for `parent` to be expanded again once the node at `index` is forced.
    pub fn add_parent(&mut self, index: Index, parent: Index) {
        let next = std::mem::replace(&mut self.nodes[index as usize].first_parent, self.edges.len() as Index);
        self.edges.push(Edge { parent, next });
    }

    pub fn mark_forced(&mut self, index: Index) {
        self.nodes[index as usize].is_forced = true;
        let mut edge = self.node(index).first_parent;
        while edge != NONE {
            let Edge { parent, next } = self.edges[edge as usize];
            self.queue.push(Reverse((self.node(parent).depth, parent)));
            edge = next;
        }
    }

    /// Whether the queue is empty, so that no further node will ever be forced.
    pub fn is_exhausted(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn pop_queue(&mut self) -> Option<Index> {
        self.queue.pop().map(|Reverse((_, index))| index)
    }
}
