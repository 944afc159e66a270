//! What the players thought of their moves, and how long they took.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Depth {
    Plies(u32),
    /// The engine's own word, such as `exact` or `100%`.
    Word(String),
}

/// As much as is known about one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thought {
    /// For the mover, in discs or seeds.
    pub value: Option<f64>,
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    pub seconds: Option<f64>,
}

impl Thought {
    pub const NONE: Self = Self { value: None, depth: None, nodes: None, seconds: None };

    /// Takes the figures that it lacks from another.
    pub fn fill_from(&mut self, other: Self) {
        self.value = self.value.or(other.value);
        self.depth = self.depth.take().or(other.depth);
        self.nodes = self.nodes.or(other.nodes);
        self.seconds = self.seconds.or(other.seconds);
    }
}

/// A game's thoughts, in lists that run beside its moves. A list is empty if nobody told that figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thinking {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    depths: Vec<Option<Depth>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seconds: Vec<Option<f64>>,
    /// The keys that are not ours.
    #[serde(flatten)]
    pub other: serde_json::Map<String, serde_json::Value>,
}

impl Thinking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the thought about the move that follows the first `plies`.
    pub fn add(&mut self, plies: usize, thought: Thought) {
        fn add<T: Clone>(list: &mut Vec<Option<T>>, plies: usize, figure: Option<T>) {
            if figure.is_some() || !list.is_empty() {
                list.resize(plies, None);
                list.push(figure);
            }
        }
        add(&mut self.values, plies, thought.value);
        add(&mut self.depths, plies, thought.depth);
        add(&mut self.nodes, plies, thought.nodes);
        add(&mut self.seconds, plies, thought.seconds);
    }

    /// The thought about the move that follows the first `plies`.
    pub fn get(&self, plies: usize) -> Thought {
        fn get<T: Clone>(list: &[Option<T>], plies: usize) -> Option<T> {
            list.get(plies).cloned().flatten()
        }
        let (value, seconds) = (get(&self.values, plies), get(&self.seconds, plies));
        Thought { value, depth: get(&self.depths, plies), nodes: get(&self.nodes, plies), seconds }
    }
}

/// Drops the noise that sums of decimal fractions leave.
pub fn in_microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}
