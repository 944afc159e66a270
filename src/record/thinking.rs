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

    /// Cuts or pads the lists for a game of so many plies.
    pub fn resize(&mut self, plies: usize) {
        fn resize<T: Clone>(list: &mut Vec<Option<T>>, plies: usize) {
            list.resize(if list.is_empty() { 0 } else { plies }, None);
        }
        resize(&mut self.values, plies);
        resize(&mut self.depths, plies);
        resize(&mut self.nodes, plies);
        resize(&mut self.seconds, plies);
    }
}
