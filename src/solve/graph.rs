//! The positions that `forcing` has met, and which of them wait for which.
//!
//! A proof may need a million nodes, so they are packed in a few flat lists, whose size is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::rules::{Move, Rules};

/// A place in one of the lists.
pub type Number = u32;
const NONE: Number = Number::MAX;

pub struct Node<G> {
    pub position: G,
    /// The plies by which it was first reached.
    pub depth: u16,
    pub is_forced: bool,
    /// The first of the edges to the nodes to look at again once it is forced.
    waiting: Number,
}

struct Edge {
    waiter: Number,
    next: Number,
}

/// A node with its depth.
type Due = Reverse<(u16, Number)>;

pub struct Graph<G> {
    nodes: Vec<Node<G>>,
    edges: Vec<Edge>,
    /// Node numbers by key, with linear probing. A `HashMap` would hold each position a second time.
    index: Vec<Number>,
    /// The nodes to look at, shallowest first, so that a short proof is found early.
    queue: BinaryHeap<Due>,
}

impl<G: Rules> Graph<G> {
    /// The lists get their room at once, since growing would copy them. The system hands it over as it is used.
    pub fn new(most_bytes: usize) -> Self {
        // The index has up to three slots for each node.
        let bytes_each =
            size_of::<Node<G>>() + 3 * size_of::<Number>() + size_of::<Edge>() * 3 / 2 + size_of::<Due>() / 2;
        let most_nodes = (most_bytes / bytes_each).min(NONE as usize / 4);
        let (mut nodes, mut edges, mut queue) = (Vec::new(), Vec::new(), BinaryHeap::new());
        // If the system refuses, the graph is full from the start.
        let _ = nodes.try_reserve_exact(most_nodes);
        let _ = edges.try_reserve_exact(most_nodes * 3 / 2);
        let _ = queue.try_reserve_exact(most_nodes / 2);
        Self { nodes, edges, index: vec![NONE; 64], queue }
    }

    /// Whether another node's moves might not fit.
    pub fn is_full(&self) -> bool {
        let room = (self.nodes.capacity() - self.nodes.len())
            .min(self.edges.capacity() - self.edges.len())
            .min(self.queue.capacity() - self.queue.len());
        room < Move::COUNT
    }

    pub fn node(&self, number: Number) -> &Node<G> {
        &self.nodes[number as usize]
    }

    /// A position that is new becomes a node, and is due.
    pub fn number_of(&mut self, position: G, depth: u16) -> Number {
        if 3 * self.nodes.len() > 2 * self.index.len() {
            self.grow_index();
        }
        let slot = self.slot_of(&position);
        if self.index[slot] == NONE {
            self.index[slot] = self.nodes.len() as Number;
            self.queue.push(Reverse((depth, self.index[slot])));
            self.nodes.push(Node { position, depth, is_forced: false, waiting: NONE });
        }
        self.index[slot]
    }

    /// The position's own slot, or else the empty one where it belongs.
    fn slot_of(&self, position: &G) -> usize {
        let last = self.index.len() - 1;
        let mut slot = position.key() as usize & last;
        while self.index[slot] != NONE && self.node(self.index[slot]).position != *position {
            slot = (slot + 1) & last;
        }
        slot
    }

    fn grow_index(&mut self) {
        let size = 2 * self.index.len();
        self.index.clear();
        self.index.resize(size, NONE);
        for number in 0..self.nodes.len() {
            let slot = self.slot_of(&self.nodes[number].position);
            self.index[slot] = number as Number;
        }
    }

    /// Has `waiter` looked at again once node `number` is forced.
    pub fn await_forcing(&mut self, number: Number, waiter: Number) {
        let next = std::mem::replace(&mut self.nodes[number as usize].waiting, self.edges.len() as Number);
        self.edges.push(Edge { waiter, next });
    }

    pub fn force(&mut self, number: Number) {
        self.nodes[number as usize].is_forced = true;
        let mut edge = self.node(number).waiting;
        while edge != NONE {
            let Edge { waiter, next } = self.edges[edge as usize];
            self.queue.push(Reverse((self.node(waiter).depth, waiter)));
            edge = next;
        }
    }

    /// Whether nothing is due, so that no other node will ever be forced.
    pub fn is_settled(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn next_due(&mut self) -> Option<Number> {
        self.queue.pop().map(|Reverse((_, number))| number)
    }
}
